"""A replay as JUnit XML, with a test case for each decision."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from nllm_ros.replay.comparison import Comparison

MARK = '<testsuites name="nllm-ros replay"'
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def report(name: str, comparisons: Sequence[Comparison], damage: str = "") -> str:
    """``damage`` becomes a case in error, so that part of a record never shows as a pass."""
    failures, errors = sum(comparison.differs for comparison in comparisons), int(bool(damage))
    counts = {"tests": str(len(comparisons) + errors), "failures": str(failures), "errors": str(errors)}
    root = ElementTree.Element("testsuites", {"name": "nllm-ros replay"} | counts)
    suite = ElementTree.SubElement(root, "testsuite", {"name": name} | counts)
    for number, comparison in enumerate(comparisons, 1):
        either = comparison.recorded or comparison.replayed
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=f"{number} {either and either.text}")
        if comparison.differs:
            was, now = (side.verdict if side else "nothing" for side in (comparison.recorded, comparison.replayed))
            failure = ElementTree.SubElement(case, "failure", message=f"recorded {was}, replayed {now}")
            failure.text = comparison.describe()
    if damage:
        case = ElementTree.SubElement(suite, "testcase", classname=name, name="the record is whole")
        ElementTree.SubElement(case, "error", message=damage)
    ElementTree.indent(root)
    document = _NOT_IN_XML.sub("\ufffd", ElementTree.tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n'
