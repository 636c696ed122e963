# The pieces that a sentence is made of, one pattern a row.
#
#   を {に,へ}     letters, or a choice of them       <height>          a word of that class, or one of `parts`
#   [ ... ]        optional                           <keep.link>       a verb of that class, in that mood
#   slot=value     fills a slot                       <length:distance> fills a slot with the word's value
#   slot=          says only that it was said         +mark             leaves a mark on the order (marks.py lists them)
version: 1

# Named stretches of a pattern. What a part calls `it` goes to the slot that its user names.
parts:
  metres: "[<roughly>] <length:it> [<about>]"
  degrees: "[<roughly>] <angle:it> [<about>]"
  seconds: "[<roughly>] <duration:it> [<about>]"
  rate: "[<roughly>] <speed:it> [<about>]"
  pause_or_period: |
    <pause>
    <period>
  object: |
    を
    は +topic
  as: |
    {で,にて} +with
    で{いい,ええ,よい,良い,ok,大丈夫,結構}{,よ,わ,や,です,から,ので} +topic
  direction: |
    <axis:it> [<wards>]
    <side:it> [<wards>]
    <compass:it> [<wards>]
    <clock_way:it> {の,}{方向,ほうこう,方,方角}
  place: |
    <named:it> [<spot>]
    <named:it> [<spot>] <above> +overhead
  azimuth: |
    <angle:it>
    <zero:it>
  just_here: |
    <on_the_spot>
    <here> +this_spot
    <there> +there
  retraction: |
    [<pause_or_period>] [<slip> [<pause>]] <mend> [<pause>] [<mend> [<pause>]] +mended
    <pause> <slip> [<pause>] <slip> [<pause>] +mended
    <pause> じゃない <pause> +mended
  stated: |
    <direction>
    <vertical>
    <length>
    <angle>
    <named>
  meridian: |
    {北,きた} [{へ,に}] <length:northing>
    {南,みなみ} [{へ,に}] <length:northing> southward=
  parallel: |
    {東,ひがし} [{へ,に}] <length:easting>
    {西,にし} [{へ,に}] <length:easting> westward=
  position_end: "[{の,}{地点,位置,ところ,所,とこ,場所}] <to_or_until>"
  reported_end: |
    <position_end>
    の地点 <pause> <height> <metres:altitude> <to_or_until>
  yet_more: |
    <further>
    もうあと
    [まだ] {足りない,足りん,足らん} <pause> <further>
    続けて
  of_home: "<home> {から,からの,より}"
  gauge: |
    <sensor:it>
    <sensor:it> [の] <detail>
    <sensor:it> [の] <detail> [の] <detail>
  charge: "<battery> [{の,}{残量,残り,ざんりょう,のこり}] [{が,は}] [残り]"
  # A job's setting: what stands between its name and its value, and what follows the value.
  is: |
    {は,を,も,が,=}
    <pause>
  set_to: |
    {で,にて,に,の,と,として,とし,にし,まで}
    で{いい,ええ,ok,大丈夫}{,よ,です}
    {に,と} <do.ordering>
    に <set.ordering>
    {に,まで} <raise.ordering>
    {に,まで} <lower.ordering>
  share: |
    [<roughly>] <percent:it> [<about>]
    <number:it>
  a_face: |
    <compass:it> [{側,側の,の,向きの}] <wall> [の <structure>]
  a_side: |
    <compass:it> {側,がわ}
  and: |
    {と,・,および,及び}
    <pause>
  tiers: |
    <length:it> <and> [<length:it> <and> [<length:it> <and> [<length:it> <and>]]] <length:it>
    <number:it> <and> [<number:it> <and> [<number:it> <and> [<number:it> <and>]]] <length:it>
  a_name: |
    <new_name:it>
    <odd_name:it> +doubt
  a_note: |
    <quoted:it>
    <odd_note:it> +doubt
  hereabouts: |
    <here> {の,}{周り,まわり,周囲,周辺}
    {この辺,この周り,このまわり,この周囲,この周辺,このあたり,この辺り,この付近,機体の周り,機体から}
  up_to: "{から,より,~,〜,-,ー}"
  every: "<apart> [{に,で,の}]"
  # How a reading crosses a threshold.
  crosses: |
    [を] <fall_below.supposed> sign=<
    [を] <exceed.supposed> sign=>
    <bound:sign> [{に,と}] <become.supposed>
    <bound:sign> <if_so>
    <bound:sign> {になり,となり}次第
    を{切り,下回り}次第 sign=<
    {以下,いか} {に,まで} <dwindle.supposed> sign=<=
    {まで,に} <dwindle.supposed> sign=<=
    {より,よりも,未満に} <dwindle.supposed> sign=<
    {以上,いじょう} [{に,まで}] <grow.supposed> sign=>=
    {より,よりも} <grow.supposed> sign=>

# Regular expressions for pieces, verbs included, whose letters leave a mark. Katakana is written as hiragana.
spelt:
  guess:
    - ^(きた|にし|した|うえ|まえ|ぷらす|\+)$  # may be part of another word, or add to another step
    - (後|あと|のち|前に|まえに)は$|[^のただ]あと$  # may only say when a rule holds
    - ([さらかがたばまわ]せ|さし)て(いただ|頂|戴|もら|貰|もろ)|(撮ら|待た)[せし]て  # may ask a person's leave
    - ^(接地|たっちだうん)$|^(もし)?できたら$|んか\?$  # may be a report, a condition or a question
    - ^取っ(てお|と[いきくけこ])  # may mean keeping what was taken
    - ^残[しすせ]|^記念|てく(る|ん)べ  # as often said to a person
    - ^(沈[みんめ]|浮[きいけ](?!上))|^映像を?$|うかね$  # may tell what happened, mean the live picture, or muse
    - ^(なんか|(なん|何)だっけ)$|…|\.\.  # the speaker is not sure, or not done
    - ^(取っ|見)て(き|来|こい)  # may send a person on an errand
    - ^(止|停|と)まったら  # may be a rule for a stall
    - (以上|いじょう)(上が|あが)[っれる]  # may be how far it rises, and not a level
    - ^(充電|じゅうでん)(?!.*(以下|未満|いか)).*[にと]な  # may be about a battery on its charger
    - .[がも].*くて$|まして$|[てで]ですねえ?$|^ずれて[きて]|向いて行|てね[なわぜぞ]|はまだ.*て|👍  # may tell what happened
    - ^(高度|高さ).*だけ$|(m|s|とる|たー)(おーばー|超過)  # may say by how much
    - '(?<!持っ)[てで]って\??$|^え$'  # may echo what someone else said
    - ^(ください|下さい|ちょうだい|くれ|もらえ|いただけ|頂け)  # may ask for a thing
    - 寄り[にへを]?$  # only somewhat that way
    - ^(今日|本日|今回|きょう).*の$  # may open a report
    - '[てで](見|み)(て[てい]|と[いっ]て)|[てで]置'  # may tell a person to watch, or to put something down
    - 法面.*(に|へ|まで)$  # a slope may be no face of the structure at hand
    - ^(それと|ついでに|その(上|うえ)で)$  # may mean at the same time, or over there
  doubt:
    - '[0-9]\.[0-9]0[mめ]'  # may be an item's number and an amount
  keeps: ["^(維持|いじ|保|たも|きーぷ|固定)"]
  finishes: [(終わ|おわ|終え|切っ|きっ|完了|終了|次第)]
  remains: [^あと]
  logged: [^実施$]
  for_now: [^(一時|いったん|一旦|一度|一回|試しに|ためしに)]
  too: [".も(し[てろ]|お願|やっ|$)"]
  names_a_spot: ["[ただ](ところ|所|とこ|地点|位置|場所|先)(で|から)$"]
  kilos: [きろ$]
  agreeing: ["([ねなだ]|です)$"]
  onward: ["^進行方向|.先(まで|へ|に)$|^(曲|ま)が[っりれ]"]
  aloft: [^(上空|じょうくう)]
  by_angle: [度だけ$]
  nominal: [(まで|へ)の$]
  alone:
    - ^(必|かなら)ず$  # beside another order, it may lay down a procedure
    - ^(行|い)って(き|来|こい|おいで)  # there and back, so the next order may be for here
  skips: ["^(飛|と)ば[さしすせそ]"]
  inquires: ["[てで](くれ|くださ|下さ)(る|い?ます|ない|たり)"]
  until: ["(まで|迄)の?$", ^(高度|高さ)は.+で$]
  parting: ["^(帰|かえ)(って(?!き|来|くる|こ|おい)|り|れ|ろ|る前|ら[せし])"]
  progressive: ["([てで](いて|おって)|[^立た][てで]て|[^ー]とって|んどって|ちょって)$"]
  early: [(通って|とおって|通過して|経由して|寄って)$]
  passing: [経由|中継|通っ|通過|寄っ|のあと|の後]
  reports: [^(自動|じどう)]
  over_the_ground: [対地(?!速)|たいち|^agl, "^(地上|地面|地表)(から|高|[0-9一二三四五六七八九十百約])"]
  follows_the_ground: [対地(?!速)|たいち|^agl]
  nears: ["^((寄|よ)[らりるれろっせ]|詰め)"]
  parts: ["^(離|はな)|離[れし]て$"]
  backs: ["^(下|さ)が[らりるれろっ]"]
  sized: [^(高さ|たかさ|地上高|距離|きょり|作業高度)]

# What fills a frame's slots.
phrase:
  direction: |
    <direction:way> <to>
    <direction:way> +readout
    <direction:way> {に,へ}{向かって,向けて,向け,むかって,むけて}
    <direction:way> [<to>] [もう] <little> little= +loose
    <direction:way> に <further> +further +doubt
    {進行方向,機体,機首}{,の} <side:way> [<wards>] <to> +loose
    {後ろ向きに,バックで} way=backward +loose
    <direction:way> {に,へ}も +then +guess
    <compass:way> {向き,むき}に +guess
    {方向,方角} は <direction:way> [で] +loose
    <direction:way> {だ,の間違い}{,です,でした} +guess +follows
    {進行方向,機首}に{対して,向かって} <side:way> [<wards>] [<to>]
    <vertical:vertical> [<wards>] <to> [<little>]
    <vertical:vertical> [<wards>] +readout
    <higher:vertical> +loose
    <straight> straight=
    {垂直に,すいちょくに,鉛直に} upright=
    {水平に,すいへいに,平行に} flat= +loose
    {横に,真横に,真横、} sideways= +loose
    [<side>] <slant> [<direction>] [<to>] slant=
    <slant> <vertical> [<to>] slant=
  distance: |
    <metres:distance> [{分,ぶん}]
    <metres:distance> を +loose
    <number> <retraction> <metres:distance>
    <metres:distance> の +nominal
    <further> <metres:distance> +further
    <metres:distance> {ね,な,や} +topic +follows +doubt
    <metres:distance> で +topic +follows +doubt
    <metres:distance> {だ,です} +guess
    <metres:distance> にして +guess +follows
    {距離,きょり,移動距離} [<object>] <metres:distance> [で]
    <metres:distance> {先,さき}{まで,へ,に} way=forward +loose
    <direction:way> <metres:distance> へ +doubt
    <metres:distance> <direction:way> {の,にある}{地点,ところ,所,位置,場所} <to_or_until> +located
    <direction:way> [<to>] <metres:distance> {,の,行った,進んだ}{地点,ところ,所,とこ,位置,場所} {へ,まで} +located
    <number:distance> +unitless
    <little> little= +opens
    もう <little> little= +opens +further
  height: |
    <height> <object> [<little>] height=
    <height> も height= +topic +doubt
    <height> {プラス,+} <metres:distance> height= vertical=up +loose
    <height> height=
    <height> [<object>] <metres:target> [{の,ん}] {地点,位置,ところ,所,とこ} <to_or_until> height=
    <height> <metres:target> を{目指して,目標に} height=
    <height> [{が,を}] <metres:target> に{到達する,達する}まで height=
    {今,いま,現在}{,の}{高さ,高度}{から,より} height= +relative
    {今,いま,現在}より{,も} from_here= +relative
    <height> マイナス <metres:distance> height= vertical=down +doubt
    <metres:target> <to_or_until>
    <length> <retraction> <metres:target> <to_or_until>
    <height> [を] <number> <retraction> <metres:target> <to_or_until> height=
    離陸{高度,高さ} [は] <metres:altitude> [で] launch= +loose
    <metres:target> の <height> <to_or_until> height=
    <metres:reached> [{のところ,の所}] で
    <metres:target> の <height> に <become.plain> まで height= +loose
    <height> [が] <metres:target> に <become.plain> まで height= +loose
    <height> [<object>] <metres:target> {付近,あたり,辺り}{まで,に,へ} height=
    <aloft> <metres:target> [の <height>] <to_or_until> height=
    <aloft> <metres:target> の{ところ,所,位置} <to_or_until> height=
    <aloft> <metres:target> で height= +doubt
    <length> から <metres:target> <to_or_until> +guess
    <height> [<object>] <number:target> <to_or_until> height= +guess
    <height> <metres:altitude> +apart +called
    <height> <metres:altitude> を +apart
    <height> [は] <metres:figure> <pause> +doubt
    <height> は <metres:altitude> を <keep.linking> kept= +topic
    <height> [<object>] <metres:altitude> <as>
    <height> は <metres:altitude> +topic +apart +doubt
    <metres:altitude> の <height> {で,を} +sized
    <height> [を] <metres:altitude> [{を,で,に}] <keep.linking> kept=
    <height> <metres:altitude> の{まま,ままで} kept=
    <number:altitude> の <height> で +unitless
    <height> <number:altitude> [で] +guess
    {地上,地面から,地表から,地上から} <metres:altitude> [の <height>] {で,を保って,を維持して} +follows_the_ground
    {地形,地面,斜面,起伏}{に沿って,にそって,に合わせて,に追従して,追従で,なりに} following= +over_the_ground +follows_the_ground
    <height> [<object>] <depth:target> <to_or_until> height= +negative
    <depth:target> まで +negative
    <height> [<object>] <depth:altitude> <as> +negative
    <home> {より,よりも,から,の} <metres:target> {下,した,下方,低い,低く} [{の,}{ところ,所,位置,高さ,高度}] <to_or_until> height= +below_take_off
    <ground> <to_or_until> ground=
    [<height> を] [{下まで,そのまま下まで}] <come_down.linking> descending=
  # A flight that names no height keeps its height, so these ask for nothing more.
  unchanged: |
    [<present>] <height> [{は,を,も}] <unchanged> same_height=
    <present> <height> {で,のまま,のままで} same_height=
    [<present>] <height> [{は,を}] <keep.linking> same_height=
    <height> [{は,を}] <alter.forbid> same_height=
    [<present>] <nose_or_bearing> [{は,を,も}] <unchanged> same_heading=
    <present> <nose_or_bearing> {で,のまま,のままで} same_heading=
    [<present>] <nose_or_bearing> [{は,を}] <keep.linking> same_heading=
    <nose_or_bearing> [{は,を}] <alter.forbid> same_heading=
    [<nose> を] <compass:facing> [<wards>] {を,に,へ} {向いた,向けた,むいた,むけた}{まま,ままで}
    [<nose> を] <named:watching> [<wards>] {を,に,へ} {向いた,向けた,むいた,むけた}{まま,ままで}
    [<nose> {を,は}] <compass:facing> {向き,むき}の{まま,ままで}
  speed: |
    [<pace> [{を,は}]] <rate:speed> [<as>]
    <pace> [<object>] <number:speed> [で] +unitless
    <rate:speed> の <pace> で
    [<pace>] <rate:speed> を <keep.linking>
    <slow> slow=
  turning: |
    <side:side> [<wards>] [{に,へ,を,さ}] [<little>]
    <spin:side> [方向] [{に,で,へ,の}]
    <side:side> {だ,の間違い}{,です,でした} +guess +follows
    {回転,旋回,}{方向,向き} は <spin:side> [で] +topic
    {回転,旋回}方向 は <side:side> [で] +topic
    <degrees:angle> [{で,ね,な,や}]
    {角度,かくど} [<object>] <degrees:angle> [{で,に}]
    <spins:turns>
    <angle:angle> c +guess
    <number:angle> +unitless
    <nose> [<object>] nose=
    <compass:point> [<wards>] {に,へ}
    <compass:point> [<wards>] [を] +faced
    <compass:point> [<wards>] で +doubt
    <compass:point> {向き,むき} [{に,へ}] nose=
    <compass:point> {向き,むき} <as> nose= +doubt
    <compass:point> {に,へ}向かって +faced +doubt
    <bearing> [<object>] nose= +faced
    <bearing> [<object>] <azimuth:heading> [<wards>] {に,へ,を,まで}
    <bearing> [<object>] <azimuth:stated>
    <bearing> [<object>] <azimuth:heading> <as>
    <bearing> を <azimuth:heading> と +loose
    <bearing> <number:heading> {に,へ,を} +loose
    <bearing> <number:stated>
    <azimuth:heading> の{方角,方位,方向,向き} [{に,へ,を}]
    <azimuth:azimuth> {に,へ} +loose
    [<nose> を] {,真}{後ろ,うしろ} {を,に,へ} behind= angle=180 +opens
    <spin:side> [{に,で}] {,真}{後ろ,うしろ} {を,に,へ} behind= angle=180
    <clock:hour> {の,}{方向,ほうこう,方,方角} [{に,へ,を}]
    <named:sight> [<wards>] [{に,へ,を}]
    <named:sight> のある{方,ほう,方向} {に,へ,を} +loose
    <named:sight> <wards> {に,へ,を} wards=
    <named:sight> を正面に nose= +loose
    <named:sight> {が正面に来る,が正面になる}ように nose=
    <compass:point> を向くように nose= +loose
    <named:sight> [<wards>] を向くように nose= +loose
    {回れ右,まわれみぎ} side=right angle=180
    <whirl> whirl=
  places: |
    <place:goal> <to_or_until>
    <place:bound_for> {に,へ}{向かって,向けて,向け,むかって,むけて}
    <place:bound_for> {を目指して,めがけて,目がけて} +loose
    <place:aim> を
    {,次の}{目的地,行き先} は <place:goal> [で] +loose
    {目的地,行き先} を <place:goal> にして +guess
    <place:spoken>
    {次,次は,つぎ,つぎは,今度は} <place:goal> [{で,ね}] +then +alone
    <named:towards> {の,}{方,ほう,方向,方面} <to_or_until> +guess
    <place:at> {で,にて,でも}
    <named:at> <above> <metres:altitude> で +guess
    <named:onto> [<spot>] {に,へ}
    <named:onto> [<spot>] <above> {に,へ} +overhead
    着陸{場所,地点,先} は <named:onto> [{で,に}] landing=
    <place:origin> {から,を出発して} +loose
    <place:via> <by_way_of>
    <place:via> [<pause>] {それから,続いて,次いで,次に,そのあと} +early
    <place:via> [<pause>] 最後に <place:goal> [<to_or_until>] +early
    <place:via> [<pause>] 最後に <place:aim> を +early
    <place:via> {と,→,⇒,->,の次に,の次は,のあとに,のあと,の後に,の後} +early
    <place:via> <pause> <place:via> <by_way_of>
    <place:via> {に,へ,}{寄って,立ち寄って,寄り道して}{,から} +loose
    <place:goal> {に,へ}も +then +guess
    <place:stop> [<pause>]
    <place:stop> ・ +loose
    <place> <retraction> <place:goal> <to_or_until>
    <place:goal> {の間違い,だった}{,です,でした} +guess +follows
    <place:goal> にして +guess +follows
    <place:goal> {の,という,を,をこの,と}{順,じゅん,順番,じゅんばん,順序}{に,で,} ordered=
    <place:goal> {へと,へ,を,と}{順に,順番に,順次} ordered=
    <place:goal> と ordered= listed= +loose
    <place:goal> の <stops> を ordered= listed= +guess
    {順に,順番に,順次,この順で,この順に,この順番で} ordered=
    <just_here> {で,にて} here=
    <on_the_spot> here=
    {定位置,同じ場所,同じ位置} {に,へ} down_here= +guess
    {同じ場所,同じ位置} で here= +loose
    <just_here> here= +reports
    <just_here> {に,へ} [<nadir> {に,へ}] down_here=
    [{この,その,ここの,そこの}] <nadir> {に,へ} down_here= +loose
    <just_here> {から,より} from_here=
    <somewhere> [<to_or_until>] somewhere=
    <there> {へ,まで} somewhere=
    <home> [<spot>] <to_or_until> home=
    <home> homeward=
    <home> {の,}{方,ほう}{へ,に} home= +guess
    <home> {に,へ}{向かって,向けて} bound_home=
    <home> <above> <to_or_until> over_home=
    <home> <above> で at_home= +doubt
    <latitude> <coordinate:lat> [<pause>] <longitude> <coordinate:lon> [{の地点,の位置,の場所,地点}] [<to_or_until>]
    <longitude> <coordinate:lon> [<pause>] <latitude> <coordinate:lat> [<to_or_until>]
    <coordinate:lat> <pause> <coordinate:lon> の{座標,地点,位置} <to_or_until>
    {座標,ざひょう}{,(} <coordinate:lat> <pause> <coordinate:lon> [)] <to_or_until>
    {座標,ざひょう}{,は} coordinates=
    {直接,ちょくせつ,最短で,直線で} straight= +loose
  routes: |
    [<registered>] [{ルート,コース,経路}] <route:route> [{,の,という}{ルート,コース,経路}] [{を,の,で,に沿って,沿いに,どおりに,通りに}]
    <laps:laps> [{で,だけ,ほど}]
    {一通り,ひととおり,ひと通り} whirl=
    <place:goal> {まで,へ,行き,に行く,まで行く,へ行く,へ向かう,まで飛ぶ} [の] <path> [と{距離,時間,所要時間,バッテリー消費}] [{を,だけ,だけを}] path=
    <place:goal> {まで,へ,行き} [の] <path> {は,って}{,?} path= asking=
    <place:goal> {まで,へ,に}{,は} <how_to_go> [?] path= asking=
    <place:goal> まで{,は} [あと] {何メートル,何m,どれくらい,どのくらい,どれぐらい,どのぐらい,何分} [{ある,あります,かかる,かかります}] [<asked>] path= asking=
    <place:goal> までの {距離,所要時間} [を] path=
    <place:goal> までの {距離,所要時間} {は,って}{,?} path= asking=
    <path> [{を,だけ}] path=
    [まだ] [{実行,移動,飛行}は] <move_or_do.forbid> [{ね,から}] stay_put=
  orbits: |
    {,旋回,周回}{半径,はんけい} [{を,は}] <metres:radius> [{で,の,に,を,にして,です}]
    半径 <metres> <retraction> <metres:radius> [で]
    {,旋回,周回}{半径,はんけい} <metres:radius> の <ring> [{で,を,に}] ring=
    <metres:radius> {,の}半径 [で]
    {直径,ちょっけい} [<object>] <metres:diameter> [{で,の円で,の円を}]
    <ring> を{描いて,描くように,描きながら,えがいて} ring=
    <ring> {を,で,状に,形に} ring= +loose
    <named:centre> <around>
    中心 は <named:centre> [で] +loose
    <named:centre> から 半径 <metres:radius> {で,を保って}
    <named:centre> <above> を +doubt
    <named:circled> を
    <just_here> <around> here= ring=
    {その,そこの}{周り,まわり,周囲} [を] ring= +there +doubt
    <times:rounds> +loose
  camera: |
    <photo> [{を,だけ}] photo=
    <photo> に photo= +follows +loose
    <photo> も photo= +further +topic +doubt
    <photo> {は,で} photo= +topic +doubt
    ここの <photo> [を] photo= +loose
    <nadir> の <photo> [を] photo= below=
    <nadir> を below=
    {今の,いまの,この,ここの,目の前の}{景色,風景,画面,画,様子} [を] view= +loose
    <count:count> [{だけ,ほど,を}]
    <photo> の photo= +nominal
    <video> の video= +nominal
    {録画,ろくが} の video= +nominal
    {連続で,連続して} <count:count>
    {パシャ,パシャリ,パチリ,カシャ}{,と,っと} photo=
    シャッター [を] shutter=
    <times:count> once=
    <video> [を] video=
    <video> {は,も,で} video= +topic
    [<video> [{の,を}]] {録画,ろくが,rec}{,するの} [{を,は}] video=
    {録画,ろくが} も video= +topic
    <video> [{の,を}] {記録,収録} [を] video=
    <video> [{の,を}] {撮影,さつえい} [{を,も}] video=
    {撮影,さつえい} [を] shooting=
    <seconds:duration> の <video> [を] video=
    <camera> [[の] <pitch>] [<object>] camera=
    <camera> で camera= +doubt
    <camera> [を] [もう] <little> camera= little=
    カメラ [を] rolling= +last
    {チルト,チルト角} [を] camera=
    {ピッチ,ピッチ角} [を] camera= +guess
    <nadir> [{向き,方向}] [{に,へ,まで,を}] pitch=-90
    <zenith> [{向き,方向}] [{に,へ,まで,を}] pitch=90 +loose
    <level> [{向き,方向,の位置}] [{に,へ,まで,を}] pitch=0
    <nadir> で pitch=-90 +topic +doubt
    <nadir> {向き,方向} で pitch=-90 +topic
    水平{より,から} from_level=
    <zero:pitch> [{に,へ,まで,で}]
    <negative:pitch> [{に,へ,まで,で}]
    <tilt_way:tilt> {向き,むき} [{に,へ,を}]
    <tilt_way:tilt> [方向] [を] <degrees:tilted> +to_angle
    <tilt_way:tilt> [方向] [{に,へ,を}] +shifts
    <degrees:tilted>
    <degrees:tilted> {に,へ,まで,で} +to_angle
    <degrees:tilted> {見下ろす,見下ろし}{角度,}{に,で} tilt=down +loose
    [<camera> の] 俯角 [を] <degrees:tilted> [{に,で}] tilt=down camera= +to_angle
    <seconds:interval> <every>
    <seconds:interval> <apart> [に] {1枚,一枚}{,ずつ}
    <seconds:interval> に {1枚,一枚,1回,一回}{,ずつ} [{のペースで,の間隔で}]
    <seconds:interval> の間隔で
    {撮影,}間隔 [<is>] <seconds:interval> [で]
    <interval> [{撮影,さつえい}] [{を,は,で,の}] intervals=
    <interval> [{撮影,さつえい}] [<is>] <seconds:interval> [{で,に}] intervals=
    <duration> <apart> の {撮影,写真} [{を,は}] intervals=
    <each_stop> [{で,に,の,にて}] each=
    <each_stop> で [<photo> を] <shoot.while> shooting_each=
    <place:via> と <place:goal> で each=
    <place:via> <pause> <place:goal> で each= +doubt
    {1枚,一枚}{,ずつ} one=
    <named:goal> {の,で,の各地点で} <each_stop> [{で,にて}] each=
    <named:goal> {の各地点で,の各ポイントで,のそれぞれで} each=
  structures: |
    <named:structure> [{を,の,は,も}]
    <named:structure> {に,へ,との,まで,までの,からの,に対して}
    <named:structure> から away=
    <named:structure> <to_or_until> <go.link> of_a_job= +early
    <named:structure> {に沿って,にそって,沿いに} along=
    {対象,対象物,構造物,場所} <is> <named:structure> [{で,です}] of_a_job=
    点検{対象,箇所,場所,するの} <is> <named:structure> [{で,です}] layered=
    <named:also_structure> {と,および,及び}
    <a_face:also_face> <and>
    <a_side:also_face> {と,および,及び}
    <structure> {まで,から} <metres:target> の{ところ,所,位置,距離} <to_or_until> surface=
    <named:structure> {まで,から} <metres:target> の{ところ,所,位置,距離} <to_or_until> surface=
    <named:structure> <all_round> [{を,の}] all_round=
    {全周,全面,四方,四面,4面,一周,1周,上から下まで} [を] all_round=
    <structure> {に,へ} surface=
    <structure> から surface= away=
    <a_face:face> [{だけ,のみ}] [{を,の,は,で,に}]
    <a_side:face> [{だけ,のみ}] [{を,の,から}]
    <a_face:to_face> [{側,の方,の前,の正面}] <to_or_until>
    <compass:to_side> [<wards>] <to_or_until>
    <far_side> <to_or_until> far_side=
    <spin:spin> [方向] [{に,で,へ}]
    <side:flank> [<wards>] [{に,へ,から}]
    <gap> [<is>] <metres:gap> [<set_to>]
    <gap> を surface=
    <gap> [は] <metres:target> <to_or_until> surface=
    <gap> [<is>] <metres:gap> を [<keep.linking>]
    <gap> [<is>] <metres:gap> {に,で} <keep.linking>
    <metres:gap> の <gap> {で,を}
    <metres:gap> の{距離,間隔,離隔} を <keep.linking> layered=
    <structure> から <metres:gap> で layered=
    [<height>] <metres:top> {以下,より下} を layered=
    <height> <metres:altitude> {のところ,の所,の位置,付近,あたり} を layered=
    <named:structure> {との,までの,からの}距離 [<is>] <metres:gap> [{で,に,を} [<keep.linking>]]
    <metres:gap> {離れて,離して,離れた位置から,離れたところから,離れた所から,の距離から,の距離で} layered=
    {地上,地面から} <length:bottom> <up_to> <metres:top> [まで] [{を,で}] layered=
    距離 [<is>] <metres:gap> [で] layered=
    [<height> [<is>]] <length:bottom> <up_to> [<height>] <metres:top> [{まで,の間,の範囲,の高さ}] [{を,で,の,に}] layered=
    [<height> [<is>]] <number:bottom> <up_to> <metres:top> [{まで,の間,の範囲,の高さ}] [{を,で,の,に}] layered=
    [<height> [<is>]] <length:bottom> {より上を,から上を,以上を} layered=
    [<height> [<is>]] <length:bottom> から <summit> まで [を] layered=
    <foot> から [<height>] <metres:top> まで [を] layered=
    <foot> から <summit> まで [を] all_round=
    <height> [<is>] <length:bottom> から layered=
    <length:bottom> から layered= +guess
    <height> [<is>] <tiers:tier> [{で,を,の高さで,の各高さで}] layered=
    <tiers:tier> の{高さ,高度,各高さ,各高度}{で,を} layered=
    {下,一番下,最下段}は <metres:bottom> [{で,から}] layered=
    {上,一番上,最上段}は <metres:top> [{で,まで,までで}] layered=
    {下端,下限} [<is>] <metres:bottom> [<set_to>] layered=
    {上端,上限} [<is>] <metres:top> [<set_to>] layered=
    [{高さ,上下,縦}] <metres:every> <every> layered=
    <metres:every> <apart> に <do.ordering> layered=
    {,高さ,高さの,上下,段の}{間隔,ピッチ,刻み} [<is>] <metres:every> [<set_to>] layered=
  surveys: |
    <area:area> [{の区域,のエリア,エリア}] [<all_over>] [{を,の,は,も}]
    <area:area> {で,に} within=
    {,撮影,対象}{範囲,区域,エリア,場所} <is> <area:area> [{で,です}] of_a_job=
    対象 <is> <area:area> [{で,です}] of_a_job=
    測量{範囲,区域,エリア,場所,対象,するの} <is> <area:area> [{で,です}] mapping=
    <area:also_area> {と,および,及び}
    <area:area> に <do.ordering> within=
    <area:area> <above> {を,から,で}
    {全面,全体,全域,全部,隅々まで,くまなく,まんべんなく,上空から,上から,真上から} [{を,的に}] mapping= +follows
    <map> [{を,の,用に,用で}] mapping=
    {往復して,往復で,往復しながら,往復飛行で,グリッドで,グリッド飛行で,グリッド状に} to_and_fro= +follows
    <overlap> [<is>] <share:overlap> [<set_to>] mapping=
    <sidelap> [<is>] <share:sidelap> [<set_to>] mapping=
    <percent:overlap> [の] <overlap> [で] mapping=
    <percent:sidelap> [の] <sidelap> [で] mapping=
    <overlap> [<is>] <share:overlap> {/,・,対,x,×} <share:sidelap> [<set_to>] mapping=
    <overlap> [{、,と,・,も}] <sidelap> [{は,を,も}] [{ともに,共に,とも,どちらも,両方}] <percent:both_laps> [<set_to>] mapping=
    <gsd> [<is>] [<roughly>] <resolution:gsd> [{程度,くらい,ぐらい,以下}] [<set_to>] mapping=
    {前後,縦} <percent:overlap> [<pause>] {左右,横} <percent:sidelap> [の <overlap>] [で] mapping=
    {標準,デフォルト,既定}{,の}{,設定}で mapping=
    <resolution:gsd> [の] <gsd> [で] mapping=
    {1px,1ピクセル,1画素}{,あたり} <resolution:gsd> [で] mapping=
    <resolution:gsd> [で]
    [<line> [の]] {間隔,ピッチ} [<is>] <metres:spacing> [<set_to>]
    <line> {幅,間} [<is>] <metres:spacing> [<set_to>]
    <metres:spacing> {間隔,ピッチ,おき,の間隔,の測線間隔} [の <line>] [{で,に}]
    [<line> [の]] {方位,方位角,方向,進行方向,向き,角度} [<is>] <azimuth:course> [<set_to>]
    [{方位,方位角}] <azimuth:course> [{方向,の向き}] の <line> で
    [<line> [{の方向,の向き,方向}] [<is>]] 南北 [{方向,の向き,向き}] [<set_to>] course=0
    [<line> [{の方向,の向き,方向}] [<is>]] 東西 [{方向,の向き,向き}] [<set_to>] course=90
    {南北,南北方向}の <line> で course=0
    {東西,東西方向}の <line> で course=90
    <height> [<is>] <metres:altitude> に {して,設定して} mapping= +early
    <height> <metres:altitude> から mapping=
    上空 <metres:altitude> {から,で} mapping=
    <metres:altitude> {の高さ,の高度,上空} から mapping=
    <height> [<is>] <length> <retraction> <metres:altitude> で mapping=
  jobs: |
    [{保存した,保存してある,登録した,登録してある,いつもの}] <job:job> [{の作業,のルート,のコース}] [{を,の,に}]
    [{保存した,登録した,いつもの}] <job:job> [{の作業,のルート,のコース}] は as_for=
    {「,『} <job:job> {」,』} [{を,の}]
    <job_kind:kind> [{を,の,は}]
    [<area> の] <job_kind> {を,は} <quit.link> giving_up= +early
    <named> の <job_kind> {を,は} <quit.link> giving_up= +early
    <job_kind:kind> {いきます,行きます,いくよ,いくぞ,に入ります,に移ります,に入って,に移って} announced= +asked
    [<studied> [の]] <purpose> {用に,用で,用の,のため,のために,の目的で,目的で} of_a_job=
    <studied> {用に,用で,用の,のため,のために} of_a_job=
    <height> は <metres:altitude> [で] of_a_job=
    <height> [<is>] <number:altitude> [で] of_a_job=
    ・ of_a_job= +follows
    {また,再び} of_a_job=
    [<unfinished>] <rest> [{から,を,の}] rest=
    <unfinished> <job_kind:kind> [{を,の}]
    <unfinished> <area:area> [{を,の}] work=
    <unfinished> <named:structure> [{を,の}] work=
    <unfinished> <route:route> [{を,の}] work=
    <unfinished> <job:job> [{を,の}] work=
    [<unfinished>] <any_job> [{を,の}] work=
    {最初,初め,はじめ,頭,一}から afresh=
    <left_off> から [[<pause>] {また,再び}] rest=
    <stage> [{は,を}] stage=
    {1つ,一つ,ひとつ,1本,一本,1個,1か所,1地点} stage=
    <pass_over.linking> [<pause>] {次,つぎ} [の{地点,ポイント,測線,ライン,場所,コース,列}] [{へ,に,から}] skip=one
    [<stage> は{いいから,いいので,いい、}] {次,つぎ}へ to_the_next=
    {スキップ,パス}で [<pause>] {次,つぎ} [{へ,に}] skip=one
    <pass_over.linking> [<pause>] {先へ,先に} skip=one
    <pass_over.linking> [<pause>] <go_on.ordering> skip=one +asked
    <pass_over.linking> [<pause>] <resume.ordering> skip=one +asked
    <stage> は{いい,もういい,不要だ,いらない}{から,ので,んで} [<pause>] {次,つぎ} [{へ,に}] skip=one
  # words/quotes.py says where a name or a note may begin and end.
  teaching: |
    <here> [{を,は,に,も,で,の位置を}] spot=
    <anew> anew=
    <there> {を,に} spot= +there
    <hereabouts> [の] <metres:radius> [{を,は}] spot=
    <here> の 半径 <metres:radius> [{を,は}] spot=
    {今の,この}{位置と向き,位置と高さ,視点,アングル,ポイント,ポジション} [を] spot=
    <hereabouts> [{の,を,は}] spot=
    {周囲,周辺,周り} [{の,を,は}] ring=
    {周囲,周辺} [の] <metres:radius> [{を,は}] ring=
    {今の,いまの,さっきの,ここまでの,今までの,今回の,この,今飛んだ,いま飛んだ,さっき飛んだ,今回った,いま回った,さっき回った,今通った,いま通った,さっき通った}{,一連の}{飛行,フライト,ルート,経路,コース,動き,動作,操作,手順,流れ,作業,点検,巡回,測量,やつ,の} [{を,は}] flown=
    {これ,今の撮影,さっきの撮影}を flown= +guess
    {今の,いまの,さっきの,ここまで,今まで,これまで} [{を,は}] flown=
    [{地点,ポイント,作業,ジョブ}] <bracketed:name> <called>
    <a_name:name> <called>
    <here> {に,を} [<pause>] <a_name:name> {と,って,という,っていう}{名前,なまえ}{を,} <attach.ordering> registering= titled= +asked
    <here> {に,を} [<pause>] <bracketed:name> {と,って,という,っていう}{名前,なまえ}{を,} <attach.ordering> registering= titled= +asked
    <bracketed:name> [{で,と,って,に}] terse_name=
    <a_name:name> {と,って} terse_name=
    <a_name:name> {で,に,の名前で,の名称で} terse_name= +doubt
    {地点,ポイント,位置}登録 <pause> <a_name:name> registering=
    {地点,ポイント,位置}登録 [<pause>] <bracketed:name> registering=
    {地点,ポイント,位置}登録 [<pause_or_period>] {名前,名称}{は,:} <a_name:name> registering= titled=
    {名前,名称} [は] <a_name:name> で
    {地点,ポイント}{として,に} spot= +follows
    {作業,ジョブ}{として,に} flown= +follows
    [{飛ばない,入らない,近づかない,通らない}ように [<pause>]] <no_fly> [{に,と,として,で}] no_fly=
    <no_fly> [を] new_zone=
    {立入,立ち入り}禁止{,区域,エリア,ゾーン} [{に,と,として,で}] no_fly= +guess
    [半径] <metres:radius> {以内,圏内,の範囲,の範囲内,の円内,の円} [{を,は}]
    半径 <metres:radius> は
    <metres:radius> を +follows
    <a_note:note> {と,って}
    <bracketed:note> [{と,って,を}]
    <a_note:note> {という,っていう,との,って,と} <memo> [を] memo=
    <a_note:note> {という,っていう,との,って,と} <memo> [を] <log.ordering> memo=
    <bracketed:note> {という,っていう,との,って,と,の} <memo> [を] memo=
    <memo> [{して,追加,を追加,お願い}] : <remark:note> labelled=
    <memo> [{して,追加,を追加,お願い}] {、,。} <remark:note> labelled= +or_an_order
    <memo> [{して,追加,を追加,お願い}] , <remark:note> labelled= +or_an_order
    <memo> [{して,追加,を追加,お願い}] [<pause_or_period>] <bracketed:note> labelled=
    <memo> <spaced_remark:note> labelled= +or_an_order
    <memo> [{して,追加,を追加,お願い}] [<pause_or_period>] <clause:note> labelled= +guess
    <memo> に memo= +opens
    [{この,今の,いまの,さっきの,最後の}] {写真,画像} に attached=
  time: |
    <seconds:duration> [{間,の,の間}]
    <further> <seconds:duration> [間]
    {ホバリング,ホバー,待機} [を] hovering=
    時間 は <seconds:duration> [で] +topic
    {空中,上空}で here= +loose
    {定点,定位置}で here= +overhead
    {そのまま,このまま}{,で} as_it_is=
    {浮いた,浮かんだ,ホバリングした}まま same_height= +doubt
    {ホバリング,ホバー}{状態,}で same_height=
    <present> {位置,場所} [と <height>] [を] position=
    {位置,現在位置,その場,現在地} を position=
    <present> <height> [を] position= +loose
    {移動,飛行,動き,動くの,機体の動き} [を] motion=
    <just_here> {から,を,で} 動{かないで,かず,くな,かんといて}{,ください} halt= +asked
    {動,うご}{かないで,くな,かんといて}{,ください} halt= +asked
    {飛行,フライト} [を] flight=
    <duration:delay> {後,ご}{,に} +opens +follows
    <duration:delay> {経,た}っ{たら,てから} +opens +follows
    <duration:delay> {したら,おいて,置いて} +opens +follows
  status: |
    [<present>] [<vehicle> の] <gauge:sensor> [{を,と,や,も,だけ,について}]
    [<present>] [<vehicle> の] <gauge:sensor> {は,って,が,に}{,?} asking=
    <vehicle> {は,に} {正常,大丈夫,元気,問題ない}{,ですか,か}{,?} sensor=status asking=
    <vehicle> に sensor=status
    {今,いま}{どう,どんな感じ,どうなってる,どうなっている}? sensor=status asking=
    {録画,ろくが,動画}{してる,している,してます,しています,中,できてる,されてる,撮れてる,は回ってる,回ってる} <asked> sensor=recording asking=
    何がある{,の}{,?} asking=
    <job_kind> [{は,って}] [<pause>] [{今,いま}] {どこまで,どの辺まで} {いった,行った,いってる,きた,来た,来てる} [{の,っけ}] <asked> sensor=job asking=
    [<job_kind> [{は,って}] [<pause>]] [{今,いま}] {どこまで,どれくらい,どのくらい,どれだけ,何割,何%,何パーセント,何枚} [<about>] {終わった,おわった,終わってる,終わっている,終わりました,進んだ,進んでる,進んでいる,進みました,済んだ,できた,やった,撮った,撮れた} [{の,っけ}] [<asked>] sensor=job asking=
    [<job_kind> [{は,って}] [<pause>]] {あと,残り,残りは} {何枚,何本,何地点,何か所} [{残ってる,ある,あります}] [<asked>] sensor=job asking=
    [<job_kind> [{は,って}] [<pause>]] あと {どれくらい,どのくらい,何分} {で終わる,で終わります,かかる,かかります} [の] [<asked>] sensor=job asking=
    [<battery> [は]] [{あと,残り}] {何分,なんぷん,何分くらい,何分ぐらい,どれくらい,どのくらい,どれぐらい,どのぐらい,どれだけ} {飛べる,とべる,飛べます,飛べそう,飛ばせる,飛ばせます,飛行できる,飛行できます,飛んでいられる,飛んでられる} [の] [<asked>] sensor=endurance asking=
    {地面,地表}{から,まで}{,は} {何メートル,何m,どれくらい,どのくらい} [{ある,あります}] [<asked>] sensor=ground asking=
    対地 {は,って}{,?} sensor=ground asking=
    {あと,残り} {何分,なんぷん} [{くらい,ぐらい}] <asked> sensor=endurance asking= how_long=
    {何,なに}{を,が} {登録,保存}{した,してある,されてる,されている} [の] <asked> sensor=taught asking=
    [<present>] [上空の] {風,かぜ} {は,って}{,?} sensor=wind asking=
    {風,かぜ} を sensor=wind
    [<present>] [上空の] {風,かぜ} {どう,どんな感じ,どれくらい,どのくらい} [<asked>] sensor=wind asking=
    [<present>] [上空の] {風,かぜ} [{は,って}] [<pause>] [{今,いま}] {どれくらい,どのくらい,どれぐらい,どのぐらい,どっちから,どちらから,何メートル,何m} {吹いてる,吹いている,吹いてます,吹いています,ある,あります} [の] [<asked>] sensor=wind asking=
    {一覧,リスト}{で,にして} describing= +follows
    風 [{は,って}] {強い,吹いてる,吹いている} <asked> sensor=wind asking=
    <of_home> {何メートル,何m,どれくらい,どのくらい} [{離れてる,離れている}] [<asked>] sensor=position asking=
    {今,いま,現在}{,は} now=
    {あと,残り,まだ,もう} left=
    <wh> [{の,に}] [<asked>] asking=
    <wh> の <gauge:sensor> [{に,で,を}] [<asked>] asking=
    何{分,時間} [{くらい,ぐらい}] how_long=
    <asked> asking=
    [{地上,上空}] <unit_asked:unit> [{くらい,ぐらい}] [{の高さ,の高度}] [{に,で,を,まで}] [<asked>] asking=
    <be.question> asking=
    <be.statement> <asked> asking=
    <be.statement> describing=
    {大丈夫,だいじょうぶ,正常,平気,ok,問題ない,十分} <asked> asking=
    {十分,ちゃんと} left=
    {ない,ありません} <asked> asking=
  limits: |
    <height> [の] <cap> [{を,は}] limited=max_altitude cap=
    <utmost> [の] <height> [{を,は}] limited=max_altitude cap=
    <height> [{を,は}] limited=max_altitude
    [<of_home>] <range> [の] <cap> [{を,は}] limited=max_range cap=
    [<of_home>] <utmost> <range> [{を,は}] limited=max_range cap=
    [<of_home>] <range> [{を,は}] limited=max_range
    <extent> [{を,は}] [<of_home>] limited=max_range cap=
    ジオフェンス [{を,は}] limited=max_range cap=
    上昇 {は,を} limited=max_altitude +guess
    <of_home> limited=max_range +loose
    <pace> [の] <cap> [{を,は}] paced= cap=
    <utmost> <pace> [{を,は}] paced= cap=
    最高速 [{を,は}] paced= cap=
    <pace> [{を,は}] paced=
    [半径] <length:most> {に,で,へ,まで,と}
    [半径] <length:most> +by
    [半径] <length:most> <at_most> cap= +bounds
    <utmost> [{で,でも}] <length:most> [{に,で,まで,までに}] cap=
    <height> は <length:most> まで [で] limited=max_altitude cap=
    <length:most> を <height> の <cap> に limited=max_altitude cap=
    <cap> を <height> <length:most> {に,で} limited=max_altitude cap=
    <speed:fastest> {に,で,へ,まで,と}
    <speed:fastest> +by
    <speed:capped_at> {に,まで}
    <speed:fastest> <at_most> cap=
    <pace> は <speed:fastest> まで [で] cap=
    <utmost> [{で,でも}] <speed:fastest> [{に,で,まで}] cap=
    <from_now_on> lasting=
    <from_now_on> [<pause>] <height> [{は,を}] <length:most> まで [{で,に}] limited=max_altitude cap=
    [<height>] <length:most> {より上,より高く,以上,までしか}{,に,は,には} {上がら,上げ,上昇し}{ない,ん,へん}よう{,に} limited=max_altitude cap= never= +bounds
    [<height>] <length:most> {より上,より高く}{,に,は,には} {行か,飛ば}{ない,ん,へん}よう{,に} limited=max_altitude cap= never=
    <height> <length:most> {以上,までしか}{,に,は,には} {行か,飛ば}{ない,ん,へん}よう{,に} limited=max_altitude cap= never=
    <height> [{が,は}] <length:most> を{超え,越え}ないよう{,に} limited=max_altitude cap= never=
    [<of_home>] <length:most> {以上,より外に,より遠くに,より遠くへ}{,は} {離れ,出,行か}ないよう{,に} limited=max_range cap= never= +bounds
    半径 <length:most> から出ないよう{,に} limited=max_range cap= never=
    [<pace> {が,は,を}] <speed:fastest> {以上,以上は,より速く}{出さ,に上げ,飛ば}ないよう{,に} cap= never=
    [<pace> {が,は}] <speed:fastest> を{超え,越え}ないよう{,に} cap= never=
  # What was said or flown before. grammar/references.py gives last, opposite, same, again, that and earlier their values.
  follow_ups: |
    <yet_more> <metres:distance> [{ね,な,や,で}] way=last +further
    <yet_more> <metres:distance> [{ね,な,や,で}] vertical=last +further
    <yet_more> <degrees:angle> [{ね,な,や,で}] side=last +further
    <yet_more> <degrees:tilted> [{ね,な,や,で}] tilt=last +further
    もう <little> little= way=last +further
    もう <little> little= vertical=last +further
    もう <little> little= side=last +further
    もう <little> little= tilt=last +further
    <further> <number:distance> way=last +further +guess
    <further> <number:distance> vertical=last +further +guess
    {同じ,おなじ}{方向,向き}{に,へ} way=last
    {その,そっちの}{方向,方}{に,へ} way=last
    {そっち,そちら}{に,へ} way=last
    [<lately> と] <same_amount> distance=same
    [<lately> と] <same_amount> angle=same
    [<lately> と] <same_amount> tilted=same
    [<lately> と] <same_amount> [<pause>] <direction:way> {に,へ}も distance=same
    [<lately> と] <same_amount> [<pause>] <side:side> {に,へ}も angle=same
    [<lately> と] <same_amount> [<pause>] <vertical:vertical> {に,へ}も distance=same
    <direction:way> {に,へ}も [<lately> と] <same_amount> distance=same
    <side:side> {に,へ}も [<lately> と] <same_amount> angle=same
    <vertical:vertical> {に,へ}も [<lately> と] <same_amount> distance=same
    <once_more> distance=again
    <once_more> distance=again way=last
    <once_more> angle=again
    <once_more> angle=again side=last
    <opposite> [{に,へ,で,にも}] way=opposite
    <opposite> [{に,へ,で,にも}] vertical=opposite
    <opposite> [{に,へ,で,にも}] side=opposite
    <opposite> [{に,へ,で,にも}] tilt=opposite
    [<little>] <overshoot:overshot> [{た,ました,です,だ,や,たわ,たな,たね,ちゃった,る,るわ,るな,やな,だな,だね}] [{から,ので,んで}] [<pause_or_period>] +opens
    <once_more> again=
    <once_more> [<pause>] {同じ,おなじ}だけ again=
    {同じ,おなじ}だけ [<pause>] <once_more> again=
    {今の,いまの,さっきの,先ほどの}{,動き,動作,操作,やつ} [を] that_plan=
    それを <once_more> again=
    [<lately> と] {同じ,おなじ,おんなじ}{の,こと,動き,動作,操作,手順,やつ,ように} [を] that_plan=
  references: |
    <that_place> [<to_or_until>] that=goal
    <that_place> {に,へ} that=onto
    <that_place> [<wards>] {を,に,へ} that=sight
    <that_place> <around> that=centre
    <that_place> を that=structure
    <former> {場所,位置,地点,ところ,所,とこ} [<to_or_until>] back=
    <former> <height> <to_or_until> target=earlier height=
    <former> <height> で target=earlier height= +with
    <height> [を] {元,もと}{に,どおりに,通りに} target=earlier height=
    <former> <nose_or_bearing> [{に,へ,を,まで,で}] heading=earlier
    <nose_or_bearing> [を] {元,もと}{に,どおりに,通りに} heading=earlier
    <former> {角度,向き} {に,へ,まで} pitch=earlier
    <camera> [[の] <pitch>] [を] {元,もと}{に,どおりに,通りに} pitch=earlier camera=
    <by_that_route> {で,の通りに,のとおりに,通りに,どおりに,を通って} offered=
    <by_that_route> [を] offered= +nominal
    <by_that_route> で{いい,ええ,ok,大丈夫}{,よ,わ,です,から} offered=
    それで thus=
    <round_about> detour=
    <zone> を{避けて,さけて,よけて,迂回して,回避して} detour=
    <of_home> <meridian> [<pause>] <parallel> <reported_end>
    <of_home> <parallel> [<pause>] <meridian> <reported_end>
    <of_home> <meridian> <reported_end>
    <of_home> <parallel> <reported_end>
    <named:goal> {の,から} <compass:beside> [<wards>] [<to>] <metres:offset> <position_end>
    <named:goal> の <metres:offset> <compass:beside> [<wards>] <position_end>
    <named:goal> <above> <metres:over> <position_end>
    <named:goal> の <metres:over> {上空,上,真上} <position_end>
    <home> [<wards>] {を,に,へ} home_sight=
    <home> <wards> home_sight=
  # Only an answer takes these.
  answers: |
    <said_so> answered= +follows
    <metres:target> にして answered=
    <metres:distance> にして answered= +guess
    <degrees:tilted> にして answered= +to_angle
    <direction:way> にして answered=
    <side:side> にして answered=
    <place:goal> にして answered=
    <mend> [<pause>] amends= +opens
    いいえ <pause> amends= +opens
    {でも,ただし} [<pause>] amends= +opens
    <slip> [<pause>] <mend> [<pause>] amends= +opens
    <stated> <mend> [<pause>] amends= +opens
    {到達,}{高度,高さ}{,の方,のほう} chosen=target
    {到達,}{高度,高さ}{,の方,のほう} chosen=altitude
    {動く,移動,上がる,下がる,上げる,下げる,}{量,距離}{,の方,のほう} chosen=distance
    {後退,バック} way=backward answered=
    {下降,降下} vertical=down answered=
    {高度,高さ}{,の方,のほう} chosen=vertical
    <metres:target> まで の{方,ほう} answered=
  rules: |
    [<if>] <charge> <percent:level> <crosses> watched=battery
    <battery> [が] <percent> <retraction> <percent:level> <crosses> watched=battery
    <charge> <percent:level> で watched=battery sign=<= +guess
    <charge> <percent:level> <bound:sign> で watched=battery +states
    <charge> <percent:level> <bound:sign> で <pause> watched=battery +doubt
    残り <percent:level> <crosses> watched=battery +guess
    {中断,中止}して breaking_off=
    [<if>] <height> [{が,は}] <length:level> <crosses> watched=altitude
    [<if>] <pace> [{が,は}] <speed:level> <crosses> watched=speed
    [<if>] <speed:level> <crosses> watched=speed +guess
    [<if>] <charge> あと <percent:level> <crosses> watched=battery +guess
    [<if>] <charge> [あと] <percent:level> {に,と} <become.supposed> watched=battery sign=<= +reaches
    {自動で,自動的に,じどうで} automatic= +reports
  vehicle: |
    <vehicle> addressed= +reports
    <vehicle> を moved=
    [<vehicle> の] 位置を moved= +loose
    <vehicle> で moved= +loose
    <vehicle> {は,って} subject=
    {機体,ドローン,機首}{から見て,からみて,基準で,座標系で} moved=

# Words that any order may carry, and pauses within one.
filler:
  adverbs: |
    <adverb> +talk
    {そのまま,このまま} +framed +opens
    {そのまま,このまま} +framed +follows +unchanging
    <with_a_jerk> +loose +talk
    <at_once> +now +framed
    <as_planned> +reports +doubt
    <further> +further
    {もう,もっ}{一度,1度,いちど,一回,1回,いっかい,いっぺん,かい,ぺん} +further
    {再度,改めて} +further
    {また,再び} +further +reports +doubt
    {ですね,ですねえ,ね,ねえ} [<pause>] +talk
    {さ,な} <pause> +talk
    <take_care> +opens +talk +warns
pause:
  marks: |
    <pause>
    <bracket> +guess
    {「,」} +guess
  hesitations: |
    <hesitation> +hesitating +framed
    <slip> +hesitating +guess
period:
  marks: <period>

# What may stand before the first order.
opener:
  words: |
    <opener> +framed
    <greeting> +talk
    <courtesy> +framed
    <if_possible>
    <alarm> +talk +warns
    <call_sign> +reports
    <vehicle> <pause> +framed
    <numbering>

# What stands between orders.
joint:
  words: |
    <first> +first
    {最初,さいしょ,はじめ,初め,始め}に +first +to_the_start
    <next> +then
    <last> +then +last
    <then> +then +after
    <pause> んで +then +after
    <done> +then +awaits
    撮れたら +then +awaits +shot
    <beforehand> +beforehand
    <numbering> +then
    と{,、} +then +guess
    <courtesy> +hesitant
    {じゃあ,では,それでは,ほな,ほんなら} +hesitant

# What may follow the last order.
closing:
  words: |
    <closing> +framed
    <take_care> +talk +warns
    以上{,です} +reports
    {の,という}{順,順番,順序}で{,お願いします} +doubt

mend:
  words: |
    [<slip> [<pause>]] <mend>
    <pause> じゃない <pause>
    <slip> +guess
    [<slip> [<pause>]] <scrapped> +guess
    <hesitation> +guess

# The harmless reasons: none names a time, a signal, a direction or a thing that an order could be about.
# One may open or close a sentence. A site adds its own with `vocabulary.reasons`.
reason:
  weather: |
    <weather> [{が,も}] [<degree>] <worsen.reason>
    <weather> [{が,も}] [<degree>] <worsen.statement> <pause_or_period>
    <weather> {が,も} {強く,ひどく,怪しく,悪く} <become.reason>
    <weather> {が,も} {強く,ひどく,怪しく,悪く} <become.statement> <pause_or_period>
    <weather> <because>
    {,少し,だいぶ,そろそろ}{暗く,くらく} <become.reason>
    日が{暮れる,暮れてきた,沈む,落ちる,落ちてきた}{ので,から,んで}
  vehicle: |
    <battery> [{の,}残量] [{が,も}] [<degree>] <run_low.reason>
    <battery> [{の,}残量] [{が,も}] {少なく,心配に} <become.reason>
    <battery> {交換,切れ,残量低下,低下} <because>
    <battery> [を] {交換する,交換したい,替える,換える}{ので,から,んで}
    <battery> [を] {交換した,替えた,換えた}{ので,から,んで}
    <battery> [を] {替えた,換えた,替えました,換えました,交換した}{,よ} <pause_or_period>
    <battery> [を] 交換{完了,終了,した,しました,終わった,終わりました,ok} <pause_or_period>
    {gps,通信,電波} が {不安定な,弱い,悪い}{ので,んで}
    <height> が {高,低}{すぎる,過ぎる,い}{ので,から,んで}
  surroundings: |
    <hazard> {が,に,も} [<degree>] <be_near.reason> +distancing
  work: |
    <work> {する,します,したい,をする,をします,をしたい}{ので,から,んで}
    [{今日の,本日の}] <work> [{が,は,も}] <concluded> {ので,から,んで,ため,し}
    [{今日の,本日の}] <work> {終了,完了,終わり} <pause_or_period>
    [{今日の,本日の}] <work> {終了,完了,終わり}{です,だ} <pause_or_period>
    <work> を {始める,開始する,始めます,開始します,行う,行います}{ので,から}
    {準備,用意,安全確認} [が] {できた,できました,整った,整いました,取れた,取れました}{ので,から,んで}
    <purpose> {のため,のために,の為,の為に,用に,用として,として}
    {危ない,あぶない,危険な,危険だ,危険です,時間がない,時間ない,もう時間ない,もう時間がない,撤収する,撤収します,よく見えない,見えにくい,これで最後な,終わりな,終わりだ,もう終わりだ,終わった,時間な,時間だ}{ので,から,んで,けぇ}
    {今日,本日}は{ここまで,これまで}{,です,にします} <pause_or_period>
    {緊急,急ぎ,テスト飛行,飛行終了,最後,時間}{なので,ですので,だから,ですから}
    {テスト飛行,時間,点検は以上,作業は以上,これで最後}です <pause_or_period>
    {準備,用意}{ok,オッケー,完了} <pause_or_period>
    {規定,規則,マニュアル,手順書,手順}{に従って,により,に基づき}
    {点検,作業,実験,調査,飛行,測量}を{始めます,開始します} <pause_or_period>
    {報告書,報告,記録,資料}に{使う,使います,載せる,必要な}{ので,から,んで}
  picture: |
    {ピントが合わない,画角に収まらない,画角に入らない,画角が足りない,全体が入らない,写真がぶれた,写真がぶれていた,太陽が映り込む,撮れ高が足りない}{ので,から,んで} +distancing
    [[<subject> [の]] <subject> [{を,が}]] [{よく,近くで,詳しく}] {見たい,撮りたい,確認したい}{ので,から,んで} +distancing
    [<subject> [の]] <subject> を {見る,撮る,確認する,点検する}{ので,から,んで} +distancing
    <own_reason>
