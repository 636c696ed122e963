"""The one way in to the Japanese grammar. Text must be sanitised first."""

import math
import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from nllm_ros.domain.codes.language import LanguageCode as Code
from nllm_ros.domain.config import Config
from nllm_ros.domain.conversation import NOTHING_SAID, Asked, Context
from nllm_ros.domain.geodesy import to_local
from nllm_ros.domain.reading import Declined, Reading, Unread
from nllm_ros.domain.refusal import Refusal
from nllm_ros.domain.vehicle import Pose
from nllm_ros.japanese.grammar import chart, verdict
from nllm_ros.japanese.grammar.answers import joined
from nllm_ros.japanese.grammar.bars import Scan
from nllm_ros.japanese.grammar.frames import EVERY_FRAME, bars, phrases
from nllm_ros.japanese.grammar.preferences import plausible, preferred
from nllm_ros.japanese.grammar.scene import Scene
from nllm_ros.japanese.grammar.surroundings import Surroundings
from nllm_ros.japanese.reserved_words import is_reserved
from nllm_ros.japanese.words.dictionary import Sudachi
from nllm_ros.japanese.words.endings import Mood
from nllm_ros.japanese.words.lattice import Lattice
from nllm_ros.japanese.words.vocabulary import Vocabulary

LONGEST_GUESS = 300
_AT_A_PLACE_M = 3.0
_EXCERPT = 30
_MAY_BE_UNREAD = (Code.NO_REQUEST, Code.ASK_UNIT, Code.ASK_PLACE)
"""What seems to be missing here may be among the words that were left out."""
_WARM_UP = "風が強いので、淡々と5m下降していただけますか"
_USES_OF_A_NAME = ("", "へ行って", "を向いて", "に戻して")
"""If a name makes an order with one of these already, as ホームの上空 does, to teach it would change what that order does."""
_MAY_BE_A_NAME = ("survey", "inspect", "job")
_WORDS = re.compile(r"\w(?:.*\w)?")


class Language:
    def __init__(self, config: Config) -> None:
        """Loads the dictionary. Raises UserError for a fault in the ``vocabulary`` section."""
        self._site, self._sudachi = config.site, Sudachi()
        letters = phrases().letters | bars().letters
        self._vocabulary = Vocabulary(letters, config.vocabulary, config.site, self._sudachi)
        self._surroundings = Surroundings(config.site)
        # This builds the tables, so that the first sentence does not wait for them.
        self._read(_WARM_UP, None, NOTHING_SAID)
        self._recent = lru_cache(maxsize=8)(self._read)  # a sentence is read again when its plan is judged

    def read(self, text: str, start: Pose | None, context: Context = NOTHING_SAID) -> Reading:
        return self._recent(text, start, context)

    def knows(self, name: str) -> bool:
        """Whether a new name is taken: it is one word of ours or of the site's, an answer, a halt, an order, or where one goes.

        A name that only contains such words is free, and so is one that would be a new job, as 給水塔の点検 would.
        """
        if is_reserved(name):
            return True
        lattice = Lattice(unicodedata.normalize("NFKC", name).strip(), self._vocabulary)
        if not lattice.text or lattice.is_one_word():
            return True
        return any(self._is_an_order(lattice.written + use) for use in _USES_OF_A_NAME)

    def _is_an_order(self, text: str) -> bool:
        """Whatever it lacks or refers to, so that the answer does not depend on the state."""
        whole = (parse.orders for parse in chart.parses(Lattice(text, self._vocabulary)) if parse.orders)
        return any(
            not any(order.does in _MAY_BE_A_NAME or "guess" in order.marks for order in orders) for orders in whole
        )

    def _read(self, text: str, start: Pose | None, context: Context) -> Reading:
        lattice = Lattice(text, self._vocabulary)
        if context.asked and (answer := self._answer(lattice, context.asked, start, context)):
            return answer
        whole = preferred(chart.parses(lattice), lattice.long_names)
        if whole and (reading := verdict.of_whole_readings(whole, self._scene(whole, start, context))):
            return reading
        if len(lattice.text) > LONGEST_GUESS:
            return Declined(Refusal(Code.UNKNOWN_WORDING, name=text[:_EXCERPT] + "…"))
        return self._guess(lattice, start, context)

    def _answer(self, lattice: Lattice, asked: Asked, start: Pose | None, context: Context) -> Reading | None:
        """None if the sentence is no answer to what was asked."""
        parses = [*joined(asked, chart.parses(lattice, frames=EVERY_FRAME), may_echo=context.since == "status")]
        if not parses:
            return None
        reading = verdict.of_whole_readings(parses, self._scene(parses, start, context))
        if not isinstance(reading, Unread):
            return reading
        carried = reading.asked and replace(reading.asked, unused=asked.unused)
        return replace(reading, unused=asked.unused, asked=carried, leans_on_context=True)

    def _guess(self, lattice: Lattice, start: Pose | None, context: Context) -> Reading:
        morphemes = self._sudachi.morphemes(lattice.written)
        scan = Scan(lattice, morphemes)
        lattice.hear(morphemes)
        lattice.keep_verbs(scan.is_an_order)
        parses = plausible(chart.parses(lattice, scan.skips()))
        nothing = chart.Parse((), ((0, len(lattice.text)),), 0), Unread(Refusal(Code.NO_REQUEST))
        parse, guess = verdict.of_partial_readings(parses, self._scene(parses, start, context)) or nothing
        is_ordered = any(order.mood is Mood.REQUEST for order in parse.orders)
        if bar := scan.bar(parse.skipped, is_guessed=bool(guess.draft), is_ordered=is_ordered):
            return Unread(bar.refusal) if bar.leaves_it_to_a_model else Declined(bar.refusal)
        unused = tuple(found[0] for span in parse.skipped if (found := _WORDS.search(lattice.quote(*span))))
        if unused and (guess.draft or (scan.asks and guess.refusal.code in _MAY_BE_UNREAD)):
            guess = replace(guess, refusal=Refusal(Code.UNKNOWN_WORDING, name=unused[0]), unused=unused)
        return replace(guess, asked=guess.asked and replace(guess.asked, unused=unused))

    def _scene(self, parses: list[chart.Parse], start: Pose | None, context: Context) -> Scene:
        """A vehicle that is already at the A地点 of A地点からB地点へ need not fly to it."""
        if start is None:
            return Scene(None, frozenset(), context, surroundings=self._surroundings)
        origins = {name for parse in parses for order in parse.orders[:1] for name in order.words("origin")}
        named = origins | {context.place} if context.place else origins
        places = frozenset(name for name in named if self._is_at(name, start))
        return Scene(start.altitude_m, places, context, start, surroundings=self._surroundings)

    def _is_at(self, name: str, start: Pose) -> bool:
        place, home = self._site.places[name], self._site.home
        if place.north_m is not None and place.east_m is not None:
            return math.dist((place.north_m, place.east_m), (start.north_m, start.east_m)) <= _AT_A_PLACE_M
        if home is None or place.lat is None or place.lon is None:
            return False
        return math.dist(to_local(home, place.lat, place.lon), (start.north_m, start.east_m)) <= _AT_A_PLACE_M
