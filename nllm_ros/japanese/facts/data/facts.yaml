# What words may mean, for the check of a guess. The longest spelling at a position wins, and a spelling that stands
# in several rows has all their meanings. A verb is given by its stem. {a,b} is a choice.
# A row too many costs a read-back of a wrong guess; a row too few refuses a right one. So be generous.
version: 1
direction:
  north: 北 きた 北上 north ノース
  northeast: 北東 東北 ほくとう northeast ノースイースト
  east: 東 ひがし east イースト
  southeast: 南東 東南 なんとう southeast サウスイースト
  south: 南 みなみ 南下 south サウス
  southwest: 南西 西南 なんせい southwest サウスウ{エ,ェ}スト
  west: 西 にし west ウ{エ,ェ}スト
  northwest: 北西 西北 ほくせい northwest ノースウ{エ,ェ}スト
  right: 右 みぎ migi right → ライト 面舵 おもかじ スターボード 左右
  left: 左 ひだり hidari left ← レフト 取{,り}舵 とりかじ 左右
  cw: "{時計,とけい}{,回り,まわり,周り} {右,みぎ}{回り,まわり,周り} cw クロックワイズ 正転"
  ccw: "{反,半,逆,はん,ぎゃく}{時計,とけい}{,回り,まわり,周り} 時計{,の針,回り}{と,とは,の}{逆,反対} {左,ひだり}{回り,まわり,周り} ccw {アンチ,カウンター}クロックワイズ 逆{回り,まわり} 逆転"
  forward: 前 まえ 前進 直進 正面 forward
  backward: 後ろ うしろ 後方 後退 後進 バック back 下が さが 下げ さげ
  up: 上 うえ 上昇 上が 上げ あが あげ 真上 見上げ 浮 昇 高く アップ up ↑ 仰 空 天 あおっ あおり 煽 起こ プラス +
  down: 下 下降 降下 下が 下げ さが さげ 真下 見下ろ 降り 降ろ 下り 下ろ おろ 落と 沈 低く ダウン down ↓ 俯 マイナス
  # The way is told by another: the opposite one, or back again.
  any: 逆 反対 じゃない{方,ほう,側} 往復 戻 もど 引き返
length:
  any: 倍 半分
angle:
  0: 水平 すいへい 正面 前 まえ まっすぐ 真っ直ぐ 真横 戻 もど 地平 フラット レベル 平ら リセット ニュートラル
  22.5: 北北東
  45: 斜め ななめ
  67.5: 東北東
  90: 真下 ました 真上 直下 直上 垂直 鉛直 俯瞰 地面 足元 足下 ナディア 真横 横 向 むい むけ
  112.5: 東南東
  157.5: 南南東
  180: 裏 向こう側 反転 反対 逆 後ろ うしろ 後方 背 振り{向,返} ふり{む,かえ} uターン {回,まわ}れ
  202.5: 南南西
  247.5: 西南西
  292.5: 西北西
  337.5: 北北西
  360: "{ぐる,くる}{っ,り,ん,ー} 全周 見{回,渡}"
laps:
  1: "{ぐる,くる}{っ,り,ん,ー} 全周"
deed:
  takeoff: 離陸 りりく テイクオフ takeoff 飛び立 飛ば 発進 浮 上げ
  land: 着陸 ちゃくりく 着地 接地 ランディング land 降り 降ろ 下り 下ろ おり おろ 地面
  return: 帰還 きかん 帰投 rth rtl リターン 帰 かえ 戻 もど
  home: ホーム home {離陸,出発}{地点,場所} 上空
  halt: 止ま 止め とま とめ 停止 静止 ストップ 待 待機 ホバ{,ー,リング} 終了 やめ 中止
  go: 移動 いどう 行 進 すす 飛 飛ば 飛行 向か 動 寄 ずら ずれ
  turn: 回 まわ 回転 旋回 回頭 向 向き むい むけ 振 機首 方位 ヨー ターン 反転 傾
  circle: 周回 周り まわり 半径 中心 円
  patrol: 巡回 パトロール 見回
  photo: 写真 しゃしん 撮 撮影 静止画 シャッター
  video: 録画 ろくが 動画 ビデオ 映像 撮 撮影 開始
  camera: カメラ ジンバル レンズ
  height: 高度 高さ
  compare: なっ 切 割 超 越 下回 上回 以下 以上 未満
  ask: 教え 確認 調べ いくつ
  path: 経路 ルート
  limit: 上限 制限 最大 最高
  battery: バッテリ{,ー} 電池 残量
  position: 位置 現在地
  speed: 速度 速さ スピード 秒速 時速 毎秒
  lat: 北緯 緯度
  lon: 東経 経度
  heading: 方位 向き
  gps: gps 衛星
  status: 状態 状況
  ground: 対地 たいち 地面 地上 地表 地形 agl
  below: マイナス - − {より,から}{,も} 地下
  survey: 測量 そくりょう 空撮 マッピング オルソ サーベイ ラップ 重複 解像度 gsd 測線
  inspect: 点検 てんけん 検査 調査 離隔 面 壁
  closer: 寄 よっ よせ 近 ちか 接近 詰 迫 前 前進 縮
  further: 離 はな 遠 引 下が さが 後 後ろ 後退 バック 距離 空け あけ 逃 広げ
  resume: 続 つづ 再開 さいかい 残り 途中
  skip: 飛ば とば スキップ パス 抜か 省 次 つぎ
  keep: 登録 とうろく 保存 ほぞん 覚え おぼえ 記憶 記録 名 呼 セーブ マーク 残 追加
  forbid: 禁止 入らない 入れない 飛ばない 飛べない ノーフライ ng 立入 立ち入
  note: メモ コメント 備考 所見 記 記録 書 残 控え
  slow: ゆっくり ゆっくら そろそろと そっと そーっと じわじわ 低速 徐行 微速 スロー
  held: まま 維持 固定 キープ 変えず
