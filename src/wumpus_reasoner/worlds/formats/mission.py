"""The elements of a Malmo mission, or of a piece of one, each with its line."""

import re
from typing import TYPE_CHECKING, NamedTuple

from wumpus_reasoner.worlds.formats.source import Line, Source

if TYPE_CHECKING:
    from xml.sax.xmlreader import AttributesImpl

FIRST_TAG = re.compile(r"^[^\S\n]*<[?!a-z]", re.I | re.M)
_DECLARATION = re.compile(r"<\?xml\s[^<>]*>")
_DTD = re.compile(r"<!(doctype|entity)")


class Element(NamedTuple):
    line: Line
    name: str
    """In lower case, as the attributes are, and without a namespace."""
    attributes: dict[str, str]


def elements_of(source: Source) -> list[Element]:
    # Imported here because no other format needs them, and they slow every start.
    from xml.sax import ContentHandler, SAXParseException

    from defusedxml.expatreader import DefusedExpatParser

    parser = DefusedExpatParser(forbid_dtd=True)
    elements = []

    class Collector(ContentHandler):
        def startElement(self, name: str, attrs: "AttributesImpl") -> None:
            attributes = {key: value.strip() for key, value in attrs.items()}
            line = _line(parser.getLineNumber())
            elements.append(Element(line, name.rpartition(":")[2], attributes))

    parser.setContentHandler(Collector())
    cause = None
    try:
        # A root of our own lets a piece of a mission have several.
        parser.feed(f"<file>{_markup(source)}")
        cause = "the file ends before all its tags are closed"
        parser.feed("</file>")
        parser.close()
    except SAXParseException as error:
        cause = cause or f"this is not well-formed XML ({error.getMessage()})"
        raise source.fault(_line(error.getLineNumber()), cause) from None
    return elements


def _markup(source: Source) -> str:
    """The text without its title and declaration, every line still in its place."""
    text = source.text.lower().replace("<![cdata[", "<![CDATA[").replace("\xa0", " ")
    if dtd := _DTD.search(text):
        line = _line(text.count("\n", 0, dtd.start()) + 1)
        raise source.fault(line, "a DOCTYPE is refused, so that no entity is expanded; remove it")
    if first := FIRST_TAG.search(text):
        text = "\n" * text.count("\n", 0, first.start()) + text[first.start() :]
    return _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text).rstrip("\x1a \n")


def _line(number: int | None) -> Line:
    return Line(number or 1, "", [])
