"""The networks that are offered as learners."""

from dataclasses import dataclass, field

from workbench.core.parameters import Value
from workbench.learning.networks.design import LEARNED, NetworkDesign
from workbench.learning.networks.kernels import BANKS

AS_PUBLISHED: dict[str, Value] = {
    "architecture": "published",
    "filters": 64,
    "second_filters": 64,
    "equal_norm": False,
}

_OF_TRAINING = ("epochs", "patience", "seed")
_OF_CONVOLUTION = (*_OF_TRAINING, "filters", "second_filters")


@dataclass(frozen=True)
class NetworkLearner:
    title: str
    explanation: str
    takes: str
    """The name of its features. Empty if any set will do."""
    settings: dict[str, Value] = field(default_factory=dict)
    """Where its design differs from the default."""
    adjustable: tuple[str, ...] = _OF_TRAINING

    max_rows = 30_000
    max_classes = None
    tuned = ""

    @property
    def has_published_form(self) -> bool:
        return "architecture" not in self.settings


def _of_spectrogram(title: str, layers: str, *adjustable: str, **settings: Value) -> NetworkLearner:
    explanation = f"A convolutional network that looks at the token's spectrogram through {layers}."
    return NetworkLearner(title, explanation, "spectrogram", settings, _OF_CONVOLUTION + adjustable)


NETWORKS = {
    LEARNED: _of_spectrogram("Learned filters (NOL)", "filters that it learns by itself"),
    **{
        name: _of_spectrogram(bank.title, bank.description, "equal_norm", first_layer=name)
        for name, bank in BANKS.items()
    },
    "col": _of_spectrogram(
        "Circle layer (COL)", "circle filters, then learned ones that hear only their neighbours",
        "first_layer", first_layer="cf", second_layer="col",
    ),
    "kol": _of_spectrogram(
        "Klein layer (KOL)", "Klein filters, then learned ones that hear only their neighbours",
        "first_layer", first_layer="kf", second_layer="kol", second_filters=36,
    ),
    "topnn": NetworkLearner(
        "TopNN",
        "A recurrent network over MFCCs that is also told the lifetime of the token's longest loop."
        " It is compared with the same network told a zero.",
        "cepstrogram and lifetime",
        {"architecture": "gru"},
    ),
    "gru": NetworkLearner(
        "MFCC-GRU", "A small recurrent network over MFCCs, as a baseline for TopNN.",
        "cepstrogram", {"architecture": "gru"},
    ),
    "transformer": NetworkLearner(
        "MFCC-Transformer", "One layer of attention over MFCCs, as a baseline for TopNN.",
        "cepstrogram", {"architecture": "transformer"},
    ),
    "stft-cnn": NetworkLearner(
        "STFT-CNN", "Three convolutions over the token's plain spectrogram, as a baseline for TopNN.",
        "stft", {"architecture": "three-block", "filters": 8, "epochs": 16}, _OF_CONVOLUTION,
    ),
    "mapper": NetworkLearner(
        "Mapper architecture",
        "A network over any set of features, wired so that features which vary together meet first.",
        "",
        {"architecture": "mapper"},
    ),
}  # fmt: skip

_TOPOLOGY_IN = {
    **dict.fromkeys(("cf", "kf", "of", "of-program", "combined"), "first layer"),
    **dict.fromkeys(("col", "kol", "mapper"), "wiring"),
}

_ARCHITECTURES = {
    "lean": "convolutional network ({layers}; pooling and batch normalisation; two dense layers), trained on"
    " spectrograms that were randomly shifted, coloured and masked",
    "published": "convolutional network as published by Yu et al. ({layers}; pooling; 512 dense units)",
    "three-block": "convolutional network of three blocks ({layers}, twice; a dense layer)",
    "gru": "recurrent network (a GRU of 32 units)",
    "transformer": "Transformer of one layer with four heads",
    "mapper": "Mapper architecture (three layers wired by Mapper graphs of the features, then pooling)",
}


def topology_of_network(name: str) -> str:
    """Where a learner has topology of its own, and how to test it. Empty if it has none."""
    if not (place := _TOPOLOGY_IN.get(name)):
        return ""
    words = f"{NETWORKS[name].title}: the topology is in the network's {place}, not in its features."
    test = ": Compare first layers tests that" if name in BANKS else ""
    return f"{words} These figures do not show whether it helps{test}."


def describe_network(design: NetworkDesign) -> str:
    """It follows "a" in the methods paragraph of a report."""
    first = "learned filters"
    if design.first_layer != LEARNED:
        first = BANKS[design.first_layer].description + (", at equal norm" if design.equal_norm else "")
    second = "" if design.second_layer == LEARNED else f" in a {design.second_layer.upper()} layer"
    layers = f"{design.filters} {first}, then {design.second_filters} learned filters{second}"
    return (
        f"{_ARCHITECTURES[design.architecture].format(layers=layers)}, with seed {design.seed}, for at most"
        f" {design.epochs} epochs, keeping the one with the least loss on speakers held out within each fold"
    )
