"""Does all that the GPU edition can do without a card: loads CUDA's libraries and compiles for one."""

import cupy
from cupy._core.core import assemble_cupy_compiler_options
from cupy.cuda import compiler, cub, thrust

from workbench.topology import Engine
from workbench.topology.gpu.source import KERNEL_SOURCE

_HEADERS = ("cupy/carray.cuh", "cupy/complex.cuh", "cupy/atomics.cuh", "cupy/float16.cuh", "cuda_fp16.h")
"""CuPy's own kernels, such as those that index and search, include these."""


def main() -> None:
    assert cub.available
    assert thrust.available
    source = "".join(f"#include <{header}>\n" for header in _HEADERS) + KERNEL_SOURCE
    options = assemble_cupy_compiler_options(())
    for architecture in ("75", "90"):
        code, _ = compiler.compile_using_nvrtc(source, options, arch=architecture)
        assert b"measure_pairs" in code
    nvrtc = ".".join(map(str, cupy.cuda.nvrtc.getVersion()))
    runtime = cupy.cuda.get_local_runtime_version()
    print(f"NVRTC {nvrtc} compiled for sm_75 and sm_90; runtime {runtime}; {Engine('gpu').description}")


if __name__ == "__main__":
    main()
