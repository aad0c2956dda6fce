"""The commands that describe, check and search a corpus."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from workbench.cli import options
from workbench.cli.terminal import print_json, print_table, printable, reporting, say, say_if_kept
from workbench.core.errors import PhonotopeError
from workbench.core.wording import clock, counted, listed
from workbench.corpus import search as searching
from workbench.corpus.checking import summary
from workbench.corpus.index import Index
from workbench.corpus.query import Query
from workbench.corpus.settings import change_settings
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.trigraphs import with_symbols
from workbench.store.versions import versions_folder
from workbench.workflows.tokens import relabelling
from workbench.workflows.tokens.clips import export_clips
from workbench.workflows.tokens.describing import channel_setting, describe_corpus
from workbench.workflows.tokens.hit_table import export_hits, table_of_hits
from workbench.workflows.tokens.searching import (
    check_corpus,
    open_index,
    save_query,
    saved_query,
    unread_files,
)

_PATTERN = "Labels with spaces between them, a /regular expression/ or a [phonetic class]."


def describe(
    corpus: options.CorpusPath,
    phone_tier: Annotated[str | None, Option(metavar="NAME", help="Store which tier has the phones.")] = None,
    word_tier: Annotated[str | None, Option(metavar="NAME", help="Store which tier has the words.")] = None,
    alphabet: Annotated[
        str | None, Option(metavar="|".join(Alphabet), help="Store the labels' alphabet.")
    ] = None,
    metadata: Annotated[
        list[str] | None,
        Option("--set", metavar="SPEAKER:FIELD=VALUE", help="Store a speaker's metadata, or channel."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """List a corpus's speakers and tiers, or correct what was detected. An empty value detects again."""
    with reporting() as progress:
        index = open_index(corpus, progress)
        if changes := _changes(
            index, {"phone_tier": phone_tier, "word_tier": word_tier}, alphabet, metadata or []
        ):
            change_settings(index.corpus.folder, changes)
            index = open_index(corpus, progress)
        progress.report(*unread_files(index))
    facts = describe_corpus(index)
    if as_json:
        print_json(facts)
        return
    print(
        f"{counted(facts['recordings'], 'recording')}, {clock(facts['duration_s'])},"
        f" labels in {facts['alphabet']}\n"
    )
    roles = dict.fromkeys(facts["phone_tiers"], "phones") | dict.fromkeys(facts["word_tiers"], "words")
    print_table(
        [
            ["Tier", "Recordings", "Role"],
            *([name, f"{count:,}", roles.get(name, "")] for name, count in facts["tiers"].items()),
        ]
    )
    print()
    fields = index.settings.metadata_fields
    rows = (
        [
            each["speaker"],
            f"{each['recordings']:,}",
            clock(each["duration_s"]),
            each["channel"],
            *(each["metadata"].get(field, "") for field in fields),
        ]
        for each in facts["speakers"]
    )
    print_table([["Speaker", "Recordings", "Duration", "Channel", *fields], *rows])


def _changes(
    index: Index, tiers: dict[str, str | None], alphabet: str | None, metadata: list[str]
) -> dict[str, Any]:
    changes: dict[str, Any] = {role: name or None for role, name in tiers.items() if name is not None}
    for name in filter(None, tiers.values()):
        if not len(index.tiers_named([name])):
            raise PhonotopeError(
                f"There is no interval tier '{name}'. The tiers are: {listed(list(index.tier_names))}."
            )
    if alphabet is not None:
        known = {"": None} | {each.casefold(): str(each) for each in Alphabet}
        if alphabet.casefold() not in known:
            raise PhonotopeError(f"There is no alphabet '{alphabet}'. Choose from {', '.join(Alphabet)}.")
        changes["alphabet"] = known[alphabet.casefold()]
    for each in metadata:
        target, is_set, value = each.partition("=")
        speaker, _, field = target.rpartition(":")
        if not (is_set and field and speaker in index.speakers):
            raise PhonotopeError(
                f"--set needs SPEAKER:FIELD=VALUE with one of {listed(list(index.speakers))}, not '{each}'."
            )
        own = changes.setdefault("speakers", {}).setdefault(speaker, {})
        if field == "channel":
            own["channel"] = channel_setting(value)
        else:
            own.setdefault("metadata", {})[field] = value or None
    return changes


def check(corpus: options.CorpusPath, as_json: options.AsJson = False) -> None:
    """List unpaired files, missing tiers, unknown labels, clipping, overlaps and length mismatches."""
    with reporting() as progress:
        findings = check_corpus(corpus, progress)
    if as_json:
        print_json(
            [
                {
                    "kind": each.kind,
                    "file": str(each.path),
                    "tier": each.tier,
                    "span": each.span,
                    "text": each.text,
                }
                for each in findings
            ]
        )
    else:
        for each in findings:
            print(
                printable(
                    f"{each.kind}: {each.path}: {each.text}"
                    + (f", at {each.span[0]:.3f} s" if each.span else "")
                )
            )
    say(summary(findings))


def search(
    corpus: options.CorpusPath,
    label: Annotated[str, Argument(metavar="[PATTERN]", help=_PATTERN)] = "",
    previous: Annotated[str, Option(metavar="PATTERN", help="What comes before the token.")] = "",
    following: Annotated[str, Option(metavar="PATTERN", help="What comes after it.")] = "",
    word: Annotated[str, Option(metavar="PATTERN", help="The word that holds it.")] = "",
    speaker: Annotated[
        str, Option(metavar="NAMES", help="Names with commas between them, or FIELD=VALUE.")
    ] = "",
    min_ms: Annotated[float, Option(metavar="MS", help="The shortest duration.")] = 0,
    max_ms: Annotated[float, Option(metavar="MS", help="The longest duration.")] = 0,
    tier: options.TierName = None,
    query_name: Annotated[
        str | None, Option("--query", metavar="NAME", help="Start from a saved query.")
    ] = None,
    save: Annotated[str | None, Option(metavar="NAME", help="Save this query in the corpus.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="OUT.csv", help="Write the table here.")
    ] = None,
    clips: Annotated[
        Path | None, Option(metavar="DIR", help="Write each hit's sound into this folder.")
    ] = None,
    relabel: Annotated[
        str | None, Option(metavar="LABEL", help="Give every hit this label, in its TextGrid.")
    ] = None,
) -> None:
    """Find tokens, and print them as CSV."""
    query = Query(label, previous, following, word, speaker, min_ms, max_ms, tier or "")
    with reporting() as progress:
        index = open_index(corpus, progress)
        progress.report(*unread_files(index))
        if query_name is not None:
            query = replace(
                saved_query(index, query_name),
                **{name: value for name, value in query.to_json().items() if value},
            )
        hits = searching.search(index, query)
        if save is not None:
            save_query(index.corpus.folder, save, query)
        if output:
            say_if_kept(output, export_hits(hits, output))
        elif clips is None and relabel is None:
            sys.stdout.buffer.writelines(table_of_hits(hits))
        if clips:
            say(f"Wrote {counted(export_clips(hits.tokens(), clips, progress), 'clip')} to {clips}")
        if relabel is not None:
            changes = [(token, with_symbols(relabel)) for token in hits.tokens()]
            done = relabelling.relabel(changes, relabelling.Relabelled(), progress)
            say(f"{done.summary} Earlier versions are kept in {versions_folder()}")
    say(counted(len(hits), "hit") if hits else f"No hits. {searching.hint_for_no_hits(index, query)}")
