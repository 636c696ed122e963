"""The map in real Chromium, judged by what is on the screen."""

from contextlib import closing

import pytest
from console import maps
from console.harness import JOB, SURVEY, Console, held, photograph
from console.maps import GREEN, HOME, RED, site_in
from console.screens import MARKUP, SCREENS, UNCOVERED, colour_at, middle, press, until
from support.judging import at, box
from support.works import works

from nllm_ros.domain.capture import CaptureNote
from nllm_ros.domain.config import Config
from nllm_ros.domain.taught import Taught, TaughtZone
from nllm_ros.domain.vehicle import Home, Pose
from nllm_ros.domain.wire import Progress

LONG = "とても長い名前のついた第三変電所の北側の門"
CROWDED = {
    "places": {LONG: at(0, -150)},
    "no_fly": {"市街地": box(123, -5000, 9000, 5000)},
    "fence": {"敷地": box(-60, -2000, 2000, 2000)},
}


@pytest.fixture
def config():
    return works()


@pytest.mark.parametrize("screen", ["phone", "tablet"])
def test_a_background_the_terrain_and_a_side_view_show_with_no_network(tmp_path, open_page, expect, screen):
    maps.mbtiles(tmp_path / "site.mbtiles")
    places = {"北": at(100, 0), "南": at(-200, 0)}
    with closing(Console(site_in(tmp_path, "site.mbtiles", MARKUP, terrain=True, places=places))) as console:
        page = open_page(console.link, SCREENS[screen])
        expect(page.locator("#credit")).to_contain_text(f"背景：{MARKUP}　地形：試験の丘")
        until(page, lambda: colour_at(page, 30, 40, 100) == pytest.approx(RED, abs=30))
        assert colour_at(page, -30, 60, 100) == pytest.approx(GREEN, abs=30)
        assert sum(colour_at(page, -165, 75, 100)) > sum(colour_at(page, -165, 125, 100)) + 60  # the two slopes

        console.hear(held().model_copy(update={"path": ((0, 0, 20), (0, 0, 42), (0, 200, 42))}))
        expect(page.locator(".clearance")).to_contain_text("地面まで最小12m")
        expect(page.locator(".side .ground")).to_be_visible()
        ground, flight, least = (page.locator(f".side .{part}") for part in ("ground", "flight", "least"))
        assert middle(least)[0] == pytest.approx(middle(ground)[0], abs=2)
        assert flight.bounding_box()["y"] < ground.bounding_box()["y"] - 8
        assert page.locator("#chart").bounding_box()["height"] > 150
        assert page.locator("#credit").bounding_box()["height"] < page.locator("#chart").bounding_box()["height"] / 8


@pytest.mark.parametrize(
    ("end", "goal", "least"),
    [(Pose(altitude_m=0, airborne=True), "高度0m", "最小15m"), (Pose(altitude_m=-15), "着陸", "最小42m")],
)
def test_over_terrain_a_plan_may_end_aloft_at_altitude_0_and_land_at_another(
    tmp_path, open_page, expect, end, goal, least
):
    with closing(Console(site_in(tmp_path, terrain=True))) as console:
        page = open_page(console.link, SCREENS["tablet"])
        console.show(pose=Pose(east_m=100, altitude_m=42, airborne=True), home=Home(east_m=100))
        expect(page.locator("#above-ground")).to_have_text("対地42m")
        path = ((0, 100, 42), (0, 130, 42), (0, 130, end.altitude_m))
        console.hear(held().model_copy(update={"path": path, "end": end}))
        expect(page.locator("#goal")).to_contain_text(goal)
        expect(page.locator(".clearance")).to_contain_text(least)


def test_over_terrain_the_gauge_also_gives_the_height_above_the_ground(tmp_path, open_page, expect):
    with closing(Console(site_in(tmp_path, terrain=True))) as console:
        height = open_page(console.link, SCREENS["phone"]).locator("#above-ground")
        console.show(pose=Pose(east_m=100, altitude_m=42, airborne=True))
        expect(height).to_have_text("対地12m")
        console.show(pose=Pose(altitude_m=-10, airborne=True), home=Home(east_m=100))
        expect(height).to_have_text("対地20m")
        console.show(pose=Pose(north_m=300, altitude_m=42, airborne=True))
        expect(height).to_be_empty()


def test_a_bad_background_is_named_on_the_map_and_the_stop_works(tmp_path, open_page, expect):
    maps.mbtiles(tmp_path / "map", {}, format="pbf")
    with closing(Console(site_in(tmp_path, "map"))) as console:
        page = open_page(console.link)
        expect(page.locator("#map-fault")).to_contain_text("ベクトルタイル")
        press(page, "#stop", "/stop")
        assert console.sent == ["stop"]


@pytest.mark.parametrize("config", [Config.model_validate({"version": 1, "site": CROWDED})])
def test_the_map_opens_on_a_vast_zone_and_every_name_stays_inside_it(page, expect):
    for screen in ("tablet", "phone"):
        width, height = SCREENS[screen]
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#app")).to_have_css("height", f"{height}px")
        expect(page.locator("#labels text")).to_contain_text([LONG, "市街地", "フェンス"])
        chart = page.locator("#chart").bounding_box()
        for name in page.locator("#labels text").evaluate_all(
            "all => all.map((each) => each.getBBox()).map(({x, width}) => [x, x + width])"
        ):
            assert 0 <= name[0] < name[1] <= chart["width"], screen
    for style in ("stroke", "strokeDasharray"):
        looks = page.locator("#site :is(.fence, .range)").evaluate_all(
            f"all => all.map((n) => getComputedStyle(n).{style})"
        )
        assert len(set(looks)) == 2


def test_areas_and_structures_are_drawn_and_a_taught_zone_appears(console, page, expect):
    expect(page.locator("#site .obstacle")).to_have_count(2)
    expect(page.locator(".area-name")).to_have_text(["田んぼ", "畑"])
    console.show(taught=Taught.of(TaughtZone(name="重機", lat=HOME.lat + 0.0005, lon=HOME.lon - 0.0006, radius_m=15)))
    expect(page.locator(".zone-name")).to_have_text(["民家", "重機"])


def test_the_map_is_dragged_and_pinched_and_goes_back_to_the_vehicle(console, page, expect):
    expect(page.locator(".zone-name")).to_be_visible()
    expect(page.locator("#examples > *").first).to_be_visible()  # they take room from the map
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    touch, home, vehicle = (
        page.context.new_cdp_session(page),
        page.locator("#home circle"),
        page.locator("#vehicle circle"),
    )
    x, y = middle(home)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 50, y - 40)
    page.mouse.up()
    assert middle(home) == pytest.approx((x + 50, y - 40), abs=1)
    across = page.locator("#site .zone").bounding_box()["width"]
    for kind, apart in (("touchStart", 100), ("touchMove", 50), ("touchEnd", 0)):
        points = [{"x": x + 50 + side * apart, "y": y - 40, "id": side + 1} for side in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    until(page, lambda: page.locator("#site .zone").bounding_box()["width"] == pytest.approx(across / 2, abs=6))
    assert middle(home) == pytest.approx((x + 50, y - 40), abs=2)
    page.click("#follow")
    console.show(pose=Pose(north_m=-250, east_m=100, altitude_m=33, airborne=True))
    expect(page.locator("#altitude")).to_have_text("33.0")
    assert middle(vehicle) == pytest.approx(middle(page.locator("#chart")), abs=1)
    console.show()
    expect(page.locator("#altitude")).to_have_text("20.0")
    page.click("#fit")
    assert middle(home) == pytest.approx((x, y), abs=1)


def test_a_page_opened_late_shows_each_picture_its_note_and_the_ground_covered(console, open_page, expect):
    for number in range(1, 1200):
        console.hear(photograph(number, north_m=90, east_m=-50, pitch_deg=0))
    console.hear(photograph(1200, north_m=-55, east_m=62, heading_deg=90))
    console.hear(photograph(1201, north_m=-65, east_m=-50, confirmed=False))
    console.hear(CaptureNote(number=1200, utc_s=0, text=MARKUP))
    assert len(console.get("/state").text) < 3000
    page = open_page(console.link)
    expect(page.locator("#legend .unconfirmed")).to_be_visible()

    def is_covered(north_m, east_m):
        red, _, blue = colour_at(page, north_m, east_m, 55)
        return blue - red > 30

    until(page, lambda: is_covered(-80, 62))  # 60 m across the nose, and 40 m along it
    assert not is_covered(-55, 88)
    assert not is_covered(-75, -60)
    assert colour_at(page, -65, -50, 55) == pytest.approx((255, 201, 51), abs=30)
    x, y = middle(page.locator(".note"))
    page.mouse.click(x, y + 19)
    expect(page.locator("#picked")).to_contain_text("写真1200")
    expect(page.locator("#picked")).to_contain_text(f"メモ：{MARKUP}")
    for plan_id in (SURVEY.id, "again"):
        console.hear(SURVEY.model_copy(update={"id": plan_id}))
    until(page, lambda: not is_covered(-80, 62))


def test_a_job_shows_what_is_left_and_its_button_only_sends_the_sentence(console, page, expect):
    console.hear(SURVEY)
    console.hear(Progress(id=SURVEY.id, state="step", step=5))
    console.show(busy=SURVEY.id, jobs=(JOB,))
    expect(page.locator("#status")).to_contain_text("実行中 田んぼの測量 このあと：帰還")
    expect(page.locator("#job-left")).to_have_text("40 / 100枚　あと約5分")
    expect(page.locator("#go-on")).to_be_hidden()
    console.show(jobs=(JOB,), latched=True)
    expect(page.locator("#job-title")).to_have_text("田んぼの測量（中断中）")
    expect(page.locator("#go-on")).to_be_hidden()
    console.show(jobs=(JOB,))
    expect(page.locator("#go-on")).to_be_enabled()
    for screen, (width, height) in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#app")).to_have_css("height", f"{height}px")
        for button in page.locator("#stop, #send, #go-on:visible").all():
            assert button.evaluate(UNCOVERED), screen
    press(page, "#go-on", "/say")
    assert console.sent == [("text", "続きから")]
