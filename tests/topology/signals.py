"""Seeded signals of n samples, whose clouds have ties, duplicates and no extent at all."""

import numpy as np

SIGNALS = {
    "noise": lambda rng, n: rng.normal(size=n),
    "tone": lambda rng, n: np.sin(np.arange(n) / rng.uniform(2, 20)),
    "three levels": lambda rng, n: rng.integers(-1, 2, n),
    "repeating": lambda rng, n: np.resize(rng.normal(size=12), n),
    "constant": lambda rng, n: np.full(n, 0.1),
    "silence": lambda rng, n: np.zeros(n),
    "click": lambda rng, n: np.arange(n) == n // 2,
    "filtered silence": lambda rng, n: (rng.normal(size=n) * 1e-43).astype(np.float32),
}
