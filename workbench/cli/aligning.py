"""The command that makes word and phone tiers."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from workbench.analyses.alignment.results import Pauses
from workbench.cli import options
from workbench.cli.jobs import corpus_job
from workbench.cli.terminal import say
from workbench.corpus.pairing import find_corpus
from workbench.workflows.alignment.aligning import align_corpus
from workbench.workflows.alignment.choosing import choose_aligner
from workbench.workflows.alignment.montreal import DEFAULT_MODEL

_Corpus = Annotated[
    Path, Argument(metavar="CORPUS", help="A folder of recordings and transcripts, or one recording.")
]
_Output = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder for the TextGrids.")]
_Tier = Annotated[str | None, Option("--tier", metavar="NAME", help="Take the transcripts from this tier.")]
_Dictionary = Annotated[
    str | None,
    Option(
        "--dictionary",
        metavar="FILE",
        help=f"Your own pronunciations, in ARPAbet. For MFA, its dictionary; by default {DEFAULT_MODEL}.",
    ),
]
_UseMfa = Annotated[bool, Option("--mfa", help="Align through the Montreal Forced Aligner.")]
_MfaModel = Annotated[
    str | None,
    Option("--mfa-model", metavar="NAME", help=f"MFA's acoustic model; by default {DEFAULT_MODEL}."),
]
_MfaProgram = Annotated[
    str | None, Option("--mfa-program", metavar="PATH", help="Where mfa is, if not on the search path.")
]
_Replace = Annotated[
    bool, Option("--replace", help="Replace the tiers 'words' and 'phones', with any corrections in them.")
]
_SpeechOnly = Annotated[
    bool, Option("--speech-only", help="Ignore transcripts; only split into speech and silence.")
]
_ShortestPause = Annotated[
    int, Option(metavar="MS", help="In splitting, a shorter silence counts as speech.")
]
_ShortestSpeech = Annotated[
    int, Option(metavar="MS", help="In splitting, a shorter sound counts as silence.")
]


def align(
    corpus: _Corpus,
    output: _Output,
    tier: _Tier = None,
    replacing: _Replace = False,
    dictionary: _Dictionary = None,
    use_mfa: _UseMfa = False,
    mfa_model: _MfaModel = None,
    mfa_program: _MfaProgram = None,
    speech_only: _SpeechOnly = False,
    shortest_pause_ms: _ShortestPause = Pauses.shortest_pause_ms,
    shortest_speech_ms: _ShortestSpeech = Pauses.shortest_speech_ms,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Make word and phone tiers from transcripts.

    A transcript is a .lab or .txt file of the recording's name, or else a tier of its TextGrid.
    A recording without one is split into speech and silence.
    """
    pauses = Pauses(shortest_pause_ms, shortest_speech_ms)
    aligner = None if speech_only else choose_aligner(dictionary, use_mfa, mfa_model, mfa_program, scheduler)
    with corpus_job(jobs, device, scheduler, no_cache, without_gpu="alignment") as (compute, progress):
        found = find_corpus(corpus, progress)
        outcome = align_corpus(
            found, output, aligner, compute.workers, progress, tier=tier, pauses=pauses, replacing=replacing
        )
    say(outcome.summary)
    if any(each.is_renamed for each in outcome.aligned):
        say("To put the alignment in place of the earlier one instead, add --replace.")
    if output.resolve() != found.folder.resolve():
        say("To search or measure them, put them beside their recordings, or give the corpus itself to -o.")
