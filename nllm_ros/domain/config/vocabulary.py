"""The ``vocabulary`` section of the configuration: a site's own words."""

from typing import Annotated, TypeAlias

from pydantic import Field

from nllm_ros.domain.record import Record

_Word: TypeAlias = Annotated[str, Field(min_length=1, max_length=40, pattern=r"\S")]


class VocabularyConfig(Record):
    """``synonyms`` maps a new word to a built-in one that means the same. Verbs are in dictionary form.

    ``fillers`` mean nothing. ``reasons`` may open or close an order, and change nothing about it.
    """

    synonyms: Annotated[dict[_Word, _Word], Field(max_length=1000)] = Field(default_factory=dict)
    fillers: Annotated[list[_Word], Field(max_length=1000)] = Field(default_factory=list)
    reasons: Annotated[list[_Word], Field(max_length=1000)] = Field(default_factory=list)
