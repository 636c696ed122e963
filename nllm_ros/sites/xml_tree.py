"""Parses XML into a tree of bounded depth. It follows no link and expands no entity."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from nllm_ros.domain.errors import UserError

DEEPEST = 64


def parse_xml(data: bytes | str) -> Element:
    """Prefixes are dropped, since KML has had several namespaces and files mix them."""
    return _TreeParser().parse(data)


class _TreeParser:
    def __init__(self) -> None:
        self._tree = TreeBuilder()
        self._depth = 0
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = self._tree.data
        self._expat.StartDoctypeDeclHandler = self._doctype

    def parse(self, data: bytes | str) -> Element:
        try:
            self._expat.Parse(data.lstrip(), True)
        except expat.ExpatError as error:
            raise UserError(f"not well-formed XML in UTF-8: {error}") from None
        except (ValueError, LookupError):
            raise UserError("its encoding cannot be read; save it as UTF-8") from None
        finally:
            del self._expat  # its handlers point back here, which would keep each tree until the collector runs
        return self._tree.close()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > DEEPEST:
            raise UserError(f"nested deeper than {DEEPEST}")
        self._tree.start(tag.rpartition(":")[2], {**attributes, "line": str(self._expat.CurrentLineNumber)})

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._tree.end(tag.rpartition(":")[2])

    def _doctype(self, name: str, system_id: str | None, public_id: str | None, declares: int) -> None:
        if declares or system_id:
            raise UserError("a DOCTYPE that declares entities is not accepted; the format needs none")
