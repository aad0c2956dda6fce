"""What the tests take from the manual, the README and the guide for contributors."""

import re
import shlex
from pathlib import Path

from workbench.workflows.manual import MARKDOWN, Page

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): Page(path.name, MARKDOWN.parse(path.read_text("utf-8")))
    for path in [*sorted(ROOT.glob("docs/*.md")), ROOT / "README.md", ROOT / "CONTRIBUTING.md"]
}


def blocks(page, *languages):
    found = (token for token in page.tokens if token.type in ("fence", "code_block"))
    return [token.content for token in found if token.info in languages]


def command_lines(page):
    """Of the code blocks. What a command prints belongs in a block of the language `text`."""
    lines = "".join(blocks(page, "", "sh", "bash")).replace("\\\n", "").splitlines()
    return list(filter(None, (shlex.split(line, comments=True) for line in lines)))


def code_spans(page):
    inline = (child for token in page.tokens for child in token.children or ())
    return [each.content for each in inline if each.type == "code_inline"]


def menu_paths(page):
    """Such as ("File", "Save a copy"), from **File › Save a copy…**."""
    text = " ".join(token.content for token in page.tokens if token.type == "inline")
    emphasised = re.findall(r"\*\*([^*]+)\*\*|\*([^*]+)\*", text.replace("\n", " "))
    return [tuple(each.removesuffix("…").split(" › ")) for each in map("".join, emphasised) if " › " in each]
