"""Jobs, going on, skipping and teaching, said to the real commander and flown. The flight then replays exactly."""

import pytest
from support.crew import Crew
from support.job_world import JobWorld

from nllm_ros.commander.store import Store
from nllm_ros.replay.bag.timeline import Timeline
from nllm_ros.replay.of_bag import replay_bag
from nllm_ros.replay.of_log import replay_log

SKIP = "ここは飛ばして次へ"


def part_way():
    world = JobWorld.on_the_ground()
    crew = Crew(world.config, world)
    crew.say("畑を高度20mで、オーバーラップ70%、サイドラップ70%で測量して")
    crew.say("はい")
    crew.until(lambda: len(world.shots) == 2)
    return crew


@pytest.fixture(scope="module")
def crew():
    crew = part_way()
    world = crew.world
    crew.fly("担当は０９０－１２３４－５６７８とメモ")
    crew.say(SKIP)
    crew.until(lambda: crew.decisions[-1].verdict == "held")
    crew.say("はい")
    crew.until(lambda: len(world.shots) == 5)
    crew.fly("止まって")
    crew.fly("ここを取水口として登録して")
    crew.fly("ここから半径3mを飛行禁止にして")
    crew.fly("東へ15m進んで")
    crew.restart_commander()
    crew.tick()
    crew.fly("続きから", "はい")
    crew.fly("今のを夕方の記録として保存して")
    return crew


def test_no_mark_is_done_twice_and_none_in_a_zone_that_was_taught_meanwhile(crew):
    world = crew.world
    marks = [capture.mark for capture in world.captures]
    assert marks == sorted(set(marks))
    assert (world.job.is_finished, world.job.done) == (True, len(marks))
    assert world.job.done < world.job.marks


def test_a_notes_personal_data_is_nowhere(crew):
    written = [each.data for each in crew.bag if each.topic != "text"] + [str(log.data) for log in crew.world.logs]
    written += [entry.model_dump_json() for entry in crew.entries]
    assert any("担当は[電話番号]" in each for each in written)
    assert not [each for each in written if "1234-5678" in each or "１２３４" in each]


def test_the_bag_and_the_log_replay_without_a_difference(crew, tmp_path):
    store = Store(tmp_path, crew.config)
    for entry in crew.entries:
        store.append(entry, crew.world.wall, 0)
    store.close()
    of_bag, of_log = replay_bag(Timeline(crew.bag), crew.config, recorded=True), list(replay_log(tmp_path, None))
    assert [each.describe() for each in (*of_bag, *of_log) if each.differs] == []
    assert len(of_bag) == len(crew.decisions)
    assert {SKIP, "続きから"} <= {each.replayed.text for each in of_log}


@pytest.mark.parametrize("latched", [False, True])
def test_a_skip_does_not_break_off_a_way_down(latched):
    crew = part_way()
    if latched:
        crew.say("緊急停止")
        crew.run(1)
    way_down = crew.say("着陸して" if latched else "帰還して")
    crew.run(7)
    assert crew.say(SKIP).verdict == "refused"
    crew.run(1)
    assert crew.world.finish(way_down.id).code == "landed"
