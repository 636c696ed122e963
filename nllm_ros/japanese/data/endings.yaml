# How a predicate ends, as a state machine. Under each state: the next state, then the suffixes that lead to it.
# "-" is the empty suffix, {a,b} is a choice, and a state in capitals is a Mood, where the predicate may end.
version: 1
states:
  # Conjugation classes, entered after the stem.
  godan-う: {a: わ, i: い, t: っ, u: う, order: え, lets: おう, lets-west: お, IF: えば, can: え, passive: われ, causative: わ}
  godan-く: {a: か, i: き, t: い, u: く, order: け, lets: こう, lets-west: こ, IF: けば, can: け, passive: かれ, causative: か}
  godan-行く: {a: か, i: き, t: っ, u: く, order: け, lets: こう, lets-west: こ, IF: けば, can: け, passive: かれ, causative: か}
  godan-ぐ: {a: が, i: ぎ, d: い, u: ぐ, order: げ, lets: ごう, IF: げば, can: げ, passive: がれ, causative: が}
  godan-す: {a: さ, i: し, t: し, u: す, order: せ, lets: そう, lets-west: そ, IF: せば, can: せ, passive: され, ichidan: させ}
  godan-つ: {a: た, i: ち, t: っ, u: つ, order: て, lets: とう, lets-west: と, IF: てば, can: て, passive: たれ, causative: た}
  godan-ぬ: {a: な, i: に, d: ん, u: ぬ, order: ね, lets: のう, IF: ねば, can: ね, causative: な}
  godan-ぶ: {a: ば, i: び, d: ん, u: ぶ, order: べ, lets: ぼう, lets-west: ぼ, IF: べば, can: べ, passive: ばれ, causative: ば}
  godan-む: {a: ま, i: み, d: ん, u: む, order: め, lets: もう, lets-west: も, IF: めば, can: め, passive: まれ, causative: ま}
  godan-る: {a: ら, i: り, t: っ, u: る, order: れ, lets: ろう, lets-west: ろ, IF: れば, can: れ, passive: られ, causative: ら, forbid: んな}
  ichidan: {a: "-", i: "-", t: "-", u: る, order: ろ よ, lets: よう, lets-west: よ, IF: れば, can: れ, passive: られ, ichidan: させ, forbid: んな}
  causative: {ichidan: せ, t: し}
  auxiliary: {a: "-", polite: "-", t: "-", u: る, order: ろ, lets: よう, lets-west: よ, IF: れば}
  come: {a: こ 来, polite: き 来, west-order: きいや, t: き 来, u: くる 来る, order: こい 来い おいで きい きぃ きー きや きんさい いらっしゃい, lets: こよう 来よう, IF: くれば 来れば}
  suru:
    a: し せ せえ せー
    i: し
    t: し さし なさっ
    u: する
    order: しろ せよ しい しぃ しー せえ せい せぇ せー せえや してけ すべし されたし されたい
    lets: しよう すっぺ すべ すんべ
    lets-west: しよ
    IF: すれば
    can: でき 出来
    passive: され
    ichidan: させ
    stative-polite: いたし 致し
    forbid: すんな すな せんとき するべからず
  # A verbal noun: 上昇, 着陸.
  verbal-noun:
    BARE: "-"
    suru: "- を も だけ は はまだ"
    ask: "- を の で も だけ のほう の方 のほうを の方を 方 のほど の程 のほど、 の程、"
    request: "{,を,して}{ください,下さい} な ね よ {,を}よろ のこと {,を}{求む,要請,要請します,指示します,命じる,命ずる,許可する,許可します}"
    before: 前 の前 まえ のまえ より前 より先
    REQUEST: や やで
    STATEMENT: って
    BEFORE: に先立って に先立ち
    THEN: "{,の,完了,終了}{後,あと,のち}{,に,で,は} ご ごに 次第 完了次第 の{上,うえ}{,で}"
    received: いただけ 頂け
    godan-行く: に行 にい
    ichidan: に出
    forbid: >-
      {,は,も}{禁止,きんし,不要,無用,厳禁,不可,だめ,駄目,ng,あかん,いらない,要らない,いらん,不要です,いりません,必要ない,必要ありません,まだ,見合わせ,延期,保留}
      {は,なら}{いい,結構,けっこう,まだだめ} の必要{は,}{ない,ありません} {,は}{なし,無し}で {は,を}{待って,控えて,見送って,見合わせて}{,ください}
    state-of: 中 済み 済 完了 予定 の予定 可能 成功 失敗 ok よし
    nominal: "-"
    IF: 時 時は 時に の際 の際は の際に の時は のときは 中は 中に
  state-of: {STATEMENT: "-", nominal: "-"}

  t:
    te: て とって
    ta: た
    godan-く: と
    godan-う: ちゃ ちま
    must-not: ちゃ ては たら
    auxiliary: たげ
    request: ちゃらんね ちゃり ちゃれ とくれやっしゃ とくれ とくれやす とくんなはれ とき ときや ときい とくれんか ちょくれ ちょって たれ たりい たらんかい
    for-me: たって
    come-west: といで
    stative: とっ
    continuing: とる とり とん
  d:
    te: で どって
    ta: だ
    godan-く: ど
    godan-う: じゃ じま
    must-not: じゃ では だら
    request: どくれ どくれやす どくんなはれ どき どきや
    for-me: だって
    stative: どっ
    continuing: どる どり どん
  # Kansai's してやって. Elsewhere, したって reports what was said.
  come-west: {request: "-"}
  for-me: {request: "- や くれ くれる くれへん くれへんか くれるか ください んか な ちょうだい"}
  must-not:
    forbid: "{だめ,駄目,あかん,あきません,いけない,いけません,いかん,ならない,なりません,ならん,困る,困ります}"
  a:
    negative: ない ねえ ねー ん へん ひん ぬ なかった んかった へんかった
    not-te: ないで んといて んとって んで へんで んどいて
    forbid: >-
      ず ずに んと んとき んとこ ないこと {ない,ん}{方,ほう}が{いい,ええ,良い}
      {なくて,なくても,んでも,んで,ないで}{いい,よい,良い,ええ,よか,大丈夫,結構,よろしい,ok,構わない,構いません}
    see-that-not: ないように ないよう へんように んように
    IF: なければ なきゃ なくちゃ なくては なかったら んかったら
    CAUSE: なくて
    request: んかい
  see-that-not:
    forbid: >-
      {,に}{して,しといて,しておいて,設定して,制限して,セットして}{,ください,くれ,ほしい,ね} ね お願い お願いします
  negative: {plain: "-"}
  not-te: {te: "-"}
  i: {BARE: "-", polite: "-", west-order: いや ぃや ーや や, request: んさい んちゃい}
  west-order: {request: "-"}
  polite:
    received: いただけ 頂け
    request: ください 下さい くださいませ なさい なはれ たまえ 給え んしゃい やれ
    lets: ましょう ましょ まひょ
    lets-west: まひょ
    stative-polite: "-"
    wish: たい たく
    WHILE: ながら つつ
    THEN: "次第 {終わったら,おわったら,終えたら,きったら,切ったら} {終わって,おわって,終えて,きって,切って}から {終わった,終えた}{後,あと}{,に,で}"
    WHEN: ましたら
    LINK: まして
    ask: "-"
    keep-on: 続け つづけ
    godan-す: 直 なお
    too-much: すぎ 過ぎ
    STATEMENT: かけて かけた がち っぱなし
    nominal: そう がち っぱなし 気味 ぎみ
    adjective: にく やす づら
  keep-on: {ichidan: "-"}
  too-much: {stative: "-", state-of: "-"}
  te:
    LINK: "- {,の}{ですね,ですねえ} いて て おって"
    THEN: "から からで からに からね からの もらってから"
    request: >-
      {,は}{ください,下さい,くださいませ,下さいませ,くだされ,くれ,おくれ,おくれやす,くれい,くれたまえ,ちょうだい,頂戴,ちょーだい,ちょ,ちょー,ごらん,くんろ,くんない,くんね,くんねえ}
      {えな,ーな,ぇな,ーや,えや,ぇや,や,やー,な,ね,よ,けろ,けれ,けらい,けさい,つかあさい,たもれ,はいよ,くれんね,くれんさい,くれんけ,くだせえ,くんさい,くんしゃい,おくんなはれ,おくんなまし}
      {みい,みぃ,みー,み,みそ,みな,みんさい,みいや,ってば,ば} {いて,て,おって,って}{ください,下さい,くれ,ね,な,や,よ,んか,ちょうだい} {いろ,ろ,け,おれ}
      {ごしない,ごせ,ごしんさい,くりょ,くりゃれ,みりん,ちょーせ,くれっけ,けんね,くいやんせ,たもんせ,たんせ,おくんない}
      {くださいます,いただきます,くださる,いただけます,いただく,頂きます,頂く}よう{,に}{お願いします,お願いいたします,お願い致します,お願い申し上げます}
    REQUEST: >-
      んか んかい んかいな まお こか くんねえか くんないか くんねか くだせえ くだせぇ けらっしゃい けねが けねか ちょうよ ちょーよ みやあ みやー
      ごらんなさい もらおうかの もらおうかのう くれんかの くれんかのお けんろ くださーい くださいまし 下さいまし もらいたく やってくれんね
      もらっていっすか {もろても,もろて}よろしおすか くれやんか {ほしい,もらいたい}{んやけど,んだけど,んですが,のですが}{ええ,いい,よろしい}{か,かな,ですか,でしょうか}
      くれんけえ くれんけぇ くれっちゃ おくれやっしゃ くれやす ほしいかも ほしかばい つかさい くれんやろか くれんじゃろか たもれや けさいん
    in-this-way: "{もらう,いただく,頂く}{感じ,形,かたち}で"
    favour: くれ 呉れ
    received: もらえ 貰え いただけ 頂け 戴け もらわれ
    wanted: ほしい 欲しい もらいたい 貰いたい いただきたい 頂きたい いただきたく 頂きたく ほしか ほしいっちゃ
    asking: >-
      {くださる,下さる,くださいます,下さいます,くださいません,下さいません,くださらない,もらおう,もらいましょう,いただきましょう,もらおか}
      {もらって,もろて,もろうて,もろても,もろうても,もらっても,いただいて,いただいても,頂いて,頂いても,もらっちゃって}{いい,ええ,よい,良い,よろしい,宜しい,よか,大丈夫,かまへん,構いません,かまいません}
      {もらう,いただく,頂く}{こと,の}{は,って,}{可能,できます,できる,できません,できない,出来ます}
    ask: "-"
    te: もろて もらって いただいて 頂いて いただき 頂き って
    godan-く: お 置
    godan-行く: い 行
    godan-う: しま
    godan-る: や
    auxiliary: み 見 あげ
    come: "-"
    stative: "- い"
    continuing: おる おり ある あり あった はる いらっしゃる
    STATEMENT: "{,も}{構いません,かまいません,構わない,結構です,差し支えありません,問題ありません,問題ない,いいです,大丈夫です}"
    leave: いい ええ よい 良い 大丈夫 よろしい ok
    QUESTION: "{,も}{いい,ええ,よい,良い,大丈夫,よろしい,平気,ok,問題ない}{,ですか,でしょうか,かな,か,の,のかな}"
  # Leave to do a thing, 着陸していいよ, asks for it.
  leave: {PLAIN: よ ぞ で ですよ わ}
  favour:
    asking: "{る,ない,へん,ん,まへん,まっか,んか,まいか,はる,はります,はらへん,たりする,たりします,たりしない,ねえ,ねー}"
    request: "{ます,ません}{か,でしょうか} んね"
    grateful: "{ると,たら,れば}"
    stative: "-"
  received:
    asking: "{る,ます,ません,ない,へん,ん,まへん,まっか,たりする,たりします,たりしません,そう}"
    grateful: "{ると,ますと,たら,れば,ましたら,ますれば}"
    request: れば たら
    stative: "-"
  grateful:
    wanted: >-
      {,大変,とても,非常に}{助かる,たすかる,助かります,たすかります,幸い,さいわい,幸甚,ありがたい,有り難い,有難い,うれしい,嬉しい,と思います,と存じます,幸いに存じます,ありがたく存じます,幸甚に存じます}
    STATEMENT: "{いい,ええ}{な,なあ,ね,のに,のにな,のになあ}"
    REQUEST: "{いい,ええ,結構,大丈夫,ok}{,よ,わ,で,です,ですよ,んだけど,んですが,んやけど}"
  wanted:
    request: "{,です,でございます,っす,ねん,んや,んだ,んです,のです,のだ,んよ,んじゃ,と思います,と存じます,存じます,お願いいたします,お願い申し上げます}{,が,けど,けれど,けども}"
  asking:
    REQUEST: "- です っす"
    request: "{,です,でしょう,だろう,やろ,やろう,じゃろ,じゃろう,っす,す,でっしゃろ,のでしょう}{か,かい,かしら,かのう,かいな,け}"
    QUOTE: と って
  ask:
    asking: "{お願い,おねがい,御願い}{でき,出来}{る,ます,ない,へん} {お願い,おねがい,頼んで}{して,}{,も}{いい,よろしい,ええ} 願え{ます,ません,る} 頼め{る,ます,ない,へん,ません} たのめる"
    wanted: お願いしたい おねがいしたい 頼みたい 願いたい お願いしたく 願いたく
    grateful: お願いでき{れば,たら,ると,ますと} 願えれば
    request: >-
      {お願い,おねがい,御願い}{でき,出来}ません{か,でしょうか,?}
      {,よろしく,宜しく}{お願い,おねがい,御願い}{,します,いたします,致します,申し上げます,しまーす,しやす,っす,する,しよう,しましょう} 願います ねがいます 願う
      {,よろしく}{頼,たの}{む,みます,んます,んだ,みまっせ,んまっせ,むで,んだで} よろしく 宜しく よろしゅう よろしゅう{頼む,頼んます,お願いします} ぷりーず おなしゃす
  order: {request: "-"}
  lets: {request: "-", QUESTION: か かな かしら かね かどうか, STATEMENT: と思う と思います と思って とした かと思う}
  lets-west: {request: "-", REQUEST: か っか, QUESTION: かな っかな}
  request:
    REQUEST: "- ね よ よね な なあ や わ ぜ ぞ"
    QUOTE: と って とか なんて という っていう との だって ってさ だってさ だと
  forbid:
    FORBID: "{,です,だ,や,やで,だよ,だぞ}{,よ,ね,な,わ}"
    REASON: "{です,だ,や}{から,ので,が,けど} なので"
    forbid-reason: から ので けど
    QUOTE: と って とか なんて という
  forbid-reason: {FORBID: "-"}
  u:
    PLAIN: "- ための {場合,とき,時,際}の"
    forbid: "な {の,こと,ん}{は,を}{禁止,だめ,駄目,やめて,やめてください,なし,無し,まだ,まだいい,まだ先,あかん,待って} 必要{は,}{ない,ありません} べきではない べきじゃない なかれ まい ことなく のやめて のやめろ"
    in-this-way: "{,って,という}{感じ,かんじ,形,かたち,方向}で"
    request: こと べし べ べさ っぺ ものとする だけで{,いい,いいです,よい,ええ,ok,結構です,大丈夫です}
    ask: よう ように の のを
    suru: ように 設定に ルールに
    ichidan: "{ルール,設定}を入れ"
    verbal-noun: "{よう,ように}{設定,セット} {ルール,設定,条件}を{設定,セット,追加,登録}"
    BEFORE: に先立ち に先立って
    before: 前 まえ より前 より先 よりも先 よりも前
    as-for: のは んは
    until: まで
    IF: までに たび たびに ごとに 度に 間 間に あいだ
    plain: "-"
  in-this-way: {request: "-", ask: "-"}
  before: {BEFORE: に には}
  as-for: {BEFORE: "-"}
  until: {IF: "-"}
  ta:
    WHEN: ら らば らさ らね らな らですね
    THEN: "{後,あと,のち,その後}{,に,で,は} {ところ,所,とこ,地点,位置,場所,先,上,うえ,時点,段階,タイミング}で {ところ,所,地点,位置,場所}から"
    WHILE: まま ままで 状態で 状態のまま
    past: "- り"
  past: {plain: "-"}
  can: {plain: る ん ない ねえ ねー へん そう, before: る前 るまえ, nominal: そう, past: た なかった, stative-polite: "-", stative: て てい, CAUSE: なくて ず, WHEN: たら, IF: れば なければ なかったら}
  passive: {stative: "- て てい", nominal: そう}
  continuing: {plain: "-", stative-polite: "-"}
  stative:
    plain: る ん ない ねえ ねー へん そう
    before: る前 るまえ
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
    too-much: すぎ 過ぎ
    CAUSE: くて くなくて
    IF: ければ かったら くなければ
  # After a noun.
  please: {ask: "-", received: もらえ いただけ 頂け, request: ください 下さい ちょうだい くれ}
  copula:
    nominal: "-"
    godan-る: あ
    state-of: ok オッケー よし 良し 完了 良好 済み 発見 {異常,問題}{なし,無し} クリア 以上 大丈夫 だいじょうぶ 正常
    STATEMENT: ありがとう{,ございます,ございました} ありがと おおきに サンキュー {お疲れ,おつかれ,ご苦労}{,様,さま,さん}{,です,でした}
  nominal:
    negative: じゃない ではない やない
    denied: ではありません じゃありません じゃないです ではございません
    is: だ や じゃ
    STATEMENT: よね
    plain: である だろう やろ らしい みたい かも かもしれない
    past: だった やった であった じゃなかった ではなかった
    is-polite: です
    said: でございます ではございます ではあります っす でしょう かもしれません なんです なのです なんだ なんや やねん
    said-past: でした
    REASON: なので なんで なもんで につき のせいで ゆえ
    PURPOSE: >-
      のため のために の為 の為に のためにも 防止に 対策で 対策に
      の{都合,関係}{で,上} の影響で を考慮{し,して} に備え{,て} に伴い を目的{に,として} {,の}目的で の一環{で,として} 用として
    IF: なら ならば だったら やったら でしたら であれば の場合 の場合は のとき のときは の時 の時は でなければ 次第で
    QUESTION: か かな かしら なの なん かい だっけ でしたっけ だったっけ やったっけ やっけ でしたかね
  is: {plain: "-"}
  is-polite: {said: "-"}
  plain:
    OPEN: "-"
    said: "です んです のです んだ のだ ねん んや でしょう だろう やろ らしい そうだ そうです ようだ ようです みたい みたいだ みたいです かも かもしれない かもしれません はず はずです っけ"
    nominal: 予定 つもり 必要 はず よう みたい べき の ん わけ ところ だけ ばかり ばっかり
    so-that: ように よう ようにと
    PURPOSE: ため ために 為 為に ためにも {都合,関係}{で,上} 目的で べく ことから せいで おかげで
    while-yet: うちに
    whenever: と
    IF: "なら ならば のなら んなら {場合,とき,時,際}{,は,に,には} 限り かぎり よう{なら,であれば,だったら,でしたら} {ような,}こと{があれば,があったら,になったら} ような{場合,とき,時}{,は,には}"
    QUESTION: の ん のか のかな かどうか っけ
    QUOTE: って という とのこと なんて とか とは
    joined: "-"
  whenever: {IF: "-"}
  so-that: {PURPOSE: "-"}
  while-yet: {BEFORE: "-"}
  said: {STATEMENT: "-", QUOTE: と って, joined: "-"}
  joined:
    STATEMENT: ね ねえ よ よね な なあ わ ぞ ぜ もん わね で ばい たい べ やん じゃん
    QUESTION: か かな かね かしら かい
    REASON: "{ので,から,んで,さかい,さかいに,けん,けえ,けぇ,はんで,し,もんで,ものですから,よって,けど,けれど,けども,けれども,が,のに}{,ね,さ,な}"
