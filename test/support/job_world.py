"""A ``World`` on the works' site, in which the real chain plans jobs and the stand-in's camera tells where it was."""

from unittest.mock import patch

from nllm_ros.commander.job_order import order_for
from nllm_ros.domain.capture import Capture
from nllm_ros.domain.facts import Facts
from nllm_ros.domain.reading import Understood
from nllm_ros.domain.result import Ok
from nllm_ros.flight.watch import view
from nllm_ros.safety import chain
from nllm_ros.sim import Setup
from nllm_ros.sim.geo import Origin
from support.works import SITE, works
from support.world import World

FIELD = "SURVEY(area='田んぼ', altitude=30, overlap=80, sidelap=70)"
TOWER = "INSPECT(place='給水塔', standoff=8, bottom=10, top=30, every=10)"
PLOT = "SURVEY(area='畑', altitude=20, overlap=70, sidelap=70)"  # three short lines


class JobWorld(World):
    def __init__(self, config=None, setup=None, *, camera=True, gimbal=True, tick_s=0.2, **options):
        setup = setup or Setup(Origin(*SITE["home"].values(), 490), camera=camera, gimbal=gimbal)
        super().__init__(config or works(), setup, tick_s=tick_s, **options)
        self.camera, self.shots, self.shot_at_s = self.sim.vehicle.camera, [], []
        self.report = lambda index: self.camera.report_capture(index, f"IMG_{index}.jpg")
        if camera:
            self.camera.expose = self._expose

    @property
    def captures(self):
        logged = [Capture(**log.data) for log in self.logs if log.kind == "capture"]
        return sorted(logged, key=lambda capture: capture.number)

    @property
    def job(self):
        return self.vehicle.jobs[-1]

    def judge(self, proposal):
        with patch.object(chain, "ground", return_value=Ok(None)):
            return chain.judge(proposal, Understood(()), Facts(""), (), view.situation_of(self.state))

    def approve(self, plan):
        """As the commander would, once the job has been confirmed."""
        if not isinstance(plan, str):
            return super().approve(plan)
        judgement = self.judge(plan)
        assert judgement.verdict != "refused", judgement.reasons
        job = order_for(judgement, view.situation_of(self.state))
        return super().approve(judgement.steps).model_copy(update={"plan": plan, "job": job})

    def start(self, plan, *, shots):
        """Begin a job, and return its plan's id once so many photographs have been taken in all."""
        plan_id = self.send(plan)
        self.until(lambda: len(self.shots) >= shots or self.ending(plan_id))
        assert len(self.shots) >= shots, self.ending(plan_id)
        return plan_id

    def said(self):
        return "".join(progress.reply for progress in self.progress)

    def _expose(self, index):
        self.shots.append(self.truth)
        self.shot_at_s.append(self.now_s)
        self.report(index)
