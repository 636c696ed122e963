"""The SROS 2 policy against what the running nodes really publish, hear and serve."""

from fnmatch import fnmatchcase
from pathlib import Path
from xml.etree import ElementTree

from support.stack import Stack

POLICY = ElementTree.parse(Path(__file__).parents[2] / "deploy" / "sros2" / "policy.xml")
NODES = ("bridge", "commander", "console", "recorder")


def allowed(node, verb):
    names = POLICY.iterfind(f".//enclave[@path='/nllm/{node}']//*[@{verb}='ALLOW']/*")
    return {name.text if name.text[0] == "/" else f"/nllm/{name.text.replace('~', node)}" for name in names}


def test_it_allows_what_each_node_uses_and_nothing_more(tmp_path):
    with Stack(tmp_path) as stack:
        stack.start("console", port=0)
        stack.start("recorder", bag=tmp_path / "bag")
        stack.fly("離陸して")  # the bridge hears `text` only while armed
        graph = stack.client.node
        queries = {
            "publish": graph.get_publisher_names_and_types_by_node,
            "subscribe": graph.get_subscriber_names_and_types_by_node,
            "reply": graph.get_service_names_and_types_by_node,
            "request": graph.get_client_names_and_types_by_node,
        }

        def compare(node, enclave, verb):
            used, patterns = {name for name, _ in queries[verb](node, "/nllm")}, allowed(enclave, verb)
            denied = {name for name in used if not any(fnmatchcase(name, pattern) for pattern in patterns)}
            return denied, {pattern for pattern in patterns if not any(fnmatchcase(name, pattern) for name in used)}

        def differences():
            return {(n, verb): found for n in NODES for verb in queries if any(found := compare(n, n, verb))}

        stack.until(lambda: set(NODES) <= set(graph.get_node_names()))
        stack.client.poll(lambda: not differences(), 30)
        assert differences() == {}
        assert [compare(graph.get_name(), "operator", verb)[0] for verb in queries] == [set()] * len(queries)


def test_only_the_commander_may_publish_a_plan_and_it_may_not_approve_one_or_resume():
    everyone = (*NODES, "operator")
    assert [node for node in everyone if "/nllm/approved_plan" in allowed(node, "publish")] == ["commander"]
    assert [node for node in everyone if "/nllm/approval" in allowed(node, "publish")] == ["console", "operator"]
    assert [node for node in everyone if "/nllm/resume" in allowed(node, "request")] == ["console", "operator"]
