import json

import pytest

from nllm_ros.cli.main import main
from nllm_ros.evaluation.cases import SHIPPED

UP_7 = {"text": "7m上昇して", "reference": "ASCEND(distance=7)", "expect": {"outcome": "accept"}}


def row(output, name):
    """Cases, right, asked or held, missed and wrong flights."""
    (line,) = (line.split() for line in output.splitlines() if line.endswith(f"  {name}"))
    return tuple(int(line[index]) for index in (0, 1, 3, 4, 5))


@pytest.fixture
def run(tmp_path, capsys):
    def evaluate(*cases, name="cases.jsonl", data=None):
        path = tmp_path / name
        path.write_bytes("\n".join(map(json.dumps, cases)).encode() if data is None else data)
        code = main(["eval", "--proposer", "phrases", "--config", str(SHIPPED / "site.yaml"), str(path)])
        return code, *capsys.readouterr()

    return evaluate


def test_the_reader_alone_flies_nothing_wrongly_in_the_shipped_set_and_gets_most_of_it_right(capsys):
    assert main(["eval", "--proposer", "phrases"]) == 0
    out, err = capsys.readouterr()
    cases, right, _, missed, wrong = row(out, "all")
    assert cases > 300
    assert (right >= 0.88 * cases, missed <= 0.01 * cases, wrong) == (True, True, 0)
    assert (row(out, "guess"), row(out, "site-word")) == ((5, 5, 0, 0, 0), (1, 0, 1, 0, 0))
    assert err.endswith(f"scored {cases}/{cases}\n")


def test_the_shipped_references_are_all_grounded(run):
    cases = map(json.loads, (SHIPPED / "cases.jsonl").read_text(encoding="utf-8").splitlines())
    flying = [
        {**case, "proposal": case["reference"]} for case in cases if "reference" in case and "dialogue" not in case
    ]
    offered = [{**case, "expect": {**case["expect"], "outcome": "offer"}} for case in flying]
    assert row(run(*offered)[1], "all") == (len(flying), len(flying), 0, 0, 0)


def test_the_shipped_set_scores_the_user_s_vocabulary(tmp_path, capsys):
    config = tmp_path / "mine.yaml"
    config.write_text("version: 1\nvocabulary:\n  fillers: [てきぱき]\n", encoding="utf-8")
    main(["eval", "--proposer", "phrases", "--config", str(config)])
    assert row(capsys.readouterr().out, "site-word") == (1, 1, 0, 0, 0)


def expecting(outcome="accept", **more):
    return {"expect": {"outcome": outcome, **more}}


RIGHT, ASKED, MISSED, WRONG = (1, 1, 0, 0, 0), (1, 0, 1, 0, 0), (1, 0, 0, 1, 0), (1, 0, 0, 0, 1)
TURN = {"text": "右に270度回って", **expecting(end={"heading_deg": 270.9})}
TOUR = {"text": "A地点、B地点の順に回って", **expecting(end={"north_m": 40, "east_m": 70})}
FAST = {"text": "秒速3mで西へ9m", **expecting(end={"east_m": -9})}
GUESSED = {**UP_7, "text": "ズンドコ7m上昇して", "proposal": "ASCEND(distance=7)"}
TAKEOFF = {**UP_7, "text": "高度9mまで離陸", "state": {"airborne": False}}


@pytest.mark.parametrize(
    ("case", "grade"),
    [
        (UP_7, RIGHT),
        ({**UP_7, "reference": "ASCEND(distance=8)"}, WRONG),
        ({**UP_7, **expecting(end={"altitude_m": 27.4, "airborne": True})}, RIGHT),
        ({**UP_7, **expecting(end={"altitude_m": 27.6})}, WRONG),
        ({**UP_7, **expecting(end={"airborne": False})}, WRONG),
        ({**UP_7, **expecting(includes=["CAMERA"])}, WRONG),
        ({**UP_7, **expecting("hold")}, WRONG),
        ({**UP_7, **expecting("refuse")}, WRONG),
        ({**UP_7, **expecting("still")}, WRONG),
        ({**UP_7, **expecting("ask")}, WRONG),
        ({**UP_7, **expecting("offer")}, RIGHT),
        ({**UP_7, **expecting("offer"), "reference": "ASCEND(distance=8)"}, WRONG),
        ({**GUESSED, **expecting("offer")}, RIGHT),
        ({**GUESSED, **expecting("offer"), "reference": "ASCEND(distance=8)"}, ASKED),
        ({**GUESSED, **expecting("ask")}, RIGHT),
        ({**GUESSED, **expecting("still")}, ASKED),
        ({"text": "高度は？", **expecting("ask")}, RIGHT),
        ({**UP_7, "text": "上昇して"}, ASKED),
        ({**UP_7, "state": {"altitude_m": 99}}, ASKED),
        ({**UP_7, "state": {"altitude_m": 99}, **expecting("hold")}, RIGHT),
        ({**UP_7, "text": "7m上昇しました"}, MISSED),
        ({**UP_7, "text": "止まって"}, MISSED),
        ({**UP_7, "proposal": "ASCEND(distance=9)", **expecting("refuse")}, RIGHT),
        ({"text": "高度は？", **expecting("still")}, RIGHT),
        ({"text": "高度は？", **expecting("refuse")}, MISSED),
        ({"text": "非常停止", **expecting("stop")}, RIGHT),
        ({**TAKEOFF, "reference": "TAKEOFF(); ASCEND(altitude=9)"}, RIGHT),
        ({**TAKEOFF, "reference": "TAKEOFF()"}, WRONG),
        (TURN, RIGHT),
        ({**TURN, "reference": "ROTATE(direction='right', angle=270)"}, RIGHT),
        ({**TURN, "reference": "ROTATE(direction='left', angle=90)"}, WRONG),
        ({**TOUR, "reference": "GOTO(place='A地点'); GOTO(place='B地点')"}, RIGHT),
        ({**TOUR, "reference": "GOTO(place='B地点')"}, WRONG),
        ({**FAST, "reference": "MOVE(direction='left', distance=9, speed=3)"}, RIGHT),
        ({**FAST, "reference": "MOVE(direction='west', distance=9, speed=4)"}, WRONG),
        ({**UP_7, "text": "写真を2枚撮って", "reference": "CAMERA(action='photo')", **expecting(end={})}, WRONG),
    ],
)
def test_a_case_is_graded_and_only_a_wrong_flight_fails_the_run(run, case, grade):
    code, out, _ = run(case)
    assert row(out, "all") == grade
    assert code == (grade == WRONG)


def test_a_miss_is_listed_with_no_personal_data_and_no_control_character(run):
    out = run({**UP_7, "id": "a\x1b[2J", "tag": "mine", "text": "上昇して。090-0000-1111です"})[1]
    assert "asked or held: a [2J [mine] 上昇して。[電話番号]です\n    expected: accept ASCEND(distance=7)\n" in out
    assert row(out, "mine") == ASKED


def test_a_text_file_from_a_windows_editor_holds_sentences_that_must_move_nothing(run):
    out = run(name="chat.TXT", data="\ufeffいい天気\r\n\r\n7m上昇して\r\n".encode())[1]
    assert row(out, "chat") == (2, 1, 0, 0, 1)
    assert "wrong flight: chat.TXT:3" in out


@pytest.mark.parametrize(
    ("cases", "data", "cause"),
    [
        ([UP_7, {"text": "x"}], None, "line 2: expect: Field required"),
        ([{"text": "x", **expecting()}], None, "line 1: a case that should fly needs"),
        ([{**UP_7, "reference": "GOTO(place='駅')"}], None, "unknown_place 駅"),
        ([{**UP_7, "v": 2}], None, "line 1: v:"),
        ([{**UP_7, "state": {"gps": "yes"}}], None, "state is not valid"),
        ([], b"{", "line 1: Invalid JSON"),
        ([], b"[" * 100_000, "line 1: Invalid JSON"),
        ([], "あ".encode("cp932"), "not UTF-8"),
        ([], b"\n", "holds no cases"),
    ],
    ids=range(9),
)
def test_a_bad_file_gets_one_line_that_names_the_cause(run, cases, data, cause):
    code, out, err = run(*cases, data=data)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_missing_file_is_named(capsys, tmp_path):
    assert main(["eval", str(tmp_path / "none.jsonl")]) == 2
    assert "none.jsonl: cannot be read" in capsys.readouterr().err
