# An invented farm for the stand-in PX4 and for SITL. It has no `home`, so it lies round the first take-off point.
version: 1

budget:
  hours: any               # simulators fly at night too

approval:
  above_altitude_m: 50
  beyond_range_m: 150

site:
  places:
    A地点: {north_m: 40, east_m: 0}
    B地点: {north_m: 40, east_m: 60}
    C地点: {north_m: -10, east_m: 60}
    納屋: {north_m: -60, east_m: -20, aliases: [なや]}
    給水塔: {north_m: 70, east_m: -70, height_m: 30, radius_m: 5, aliases: [きゅうすいとう]}
  routes:
    外周: [A地点, B地点, C地点]
  no_fly:
    民家: {north_m: 110, east_m: 50, radius_m: 30}
