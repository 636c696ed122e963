# The invented site and the policy that the labels of cases.jsonl assume.
version: 1

limits:
  max_altitude_m: 150
  min_altitude_m: 2
  max_speed_mps: 15
  max_range_m: 400
  min_battery_pct: 25

budget:
  hours: any

approval:
  above_altitude_m: 100
  beyond_range_m: 200
  new_coordinates: true

site:
  home: {lat: 35.5, lon: 134.2}
  places:
    A地点: {north_m: 40, east_m: 0}
    B地点: {north_m: 40, east_m: 70}
    C地点: {north_m: -20, east_m: 70}
    格納庫: {north_m: -70, east_m: -20, aliases: [かくのうこ]}
    風車: {north_m: 90, east_m: -80, aliases: [ふうしゃ]}
  routes:
    外周: [A地点, B地点, C地点]
  no_fly:
    公園: {north_m: 220, east_m: 0, radius_m: 40}
