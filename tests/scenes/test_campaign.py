from aqre import formats
from aqre.content import catalog
from aqre.session.attempt import Result
from on_disk import on_disk


def test_all_twenty_levels_are_won_in_turn(player):
    player.keys("return")
    for level in range(1, 21):
        assert player.scene.entry.level == level
        player.win(player.keys)
        assert player.where == "Win"
        player.keys("return")
    assert player.where == "Ending"
    assert on_disk().progress.finished == set(range(1, 21))


def test_a_level_is_won_with_the_keyboard_or_the_pad_alone(player, press):
    player.choose("Campaign", press)
    press("return")
    player.win(press)
    player.choose("next", press)
    assert player.scene.entry.level == 2


def test_a_level_is_won_with_the_mouse_alone(player):
    player.click("Campaign", "campaign/01")
    for cell, shaded in player.answer():
        player.drag(player.cursor.viewport.cell_rect(cell).center)
        player.click("Shade" if shaded else "White")
    player.click("next")
    assert player.scene.entry.level == 2


def test_a_win_unlocks_only_the_next_level_and_is_there_after_a_relaunch(launch):
    player = launch()
    player.click("Campaign", "campaign/02")
    assert player.where == "Shelf"
    player.click("campaign/01")
    player.win(player.keys)
    player = launch()
    player.click("Campaign")
    assert [player.control(f"campaign/0{n}").enabled for n in (1, 2, 3)] == [True, True, False]


def test_each_finished_level_changes_the_garden(player):
    def garden():
        return player.screen.subsurface(400, 0, 500, 660).get_buffer().raw

    bare = garden()
    player.keys("return")
    player.win(player.keys)
    player.keys("escape")
    assert player.where == "Menu"
    assert garden() != bare


def test_undoing_the_winning_move_keeps_the_unlock_and_the_best_result(player):
    player.keys("return")
    player.win(player.keys)
    player.keys("u")
    assert player.where == "Play"
    assert "".join(player.rows).count("?") == 1
    player.keys("return return return")
    stored = on_disk().progress
    assert stored.finished == {1}
    assert stored.best(catalog.campaign()[0].puzzle) == Result(hints=0, moves=16)


def test_an_unfinished_level_starts_fresh(launch):
    player = launch()
    player.keys("return s")
    player = launch()
    player.keys("return")
    assert set("".join(player.rows)) == {"?"}


def test_the_link_of_a_campaign_level_opens_it_under_campaign_rules(player):
    player.paste(formats.write(catalog.campaign()[0].puzzle, "url"))
    assert player.scene.attempt.hints_left == 3


def test_the_walkthrough_opens_only_for_a_finished_level(player):
    player.click("Play", "Walkthrough")
    assert player.where == "More"
    player.click("Close")
    player.win(player.keys)
    player.keys("u")
    player.click("Walkthrough")
    assert player.where == "Replay"


def test_one_press_too_many_does_not_skip_the_win(player):
    player.keys("return")
    for cell, shaded in player.answer():
        player.goto(cell, player.keys)
        player.keys("space" if shaded else "space space")
    player.keys("space")
    assert player.where == "Win"
    player.wait(1)
    player.keys("space")
    assert player.scene.entry.level == 2


def test_an_orchid_in_flower_replays_its_level_and_a_locked_one_is_no_control(launch):
    player = launch()
    player.keys("return")
    player.win(player.keys)
    player = launch()
    assert [player.shows(f"orchid-{level}") for level in (1, 2, 3)] == [True, True, False]
    player.move(player.control("orchid-1").rect.center)
    player.click("orchid-1")
    assert (player.where, player.scene.entry.level) == ("Play", 1)
