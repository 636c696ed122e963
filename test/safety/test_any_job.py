"""Random areas, obstacles and cameras. Each job is flown here by plain arithmetic, with no geometry library."""

import math
import random

import numpy as np
import pytest
from support.judging import at, judge, situation
from support.works import works

from nllm_ros.commander.job_order import order_for
from nllm_ros.domain import steps as s

MARGIN_M, RANGE_M, ALLOWANCE_M = 5, 300, 0.02


def star(dice, middle, least_m, most_m):
    """Concave, more often than not."""
    count = dice.randint(4, 9)
    bearings = [math.tau * (corner + dice.uniform(0, 0.6)) / count for corner in range(count)]
    return np.array([middle + dice.uniform(least_m, most_m) * np.array([math.cos(b), math.sin(b)]) for b in bearings])


def written(ring):
    return [at(*point) for point in ring.tolist()]


def inside(points, ring):
    (x, y), (x1, y1), (x2, y2) = points.T[:, :, None], ring.T, np.roll(ring, 1, axis=0).T
    return (((y1 > y) != (y2 > y)) & (x < x1 + (x2 - x1) * (y - y1) / (y2 - y1))).sum(axis=1) % 2 == 1


def away_m(points, ring):
    edges, offsets = np.roll(ring, 1, axis=0) - ring, points[:, None] - ring
    shares = np.clip((offsets * edges).sum(axis=2) / (edges**2).sum(axis=1), 0, 1)
    return np.where(inside(points, ring), 0, np.linalg.norm(offsets - shares[..., None] * edges, axis=2).min(axis=1))


class Scene:
    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        middle = np.array([dice.uniform(110, 150), dice.uniform(-60, 60)])
        self.outline, self.hole = star(dice, middle, 30, 80), star(dice, middle, 4, 12)
        self.zone = star(dice, middle + dice.uniform(-40, 40), 4, 18)
        self.hall, self.hall_m = star(dice, middle * (-0.6, 1), 12, 30), dice.uniform(8, 25)
        self.mast, self.mast_m, self.radius_m = (
            middle + dice.uniform(-50, 50),
            dice.uniform(15, 60),
            dice.uniform(0.3, 7),
        )
        self.lens = dice.uniform(0.7, 1.6), dice.uniform(0.5, 0.7)
        camera = {"sensor_width_mm": 10 * self.lens[0], "sensor_height_mm": 10 * self.lens[1], "focal_length_mm": 10}
        self.interval_s = dice.choice([0.5, 1, 2.5])
        site = {
            "areas": {"区画": {"outline": written(self.outline), "holes": [written(self.hole)]}},
            "no_fly": {"池": written(self.zone)},
            "places": {
                "柱": at(*self.mast.tolist(), height_m=self.mast_m, radius_m=self.radius_m),
                "棟": {"height_m": self.hall_m, "outline": written(self.hall)},
            },
            "routes": {},
            "jobs": {},
        }
        self.config = works(
            site,
            camera=camera | {"width_px": 4000, "height_px": 3000, "min_interval_s": self.interval_s},
            risk={"endurance_s": 1e5},
            budget={"hours": "any", "max_distance_per_flight_m": None},
        )

    def gaps_m(self, points):
        return {"柱": np.linalg.norm(points - self.mast, axis=1) - self.radius_m, "棟": away_m(points, self.hall)}

    def room_m(self, points, altitudes_m):
        """From the nearest thing that is in the way at that height."""
        gaps_m, tops_m = self.gaps_m(points), {"柱": self.mast_m, "棟": self.hall_m}
        solid = [np.where(altitudes_m < tops_m[n] + MARGIN_M - ALLOWANCE_M, gaps_m[n], np.inf) for n in tops_m]
        return np.min([away_m(points, self.zone), *solid], axis=0)

    def fly(self, proposal, **state):
        """Its photographs, as north, east, altitude and heading, once the whole path has been found legal."""
        judgement = judge(proposal, self.config, **{"altitude_m": 0} | state)
        assert judgement.verdict == "held", judgement.reasons
        here, heading_deg, pitch_deg, track, photos = np.zeros(3), 0, None, [], []
        for step in judgement.steps:
            if isinstance(step, s.LiftOff):
                here = np.array([0, 0, step.altitude_m])
            elif isinstance(step, s.FlyTo):
                goal, heading_deg = np.array([step.north_m, step.east_m, step.altitude_m]), step.heading_deg
                track.append(np.linspace(here, goal, 2 + int(2 * math.dist(here, goal))))
                if pictures := step.pictures:
                    assert pictures.every_m / step.speed_mps >= self.interval_s
                    assert pitch_deg == -90
                    along_m, length_m = (
                        pictures.first_m + pictures.every_m * np.arange(pictures.count),
                        math.dist(here, goal),
                    )
                    assert along_m[-1] <= length_m + ALLOWANCE_M
                    photos += [(*(here + (goal - here) * each / (length_m or 1)), heading_deg) for each in along_m]
                here = goal
            elif isinstance(step, s.Circle):
                first = math.atan2(here[1] - step.east_m, here[0] - step.north_m)
                angles = first + np.linspace(0, math.tau * step.laps * (1 if step.clockwise else -1), 100)
                ring = step.north_m + step.radius_m * np.cos(angles), step.east_m + step.radius_m * np.sin(angles)
                track.append(np.column_stack((*ring, np.full(100, here[2]))))
                here, heading_deg = track[-1][-1], math.degrees(angles[-1]) + 180
            elif isinstance(step, s.Turn):
                heading_deg = step.heading_deg
            elif step.action == "gimbal":
                pitch_deg = step.pitch_deg
            else:
                photos.append((*here, heading_deg))
        track = np.vstack(track)
        assert self.room_m(track[:, :2], track[:, 2]).min() >= MARGIN_M - ALLOWANCE_M
        assert np.hypot(*track[:, :2].T).max() <= RANGE_M + ALLOWANCE_M
        assert len(photos) == judgement.estimate.photos
        self.order = order_for(judgement, situation(self.config))
        return np.array(photos)

    def check_going_on(self, photos):
        """Broken off anywhere, what is left is the photographs that had not been taken, and no others."""
        marks = [mark for mark in self.order.completes if mark is not None]
        if np.diff([*marks, self.order.progress.marks]).sum() == len(photos):  # none is left out, so they count alike
            taken = self.dice.randrange(len(photos))
            job = self.order.progress.after(marks[0], taken)
            np.testing.assert_allclose(self.fly("CONTINUE()", jobs=(job,))[:, :3], photos[taken:, :3], atol=1e-6)


@pytest.mark.parametrize("seed", range(40))
def test_a_survey_covers_all_that_can_be_seen_and_stays_legal(seed):
    scene = Scene(seed)
    dice, height_m = scene.dice, scene.dice.uniform(25, 70)
    bearing = dice.choice(["", f", bearing={dice.uniform(0, 360):.1f}"])
    laps = f"overlap={dice.uniform(60, 85):.0f}, sidelap={dice.uniform(55, 75):.0f}"
    photos = scene.fly(f"SURVEY(area='区画', altitude={height_m:.3f}, {laps}{bearing})")

    points = np.random.default_rng(seed).uniform(scene.outline.min(axis=0), scene.outline.max(axis=0), (1500, 2))
    points = points[inside(points, scene.outline) & ~inside(points, scene.hole)]
    offsets, headings = points[:, None] - photos[:, :2], np.radians(photos[:, 3])
    along_m = offsets[..., 0] * np.cos(headings) + offsets[..., 1] * np.sin(headings)
    across_m = offsets[..., 1] * np.cos(headings) - offsets[..., 0] * np.sin(headings)
    wide_m, long_m = (height_m * size for size in scene.lens)
    seen = ((abs(along_m) <= long_m / 2) & (abs(across_m) <= wide_m / 2)).sum(axis=1)
    # The photographs that show a point are taken from up to half a picture away, so only there can they be missing.
    in_the_open = scene.room_m(points, np.full(len(points), height_m)) > MARGIN_M + 1 + math.hypot(wide_m, long_m) / 4
    assert in_the_open.any()
    assert seen[in_the_open].min() >= 1
    assert np.median(seen) >= 4
    scene.check_going_on(photos)


@pytest.mark.parametrize("seed", range(30))
def test_an_inspection_faces_every_side_from_its_stand_off_and_stays_legal(seed):
    scene = Scene(seed)
    name, standoff_m = "柱棟"[seed % 2], round(scene.dice.uniform(5.5, 14), 1)
    if name == "柱" and away_m(scene.mast[None], scene.zone)[0] < 1:
        scene.config = scene.config.model_copy(update={"site": scene.config.site.model_copy(update={"no_fly": {}})})
        scene.zone = scene.zone + 1e4
    photos = scene.fly(f"INSPECT(place='{name}', standoff={standoff_m})")

    gaps_m = scene.gaps_m(photos[:, :2])[name]
    assert abs(gaps_m - standoff_m).max() <= 0.6
    noses = np.column_stack((np.cos(np.radians(photos[:, 3])), np.sin(np.radians(photos[:, 3]))))
    assert abs(scene.gaps_m(photos[:, :2] + standoff_m * noses)[name]).max() <= 0.35  # the nose points at the wall
    if name == "棟":
        for altitude_m in set(photos[:, 2]):
            headings_deg = np.sort(photos[photos[:, 2] == altitude_m, 3] % 360)
            assert np.diff([*headings_deg, headings_deg[0] + 360]).max() < 180
    scene.check_going_on(photos)
