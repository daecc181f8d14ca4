"""Stepping through the frames of an argument, in a hint and in the walkthrough."""

from player import unique_link


def test_back_from_a_steps_first_frame_leads_to_the_last_frame_of_the_step_before(player):
    player.paste(unique_link("probe"))
    player.click("Walkthrough")
    player.settle()
    replay, shown = player.scene, []
    for _ in range(60):
        player.keys("right")
        if replay.explanation:
            shown.append((replay.place, replay.explanation.place))
    assert any(frame for _, frame in shown)
    while (replay.place, replay.explanation and replay.explanation.place) != shown[-1]:
        player.keys("left")
    for expected in reversed(shown[:-1]):
        player.keys("left")
        assert (replay.place, replay.explanation.place) == expected


def test_hint_goes_on_through_its_frames_for_nothing_and_done_closes_it(player):
    player.paste(unique_link("probe"))
    coach = player.scene.coach
    while not (coach.explanation and len(coach.explanation.frames) > 1):
        player.wait(1)
        player.keys("h")
        player.until(lambda: coach.explanation)
    told, spent = coach.explanation, player.scene.attempt.hints
    for place in range(1, len(told.frames)):
        player.keys("h")
        assert (told.place, player.scene.attempt.hints) == (place, spent)
    player.click("Done")
    assert not coach.speaking
