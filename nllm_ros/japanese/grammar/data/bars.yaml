# What shows that a sentence with no full reading is no order. The first row that fits gives the refusal's code.
#
# Patterns are those of phrases.yaml, with more classes, since a row must work round unknown words:
#   <noun> <person> <text>    any noun, a person's name, any few words     <start> <end>   where a clause starts, where the sentence ends
#   <nouns>                   nouns joined by の, as in 北の鉄塔
#   <any.when>                any verb or adjective, in that mood          <act.when> <other.when>   one that orders something, and one that does not
#   :name                     what the reply quotes; by default, the whole match
#   +unless_asked             only where the sentence asks for nothing     +unless_guessed   only where there is no guess
#   +model_if_gauged          as +model, where the sentence names one of the readings that a rule or a limit is about
#   +if_any_unused            it counts even where the guess uses its :name
#   +model                    no guess is offered, but a model may have one
# A row does not count where the guess uses all of it (or its :name), nor (but for +anywhere) within a reason or a remark beside the order.
version: 1
bars:
  USE_THE_RESUME_BUTTON: |
    <start> {,停止,停止を,停止の,ロック,ロックを,ロックの}解除{,する,します,して,しろ,して再開,して再開して} [{ください,下さい,くれ,お願いします,をお願いします}] <end> +unless_guessed
    <start> ロック{,を}{外して,はずして} [{ください,下さい,くれ}] <end> +unless_guessed
  USE_THE_COMMAND_LINE: |
    <no_fly> {を,は,の} {解除,削除,消,取り消,やめ,外し}
    <zone> {を,は,の} {解除,削除,消,取り消,外し}
  USE_THE_APPROVE_BUTTON: |
    <start> {,それを,それで,この計画を,その計画を}{承認,却下,許可}{,する,します,して,しろ,です} [{ください,下さい,くれ,お願いします,をお願いします}] <end> +unless_guessed
  TAKEN_BACK: |
    <cancel> <end>
    <mend> [<pause>] <any.forbid> <end>
  QUOTED: |
    <act.quote>
    {」,』} {と,って,とか}
    <quoting>
  NEGATED: |
    <start> [<text>] <act.forbid> +unless_asked +unless_guessed +model
    <start> [<text>] <any.forbid> <end> +unless_asked +model_if_gauged
    <start> <text> <copula.forbid> <end> +unless_asked
  NO_SUCH_JOB: <start> <time_of_day> の <job_kind> +unless_guessed
  FOR_LATER: |
    <later>
    <start> {後,あと}{で,から}
    {は,を,も,に,へ,また} {後,あと}{で,から}
    <duration> {後,ご,したら,経ったら,たったら,経ってから}{,に}
    <clock> {に,から,になったら}
  NOT_THIS_VEHICLE: |
    <vehicle_number> +anywhere
    <vehicle> <number> {を,は,に,で,、}
    <other_vehicle>
    <start> <person:name> [<title>] {、,は,も}
    <start> [<text>] <title> {、,は,も}
    <start> [<text>] <listener> {、,は,も}
    <noun:name> を [<text>] <handle.ordering> +model
  ONLY_A_QUESTION: |
    <act.question> <end> +unless_asked
    <start> [<text>] <sensor> [<text>] <any.question> <end> +unless_asked +model
    <any.question> <end> +unless_asked
    <copula.question> <end> +unless_asked +model
    ? <end> +unless_asked +model
  NO_REQUEST: |
    <any.statement> <end> +unless_asked
    <act.statement> +unless_asked +unless_guessed +model
    <any.statement> <pause_or_period> <bare_way> <length> <end> +unless_asked
    <any.plain> <pause_or_period> <bare_way> <length> <end> +unless_asked
    <copula.statement> <pause_or_period> <bare_way> <length> <end> +unless_asked
    <noun> から <bare_way> [<to>] <length> <end> +unless_asked +model
    <checked> <end> +unless_asked
    <copula.statement> <end> +unless_asked +model
  ASK_RULE: <sensor> [{が,は}] [<text>] <any.supposed> +model
  NO_SUCH_CONDITION: |
    <start> [<text>] <other.when> +model_if_gauged
    <start> [<text>] <other.conditional> +model_if_gauged
    <start> [<text>] <act.conditional> +model
    <start> <text> <copula.conditional> +model_if_gauged
    <start> <text> が [<text>] <any.when> +model_if_gauged
    <start> <text> が [<text>] <any.then>
    <start> <text> {次第,しだい}
  RESERVATION: |
    <start> [<text>] <enter> {ない,ん,へん}よう{,に}
    <start> <text> を{避けて,さけて,よけて,迂回して,回避して}
  NO_FLY_PLACE: <zone>
  NO_SUCH_ABILITY: <ability>
  AREA_IS_NO_PLACE: |
    <area:name> [<spot>] [<above>] <to_or_until> +unless_guessed
    <area:name> [<above>] <by_way_of>
    <area:name> [<and> <named> [<and> <named>]] {を,の順に,の順で,の順番に,の順番で,を順に,を順番に} <patrol.ordering>
    <area:name> [<and> <named> [<and> <named>]] {を,の順に,の順で,の順番に,の順番で,を順に,を順番に} <round.ordering>
    <area:name> [<and> <named> [<and> <named>]] {の,を,と}{順,順番} {に,で} <travel.ordering>
  NO_SUCH_AREA: |
    <named:name> {を,の} [<text>] <survey.ordering> +unless_guessed +if_any_unused
    <start> <nouns:name> {を,の} [<text>] [<pause> <text>] [<pause> <text>] [<pause>] <survey.ordering> +unless_guessed
  NO_SUCH_STRUCTURE: |
    <start> <nouns:name> {を,の} [<text>] <examine.ordering> +unless_guessed +model
    <start> <area:name> {を,の} [<text>] <examine.ordering> +unless_guessed +model
  NO_SUCH_PLACE: |
    <start> <noun:name> [<spot>] [<above>] <to_or_until> <travel.ordering> <end> +unless_guessed
    <noun:name> [<spot>] [<above>] {に,へ,まで} <land.ordering> +model
    <noun:name> の{方,ほう,方向} {に,へ} +model
    <noun:name> [<spot>] [<above>] {に,へ,まで} <travel.ordering> +unless_guessed +model
  NO_SUCH_READING: <start> <text> を <tell.ordering> +unless_guessed +model
  # A guess that leaves out an amount, a place or one of these words would be another order.
  UNKNOWN_WORDING: |
    <length> +model
    <speed> +model
    <angle> +model
    <named> +model
    <job> +model
    <examine.link> +model
    <survey.link> +model
    <register.link> +model
    <note.link> +model
    <area> {と,、} <area> +model
    <excepting> +model
    <area> の [<text>] <part_of> {を,だけ,のみ} +model
    <area> を [<text>] <part_of> +model
    <named> の [<text>] <part_of> {を,だけ,のみ} [<text>] <examine.ordering> +model
    <gap> +model
    <overlap> +model
    <sidelap> +model
    <job_kind> {を,は} <quit.link> +model
    <rest> {を,は} <quit.link> +model
    <job_kind> {を,は} <pass_over.link> +model
    <rest> {を,は} <pass_over.link> +model
    <subject> から <length> {の,で} +model
    <hazard> から <length> の <height> +model
    {ずつ,っぱなし,は飛ばして} +model
    <number> {、,か,~,〜,-} <length> +model
    {-,−,マイナス} <length> +model
