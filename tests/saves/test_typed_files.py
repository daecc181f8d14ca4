"""Stored files that a person has typed in."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aqre.formats import toml
from aqre.saves.settings import Settings
from aqre.session.attempt import Result
from on_disk import on_disk


def settings_from(home, text, encoding="utf-8"):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_bytes(text.encode(encoding))
    owner = on_disk()
    return owner.settings.now, owner.store.notice()


def test_a_retired_technique_in_the_settings_is_read_as_its_family(home):
    settings, notice = settings_from(home, '[new_puzzle]\ntechnique = "detour"\nwidth = "8"\n')
    assert (settings.new_puzzle, notice) == ({"technique": "weaving", "width": "8"}, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ('theme = "Evening"', {"theme": "evening"}),
        ("Theme = evening  # darker", {"theme": "evening"}),
        ("theme = “evening”", {"theme": "evening"}),
        ('volume = "35"', {"volume": 35}),
        ("volume = 35%", {"volume": 35}),
        ("volume: 35.0", {"volume": 35}),
        ("sound = False", {"sound": False}),
        ('reduced-motion = "yes"', {"reduced_motion": True}),
        ('[keys]\r\nHint = "J"\r\nshade = 4', {"keys": {"hint": "j", "shade": "4"}}),
    ],
)
def test_a_setting_with_a_plain_meaning_is_read(home, line, meant, encoding):
    text = f"ambience = 5\r\n{line}\r\n"
    assert settings_from(home, text, encoding) == (Settings(ambience=5, **meant), "")


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("volume = 500", "volume"),
        ("volume = 0.5", "volume"),
        ("volume = true", "volume"),
        ('theme = "neon"', "theme"),
        ("sound = 2", "sound"),
        ("window_width = -4", "window_width"),
        ("keys = 3", "keys"),
        ('keys.shade = "\\u0000"', "keys.shade"),
        ('theme = "evening', "line 2"),
        ("what is this", "line 2"),
    ],
)
def test_a_bad_setting_costs_only_itself(home, line, place):
    now, said = settings_from(home, f"format = 1\n{line}\nambience = 5\n")
    assert now == Settings(ambience=5)
    assert f"at {place}." in said


def test_a_bad_setting_comes_from_the_spare_copy_and_the_typed_file_is_kept(home):
    on_disk().settings.change(volume=15, ambience=20)
    typed = "format = 1\nvolume = 500\nambience = 5\n"
    assert settings_from(home, typed)[0] == Settings(volume=15, ambience=5)
    on_disk().settings.change(brush=True)
    assert (home / "settings.toml.damaged-1").read_text() == typed
    assert on_disk().settings.now == Settings(volume=15, ambience=5, brush=True)


@pytest.mark.parametrize("key", ["\\u0000", "", "\\u200b", "no such key", "\\U0001F600"])
def test_an_odd_key_does_not_stop_play(home, launch, key):
    settings_from(home, f'format = 1\n[keys]\nshade = "{key}"\n')
    player = launch()
    player.keys("return w")
    assert player.rows[0][0] == "."


@pytest.mark.parametrize(
    "finished",
    ['format = 1\nfinished = ["1", 2, "x"]', '[packs.campaign]\nfinished = [1, "02", 0.5]'],
)
def test_a_bad_value_in_the_progress_costs_only_itself(home, finished):
    home.mkdir()
    results = '[best.a]\nhints = "1"\nmoves = 20\n[best.b]\nhints = "few"\nmoves = 9\n'
    (home / "progress.toml").write_text(f"{finished}\n{results}")
    progress = on_disk().progress
    assert (progress.finished, progress.results) == ({1, 2}, {"a": Result(1, 20)})


@given(st.text('ab=[]"\n .1#{', max_size=40))
def test_a_good_line_survives_whatever_follows_it(junk):
    assert toml.read(f"first = 1\n{junk}")[0]["first"] == 1
