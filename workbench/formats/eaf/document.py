"""The elements of an EAF file, gathered as they come, so that a file cut short keeps its beginning."""

from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from workbench.core.errors import FileError
from workbench.formats.drafts import Draft
from workbench.formats.text import file_content

MAX_EAF_BYTES = 100_000_000
MAX_DEPTH = 20
MEDIA_LINKS = "the links to media files"
EXTENT_PROPERTY = "phonotope.duration_s"

_ANNOTATIONS = ("ALIGNABLE_ANNOTATION", "REF_ANNOTATION")
_BOOKKEEPING = ("URN", "lastUsedAnnotationId", "lastUsedAnnotation")
_BEYOND_TIERS = {
    "MEDIA_DESCRIPTOR": MEDIA_LINKS,
    "LINKED_FILE_DESCRIPTOR": "the links to other files",
    "CONTROLLED_VOCABULARY": "the controlled vocabularies",
    "LEXICON_REF": "the links to lexicons",
    "EXTERNAL_REF": "the external references",
    "REF_LINK_SET": "the links between annotations",
    "LICENSE": "the licence",
    "AUTHOR": "the author's name",
    "PARTICIPANT": "the tiers' participants",
    "ANNOTATOR": "the tiers' annotators",
    "LANG_REF": "the tiers' languages",
    "DEFAULT_LOCALE": "the tiers' languages",
    "PARENT_REF": "which tiers and annotations depend on which",
}
"""By element or attribute."""


class Element(NamedTuple):
    line: int
    attributes: dict[str, str]
    text: str = ""

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")


@dataclass
class EafTier:
    name: str
    parent: str
    annotations: list[Element] = field(default_factory=list)


class Document:
    """The parser calls `start`, `data` and `end`."""

    def __init__(self, draft: Draft) -> None:
        self.slots: list[Element] = []
        self.tiers: list[EafTier] = []
        self.media: list[Element] = []
        self.properties: dict[str, str] = {}
        self._draft = draft
        self._open: list[Element] = []
        self._text: list[str] = []
        self._value = ""
        self._tier: EafTier | None = None
        self._types: set[str] = set()
        self._parser = DefusedXMLParser(target=self, forbid_dtd=True)
        self._expat = self._parser.parser
        self._parse()

    def _parse(self) -> None:
        path = self._draft.path
        if not (content := file_content(path, MAX_EAF_BYTES)):
            raise FileError(path, "the file is empty")
        try:
            self._parser.feed(content)
            self._parser.close()
        except DefusedXmlException as error:
            raise self._refusal("it declares a document type or entities, which ELAN never does") from error
        except ParseError as error:
            in_tier = f" in tier '{self._tier.name}'" if self._tier else ""
            cause = f"its XML is damaged or cut short{in_tier} at line {error.position[0]}"
            self._draft.leave_out(f"{cause} ({ErrorString(error.code)}); what follows is left out")
        except (LookupError, ValueError) as error:
            raise self._refusal(f"its text cannot be decoded ({error})") from error

    def _refusal(self, cause: str) -> FileError:
        return FileError(self._draft.path, f"{cause} (line {self._expat.CurrentLineNumber})")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._open and tag != "ANNOTATION_DOCUMENT":
            raise self._refusal(f"not an ELAN file: it holds a '{tag[:40]}'")
        if len(self._open) == MAX_DEPTH:
            raise self._refusal(f"its elements are nested more than {MAX_DEPTH} deep")
        self._open.append(element := Element(self._expat.CurrentLineNumber, attributes))
        self._text.clear()
        for name in (tag, *attributes):
            if name in _BEYOND_TIERS and attributes.get(name) != "":
                self._draft.drop(_BEYOND_TIERS[name])
        match tag:
            case "TIME_SLOT":
                self.slots.append(element)
            case "TIER":
                self._start_tier(element)
            case "MEDIA_DESCRIPTOR":
                self.media.append(element)
            case "HEADER" if attributes.get("TIME_UNITS", "milliseconds") != "milliseconds":
                raise self._refusal(f"its times are in {attributes['TIME_UNITS'][:30]}, not milliseconds")

    def _start_tier(self, element: Element) -> None:
        self._tier = EafTier(element.get("TIER_ID"), element.get("PARENT_REF"))
        if any(tier.name == self._tier.name for tier in self.tiers):
            raise self._refusal(f"two tiers are named '{self._tier.name}'")
        self._draft.tier(self._tier.name)
        self.tiers.append(self._tier)
        self._types.add(element.get("LINGUISTIC_TYPE_REF"))
        if len(self._types) > 1:
            self._draft.drop("the tiers' types")

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        element = self._open.pop()
        if tag == "ANNOTATION_VALUE":
            self._value = "".join(self._text)
        elif tag in _ANNOTATIONS:
            if self._tier:
                self._tier.annotations.append(element._replace(text=self._value))
            else:
                self._draft.leave_out(f"line {element.line} is left out: the annotation is on no tier")
            self._value = ""
        elif tag == "TIER":
            self._tier = None
        elif tag == "PROPERTY":
            self.properties[element.get("NAME")] = "".join(self._text)
            if element.get("NAME") not in (*_BOOKKEEPING, EXTENT_PROPERTY):
                self._draft.drop("the properties in the header")
