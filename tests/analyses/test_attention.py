"""The features of attention, against their plain definitions."""

import json
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from ripser import ripser
from scipy.spatial.distance import cdist

from tests.speech_models import save_tiny_model
from workbench.analyses.attention.divergence import divergence, scaled
from workbench.analyses.attention.graphs import head_bars, link_distances, spanning_tree
from workbench.analyses.attention.recipe import AttentionRecipe
from workbench.analyses.attention.speech_models import find_model
from workbench.analyses.attention.windows import windows_of
from workbench.analyses.measuring import measure
from workbench.analyses.pieces import Piece
from workbench.analyses.recipes.acoustic import MfccStatisticsRecipe
from workbench.core.errors import PhonotopeError
from workbench.store.digests import content_digest
from workbench.topology import Engine
from workbench.workflows.features.speech_models import pin


def deaths(distances):
    return np.sort(ripser(distances, 0, distance_matrix=True)["dgms"][0][:-1, 1])


def measured(sound, spans, *recipes):
    tables = measure(Piece(sound, content_digest(sound), spans, recipes), Engine("cpu"))
    return [table.values for table in tables]


def noise(path, seconds):
    samples = np.random.default_rng(0).normal(0, 0.1, 16_000 * seconds).astype(np.float32)
    soundfile.write(path, samples, 16_000, "FLOAT")
    return samples


@given(st.integers(2, 50), st.integers(0, 1000))
def test_the_bars_of_a_head_are_those_of_ripser(frames, seed):
    maps = np.random.default_rng(seed).dirichlet(np.ones(frames), (2, frames)).astype(np.float32)
    for attention, links, rows in zip(maps, *head_bars(maps), strict=True):
        distances = link_distances(attention) * (1 - np.eye(frames))
        assert np.sort(links) == pytest.approx(deaths(distances), abs=1e-6)
        assert np.sort(rows) == pytest.approx(deaths(cdist(attention, attention, "cityblock")), abs=1e-5)
        tree = spanning_tree(distances)
        assert distances[*tree.ends.T] == pytest.approx(links)
        assert sorted(tree.ends[:, 1]) == list(range(1, frames))


def test_rtd_ignores_scale_and_rotation_but_not_clusters():
    random = np.random.default_rng(0)
    points, other = random.normal(size=(2, 30, 3))
    turned = 5 * points @ np.linalg.qr(random.normal(size=(3, 3)))[0]
    first, same, second = (scaled(cdist(each, each)) for each in (points, turned, other))
    assert divergence(first, same) == pytest.approx(0, abs=1e-9)
    assert divergence(first, second) == divergence(second, first) > 1


@given(st.integers(-500, 10**6), st.integers(1, 10**6))
def test_windows_cover_a_token_once_and_are_neither_short_nor_long(first, length):
    windows = windows_of(first, first + length, AttentionRecipe())
    assert windows[0].first + windows[0].margin == first
    assert 0 <= windows[-1].last - windows[-1].margin - (first + length) <= 1
    assert [each.last for each in windows[:-1]] == [each.first for each in windows[1:]]
    assert all(49 <= each.frames <= 250 and range(each.frames)[each.own_frames] for each in windows)


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("Hubert", {}),
        ("Wav2Vec2", {}),
        ("Wav2Vec2", {"do_stable_layer_norm": True, "feat_extract_norm": "layer"}),
    ],
)
def test_each_column_holds_what_its_name_says(tmp_path, kind, changes):
    folder = save_tiny_model(tmp_path / "model", kind, **changes)
    import torch
    import transformers

    samples = noise(tmp_path / "a.wav", 2)
    recipe = pin(AttentionRecipe(str(folder))).stored_as
    [[row]] = measured(tmp_path / "a.wav", [(0, 2)], recipe)
    found = dict(zip(recipe.columns, row, strict=True))

    network = transformers.AutoModel.from_pretrained(folder, attn_implementation="eager")
    heard = torch.tensor((samples - samples.mean()) / samples.std())[None]
    with torch.no_grad():
        output = network(heard, output_attentions=True, output_hidden_states=True)
    _, first, second = output.attentions[1][0].numpy()
    hidden = output.hidden_states[1][0].numpy()
    expected = {
        "L2H3_upper": np.triu(second, 1).sum() / len(second) ** 2,
        "L2H3_diagonal": second.diagonal().mean(),
        "L2H3_next": second.diagonal(1).mean(),
        "L2H3_previous": second.diagonal(-1).mean(),
        "L2H3_row_h0": deaths(cdist(second, second, "cityblock")).mean(),
        "L2H2_L2H3_overlap": np.sqrt(first * second).sum(axis=1).mean(),
        "L2H2_L2H3_agreement": np.corrcoef(np.sqrt([first.sum(0), second.sum(0)]))[0, 1],
        "L1_h0": deaths(cdist(hidden, hidden)).mean(),
        "L1_mean5": hidden[:, 5].mean(),
        "L1_sd5": hidden[:, 5].std(),
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected, rel=1e-3, abs=1e-5)


def test_a_long_recording_is_the_mean_of_its_windows_and_takes_no_more_memory(tmp_path):
    recipe = pin(AttentionRecipe(str(save_tiny_model(tmp_path / "model")), rtd=False)).stored_as
    noise(sound := tmp_path / "long.wav", 150)
    [[whole, *halves]] = measured(sound, [(0, 10), (0, 5), (5, 10)], recipe)
    assert whole == pytest.approx(np.mean(halves, axis=0), abs=1e-5)
    peaks = []
    for seconds in (75, 150):
        tracemalloc.start()
        assert all(
            np.isfinite(each).all()
            for each in measured(sound, [(0, seconds)], recipe, MfccStatisticsRecipe())
        )
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_silence_and_a_single_sample_are_measured(tmp_path):
    recipe = pin(AttentionRecipe(str(save_tiny_model(tmp_path / "model")))).stored_as
    soundfile.write(sound := tmp_path / "silence.wav", np.zeros(8000), 8000)
    tables = measured(sound, [(0, 1), (0.5, 0.5001)], recipe, MfccStatisticsRecipe())
    assert all(np.isfinite(each).all() for each in tables)


class Intruder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def test_no_code_of_a_model_is_run_and_no_weight_is_invented(tmp_path):
    folder, trace = save_tiny_model(tmp_path / "model"), tmp_path / "ran"
    import safetensors.torch
    import torch

    noise(sound := tmp_path / "a.wav", 1)
    config = json.loads((folder / "config.json").read_text())
    (folder / "own.py").write_text(f"open({str(trace)!r}, 'w')")
    (folder / "config.json").write_text(json.dumps(config | {"auto_map": {"AutoModel": "own.Model"}}))

    def features():
        return measured(sound, [(0, 1)], pin(AttentionRecipe(str(folder))).stored_as)[0]

    expected = features()
    weights = safetensors.torch.load((folder / "model.safetensors").read_bytes())
    (folder / "model.safetensors").unlink()
    for stored, cause in (
        (weights | {"more": Intruder(trace)}, "holds more than weights"),
        (dict(list(weights.items())[:5]), "lacks some"),
    ):
        torch.save(stored, folder / "next")
        (folder / "next").replace(folder / "pytorch_model.bin")
        with pytest.raises(PhonotopeError, match=cause):
            features()
    torch.save(weights, folder / "pytorch_model.bin")
    assert np.array_equal(features(), expected)
    assert not trace.exists()


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("{", "is damaged"),
        ('{"model_type": "bert"}', "not HuBERT or wav2vec 2.0"),
        ('{"model_type": "hubert"}', "numbers of layers"),
        ('{"model_type": "hubert", "conv_stride": [5]}', "usual frames"),
        (
            '{"model_type": "hubert", "num_hidden_layers": 1, "num_attention_heads": 1, "hidden_size": 1}',
            "neither",
        ),
    ],
)
def test_a_folder_that_holds_no_model_is_refused_with_the_cause(tmp_path, config, cause):
    (tmp_path / "config.json").write_text(config)
    with pytest.raises(PhonotopeError, match=cause):
        find_model(str(tmp_path))


@pytest.mark.parametrize(
    "change", [{"heads": "off"}, {"digest": "../x"}, {"layer_count": 10**6}, {"model": ""}]
)
def test_a_recipe_that_makes_no_sense_cannot_exist(change):
    with pytest.raises(PhonotopeError):
        replace(AttentionRecipe(), **change)
