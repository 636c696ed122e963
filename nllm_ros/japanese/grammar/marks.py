"""Marks say how an order was worded, or joined to the one before. Rows of the grammar and the parser leave them.

Each is in one of the groups here. What fit.py, joints.py and doubts.py ask of a mark is what its comment says may go wrong.
"""

PLAIN = frozenset({
    # Where a phrase may stand, and what a frame asks of the parser.
    "opens",  # it must come first in its order
    "early",  # it must come before the verb
    "follows",  # it cannot come first in a sentence
    "apart",  # it cannot touch a verb before it, as in 離陸高度10m
    "also_joins",  # 続けて, which between two orders only joins them
    "or_an_order",  # メモして、 after which there may come an order, and not the note
    "whole",  # no question can supply what the frame needs
    "common",  # its verb has many other uses, so unknown words beside it leave no guess
    # The verb, or the lack of one.
    "asked",  # it needs no verb to be a request
    "unsaid",  # お願いします stands for its verb
    "answered",  # it was finished by an answer
    "readout",  # its words are also how an instrument is read out
    "prepares",  # it sets something up, such as a height or the camera
    "sets",  # にする, 保つ or 止める, which a ceiling takes too
    "keeps",  # 維持する, which may be about the flight before it
    "finishes",  # 終わったら, which may wait for what is not ordered
    "alights",  # 降りる, which may mean landing
    "retreats",  # 後ろに下がって, which may be said to onlookers
    "returns",  # 戻ってきて, which may only undo a move
    "parting",  # 帰って or 倉庫に戻して, which may be said to a person
    "calls_off",  # 待って, which may take back what came before
    "skips",  # 飛ばして, which may mean leaving a route out
    "toward",  # 向かって or 向けて, which may only mean facing
    "turns",  # 北に回って, which may mean going round to that side
    "logged",  # 実施, which may be an entry in a log
    "tours",  # 風車を回って, which may mean circling it
    # Directions and amounts.
    "onward",  # its direction is only implied, and may be the last course
    "faced",  # 北を or 方位, which go with facing, and not with turning by an angle
    "unitless",  # an amount has no unit
    "kilos",  # キロ, which may be a speed
    "further",  # さらに or もう
    "remains",  # あと, which may say how far there is to go
    "relative",  # 今より, which needs an amount
    "until",  # 30mまで or 高度は30mで, which may be a ceiling
    "with",  # 30mで, which may belong to another order
    "called",  # 高度3m with no particle, which may be called out as a warning
    "sized",  # 高さ, which may be that of a thing
    "aloft",  # 上空10m, which may be above a thing
    "by",  # a limit has no particle, so 5m抑えて may say by how much
    "states",  # 15%以下で, which may tell how the battery is now
    "reaches",  # 80%になったら, which does not say from which side
    "bounds",  # 10m以下に, which may ask it to come down
    "over_the_ground",  # 地面から10m, which is not the altitude where the site has terrain
    "follows_the_ground",  # 対地10m, which cannot be promised where it has none
    "below_take_off",  # the height is that far under the take-off point
    "negative",  # マイナス10m, which only a height to fly at can be
    "nears",  # 寄って, which may be towards a structure and not the way that it last went
    "parts",  # 離れて, likewise
    "backs",  # 下がって, which after a stand-off may be out to a distance
    # The camera.
    "by_angle",  # it moves by the angle
    "to_angle",  # it moves to the angle
    "shifts",  # it may do either
    "of_the_camera",  # no word names it, so it must be what moved last
    # Places.
    "this_spot",  # ここ
    "there",  # そこ
    "located",  # 北へ10mの地点, which may count from an earlier place
    "names_a_spot",  # 撮った場所で, which may be about an earlier flight
    "overhead",  # 風車の上空, where a height may count from its top, and which is no place to land
    "passing",  # 経由 or 通って, where と would list places alike
    # What stands round it.
    "first",  # まず
    "then",  # 次に, or any other word that says it follows
    "to_the_start",  # 最初に, which may be where to go back to
    "shot",  # 撮れたら, which needs a picture before it
    "last",  # 最後に
    "now",  # 今すぐ or とりあえず, which may mean before the rest
    "for_now",  # 一時的に, which a zone cannot be
    "too",  # 帰還もして, which adds to something else
    "unchanging",  # そのまま after a phrase, which may say to leave that as it is
    "framed",  # a greeting or a sign-off
    "warns",  # 危ない or 気をつけて, beside which a direction may be where the danger is
    "agreeing",  # 20mね, which may echo a report
    "hesitating",  # えーと came after its last word
    "distancing",  # a reason after which 下げて may mean back
})  # fmt: skip
"""These are sure wherever those three find no fault with them."""

TALK = frozenset({
    "reason",  # a harmless reason
    "talk",  # a cry, a thanks or an adverb that asks for nothing
    "inquires",  # くれる, which may ask what the vehicle does by itself
    "mended",  # one of its phrases was corrected
})  # fmt: skip
"""Any of these may stand round one plainly worded order that has a verb."""

LOOSE = frozenset({
    "loose",  # a word that has other everyday meanings
    "alone",  # the same, and never sure in a sequence
    "topic",  # a phrase in は or で
    "nominal",  # 倉庫までの, which needs its noun and a request
    "reports",  # a radio call, or a word that tells how something went
    "progressive",  # ずれていて, which may be a report
    "ends",  # 止めて, which may be about the camera
    "afterthought",  # a phrase that it does not need came after its verb
    "tacked_on",  # a phrase came after its full stop, and may be a new remark
    "beforehand",  # その前に or 先に
    "after",  # それから, which needs something to have been flown
})  # fmt: skip
"""An order by itself may have one of these."""

JOINING = frozenset({
    "after",
    "awaits",  # 終わったら
    "stopped",  # a full stop came before it
    "run_on",  # no pause came before it
})  # fmt: skip
"""How the orders of a sequence meet."""

UNSURE = frozenset({
    "guess",  # it may be read back, and is no rival to a sure reading
    "doubt",  # the same, but a rival: no other reading flies unasked either
    "corrects",  # it stands in the place of an order that was taken back
    "hesitant",  # えーと came before it, so it may be a correction
    "touched",  # words that a guess leaves out touch it
    "cluttered",  # they may make it part of something else
})  # fmt: skip
"""Never sure, as is any mark that this file does not list."""

DATUM = frozenset({"over_the_ground", "follows_the_ground"})
"""These go with a height, when an answer gives it to another order."""
