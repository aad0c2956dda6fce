"""The script that people write without Phonotope, in Praat's own commands. The tests use it as their oracle.

python measurement_script.py CORPUS OUT.csv per-token|per-file
"""

import csv
import math
import sys
from pathlib import Path

import parselmouth
from parselmouth.praat import call

PADDING_S = 0.05
"""The least that is usual: Praat's intensity needs 43 ms on each side."""


class Analysed:
    def __init__(
        self, sound: parselmouth.Sound, floor: int = 75, ceiling: int = 600, formant_ceiling: int = 5500
    ) -> None:
        self.sound, self.floor, self.ceiling = sound, floor, ceiling
        self.pitch = call(sound, "To Pitch", 0, floor, ceiling)
        self.formants = call(sound, "To Formant (burg)", 0, 5, formant_ceiling, 0.025, 50)
        self.intensity = call(sound, "To Intensity", floor, 0, "yes")
        self.harmonicity = call(sound, "To Harmonicity (cc)", 0.01, floor, 0.1, 1)
        self.pulses = call([sound, self.pitch], "To PointProcess (cc)")
        self.frames = self.pitch.xs(), self.pitch.selected_array["frequency"]

    def measure(self, start: float, end: float) -> dict[str, float]:
        row = {"duration_ms": 1000 * (end - start)}
        for point in (20, 50, 80):
            time = start + (end - start) * point / 100
            row[f"f0_{point}_hz"] = self.pitch.get_value_at_time(time)
            for number in (1, 2, 3):
                row[f"f{number}_{point}_hz"] = self.formants.get_value_at_time(number, time)
            row[f"intensity_{point}_db"] = call(self.intensity, "Get value at time", time, "Linear")
        row["f0_mean_hz"] = call(self.pitch, "Get mean", start, end, "Hertz")
        row["intensity_mean_db"] = call(self.intensity, "Get mean", start, end, "energy")
        times, f0 = self.frames
        inside = f0[(start <= times) & (times <= end)]
        row["voiced_fraction"] = (inside > 0).mean() if len(inside) else math.nan

        spectrum = self._spectrum(start, end)
        row["cog_hz"] = spectrum.get_centre_of_gravity(2)
        row["spread_hz"] = spectrum.get_standard_deviation(2)
        row["skewness"], row["kurtosis"] = spectrum.get_skewness(2), spectrum.get_kurtosis(2)

        row["hnr_db"] = call(self.harmonicity, "Get mean", start, end)
        middle = (start + end) / 2
        spectrum = self._spectrum(middle - 0.025, middle + 0.025)
        peak = self.floor, self.ceiling, "Parabolic", 0.001, 0, "Straight", "Robust"
        row["cpp_db"] = call(call(spectrum, "To PowerCepstrum"), "Get peak prominence", *peak)
        row["h1_h2_db"] = math.nan
        if not math.isnan(hz := row["f0_50_hz"]):
            levels = call(spectrum, "To Ltas (1-to-1)")
            h1, h2 = (call(levels, "Get maximum", 0.9 * n * hz, 1.1 * n * hz, "Parabolic") for n in (1, 2))
            row["h1_h2_db"] = h1 - h2
        limits = start, end, 0.0001, 0.02, 1.3
        row["jitter_percent"] = 100 * call(self.pulses, "Get jitter (local)", *limits)
        row["shimmer_percent"] = 100 * call([self.sound, self.pulses], "Get shimmer (local)", *limits, 1.6)
        return row

    def _spectrum(self, start: float, end: float) -> parselmouth.Spectrum:
        return self.sound.extract_part(start, end, parselmouth.WindowShape.HANNING).to_spectrum()


def measure_file(path: Path, per_token: bool) -> list[dict[str, object]]:
    sound, grid = parselmouth.Sound(str(path)), parselmouth.read(str(path.with_suffix(".TextGrid")))
    tiers = range(1, call(grid, "Get number of tiers") + 1)
    tier = next(number for number in tiers if call(grid, "Get tier name", number) == "phones")
    whole, rows = None if per_token else Analysed(sound), []
    for number in range(1, call(grid, "Get number of intervals", tier) + 1):
        if (label := call(grid, "Get label of interval", tier, number)) not in ("", "sil", "sp", "spn"):
            start, end = (
                call(grid, f"Get {edge} time of interval", tier, number) for edge in ("start", "end")
            )
            part = sound.extract_part(start - PADDING_S, end + PADDING_S, preserve_times=True)
            rows.append({"file": path.name, "label": label, **(whole or Analysed(part)).measure(start, end)})
    return rows


if __name__ == "__main__":
    corpus, output, manner = sys.argv[1:]
    sounds = sorted(Path(corpus).rglob("*.flac"))
    table = [row for path in sounds for row in measure_file(path, manner == "per-token")]
    with Path(output).open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, table[0])
        writer.writeheader()
        writer.writerows(table)
