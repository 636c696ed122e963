"""A line of ``site.jobs`` may be a Japanese sentence. Only a sure reading of it becomes calls."""

from functools import cache

from nllm_ros.domain.config import Config
from nllm_ros.domain.reading import Understood
from nllm_ros.domain.render import render
from nllm_ros.domain.result import Err
from nllm_ros.domain.vehicle import Pose
from nllm_ros.japanese.language import Language
from nllm_ros.safety.sanitizer import sanitise
from nllm_ros.safety.saved_jobs import is_a_sentence

_ALOFT = Pose(north_m=1e6, altitude_m=10, airborne=True)  # at no place, since a job flies the same from anywhere


def in_calls(config: Config, language: Language | None = None) -> Config:
    """A sentence with no sure reading stays as it is, which makes its job unreadable."""
    if not any(is_a_sentence(line) for lines in config.site.jobs.values() for line in lines):
        return config
    read = (language or Language(config)).read

    @cache
    def calls(line: str) -> str:
        if not is_a_sentence(line) or isinstance(clean := sanitise(line), Err):
            return line
        reading = read(clean.value, _ALOFT)
        return render(reading.plan) if isinstance(reading, Understood) else line

    jobs = {name: [*map(calls, lines)] for name, lines in config.site.jobs.items()}
    return config.with_site(config.site.model_copy(update={"jobs": jobs}))
