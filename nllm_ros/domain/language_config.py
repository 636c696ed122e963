"""The ``vocabulary`` section of the configuration: a site's own words."""

from nllm_ros.domain.record import Record


class VocabularyConfig(Record):
    pass
