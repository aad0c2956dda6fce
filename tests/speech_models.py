"""Tiny random speech models in folders, and a hub that hands them out without any network."""

import shutil

import pytest

NAME = "somebody/tiny"


def save_tiny_model(folder, kind="Hubert", seed=0, **changes):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    transformers.logging.disable_progress_bar()
    sizes = {"hidden_size": 12, "num_hidden_layers": 2, "num_attention_heads": 3, "intermediate_size": 8}
    front = {"conv_dim": (8,) * 7, "num_conv_pos_embeddings": 4, "num_conv_pos_embedding_groups": 2}
    config = getattr(transformers, f"{kind}Config")(**sizes, **front, initializer_range=0.3, **changes)
    getattr(transformers, f"{kind}Model")(config).save_pretrained(folder)
    return folder


def stand_in_for_hub(monkeypatch, model, cache):
    """Serves the folder `model` under any name. Returns the list of what was asked for."""
    import huggingface_hub

    for name in ("HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_XET"):
        monkeypatch.setattr(huggingface_hub.constants, name, False)
    asked, snapshot = [], cache / "snapshots" / ("a" * 40)
    snapshot.mkdir(parents=True)

    class Absent(huggingface_hub.errors.RemoteEntryNotFoundError):
        def __init__(self):
            pass

    def download(name, file, *, revision, token, tqdm_class):
        assert (token, huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY) == (False, True)
        asked.append(file)
        if not (model / file).exists():
            raise Absent
        with tqdm_class(total=2_000_000) as bar:
            bar.update(2_000_000)
        return shutil.copy(model / file, snapshot)

    def look_up(name, file, revision):
        return str(snapshot / file) if (snapshot / file).exists() else None

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", look_up)
    return asked


def label_recordings(corpus):
    rows = [f"{sound.stem},{('calm', 'angry')[int(sound.stem[-1]) % 2]},{sound.parent.name}"
            for sound in sorted(corpus.rglob("*.flac"))]  # fmt: skip
    (corpus / "labels.csv").write_text("\n".join(["file,emotion,speaker", *rows]))
    return corpus
