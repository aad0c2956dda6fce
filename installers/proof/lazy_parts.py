"""Uses what the program loads late or only in the window, which trimming could break unnoticed."""

import json
from pathlib import Path

import numpy as np

from installers.proof.importing import import_everything
from workbench.analyses.worker import warm_up


def use_all() -> None:
    """Write files and `numbers.json` in the current folder."""
    import_everything()
    _write_figures()
    numbers = {"m4a": _through_m4a(), **_topology(), **_learners()}
    Path("numbers.json").write_text(json.dumps(numbers, default=np.ndarray.tolist, indent=1))
    warm_up()  # What the window's worker does first.


def _write_figures() -> None:
    from workbench.core.charts import Axis, Chart, Grid, Line
    from workbench.formats.figures import FIGURE_KINDS, figure_bytes

    chart = Chart("[ʃ] and [ʒ]", [Grid(np.eye(3)), Line([0, 1, 2], [0, 2, 1], name="f0")], Axis("Time (s)"))
    for kind in FIGURE_KINDS:
        Path(f"figure{kind}").write_bytes(figure_bytes(chart, kind))


def _through_m4a() -> float:
    """The RMS of a tone, once encoded and read back."""
    import av

    from workbench.formats.audio import Sound

    tone = np.sin(np.arange(16_000, dtype=np.float32) / 10)[np.newaxis] / 2
    with av.open("tone.m4a", "w") as container:
        stream = container.add_stream("aac", rate=16_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(tone, format="fltp", layout="mono")
        frame.sample_rate = 16_000
        container.mux([*stream.encode(frame), *stream.encode()])
    with Sound(Path("tone.m4a").absolute()) as sound:
        return round(float(np.std(sound.read(4000, 12_000))), 2)


def _topology() -> dict[str, object]:
    from scipy.spatial.distance import cdist

    from workbench.analyses.attention.graphs import head_bars, spanning_tree
    from workbench.topology import Embedding, rips_persistence
    from workbench.topology.betti import homology
    from workbench.topology.diagram_distances import bottleneck_distance, wasserstein_distance
    from workbench.topology.persistence import sweep_sorted
    from workbench.topology.subsampling import furthest_points

    sphere = np.random.default_rng(0).normal(size=(300, 3))
    sphere /= np.linalg.norm(sphere, axis=1, keepdims=True)
    single, double = (rips_persistence(cdist(sphere, sphere).astype(kind))[1] for kind in ("f4", "f8"))
    return {
        "H2 of a sphere": homology(sphere, 40).bars[2][2],
        "loops": double,
        "spanning tree": spanning_tree(cdist(sphere, sphere)).lengths.sum().item(),
        "attention's bars": head_bars(np.full((2, 8, 8), 1 / 8, np.float32)),
        "a triangle as a card sorts it": sweep_sorted(3, np.array([1, 2, 1 << 16 | 2], np.uint32)),
        "distances": [
            distance(single[::2], double) for distance in (bottleneck_distance, wasserstein_distance)
        ],
        "subsample's reach": furthest_points(np.sin(np.arange(500) / 7), Embedding(3, 4, 1), 50)[1],
    }


def _learners() -> dict[str, object]:
    from workbench.learning.classifier import Classifier
    from workbench.learning.fitting import fit
    from workbench.learning.learners import LEARNERS

    classes, speakers = np.arange(300) % 2, np.arange(300) % 3
    features = (np.random.default_rng(0).normal(size=(300, 70)) + 3 * classes[:, None]).astype(np.float32)
    classifiers = {name: Classifier(fit(name, features, classes, speakers).graph) for name in LEARNERS}
    return {name: each.predict(features[:6]) for name, each in classifiers.items()}
