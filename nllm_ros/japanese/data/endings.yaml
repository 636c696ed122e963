# How a predicate ends, as a state machine. Under each state: the next state, then the suffixes that lead to it.
# "-" is the empty suffix, {a,b} is a choice, and a state in capitals is a Mood, where the predicate may end.
version: 1
states:
  # Conjugation classes, entered after the stem.
  godan-う: {a: わ, i: い, t: っ, u: う, order: え, lets: おう お, IF: えば, can: え われ, ichidan: わせ}
  godan-く: {a: か, i: き, t: い, u: く, order: け, lets: こう こ, IF: けば, can: け かれ, ichidan: かせ}
  godan-行く: {a: か, i: き, t: っ, u: く, order: け, lets: こう こ, IF: けば, can: け かれ, ichidan: かせ, godan-す: か}
  godan-ぐ: {a: が, i: ぎ, d: い, u: ぐ, order: げ, lets: ごう, IF: げば, can: げ がれ, ichidan: がせ}
  godan-す: {a: さ, i: し, t: し, u: す, order: せ, lets: そう, IF: せば, can: せ され, ichidan: させ}
  godan-つ: {a: た, i: ち, t: っ, u: つ, order: て, lets: とう, IF: てば, can: て たれ, ichidan: たせ}
  godan-ぬ: {a: な, i: に, d: ん, u: ぬ, order: ね, lets: のう, IF: ねば, can: ね, ichidan: なせ}
  godan-ぶ: {a: ば, i: び, d: ん, u: ぶ, order: べ, lets: ぼう, IF: べば, can: べ ばれ, ichidan: ばせ}
  godan-む: {a: ま, i: み, d: ん, u: む, order: め, lets: もう, IF: めば, can: め まれ, ichidan: ませ, godan-す: ま}
  godan-る: {a: ら, i: り, t: っ, u: る, order: れ, lets: ろう ろ, IF: れば, can: れ られ, ichidan: らせ, godan-す: ら, forbid: んな}
  ichidan: {a: "-", i: "-", t: "-", u: る, order: ろ よ, lets: よう よ, IF: れば, can: られ れ, ichidan: させ, forbid: んな}
  auxiliary: {a: "-", polite: "-", t: "-", u: る, order: ろ, lets: よう, IF: れば}
  come: {a: こ 来, polite: き 来, t: き 来, u: くる 来る, order: こい 来い, IF: くれば 来れば}
  suru:
    a: し せ
    i: し
    t: し さし
    u: する
    order: しろ せよ せえ せい せぇ してけ
    lets: しよう しよ
    IF: すれば
    can: でき 出来 され
    ichidan: させ
    stative-polite: いたし 致し
    forbid: すんな すな せんとき するべからず
  # A verbal noun: 上昇, 着陸.
  verbal-noun:
    BARE: "-"
    suru: "- を も だけ は"
    ask: "- を の で も のほう の方 のほうを の方を 方"
    request: "{,を,して}{ください,下さい} や やで な ね よ {,を}よろ"
    before: 前 の前 まえ のまえ
    THEN: "{,の,完了}{後,あと,のち}{,に,で,は} ご ごに 次第 完了次第"
    received: いただけ 頂け
    forbid: "{,は,も}{禁止,きんし,不要,無用,厳禁,不可,だめ,駄目,ng,あかん,いらない,要らない,いらん,不要です,いりません,必要ない,必要ありません,まだ} {は,なら}{いい,結構,けっこう,まだだめ} の必要{は,}{ない,ありません} なしで 無しで"
    nominal: "中 済み 済 完了 予定 の予定 可能 成功 失敗"
    IF: 時 時は 時に の際 の際は の際に の時は のときは 中は 中に

  t: {te: て, ta: た, godan-く: と, godan-う: ちゃ ちま, must-not: ちゃ ては たら, request: とくれ とき ときや とってや たって たってや, stative: とっ と}
  d: {te: で, ta: だ, godan-く: ど, godan-う: じゃ じま, must-not: じゃ では だら, request: どくれ どき だって, stative: どっ ど}
  must-not:
    forbid: "{だめ,駄目,あかん,あきません,いけない,いけません,いかん,ならない,なりません,ならん,困る,困ります}"
  a:
    nai: ない ねえ ねー
    not-te: ないで んといて んとって んで へんで
    forbid: "ず ずに んとき {なくて,なくても,んでも,んで}{いい,よい,良い,ええ,よか,大丈夫,結構,よろしい} ないこと {ない,ん}{方,ほう}が{いい,ええ,良い}"
    see-that-not: ないように ないよう へんように んように
    negative: ん へん ぬ なかった んかった へんかった
    IF: なければ なきゃ なくちゃ なくては なかったら んかったら
    CAUSE: なくて
    QUESTION: んかい
  see-that-not: {forbid: "して してください してくれ しといて しておいて しておいてください {,に}設定して {,に}設定してください 制限して ね お願い お願いします"}
  nai: {negative: "-"}
  negative: {plain: "-"}
  not-te: {te: "-"}
  i: {BARE: "-", polite: "-"}
  polite:
    received: いただけ 頂け
    request: ください 下さい なさい なはれ たまえ 給え んしゃい やれ
    lets: ましょう ましょ まひょ
    stative-polite: "-"
    wish: たい たく
    WHILE: ながら つつ
    THEN: "次第 {終わったら,おわったら,終えたら,きったら,切ったら}"
    WHEN: ましたら
    LINK: まして
    ask: "-"
    stative: すぎ 過ぎ
    nominal: そう すぎ 過ぎ
    adjective: にく やす づら
  te:
    LINK: "- {,の}{ですね,ですねえ}"
    THEN: "から からで からに からね もらってから"
    request: >-
      {,は}{ください,下さい,くださいませ,下さいませ,くだされ,くれ,おくれ,くれい,くれたまえ,ちょうだい,頂戴,ちょーだい,ちょ,ごらん,くんろ,くんない,くんね,くんねえ}
      {んか,えな,ーな,ぇな,や,やー,な,ね,よ,けろ,けれ,けさい,つかあさい,たもれ,はいよ,くれんね,くれんさい,くだせえ,おくんなはれ,おくんなまし,みい,み,みそ,って,ってば,ば}
      {いて,て,おって,いてください,てください,いてくれ,てくれ,いろ,ろ,け,おれ}
    favour: くれ 呉れ
    received: もらえ 貰え いただけ 頂け 戴け
    wanted: ほしい 欲しい もらいたい 貰いたい いただきたい 頂きたい いただきたく 頂きたく ほしか
    asking: >-
      {くださる,下さる,くださいます,下さいます,くださいません,下さいません,くださらない,もらおう,もらいましょう,いただきましょう}
      {もらって,もろて,もろうて,もろても,もらっても,いただいて,いただいても,頂いて,頂いても}{いい,ええ,よい,良い,よろしい,宜しい,大丈夫,かまへん,構いません,かまいません}
    ask: "-"
    te: もろて もらって いただいて 頂いて いただき
    godan-く: お 置
    godan-行く: い 行
    godan-う: しま
    godan-る: や
    auxiliary: み あげ
    come: "-"
    stative: "- い"
    continuing: おる おり ある あり あった はる いらっしゃる
    QUESTION: "{,も}{いい,ええ,よい,良い,大丈夫,よろしい,平気,ok,問題ない}{,ですか,でしょうか,かな,か,の}"
  favour:
    asking: "{る,ます,ません,ない,へん,ん,まへん,んか,まいか,はる,はります}"
    grateful: "{ると,たら,れば}"
    stative: "-"
  received:
    asking: "{る,ます,ません,ない,へん,ん,まへん,まっか}"
    grateful: "{ると,ますと,たら,れば,ましたら}"
    request: れば たら
    stative: "-"
  grateful:
    wanted: "{助かる,たすかる,助かります,たすかります,幸い,さいわい,幸甚,ありがたい,有り難い,有難い,うれしい,嬉しい,と思います,と存じます,幸いに存じます}"
  wanted:
    request: "{,です,ねん,んや,んだ,んです,のです,のだ,んよ,と思います,と存じます,存じます,お願いいたします,お願い申し上げます}{,が,けど,けれど,けども}"
  asking:
    request: "{,です,でしょう,だろう,やろ,やろう}{,か,かな,かね,かい,かしら,かのう}"
  ask:
    asking: "{お願い,おねがい,御願い}{でき,出来}{る,ます,ません,ない} {お願い,おねがい}して{,も}{いい,よろしい} 願えます 願えません 頼める 頼めます たのめる"
    wanted: お願いしたい おねがいしたい 頼みたい 願いたい
    request: "{,よろしく,宜しく}{お願い,おねがい,御願い}{,します,いたします,致します,申し上げます,しまーす,しやす,っす} 願います ねがいます 願う {頼,たの}{む,みます,んます,んだ,みまっせ} よろしく 宜しく ぷりーず"
  order: {request: "-"}
  lets: {request: "-", QUESTION: か かな かしら}
  request:
    REQUEST: "- ね ねえ よ よね な なあ や わ ぜ ぞ い"
    QUOTE: と って とか なんて という っていう との だって
  forbid:
    FORBID: "{,です,だ,や,やで,だよ,だぞ}{,よ,ね,な,わ}"
    REASON: "{です,だ,や}{から,ので} なので"
    forbid-reason: から ので
    QUOTE: と って とか なんて という
  forbid-reason: {FORBID: "-"}
  u:
    PLAIN: "-"
    forbid: "な {の,こと}{は,を}{禁止,だめ,駄目,やめて,やめてください,なし} 必要{は,}{ない,ありません} べきではない べきじゃない なかれ まい"
    request: こと べし
    ask: よう ように の のを
    suru: ように
    before: 前 まえ より前 より先
    IF: まで までに たび たびに ごとに 度に 間 間に あいだ
    plain: "-"
  before: {BEFORE: に には}
  ta:
    WHEN: ら らば
    THEN: "{後,あと,のち,その後}{,に,で,は} {ところ,所,とこ,地点,位置,場所,先,上,うえ}で {ところ,所,地点,位置,場所}から"
    WHILE: まま ままで 状態で 状態のまま
    past: "- り"
  past: {plain: "-"}
  can: {stative: "-"}
  continuing: {plain: "-", stative-polite: "-"}
  stative:
    plain: る ん ない へん そう
    past: た なかった
    stative-polite: "-"
    CAUSE: て なくて ず
    IF: たら れば なければ なかったら
  stative-polite:
    said: ます
    denied: ません
    said-past: ました ませんでした
  denied: {said: "-"}
  said-past: {said: "-", IF: ら}
  wish: {plain: "-"}
  adjective:
    plain: い くない そう
    past: かった くなかった
    said: くありません
    CAUSE: くて くなくて
    IF: ければ かったら くなければ
  # After a noun.
  please: {ask: "-", request: ください 下さい ちょうだい くれ}
  nominal:
    negative: じゃない ではない やない
    denied: ではありません じゃありません じゃないです
    plain: だ や である だろう やろ らしい みたい かも かもしれない
    past: だった やった であった じゃなかった ではなかった
    said: です でございます っす でしょう かもしれません なんです なのです なんだ なんや やねん
    said-past: でした
    REASON: なので なんで なもんで につき のせいで ゆえ
    PURPOSE: のため のために の為 の為に のためにも
    IF: なら ならば だったら やったら でしたら であれば の場合 の場合は のとき のときは の時 の時は でなければ 次第で
    QUESTION: か かな かしら なの なん かい だっけ
  plain:
    OPEN: "-"
    said: "です んです のです んだ のだ ねん んや でしょう だろう やろ らしい そうだ そうです ようだ ようです みたい みたいだ みたいです かも かもしれない かもしれません はず はずです"
    nominal: 予定 つもり 必要 はず よう みたい べき の ん わけ ところ だけ
    PURPOSE: ように よう ため ために 為 為に ようにと
    IF: "と なら ならば のなら んなら {場合,とき,時,際}{,は,に,には} 限り かぎり ようなら ようであれば うちに"
    QUESTION: の ん のか のかな かどうか っけ
    QUOTE: って という とのこと なんて とか とは
    joined: "-"
  said: {STATEMENT: "-", QUOTE: と って, joined: "-"}
  joined:
    STATEMENT: ね ねえ よ よね な なあ わ ぞ ぜ もん わね
    QUESTION: か かな かね かしら かい
    REASON: "{ので,から,んで,さかい,さかいに,けん,し,もんで,ものですから,けど,けれど,けども,けれども,が,のに}{,ね,さ,な}"
