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

camera: {sensor_width_mm: 17.3, sensor_height_mm: 13, focal_length_mm: 12.3, width_px: 5280, height_px: 3956, min_interval_s: 1}

site:
  home: {lat: 35.5, lon: 134.2}
  places:
    A地点: {north_m: 40, east_m: 0}
    B地点: {north_m: 40, east_m: 70}
    C地点: {north_m: -20, east_m: 70}
    格納庫: {north_m: -70, east_m: -20, aliases: [かくのうこ]}
    風車: {north_m: 90, east_m: -80, aliases: [ふうしゃ]}
    給水塔: {north_m: -130, east_m: -110, height_m: 24, radius_m: 3}
  routes:
    外周: [A地点, B地点, C地点]
  areas:
    畑: [{north_m: -60, east_m: 30}, {north_m: -60, east_m: 80}, {north_m: -100, east_m: 80}, {north_m: -100, east_m: 30}]
  jobs:
    朝の見回り: ["GOTO(place='A地点', altitude=12); CAMERA(action='photo')", "GOTO(place='B地点'); CAMERA(action='photo')"]
  no_fly:
    公園: {north_m: 220, east_m: 0, radius_m: 40}
