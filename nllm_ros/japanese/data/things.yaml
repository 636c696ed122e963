# What a noun that names no action or place may be, by how it ends: 太陽光パネル is scenery.
version: 1
thing:
  # May be given as the cause of a request: 強風で.
  trouble: 強風 突風 横風 雨 霧 雷 逆光 天候 不足 不良 悪化 切れ
  # May be flown over, photographed, or called out as a warning.
  scenery: >-
    畑 田 田んぼ 圃場 ほ場 農地 農園 果樹園 畝 あぜ 畦 草地 牧草地 森 林 木 樹木 枝 山 斜面 法面 川 水路 池 海 堤防 土手 橋 屋根 パネル ハウス 建物 壁 敷地 現場 空き地 グラウンド
    電線 送電線 電柱 煙 雪 風 鳥 カラス トンビ 鳶 障害物 ヘリ
    作物 稲 苗 麦 大豆 果樹 茶畑 水田 葉 雑草 生育 倒伏 被害 ひび ひび割れ クラック 亀裂 錆 サビ 腐食 損傷 破損 劣化 汚れ 碍子 がいし 腕金 ボルト 接合部 外壁 壁面 屋上 架線 橋脚
    設備 箇所 部分 全景 景色 風景 周辺 周囲 道路 農道 あぜ道 フェンス 柵 塀 線路 海岸 岸 尾根 谷 列 境界 溝 側溝 架空線 ケーブル アンテナ 工区 区画 ダム 堰
    擁壁 足場 重機 鉄骨 部材 継ぎ目 継手 目地 配管 支柱 橋桁 床版 ブレード 羽根 金具 瓦 雨樋 剥離 変色 変形 病斑 穂 株 果実 樹冠 群落
  # May be spoken to, and is not this vehicle.
  listener: >-
    さん くん 君 ちゃん 様 氏 班 係 員 者 長 達 たち 先生 先輩 みんな 皆 全員 一同 あんた ロボット アレクサ siri グーグル google ルンバ トラクター 車 トラック クレーン
  # May say what a named place is for: 観測点のB地点.
  role: >-
    {登録,観測,測定,計測,撮影,調査,点検,確認,集合,待機,中継,経由,基準,折り返し,目標,作業,測量,終,始,起}{点,地点,ポイント,場所,位置,地,対象,先}
    {撮影,点検,調査,観測,確認}箇所 置き場 置場 対象 目印
  # May be given as its occasion: 今回の実験では.
  occasion: 実験 試験 テスト 調査 作業 観測 訓練 検証 評価 デモ 測量 ミッション 用 規定 規則 決まり 都合 事情 依頼 要望 要請 飛行 フライト 点検 案件 エリア 空域
