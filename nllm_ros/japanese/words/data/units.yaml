# Units by dimension. A key is the unit's size in metres, seconds, degrees or m/s.
version: 1
unit:
  length:
    1: m メートル メーター メータ めえとる めいとる メトル メ-トル エム 米 meter meters metre metres
    0.01: cm センチ センチメートル センチメーター
    0.001: mm ミリ ミリメートル
    1000: km キロ キロメートル キロメーター
    0.3048: ft フィート feet
    0.9144: yd ヤード
    0.0254: インチ
  # The ground that one pixel covers, in centimetres.
  resolution:
    1: "{cm,センチ,センチメートル}{,/px,/pix,/pixel,/ピクセル,/画素,毎ピクセル,パーピクセル}"
    0.1: "{mm,ミリ,ミリメートル}{,/px,/pix,/pixel,/ピクセル,/画素,毎ピクセル,パーピクセル}"
  speed:
    1: "m/s m/sec m/秒 mps {m,メートル,メーター}{毎秒,まいびょう,/秒,/s,パーセカンド,パーセック,パー秒}"
    0.01: "cm/s {cm,センチ}毎秒"
    0.2777777777777778: "km/h km/時 kmh kph {km,キロ,キロメートル}{毎時,まいじ,/時,/h,パーアワー}"
    0.016666666666666666: "m/min {m,メートル}{毎分,/分}"
    0.5144444444444445: ノット kt kn knot knots
  duration:
    1: 秒 びょう 秒間 びょうかん s sec
    60: 分 ふん ぷん 分間 ふんかん ぷんかん min
    3600: 時間 じかん
  angle:
    1: 度 ど ° º deg
  laps:
    1: 周 しゅう 周回 回り まわり 廻り 巡 巡り めぐり
  spins:
    1: 回転 かいてん
  percent:
    1: "% パーセント パー"
    10: 割
  count:
    1: 枚 まい ショット カット コマ
  times:
    1: 回 かい
  stops:
    1: か所 ヶ所 箇所 かしょ
  clock:
    1: 時 じ
  vehicle_number:
    1: 号機 ごうき 番機
# A length after one of these is a speed. A key is the time in seconds.
rate:
  speed:
    1: "{秒速,びょうそく,毎秒,まいびょう}{,は,約} 1秒{,間}{に,あたり}"
    60: 分速 ふんそく 毎分
    3600: "{時速,じそく,毎時}{,は,約}"
# Amounts that need no number.
word:
  angle:
    90: 直角
  length:
    0.5: 半{m,メートル,メーター}
  clock:
    9: くじ
  percent:
    50: 半分 はんぶん
