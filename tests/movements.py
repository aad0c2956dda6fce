"""Videos and series of something that oscillates at known times while it drifts."""

import av
import numpy as np

BOUTS_S = ((3, 7), (11, 15))
DURATION_S = 18
WIDTH, HEIGHT = 160, 120


def in_bout(times_s):
    return np.any([(start <= times_s) & (times_s < end) for start, end in BOUTS_S], axis=0)


def swing(times_s, frequency_hz):
    return np.sin(2 * np.pi * frequency_hz * times_s) * in_bout(times_s)


def write_video(path, frequency_hz=3, *, swelling=0.0, reach=6.0, rate=30, noise=2):
    """A bright disc crosses an uneven floor. In each bout it swings by `reach` and swells by `swelling`."""
    random, (y, x) = np.random.default_rng(0), np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)
    times_s = np.arange(DURATION_S * rate) / rate
    with av.open(path, "w") as container:
        video = container.add_stream("mpeg4", rate, width=WIDTH, height=HEIGHT, bit_rate=400_000)
        for time_s, offset in zip(times_s, swing(times_s, frequency_hz), strict=True):
            distance = np.hypot(x - 25 - 6 * time_s, y - 40 - 2 * time_s - reach * offset)
            cover = np.clip(12 + swelling * offset - distance, 0, 1)
            grey = (
                (40 + x / 4) * (1 - cover) + 220 * cover + noise * random.standard_normal(x.shape, np.float32)
            )
            container.mux(
                video.encode(av.VideoFrame.from_ndarray(grey.clip(0, 255).astype(np.uint8), "gray"))
            )
        container.mux(video.encode())
    return path


def series(frequency_hz=2, rate=50):
    """Times, and three channels in different units: two swing as they drift, and one is loud noise."""
    random, times_s = np.random.default_rng(0), np.arange(DURATION_S * rate) / rate
    noise, offset = random.standard_normal((3, len(times_s))), swing(times_s, frequency_hz)
    drift = 0.4 * times_s
    return times_s, np.column_stack(
        [offset + drift + 0.1 * noise[0], 0.01 * (drift - offset + 0.1 * noise[1]), 500 * noise[2]]
    )


def frame_accuracy(times_s, marks):
    return float(np.mean(marks == in_bout(times_s)))
