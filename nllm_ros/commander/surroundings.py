"""Keeps the configuration, the site and the reader in step with the bridge: its anchor, and what it has been taught."""

from nllm_ros.commander.state import State, forget
from nllm_ros.domain.copying import replace
from nllm_ros.domain.overlay import with_taught
from nllm_ros.domain.site import Site
from nllm_ros.domain.vehicle import Vehicle
from nllm_ros.japanese.facts.finder import FactFinder
from nllm_ros.japanese.job_lines import in_calls
from nllm_ros.japanese.language import Language


def follow(state: State, vehicle: Vehicle) -> State:
    """Nothing is worked out again unless one of the two has changed."""
    old, new = state.site.anchor, vehicle.anchor
    if new is not None and (old is None or (old.lat, old.lon) != (new.lat, new.lon)):
        state = replace(state, site=Site(state.config.site, new))
    is_news = vehicle.taught != state.taught
    if not is_news and (state.taught is None or new == state.laid_at):
        return state
    config = with_taught(state.written, vehicle.taught, new)
    if not state.config.site.places.keys() <= config.site.places.keys():
        state = forget(state)  # そこ may be a place that is gone
    if is_news:
        state = replace(state, language=Language(config), fact_finder=FactFinder(config))
    config = in_calls(config, state.language)
    return replace(state, config=config, site=state.site.redrawn(config.site), taught=vehicle.taught, laid_at=new)
