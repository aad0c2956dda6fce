"""Stand-ins for a graphics card, with NumPy as their array namespace."""

import ctypes
import subprocess

import numpy as np

from workbench.topology.gpu.card import Card
from workbench.topology.gpu.source import KERNEL_SOURCE

_CUDA_ON_THE_HOST = r"""
#include <cstring>
#define __device__
#define __global__
static struct { long long x; } blockIdx, threadIdx, blockDim;
static double __dadd_rn(double a, double b) { return a + b; }
static double __dmul_rn(double a, double b) { return a * b; }
static long long __double_as_longlong(double a) { long long bits; std::memcpy(&bits, &a, 8); return bits; }
static void atomicMax(unsigned long long* place, unsigned long long a) { if (a > *place) *place = a; }
extern "C" void become_thread(int block, int thread, int threads) {
    blockIdx.x = block, threadIdx.x = thread, blockDim.x = threads;
}
"""


def numpy_card():
    return Card("stand-in", np, np.array, _measure_pairs, release=lambda: None)


def _measure_pairs(_rows, arguments):
    samples, layout, _row_owners, _most_points, squares, edges, owners, eccentricities = arguments
    for owner, cloud in enumerate(layout):
        first_sample, first_pair, _first_row, points, columns, delay, skip, block_size, blocks = cloud
        signal = samples[first_sample : first_sample + skip * columns].reshape(skip, columns).T.ravel()
        u, v = np.triu_indices(points, 1)
        total = np.zeros(len(u))
        for block in np.arange(blocks * block_size).reshape(blocks, block_size):
            total += sum((signal[u * skip + k * delay] - signal[v * skip + k * delay]) ** 2 for k in block)
        pairs = slice(first_pair, first_pair + len(u))
        squares[pairs], edges[pairs], owners[pairs] = total, u << 16 | v, owner
        for end in (u, v):
            np.maximum.at(eccentricities[owner], end, total)


def emulated_card(compiler, folder):
    """Return a card that runs the real CUDA source, compiled as plain C++, one thread after another."""
    source, library = folder / "kernel.cpp", folder / "kernel.so"
    source.write_text(_CUDA_ON_THE_HOST + KERNEL_SOURCE)
    subprocess.run(
        [compiler, "-O1", "-ffp-contract=off", "-shared", "-fPIC", source, "-o", library], check=True
    )
    kernel, threads = ctypes.CDLL(str(library)), 3

    def measure_pairs(rows, arguments):
        raw = [ctypes.c_void_p(a.ctypes.data) if np.ndim(a) else ctypes.c_longlong(a) for a in arguments]
        for block, thread in np.ndindex(rows, threads):
            kernel.become_thread(block, thread, threads)
            kernel.measure_pairs(*raw)

    return Card("emulation", np, np.array, measure_pairs, release=lambda: None)
