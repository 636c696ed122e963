# The policy used when no --config is given. It keeps under 150 m, near the pilot and to daylight.
# That alone does not make a flight lawful in Japan: it knows no densely inhabited district (DID), airport,
# emergency airspace or third party. Whether a flight needs a permit is for you to check.
# Copy it and add your site. docs/configuration.md explains every key.
version: 1

limits:
  max_altitude_m: 150      # exclusive: 150 m and above needs a permit
  min_altitude_m: 2
  max_speed_mps: 10
  max_range_m: 300         # a stand-in for "within the pilot's sight"
  min_battery_pct: 25
  require_gps: true
  max_steps: 20

budget:
  max_distance_per_flight_m: 5000
  cooldown_s: 2
  hours: daylight          # sunset to sunrise needs a permit

risk:
  cruise_speed_mps: 5
  slow_speed_mps: 1.5      # for ゆっくり
  endurance_s: 1200        # measure your own vehicle's, with its payload
  reserve_pct: 20

approval:
  above_altitude_m: 100
  beyond_range_m: 200
  new_coordinates: true
  expires_s: 30

site:
  lowest_ground_below_home_m: 0   # the law counts 150 m from the ground directly below
  margin_m: 5                     # kept from zones, obstacles and the fence; third parties need 30
