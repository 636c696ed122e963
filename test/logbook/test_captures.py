"""`nllm-ros captures`, and the photographs in a flight's report."""

import json
import tracemalloc

import pytest
from logbook.logs import HOME, MORNING, UNSET, rows_of
from support.job_world import PLOT, JobWorld

from nllm_ros.audit.format import Link, folder_of, seal
from nllm_ros.domain.capture import Capture, CaptureNote
from nllm_ros.domain.geodesy import to_global

CAPTURES = ("captures",)


@pytest.fixture
def log(log):
    log.add("start", captures=True)
    return log


def capture_at(wall, number, north_m=0, **more):
    lat, lon = to_global(HOME, north_m, 0)
    pose = {"lat": lat, "lon": lon, "amsl_m": 520.0, "altitude_m": 20.0, "heading_deg": 90.0, "pitch_deg": -90.0}
    answer = {"confirmed": True, "camera_index": number - 1, "file": f"IMG_{number}.JPG"}
    return Capture(number=number, utc_s=wall.timestamp(), **pose | answer | more).model_dump()


def shoot(log, number, north_m=0, **more):
    log.wait(2)
    log.add("capture", **capture_at(log.wall, number, north_m, **more))


def note(log, number, text):
    log.add(
        "note", **CaptureNote(number=number, utc_s=log.wall.timestamp(), text=text, lat=36.0, lon=138.0).model_dump()
    )


def export(log, name, *options, code=0):
    assert log.run("--output", log.folder / name, "--force", *options, command=CAPTURES) == code, log.err
    return log.folder / name


def features(log, *options, code=0):
    return json.loads(export(log, "f.geojson", *options, code=code).read_text(encoding="utf-8"))["features"]


def values(log, key, *options, code=0):
    return [feature["properties"][key] for feature in features(log, *options, code=code)]


def geo(log, *options):
    return [line.split() for line in export(log, "geo.txt", *options).read_text(encoding="utf-8").splitlines()[1:]]


def test_a_survey_on_the_stand_in_is_listed_where_it_was_flown_though_the_camera_loses_reports(log):
    world = JobWorld.on_the_ground()
    world.report = lambda index: index % 5 == 3 or world.camera.report_capture(index, f"IMG_{index}.jpg")
    world.fly(PLOT)
    world.run(11)
    for entry in world.logs:
        if entry.kind != "track":
            log.add(entry.kind, **entry.data)
    listed = features(log)
    assert len(listed) == len(world.shots) > 10
    for index, (feature, shot) in enumerate(zip(listed, world.shots, strict=True)):
        lat, lon = to_global(world.config.site.home, shot.north_m, shot.east_m)
        assert feature["geometry"]["coordinates"] == pytest.approx([lon, lat], abs=2e-5)
        assert feature["properties"]["file"] == (None if index % 5 == 3 else f"IMG_{index}.jpg")
    assert f"畑の測量（{len(listed)}地点すべて完了、この飛行の写真{len(listed)}枚）" in log.report().texts


def test_geojson_holds_photographs_alone_with_heights_among_the_properties(log):
    note(log, None, "風が強い")
    shoot(log, 1, job="朝の点検", mark=0)
    note(log, 1, "ひび割れあり")
    note(log, 1, "錆")
    shoot(log, 2, lat=None, lon=None, confirmed=False)
    first, second = features(log)
    assert first["geometry"] == {"type": "Point", "coordinates": [138.0, 36.0]}
    wanted = {"time": "2027-04-01T09:30:02.000+09:00", "amsl_m": 520, "job": "朝の点検", "note": "ひび割れあり ／ 錆"}
    assert first["properties"].items() >= wanted.items()
    assert (second["geometry"], second["properties"]["confirmed"]) == (None, False)
    assert "no photograph: 1" in log.err


def test_the_csv_opens_in_excel_with_numbers_as_numbers_and_text_as_text(log):
    shoot(log, 1, confirmed=False, job="=1+1", file="@x.jpg")
    note(log, 1, '＝HYPERLINK("x")\n次')
    path = export(log, "写真.CSV")
    row = dict(zip(*rows_of(path), strict=True))
    assert path.read_bytes().startswith("\ufeff番号,撮影日時,".encode())
    assert [row[key] for key in ("ジンバル角(度)", "カメラの確認", "作業", "ファイル", "メモ")] == [
        "-90.0", "未確認", "'=1+1", "'@x.jpg", '\'＝HYPERLINK("x") 次',
    ]  # fmt: skip


def test_a_photograph_logged_late_or_twice_keeps_its_place_and_its_note(log):
    late = capture_at(log.wall, 1, confirmed=False)
    note(log, 1, "先に届いたメモ")
    shoot(log, 2)
    log.add("capture", **late)
    log.add("start", captures=True)
    log.add("capture", **late | {"a_later_key": 1})
    assert list(zip(values(log, "number"), values(log, "note"), strict=True)) == [(1, "先に届いたメモ"), (2, "")]


def test_geo_txt_counts_pitch_from_straight_down_and_says_what_it_leaves_out(log):
    files = ["http://camera.invalid/DCIM/A%231.JPG", "D:\\DCIM\\B.JPG", "C.JPG", "a b.JPG", None, "/other/C.JPG"]
    stances = [{}, {"pitch_deg": 0.0}, {"pitch_deg": None}, {}, {}, {}]
    for number, (file, stance) in enumerate(zip(files, stances, strict=True), 1):
        shoot(log, number, file=file, **stance)
    shoot(log, 7, lat=None)
    assert export(log, "geo.txt").read_text(encoding="utf-8").splitlines() == [
        "EPSG:4326",
        "A#1.JPG 138.00000000 36.00000000 520.00 90.0 0.0 0",
        "B.JPG 138.00000000 36.00000000 520.00 90.0 90.0 0",
        "C.JPG 138.00000000 36.00000000 520.00",
    ]
    assert log.err.count("left out 1 of 7") == 4
    assert all(cause in log.err for cause in ("a space", "no file name", "same name", "no position"))


def test_pictures_are_named_by_a_pattern_or_from_a_folder_that_holds_just_as_many(log):
    shoot(log, 1, file=None)
    shoot(log, 2, file=None, camera_index=None, confirmed=False)
    shoot(log, 3, file=None)
    assert [line[0] for line in geo(log, "--names", "DSC####.JPG")] == ["DSC0000.JPG", "DSC0002.JPG"]
    (card := log.folder / "card").mkdir()
    for name in ("p10.JPG", "p9.jpg", "._p9.jpg", "Thumbs.db"):
        (card / name).touch()
    assert values(log, "file", "--images", card) == ["p9.jpg", None, "p10.JPG"]
    (card / "p11.jpg").touch()
    assert values(log, "file", "--images", card) == ["p9.jpg", "p10.JPG", "p11.jpg"]
    (card / "p12.jpg").touch()
    assert not export(log, "none.txt", "--images", card, code=2).exists()
    assert "4 pictures, but 3" in log.err


def test_a_pattern_is_refused_once_the_camera_has_begun_counting_again(log):
    for number, index in enumerate([0, 1, 0, 1, 2], 1):
        shoot(log, number, file=None, camera_index=index)
    assert not export(log, "geo.txt", "--names", "DSC####.JPG", code=2).exists()
    assert "photographs 1 and 3 would have one name; use --images" in log.err


def test_a_mistyped_folder_of_pictures_is_named_as_the_fault(log):
    shoot(log, 1)
    assert not export(log, "a.csv", "--images", log.folder / "card", code=2).exists()
    assert "card: no such folder" in log.err


def test_a_geo_txt_that_would_place_no_photograph_is_not_written(log):
    shoot(log, 1, file=None)
    assert not export(log, "geo.txt", code=2).exists()
    assert "none of the 1 photographs: no file name; see --images" in log.err


def test_days_and_jobs_narrow_the_list_and_a_photograph_with_no_date_stays(log):
    shoot(log, 1, job="田んぼAの測量")
    log.wait(15 * 3600)  # past midnight in Japan alone
    shoot(log, 2, job="朝の点検")
    log.wall = UNSET
    shoot(log, 3)
    assert values(log, "number", "--since", "２０２７/4/2") == [2, 3]
    assert values(log, "time", "--until", "2027-03-31") == [None]
    assert values(log, "number", "--job", "田んぼａ") == [1]
    assert values(log, "number", "--job", "畑") == []
    assert "田んぼAの測量, 朝の点検" in log.err


def test_an_earlier_release_s_commands_are_listed_as_estimates_and_today_s_are_not(log):
    def command(number):
        log.add("command", name="photo", id=2000, params=[0.0, 0.0, 1.0, float(number)])

    command(9)  # refused by the camera, so never a capture
    log.add("start")
    log.add("command", name="tilt_gimbal", id=1000, params=[-45.0, 0.0, None, None, 12.0])
    log.hover(10, north_m=30)
    command(1)
    command(2)
    log.add("progress", state="failed", code="camera_rejected")
    log.wait(30)
    command(3)
    near, blind = features(log)
    assert near["geometry"]["coordinates"] == pytest.approx(to_global(HOME, 30, 0)[::-1], abs=1e-7)
    assert near["properties"].items() >= {"number": 1, "estimated": True, "confirmed": False, "pitch_deg": -45}.items()
    assert (blind["properties"]["number"], blind["geometry"]) == (3, None)


def test_a_damaged_log_gives_what_can_be_read_and_says_so(log):
    for number in (1, 2, 3):
        shoot(log, number)
    log.add("capture", number="four")
    (file,) = log.folder.glob("audit/bridge/*.jsonl")
    lines = file.read_bytes().splitlines(keepends=True)
    file.write_bytes(b"".join([*lines[:2], b"\xff ruined\n", *lines[3:], lines[1]]))
    assert values(log, "number", code=1) == [1, 3]
    assert f"{file}:3" in log.err
    assert "bridge record 5" in log.err


@pytest.mark.parametrize("name", ["f.geojson", "f.csv", "geo.txt"])
def test_a_list_that_has_only_grown_is_replaced_unasked_and_an_edited_one_is_not(log, name):
    path = log.folder / name
    for number in (1, 2, 3):
        assert log.run("--output", path, command=CAPTURES) == 0, log.err
        shoot(log, number)
    path.write_bytes(edited := path.read_bytes().replace(b"IMG_2", b"IMG_X"))
    assert (log.run("--output", path, command=CAPTURES), path.read_bytes()) == (2, edited)
    assert "--force" in log.err


def test_an_unknown_format_is_refused(log):
    export(log, "f.xlsx", code=2)
    assert ".geojson" in log.err


def test_memory_does_not_grow_with_the_photographs(log):
    def peak(count):
        link, file = Link(), folder_of(log.folder, "bridge") / "000000000001.jsonl"
        file.with_name("head.json").unlink(missing_ok=True)
        with file.open("wb") as lines:
            for number in range(1, count):
                line, link = seal(link, "bridge", "capture", capture_at(MORNING, number), MORNING, 1.0)
                lines.write(line)
        tracemalloc.start()
        try:
            export(log, "f.geojson")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    export(log, "f.geojson")
    assert peak(1300) - peak(300) < 50 * 1000


def fly_round(log, first_number, stops, job="朝の点検"):
    log.add("start", captures=True)
    log.fix("takeoff")
    for mark, north_m in stops.items():
        log.hover(10, north_m)
        shoot(log, first_number + mark, north_m, job=job, mark=mark)
    log.fix("landing")
    log.wait(86400)


def test_a_round_s_pictures_stand_side_by_side_where_the_job_the_mark_and_the_spot_agree(log):
    fly_round(log, 10, {0: 20, 1: 90})  # its second stop was taught again since
    fly_round(log, 20, {0: 20, 1: 40}, job="夕方の点検")
    fly_round(log, 30, {0: 21, 1: 40})
    texts = log.report().texts
    assert [text for text in texts[texts.index("朝の点検：日ごとの写真") + 1 :] if text.strip()] == [
        "地点", "2027/04/01", "2027/04/03",
        "1", "#10", "IMG_10.JPG", "#30", "IMG_30.JPG",
        "2", "—", "#31", "IMG_31.JPG",
    ]  # fmt: skip


def test_a_report_shows_notes_and_what_was_taught_as_text_and_links_only_a_web_address(log):
    markup = "<script>x</script>"
    log.fix("takeoff")
    note(log, None, "単独のメモ")
    shoot(log, 1, file="javascript:alert(1)", job=markup, mark=0)
    note(log, 1, markup)
    shoot(log, 2, file="http://camera.invalid/2.jpg")
    shoot(log, 3, file=None, confirmed=False)
    log.add("taught", places=[{"name": "変圧器", "lat": 36.0001, "lon": 138.0, "datum": {"lat": 36.0, "lon": 138.0}}])
    log.fix("landing")
    page = log.report()
    assert [value for name, value in page.attributes if name == "href"] == ["http://camera.invalid/2.jpg"]
    assert "script" not in page.tags
    assert {"単独のメモ", markup} <= set(page.cells)
    assert {"未確認", f"#1 {markup}", "変圧器"} <= set(page.texts)


def test_a_numbered_area_is_not_taken_for_one_with_a_longer_number(log):
    for number, area in enumerate(("田1", "田12", "田21"), 1):
        shoot(log, number, job=f"{area}の測量")
    assert [values(log, "number", "--job", job) for job in ("田１", "1の測量", "田")] == [[1], [1], [1, 2, 3]]


def test_the_report_does_not_call_a_job_whole_when_some_of_it_was_left_out(log):
    log.fix("takeoff")
    log.add("job", event="end", title="畑の測量", kind="survey", done=72, planned=72, marks=90)
    log.hover(20)
    log.fix("landing")
    assert "畑の測量（72地点で完了、ほかの18地点は除外かスキップ、この飛行の写真0枚）" in log.report().texts
