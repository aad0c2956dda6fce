"""Does all that the GPU edition can do without a card: loads CUDA's libraries and compiles for one."""

import sys

from cupy import _core
from cupy.cuda import cub, nvrtc, thrust

from workbench.topology import Engine
from workbench.topology.gpu.source import KERNEL_NAME, KERNEL_SOURCE

_HEADERS = ("cupy/carray.cuh", "cupy/complex.cuh", "cupy/atomics.cuh", "cupy/float16.cuh", "cuda_fp16.h")
"""CuPy's own kernels, such as those that index and search, include these."""


def main() -> None:
    assert cub.available
    assert thrust.available
    source = "".join(f"#include <{header}>\n" for header in _HEADERS) + KERNEL_SOURCE
    # As CuPy's compiler does, which itself needs a card.
    options = _core.core.assemble_cupy_compiler_options(("--device-as-default-execution-space",))
    options = _core.core.add_cupy_include_dirs(_core.core.add_runtime_include_dirs(options))
    for architecture in ("sm_75", "sm_90"):
        program = nvrtc.createProgram(source, "kernel.cu", (), ())
        try:
            nvrtc.compileProgram(program, (*options, f"-arch={architecture}"))
        except nvrtc.NVRTCError:
            sys.exit(nvrtc.getProgramLog(program))
        assert KERNEL_NAME.encode() in nvrtc.getCUBIN(program)
    version = ".".join(map(str, nvrtc.getVersion()))
    print(f"NVRTC {version} compiled for sm_75 and sm_90; {Engine('gpu').description}")


if __name__ == "__main__":
    main()
