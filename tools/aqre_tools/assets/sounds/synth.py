"""A few tools of synthesis work on lists of samples."""

import math
import wave
from array import array
from pathlib import Path
from random import random
from typing import NamedTuple

Samples = list[float]
Note = tuple[float, float, Samples]
"""A note has its start in seconds, its gain and its samples."""


class Clip(NamedTuple):
    """A clip is a mono sound, with samples from -1 to 1."""

    samples: Samples
    rate: int

    def save(self, path: Path) -> None:
        """Write a 16-bit WAV file."""
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, self.rate, 0, "NONE", ""))
            file.writeframes(array("h", (round(s * 32767) for s in self.samples)).tobytes())


def noise(count: int) -> Samples:
    """Return white noise."""
    return [random() * 2 - 1 for _ in range(count)]


def band(samples: Samples, rate: int, hertz: float, sharpness: float) -> Samples:
    """Return what lies near one frequency, by a two-pole band-pass filter of Q `sharpness`."""
    angle = math.tau * hertz / rate
    alpha = math.sin(angle) / (2 * sharpness)
    gain, first, second = (n / (1 + alpha) for n in (alpha, 2 * math.cos(angle), alpha - 1))
    out = []
    last = earlier = 0.0
    for sample in samples:
        state = sample + first * last + second * earlier
        out.append(gain * (state - earlier))
        earlier, last = last, state
    return out


def mixed(seconds: float, rate: int, *notes: Note) -> Samples:
    """Return a track with some notes mixed into it. What runs past its end is dropped."""
    track = [0.0] * round(seconds * rate)
    for start, gain, samples in notes:
        for i, sample in zip(range(round(start * rate), len(track)), samples, strict=False):
            track[i] += sample * gain
    return track


def eased(samples: Samples, rise: int, fall: int) -> Samples:
    """Return the samples faded in from silence and out to it, over the given numbers of samples."""
    last = len(samples) - 1
    return [
        sample * math.sin(math.pi / 2 * min(1, i / rise, (last - i) / fall)) ** 2
        for i, sample in enumerate(samples)
    ]


def levelled(samples: Samples, peak: float) -> Samples:
    """Return the samples scaled so that the largest is `peak`."""
    gain = peak / max(map(abs, samples))
    return [sample * gain for sample in samples]


def reverberant(samples: Samples, rate: int, wet: float, *delays: float) -> Samples:
    """Return the samples in a room: echoes at the given delays that repeat, each time duller."""
    out = list(samples)
    for delay in delays:
        lag = round(delay * rate)
        echo = [0.0] * len(samples)
        dulled = 0.0
        for i in range(lag, len(samples)):
            dulled += 0.45 * (samples[i - lag] + 0.72 * echo[i - lag] - dulled)
            echo[i] = dulled
            out[i] += dulled * wet / len(delays)
    return out
