"""A conversation that was flown replays exactly, from its bag and from its log."""

from dataclasses import replace

import pytest
from support.crew import CONFIG, Crew
from support.world import configured

from nllm_ros.commander.store import Store
from nllm_ros.replay.bag.timeline import Timeline
from nllm_ros.replay.of_bag import replay_bag
from nllm_ros.replay.of_log import replay_log


@pytest.fixture(scope="module")
def crew():
    crew = Crew()
    crew.fly("上げて", "高度は？", "2m")
    crew.fly("東へ4m進んで")
    crew.fly("もう一回")
    crew.fly("行き過ぎ、1m戻して")
    crew.fly("さっきの場所に戻って")
    crew.fly("ぬるんぽと南へ3m進んで", "いや、西", "はい")
    crew.fly("カメラを下向き60度にして")
    crew.fly("カメラを10度上げて")
    crew.fly("A地点までのルートを教えて", "そのルートで行って")
    crew.say("南へ30m進んで")
    crew.run(4)
    crew.fly("止まって")
    assert crew.say("もう一回").verdict == "refused"
    crew.fly("右に30度回って")
    crew.restart_commander()
    crew.tick()
    assert crew.say("もう10度").verdict == "refused"
    return crew


def differences(comparisons):
    return [comparison.describe() for comparison in comparisons if comparison.differs]


@pytest.mark.parametrize("lag_s", [0, 0.05, -0.05])
def test_a_bag_replays_however_late_or_soon_the_recorder_heard_each_plan_end(crew, lag_s):
    bag = [replace(each, time_s=each.time_s + lag_s * (each.topic == "progress")) for each in crew.bag]
    comparisons = replay_bag(Timeline(sorted(bag, key=lambda each: each.time_s)), CONFIG, recorded=True)
    assert (len(comparisons), differences(comparisons)) == (len(crew.decisions), [])


def test_a_sentence_that_beat_the_news_of_an_ending_beats_it_in_the_replay():
    crew = Crew()
    first = crew.say("東へ4m進んで")
    crew.hears_progress = False
    crew.until(lambda: crew.world.ending(first.id))
    assert crew.say("もう一回").verdict == "refused"
    assert differences(replay_bag(Timeline(crew.bag), CONFIG, recorded=True)) == []


@pytest.fixture(scope="module")
def state_dir(crew, tmp_path_factory):
    folder = tmp_path_factory.mktemp("state")
    store = Store(folder, CONFIG)
    for entry in crew.entries:
        store.append(entry, crew.world.wall, 0)
    store.close()
    return folder


def test_each_entry_of_the_log_holds_the_context_that_decides_it_again(state_dir):
    comparisons = list(replay_log(state_dir, None))
    assert differences(comparisons) == []
    flown = {each.replayed.text for each in comparisons if each.replayed.verdict == "approved"}
    assert flown >= {"2m", "もう一回", "はい", "カメラを10度上げて", "そのルートで行って", "さっきの場所に戻って"}


def test_on_a_site_without_the_place_the_route_is_nothing_to_refer_to(state_dir):
    elsewhere = configured(site={}, budget={"hours": "any", "cooldown_s": 0})
    changed = {each.recorded.text: each.replayed.code for each in replay_log(state_dir, elsewhere) if each.differs}
    assert changed.keys() == {"A地点までのルートを教えて", "そのルートで行って"}
    assert changed["そのルートで行って"] == "nothing_to_refer_to"
