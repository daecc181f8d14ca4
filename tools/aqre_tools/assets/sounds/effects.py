"""The effects are the short sounds that answer the player: taps on wood, and small chimes."""

import math
from collections.abc import Sequence
from itertools import product
from random import seed

from aqre_tools.assets.sounds.synth import (
    Clip,
    Note,
    Samples,
    band,
    eased,
    levelled,
    mixed,
    noise,
    reverberant,
)

RATE = 44100
D4, E4, FS4, A4, B4 = (440 * 2 ** (semitones / 12) for semitones in (-7, -5, -3, 0, 2))
D5, E5, FS5, A5, D6 = 2 * D4, 2 * E4, 2 * FS4, 2 * A4, 4 * D4

# The modes of a struck body: each one's frequency ratio, strength and share of the ring time.
_BLOCK = ((0.5, 0.4, 0.9), (1, 1, 1), (2.57, 0.55, 0.5), (4.2, 0.32, 0.28), (6.9, 0.16, 0.15))
_MARIMBA = ((1, 1, 1), (2, 0.1, 0.6), (4, 0.14, 0.25))
_CHIME = ((1, 1, 1), (1.002, 0.25, 1.1), (2, 0.2, 0.55), (3, 0.07, 0.3), (5.4, 0.03, 0.08))


_TAKES = ((1, 1, 0.021), (0.955, 1.2, 0.026), (1.045, 0.85, 0.017), (0.98, 0.7, 0.03))
"""No two taps are alike: each take's pitch, its brightness, and when its piece rocks to rest."""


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


def _strike(body: Sequence[tuple[float, float, float]], hertz: float, ring: float) -> Samples:
    """Return a struck body's sound, with the time constant `ring`.

    A longer one is struck softer.
    """
    samples = [0.0] * round(6 * ring * RATE)
    for i, (ratio, strength, share) in product(range(len(samples)), body):
        t = i / RATE
        samples[i] += (
            math.sin(math.tau * hertz * ratio * t) * math.exp(-t / ring / share) * strength
        )
    return eased(samples, round(min(0.006, 0.001 + ring / 20) * RATE), len(samples) // 4)


def _brush(hertz: float, rise: float, fall: float) -> Samples:
    """Return a breath of noise, as of one surface meeting another."""
    seed(hertz)
    hiss = noise(round((rise + fall) * RATE))
    soft = levelled(band(band(hiss, RATE, hertz, 1), RATE, hertz, 1), 1)
    return eased(soft, round(rise * RATE), round(fall * RATE))
