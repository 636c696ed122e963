"""Which decision is a sentence's own, when the commander's clock is another host's."""

from nllm_ros.domain.wire import Decision
from nllm_ros.nodes.client_memory import Memory


def decision(name, heard_s, decided_s, code="ok"):
    heard, moment = ({"monotonic": at, "wall_s": 0} for at in (heard_s, decided_s))
    return Decision(id=name, verdict="refused", code=code, reply="", text="上昇", heard=heard, moment=moment)


def test_the_lapse_of_an_older_plan_in_the_same_words_is_passed_over():
    memory = Memory(same_host=False)
    memory.note_decision(decision("a-1", 9000, 9020, "superseded"), now=100.01)
    assert memory.decision_on("上昇", sent_at=100) is None
    memory.note_decision(decision("a-2.halt", 9020, 9020), now=100.02)
    memory.note_decision(decision("a-2", 9020, 9050), now=130.02)
    assert memory.decision_on("上昇", sent_at=100).id == "a-2"
