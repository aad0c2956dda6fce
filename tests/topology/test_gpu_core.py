import ctypes
import shutil
import sys
from importlib.metadata import PackageNotFoundError, files

import numpy as np
import pytest

from tests.benchmarks import gpu as benchmark
from tests.topology.cards import emulated_card, numpy_card
from tests.topology.signals import SIGNALS
from workbench.topology import Embedding
from workbench.topology.clouds import cpu_barcode, delay_cloud
from workbench.topology.gpu import pipeline
from workbench.topology.gpu.card import CardUnavailable, open_card
from workbench.topology.gpu.source import KERNEL_NAME, KERNEL_SOURCE


@pytest.fixture(scope="module", params=["numpy", "emulated", "real"])
def card(request, tmp_path_factory):
    if request.param == "numpy":
        return numpy_card()
    if request.param == "emulated":
        if sys.platform == "win32" or not (compiler := shutil.which("c++")):
            pytest.skip("no C++ compiler to run the CUDA source on the CPU")
        return emulated_card(compiler, tmp_path_factory.mktemp("kernel"))
    try:
        return open_card()
    except CardUnavailable as error:
        pytest.skip(f"needs a graphics card: {error}")


def test_speech_in_several_batches_gives_the_cpus_bits(card, speech, monkeypatch):
    monkeypatch.setattr(pipeline, "PAIRS_PER_BATCH", 25_000)
    clouds = [delay_cloud(*signal) for signal in speech]
    assert len(list(pipeline.batches(clouds))) > 3
    assert pipeline.card_barcodes(card, clouds) == [cpu_barcode(cloud) for cloud in clouds]


@pytest.mark.parametrize("kind", SIGNALS)
def test_a_ragged_batch_gives_the_cpus_bits(card, kind):
    rng, clouds = np.random.default_rng(0), []
    for points in [2, 3, *rng.integers(4, 100, 15), 2]:
        embedding = Embedding(rng.choice([1, 2, 7, 12, 40]), rng.integers(1, 13), rng.integers(1, 8))
        samples = SIGNALS[kind](rng, embedding.span + (points - 1) * embedding.skip)
        clouds.append(delay_cloud(samples, embedding))
    assert pipeline.card_barcodes(card, clouds) == [cpu_barcode(cloud) for cloud in clouds]


def test_the_benchmark_checks_and_times_a_card(card, capsys):
    assert benchmark.main(["--tokens", "2"], open_card=lambda: card) == 0
    assert "equal the CPU's to the bit" in capsys.readouterr().out


def test_the_benchmark_fails_without_a_card_and_says_why(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "cupy", None)
    assert benchmark.main([]) == 1
    assert "GPU support is not installed" in capsys.readouterr().out


@pytest.fixture(scope="module")
def nvrtc():
    try:
        paths = {path.name: str(path.locate()) for path in files("nvidia-cuda-nvrtc")}
    except PackageNotFoundError:
        pytest.skip("the package nvidia-cuda-nvrtc is not installed")
    # The compiler looks for its built-in functions by name, and finds them only if they are loaded already.
    [builtins] = [path for name, path in paths.items() if "nvrtc-builtins" in name and ".alt" not in name]
    ctypes.CDLL(builtins, ctypes.RTLD_GLOBAL)
    return ctypes.CDLL(paths.get("libnvrtc.so.13") or paths["nvrtc64_130_0.dll"])


def nvrtc_output(nvrtc, program, kind):
    size = ctypes.c_size_t()
    getattr(nvrtc, f"nvrtcGet{kind}Size")(program, ctypes.byref(size))
    output = ctypes.create_string_buffer(size.value)
    getattr(nvrtc, f"nvrtcGet{kind}")(program, output)
    return output.value.decode()


@pytest.mark.parametrize("architecture", ["sm_75", "sm_90"])
def test_the_raw_kernel_compiles_without_warnings_or_fused_arithmetic(nvrtc, architecture):
    program, options = ctypes.c_void_p(), (ctypes.c_char_p * 1)(f"-arch={architecture}".encode())
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), KERNEL_SOURCE.encode(), b"kernel.cu", 0, None, None)
    status = nvrtc.nvrtcCompileProgram(program, len(options), options)
    log, assembly = (nvrtc_output(nvrtc, program, kind) for kind in ("ProgramLog", "PTX"))
    nvrtc.nvrtcDestroyProgram(ctypes.byref(program))
    assert (status, log) == (0, "")
    assert f".entry {KERNEL_NAME}(" in assembly
    assert "fma." not in assembly
