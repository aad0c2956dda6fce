"""The command that describes a file."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli import options
from workbench.cli.terminal import print_json, print_table, printable, say
from workbench.core.wording import counted
from workbench.workflows.inspecting import describe_file


def inspect(
    file: Annotated[Path, typer.Argument(help="A recording or an annotation.")],
    as_json: options.AsJson = False,
) -> None:
    """Describe a sound or annotation file."""
    facts = describe_file(file)
    if as_json:
        print_json(facts)
        return
    if "tiers" in facts:
        print(f"From {facts['start']:g} to {facts['end']:g} s, {counted(len(facts['tiers']), 'tier')}")
        rows = [
            [
                tier["name"],
                tier["kind"],
                str(len(tier["items"])),
                str(sum(bool(i.label) for i in tier["items"])),
            ]
            for tier in facts["tiers"]
        ]
        print_table([["Tier", "Kind", "Items", "Labelled"], *rows])
        if "not_shown" in facts:
            print(printable(f"It also holds: {'; '.join(facts['not_shown'])}."))
    else:
        print(
            f"{facts['duration_s']:.3f} s, {facts['sample_rate']} Hz, {counted(facts['channels'], 'channel')}"
        )
    for cause in facts["problems"]:
        say(f"Warning: {file}: {cause}")
