# An invented farm for the stand-in PX4 and for SITL. It has no `home`, so it lies round the first take-off point.
version: 1

budget:
  hours: any               # simulators fly at night too

approval:
  above_altitude_m: 50
  beyond_range_m: 150

camera: {sensor_width_mm: 17.3, sensor_height_mm: 13, focal_length_mm: 12, width_px: 5280, height_px: 3956}

site:
  places:
    A地点: {north_m: 40, east_m: 0}
    B地点: {north_m: 40, east_m: 60}
    C地点: {north_m: -10, east_m: 60}
    納屋: {north_m: -60, east_m: -20, aliases: [なや]}
    給水塔: {north_m: 70, east_m: -70, height_m: 30, radius_m: 5, aliases: [きゅうすいとう]}
  routes:
    外周: [A地点, B地点, C地点]
  areas:
    畑: [{north_m: -25, east_m: 15}, {north_m: -25, east_m: 55}, {north_m: -50, east_m: 55}, {north_m: -50, east_m: 15}]
  jobs:
    朝の見回り: ["GOTO(place='納屋', altitude=15)", "CAMERA(action='photo')", "INSPECT(place='給水塔', face='east')"]
  no_fly:
    民家: {north_m: 110, east_m: 50, radius_m: 30}
