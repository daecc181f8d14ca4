"""The game's sounds are synthesised. Everything pitched is in D major pentatonic.

The effects are the short sounds that answer the player: taps on wood, and small chimes. The
ambience is a seamless loop of a breeze, far water and a bird now and then.
"""

import math
import wave
from array import array
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from random import random, randrange, seed, uniform
from typing import NamedTuple

from aqre_tools.assets.curves import along

Samples = list[float]
Note = tuple[float, float, Samples]
"""A note has its start in seconds, its gain and its samples."""

RATE = 44100
D4, E4, FS4, A4, B4 = (440 * 2 ** (semitones / 12) for semitones in (-7, -5, -3, 0, 2))
D5, E5, FS5, A5, D6 = 2 * D4, 2 * E4, 2 * FS4, 2 * A4, 4 * D4

# The modes of a struck body: each one's frequency ratio, strength and share of the ring time.
_Body = Sequence[tuple[float, float, float]]
_BLOCK: _Body = (
    (0.5, 0.4, 0.9),
    (1, 1, 1),
    (2.57, 0.55, 0.5),
    (4.2, 0.32, 0.28),
    (6.9, 0.16, 0.15),
)
_MARIMBA: _Body = ((1, 1, 1), (2, 0.1, 0.6), (4, 0.14, 0.25))
_CHIME: _Body = ((1, 1, 1), (1.002, 0.25, 1.1), (2, 0.2, 0.55), (3, 0.07, 0.3), (5.4, 0.03, 0.08))

_TAKES = ((1, 1, 0.021), (0.955, 1.2, 0.026), (1.045, 0.85, 0.017), (0.98, 0.7, 0.03))
"""No two taps are alike: each take's pitch, its brightness, and when its piece rocks to rest."""

_LOOP_RATE, _LOOP_SECONDS = 22050, 30
_LOOP = _LOOP_SECONDS * _LOOP_RATE

# A song is a list of notes: each one's start, its length, and the pitches it glides through.
_Song = list[tuple[float, float, Sequence[float]]]
_WARBLE: _Song = [
    (0, 0.16, (2100, 2380, 2349)),
    (0.24, 0.1, (2960, 3000, 2637)),
    (0.39, 0.1, (2960, 3020, 2637)),
    (0.58, 0.26, (2349, 2700, 2640, 2349)),
]
_CALL: _Song = [(0, 0.24, (3400, 3520, 3480)), (0.34, 0.32, (3000, 2960, 2930))]
_TRILL: _Song = [(0.085 * i, 0.05, (3950 - 50 * i, 3600 - 50 * i, 3100)) for i in range(7)]


class Clip(NamedTuple):
    """A clip is a mono sound, with samples from -1 to 1."""

    samples: Samples
    rate: int

    def save(self, path: Path) -> None:
        """Write a 16-bit WAV file."""
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, self.rate, 0, "NONE", ""))
            file.writeframes(array("h", (round(s * 32767) for s in self.samples)).tobytes())


def effects() -> dict[str, Clip]:
    """Return every effect by the name of its file. The takes of one effect are numbered from 1."""
    clips = {
        "undo": _phrase(
            0.3,
            0.22,
            (0, 0.8, _strike(_MARIMBA, B4, 0.03)),
            (0.065, 1, _strike(_MARIMBA, FS4, 0.045)),
        ),
        "hint": _phrase(
            0.95,
            0.22,
            (0, 0.8, _strike(_CHIME, A5, 0.14)),
            (0.11, 1, _strike(_CHIME, D6, 0.19)),
            room=0.35,
        ),
        # Two low notes that end away from home, like a question.
        "conflict": _phrase(
            0.6,
            0.27,
            (0, 1, _strike(_MARIMBA, E4, 0.07)),
            (0.13, 1, _strike(_MARIMBA, B4 / 2, 0.11)),
            room=0.15,
        ),
        "win": _phrase(
            2.2,
            0.45,
            (0, 0.55, _strike(_CHIME, A4, 0.3)),
            (0.13, 0.6, _strike(_CHIME, D5, 0.3)),
            (0.26, 0.6, _strike(_CHIME, E5, 0.2)),
            (0.39, 0.65, _strike(_CHIME, FS5, 0.35)),
            (0.54, 0.65, _strike(_CHIME, A5, 0.4)),
            (0.78, 0.5, _strike(_CHIME, D4, 0.5)),
            (0.8, 0.3, _strike(_CHIME, FS5, 0.45)),
            (0.82, 0.7, _strike(_CHIME, D6, 0.45)),
            # Leaves stir as the vine runs, and small bells open with its flowers.
            (0.05, 0.22, _brush(2600, 0.55, 0.6)),
            *(
                (0.96 + 0.115 * i, 0.2 - 0.025 * i, _strike(_CHIME, 2 * note, 0.11))
                for i, note in enumerate((E5, FS5, A5, FS5, D6))
            ),
            room=0.4,
        ),
    }
    for take, (pitch, bright, rock) in enumerate(_TAKES, 1):
        # A stone lands, and comes to rest a moment later.
        clips[f"shade-{take}"] = _phrase(
            0.2,
            0.4,
            (0, 1, _strike(_BLOCK, D4 * pitch, 0.024)),
            (0, 1.1 * bright, _brush(2100 * pitch, 0.001, 0.012)),
            (rock, 0.14, _strike(_BLOCK, A4 * pitch, 0.012)),
        )
        clips[f"white-{take}"] = _phrase(
            0.13,
            0.25,
            (0, 1, _strike(_BLOCK, D5 * pitch, 0.014)),
            (0, 0.6 * bright, _brush(3000 * pitch, 0.001, 0.008)),
        )
        if take <= 3:
            clips[f"clear-{take}"] = _phrase(
                0.16,
                0.15,
                (0, bright, _brush(1300 * pitch, 0.025, 0.08)),
                (0.012, 0.4, _strike(_MARIMBA, A4 * pitch, 0.02)),
            )
    for take, (low, high) in enumerate(((A4, D5), (B4, FS5), (D5, A5)), 1):
        # Two quiet notes wait for the tap of the mark that brought them.
        clips[f"settle-{take}"] = _phrase(
            0.6,
            0.14,
            (0.07, 1, _strike(_MARIMBA, low, 0.09)),
            (0.14, 0.7, _strike(_CHIME, high, 0.12)),
            room=0.25,
        )
    return clips


def _phrase(seconds: float, peak: float, *notes: Note, room: float = 0) -> Clip:
    """Mix notes into a clip that is as loud as `peak`, with so much of the echo of a `room`."""
    track = mixed(seconds, RATE, *notes)
    if room:
        track = reverberant(track, RATE, room, 0.0297, 0.0371, 0.0411, 0.0533, 0.0677)
    return Clip(levelled(eased(track, 20, len(track) // 3), peak), RATE)


def _strike(body: _Body, hertz: float, ring: float) -> Samples:
    """Return a struck body's sound, with the time constant `ring`.

    A longer one is struck softer.
    """
    samples = [0.0] * round(6 * ring * RATE)
    for i, (ratio, strength, share) in product(range(len(samples)), body):
        t = i / RATE
        tone = math.sin(math.tau * hertz * ratio * t)
        samples[i] += tone * math.exp(-t / ring / share) * strength
    return eased(samples, round(min(0.006, 0.001 + ring / 20) * RATE), len(samples) // 4)


def _brush(hertz: float, rise: float, fall: float) -> Samples:
    """Return a breath of noise, as of one surface meeting another."""
    seed(hertz)
    hiss = noise(round((rise + fall) * RATE))
    soft = levelled(band(band(hiss, RATE, hertz, 1), RATE, hertz, 1), 1)
    return eased(soft, round(rise * RATE), round(fall * RATE))


def ambience() -> Clip:
    """Return thirty seconds whose end runs into their beginning."""
    seed("ambience")
    gusts = _gusts()
    air = [s * (0.3 + 0.7 * gust) for s, gust in zip(_hush(320, 0.5), gusts, strict=True)]
    leaves = [s * (0.1 + gust**3) for s, gust in zip(_hush(2300, 0.6), gusts, strict=True)]
    track = mixed(
        _LOOP_SECONDS,
        _LOOP_RATE,
        (0, 0.55, air),
        (0, 0.16, leaves),
        (0, 0.07, _hush(1100, 0.9)),
        (0, 0.2, _trickle()),
        (3.5, 0.3, _bird(_WARBLE)),
        (12, 0.16, _bird(_CALL)),
        (14.1, 0.13, _bird(_CALL)),
        (23, 0.15, _bird(_TRILL)),
    )
    return Clip(levelled(track, 0.3), _LOOP_RATE)


def _hush(hertz: float, sharpness: float) -> Samples:
    """Return a band of noise. The filter first runs over the loop's end, so there is no seam."""
    hiss = noise(_LOOP)
    once = band(hiss[-_LOOP_RATE:] + hiss, _LOOP_RATE, hertz, sharpness)
    return levelled(band(once, _LOOP_RATE, hertz, sharpness)[_LOOP_RATE:], 1)


def _gusts() -> Samples:
    """Return the strength of the breeze, from 0 to 1, in waves that each fit the loop exactly."""
    strength = [0.5] * _LOOP
    for cycles, depth in ((2, 0.17), (3, 0.17), (7, 0.1), (13, 0.05)):
        phase = uniform(0, math.tau)
        for i in range(_LOOP):
            strength[i] += depth * math.sin(phase + math.tau * cycles * i / _LOOP)
    return strength


def _trickle() -> Samples:
    """Return running water, as a crowd of bubbles: each is a brief tone that rises as it dies."""
    water = [0.0] * _LOOP
    for _ in range(2600):
        hertz = 520 * 2 ** uniform(0, 2)
        count = round(_LOOP_RATE * 30 / hertz)
        start, gain = randrange(_LOOP), random() ** 3
        bubble = [
            math.sin(math.tau * 30 * u * (1 + 0.14 * u)) * math.exp(-4 * u) * gain
            for u in (i / count for i in range(count))
        ]
        for i, sample in enumerate(eased(bubble, count // 10, count // 3), start):
            water[i % _LOOP] += sample
    return levelled(water, 1)


def _bird(song: _Song) -> Samples:
    """Return the song of a bird some way off."""
    notes = []
    for start, seconds, pitches in song:
        count = round(seconds * _LOOP_RATE)
        phase, whistle = 0.0, []
        for i in range(count):
            quaver = 1 + 0.008 * math.sin(math.tau * 38 * i / _LOOP_RATE)
            phase += math.tau * along(pitches, i / count) * quaver / _LOOP_RATE
            whistle.append(math.sin(phase))
        notes.append((start, 1, eased(whistle, count // 3, count // 2)))
    echoed = reverberant(mixed(2, _LOOP_RATE, *notes), _LOOP_RATE, 0.6, 0.043, 0.071, 0.097, 0.131)
    return eased(echoed, 1, _LOOP_RATE // 2)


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
