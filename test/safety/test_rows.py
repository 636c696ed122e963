"""What a row of the table claims of its action, held against what the rest of the code does."""

import pytest
from support.judging import situation
from support.works import works

from nllm_ros.domain.job import JobProgress
from nllm_ros.domain.result import Ok
from nllm_ros.domain.table import TABLE, Words
from nllm_ros.japanese.words.tables import table
from nllm_ros.safety import schema
from nllm_ros.safety.resolve import resolve
from nllm_ros.safety.validator import validate

SITE = works()
BEGUN = JobProgress(
    plan="PATROL(location='外周')", kind="route", name="外周", title="外周", start=(0, 0, 20, 0), marks=3, planned=3
)
each_row = pytest.mark.parametrize("spec", TABLE, ids=lambda spec: spec.name)


@each_row
def test_its_examples_resolve_to_steps_that_it_admits_to(spec):
    """The bridge's whitelist sees only steps, and trusts ``gives``."""
    given = set()
    for example in spec.examples:
        plan = validate(schema.parse(example.plan).value, SITE.site).value
        resolved = resolve(plan, situation(SITE, altitude_m=0 if spec.name == "TAKEOFF" else 20, jobs=(BEGUN,)))
        assert isinstance(resolved, Ok), example
        given |= {type(step) for part in resolved.value for step in part.steps}
    assert given <= set(spec.gives)
    assert bool(given) == bool(spec.gives)


@each_row
def test_a_guess_at_it_rests_on_meanings_that_a_sentence_can_have(spec):
    known = {meaning for kind in ("deed", "direction") for meaning in table("facts", "facts")[kind]}
    for words in [spec.words] if isinstance(spec.words, Words) else spec.words.values():
        assert {*words.own.split(), *words.others.split()} <= known
