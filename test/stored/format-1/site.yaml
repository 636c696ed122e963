version: 1
domain: drone
whitelist:
  drone: [TAKEOFF, LAND, RTH, HOVER, ASCEND, GOTO, SET_LIMIT]
proposer: phrases
model: {engine: llama_cpp, notation: full, timeout_s: 20, context_tokens: 4096, threads: 2, gpu_layers: 0}
vocabulary:
  synonyms: {せり昇る: 上がる}
  fillers: [こちら第三班]
limits:
  max_altitude_m: 120
  min_altitude_m: 3
  max_speed_mps: 8
  max_range_m: 250
  max_leg_m: 200
  min_battery_pct: 30
  require_gps: true
  max_steps: 10
budget:
  max_distance_per_flight_m: 3000
  max_time_per_flight_s: 900
  max_distance_per_day_m: 20000
  max_time_per_day_s: 7200
  max_flights_per_day: 8
  cooldown_s: 1
  hours: any
  utc_offset_h: 9
risk: {cruise_speed_mps: 4, endurance_s: 1400, reserve_pct: 18}
approval: {above_altitude_m: 80, beyond_range_m: 150, new_coordinates: true, expires_s: 45}
permits:
  - number: 見本第1号
    valid_from: 2027-04-01
    valid_until: 2027-04-30
    relaxes: {max_altitude_m: 180, night: true, no_fly: [母屋]}
flight_log:
  pilot: 操縦者
  licence: "0000"
  registration: JU0000000000
  purpose: 点検
  specified_flight: なし
  earlier_minutes: 90
site:
  home: {lat: 35.5, lon: 134.2, amsl_m: 490}
  lowest_ground_below_home_m: 4
  margin_m: 6
  places:
    資材置場: {north_m: 40, east_m: -20, aliases: [しざいおきば]}
    風車: {lat: 35.5008, lon: 134.2004, height_m: 45, radius_m: 20}
  routes:
    朝の見回り: [資材置場, 風車]
  no_fly:
    母屋: {north_m: -80, east_m: 30, radius_m: 35}
    池:
      outline: [{north_m: 0, east_m: 100}, {north_m: 90, east_m: 100}, {north_m: 0, east_m: 190}]
      holes: [[{north_m: 10, east_m: 110}, {north_m: 40, east_m: 110}, {north_m: 10, east_m: 140}]]
  fence:
    敷地: [{north_m: -200, east_m: -200}, {north_m: 200, east_m: -200}, {north_m: 200, east_m: 200}, {north_m: -200, east_m: 200}]
