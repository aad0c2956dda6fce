"""The manual: Markdown pages, their order, and searching them."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from workbench.core.errors import naming
from workbench.core.resources import manual_folder

INDEX = "index.md"

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Section(NamedTuple):
    page: str
    anchor: str
    heading: str
    level: int
    text: str

    @property
    def address(self) -> str:
        return f"{self.page}#{self.anchor}"


@dataclass(frozen=True)
class Page:
    name: str
    tokens: list[Token]

    @property
    def title(self) -> str:
        return self.sections[0].heading

    @cached_property
    def sections(self) -> list[Section]:
        starts = [place for place, token in enumerate(self.tokens) if token.type == "heading_open"]
        sections = []
        for start, end in pairwise([*starts, len(self.tokens)]):
            heading, *rest = filter(None, map(plain_text, self.tokens[start:end]))
            level = int(self.tokens[start].tag[1])
            sections.append(Section(self.name, anchor_of(heading), heading, level, " ".join(rest)))
        return sections

    @property
    def links(self) -> list[str]:
        """Where its links and pictures lead."""
        inline = (child for token in self.tokens for child in token.children or ())
        return [str(target) for each in inline if (target := each.attrGet("href") or each.attrGet("src"))]


def plain_text(token: Token) -> str:
    if token.children is None:
        return " " if token.type == "softbreak" else token.content
    return "".join(map(plain_text, token.children))


def anchor_of(heading: str) -> str:
    """As on the sites that host Markdown, so that one link serves there and here."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def read_page(name: str) -> Page:
    with naming(path := manual_folder() / name, "read"):
        return Page(name, MARKDOWN.parse(path.read_text("utf-8")))


class Manual:
    """Its pages are those that the index links to, in that order."""

    def __init__(self) -> None:
        index = read_page(INDEX)
        names = dict.fromkeys(link.partition("#")[0] for link in index.links)
        self.pages = {INDEX: index} | {name: read_page(name) for name in names if name.endswith(".md")}

    def search(self, query: str) -> list[Section]:
        """The sections that have all the words: first by heading, then by phrase, then by frequency."""
        words = query.casefold().split()
        found = []
        for page in self.pages.values():
            for section in page.sections:
                heading, text = section.heading.casefold(), section.text.casefold()
                if words and all(word in heading or word in text for word in words):
                    in_heading = sum(word in heading for word in words)
                    rank = in_heading, " ".join(words) in text, sum(map(text.count, words))
                    found.append((rank, section))
        return [section for _, section in sorted(found, key=lambda each: each[0], reverse=True)]
