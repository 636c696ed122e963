"""What the commander writes as it starts."""

from contextlib import closing
from importlib.metadata import version

from support import judging

from nllm_ros.audit.log import read_records
from nllm_ros.commander.service import Commander


def test_the_audit_log_names_the_dictionary_that_read_the_sentences(tmp_path):
    with closing(Commander(judging.config(proposer="phrases"), tmp_path, lambda _effect: None)):
        pass
    (start,) = read_records(tmp_path, "commander")
    assert f"sudachidict-core {version('sudachidict-core')}" in start.data["dictionary"]
