"""The ambience is a seamless loop of a breeze, far water and a bird now and then."""

import math
from collections.abc import Sequence
from random import random, randrange, seed, uniform

from aqre_tools.assets.curves import along
from aqre_tools.assets.sounds.synth import (
    Clip,
    Samples,
    band,
    eased,
    levelled,
    mixed,
    noise,
    reverberant,
)

RATE, _SECONDS = 22050, 30
_LENGTH = _SECONDS * RATE

# A song is a list of notes: each one's start, its length, and the pitches it glides through.
_WARBLE = [
    (0, 0.16, (2100, 2380, 2349)),
    (0.24, 0.1, (2960, 3000, 2637)),
    (0.39, 0.1, (2960, 3020, 2637)),
    (0.58, 0.26, (2349, 2700, 2640, 2349)),
]
_CALL = [(0, 0.24, (3400, 3520, 3480)), (0.34, 0.32, (3000, 2960, 2930))]
_TRILL = [(0.085 * i, 0.05, (3950 - 50 * i, 3600 - 50 * i, 3100)) for i in range(7)]


def ambience() -> Clip:
    """Return thirty seconds whose end runs into their beginning."""
    seed("ambience")
    gusts = _gusts()
    air = [s * (0.3 + 0.7 * gust) for s, gust in zip(_hush(320, 0.5), gusts, strict=True)]
    leaves = [s * (0.1 + gust**3) for s, gust in zip(_hush(2300, 0.6), gusts, strict=True)]
    track = mixed(
        _SECONDS,
        RATE,
        (0, 0.55, air),
        (0, 0.16, leaves),
        (0, 0.07, _hush(1100, 0.9)),
        (0, 0.2, _trickle()),
        (3.5, 0.3, _bird(_WARBLE)),
        (12, 0.16, _bird(_CALL)),
        (14.1, 0.13, _bird(_CALL)),
        (23, 0.15, _bird(_TRILL)),
    )
    return Clip(levelled(track, 0.3), RATE)


def _hush(hertz: float, sharpness: float) -> Samples:
    """Return a band of noise. The filter first runs over the loop's end, so there is no seam."""
    hiss = noise(_LENGTH)
    once = band(hiss[-RATE:] + hiss, RATE, hertz, sharpness)
    return levelled(band(once, RATE, hertz, sharpness)[RATE:], 1)


def _gusts() -> Samples:
    """Return the strength of the breeze, from 0 to 1, in waves that each fit the loop exactly."""
    strength = [0.5] * _LENGTH
    for cycles, depth in ((2, 0.17), (3, 0.17), (7, 0.1), (13, 0.05)):
        phase = uniform(0, math.tau)
        for i in range(_LENGTH):
            strength[i] += depth * math.sin(phase + math.tau * cycles * i / _LENGTH)
    return strength


def _trickle() -> Samples:
    """Return running water, as a crowd of bubbles: each is a brief tone that rises as it dies."""
    water = [0.0] * _LENGTH
    for _ in range(2600):
        hertz = 520 * 2 ** uniform(0, 2)
        count = round(RATE * 30 / hertz)
        start, gain = randrange(_LENGTH), random() ** 3
        bubble = [
            math.sin(math.tau * 30 * u * (1 + 0.14 * u)) * math.exp(-4 * u) * gain
            for u in (i / count for i in range(count))
        ]
        for i, sample in enumerate(eased(bubble, count // 10, count // 3), start):
            water[i % _LENGTH] += sample
    return levelled(water, 1)


def _bird(song: Sequence[tuple[float, float, Sequence[float]]]) -> Samples:
    """Return the song of a bird some way off."""
    notes = []
    for start, seconds, pitches in song:
        count = round(seconds * RATE)
        phase, whistle = 0.0, []
        for i in range(count):
            quaver = 1 + 0.008 * math.sin(math.tau * 38 * i / RATE)
            phase += math.tau * along(pitches, i / count) * quaver / RATE
            whistle.append(math.sin(phase))
        notes.append((start, 1, eased(whistle, count // 3, count // 2)))
    echoed = reverberant(mixed(2, RATE, *notes), RATE, 0.6, 0.043, 0.071, 0.097, 0.131)
    return eased(echoed, 1, RATE // 2)
