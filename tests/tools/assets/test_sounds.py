import math
import wave
from array import array
from itertools import pairwise

import pytest

from aqre.paths import ASSETS
from aqre.saves.settings import Settings
from aqre_tools.assets.sounds import ambience, band, effects

EFFECTS = sorted({path.stem for path in (ASSETS / "sounds").glob("*.wav")} - {"ambience"})


def read(path):
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth()) == (1, 2)
        samples = array("h", file.readframes(file.getnframes()))
        return [s / 32768 for s in samples], file.getframerate()


def shipped(name):
    return read(ASSETS / "sounds" / f"{name}.wav")


def loudness(samples):
    return math.sqrt(sum(s * s for s in samples) / len(samples))


def steps(samples):
    return [after - before for before, after in pairwise(samples)]


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_is_soft_and_neither_clips_nor_clicks(name):
    samples, rate = shipped(name)
    peak = max(map(abs, samples))
    assert 0.1 < peak < 0.5
    assert len(samples) / rate < (2.5 if name == "win" else 1)
    assert max(map(abs, samples[:3] + samples[-100:])) < 0.001
    assert max(map(abs, steps(samples))) < 0.4 * peak
    assert abs(sum(samples) / len(samples)) < 0.001


def test_at_first_the_ambience_can_be_heard_and_is_quieter_than_any_effect():
    samples, rate = shipped("ambience")
    assert (rate, len(samples)) == (22050, 30 * 22050)
    heard = loudness(samples) * Settings().ambience / 100
    assert -39 < 20 * math.log10(heard) < -34
    assert heard < min(loudness(shipped(name)[0]) for name in EFFECTS) * Settings().volume / 100
    assert max(map(abs, samples)) < 0.5


def test_the_ambience_has_no_seam():
    samples, rate = shipped("ambience")
    before, after = samples[-rate // 4 :], samples[: rate // 4]
    assert abs(after[0] - before[-1]) < 3 * loudness(steps(before))
    assert loudness(after) == pytest.approx(loudness(before), rel=0.25)
    assert loudness(after[:220]) > loudness(after) / 2  # it does not hide the seam with a fade


def test_the_shipped_sounds_are_what_the_builder_makes(tmp_path):
    clips = effects()
    assert sorted(clips) == EFFECTS
    for name, clip in (clips | {"ambience": ambience()}).items():
        clip.save(tmp_path / "built.wav")
        (built, rate), (samples, shipped_rate) = read(tmp_path / "built.wav"), shipped(name)
        assert rate == shipped_rate
        # Maths libraries may round a sample differently.
        assert max(abs(a - b) for a, b in zip(built, samples, strict=True)) <= 1 / 32768


@pytest.mark.parametrize(("hertz", "gain"), [(100, 0.05), (1000, 1), (8000, 0.055)])
def test_the_filter_passes_only_its_band(hertz, gain):
    tone = [math.sin(math.tau * hertz * i / 44100) for i in range(8820)]
    passed = band(tone, 44100, 1000, 2)
    assert loudness(passed[4410:]) / loudness(tone) == pytest.approx(gain, abs=0.01)
