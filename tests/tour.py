"""A walk through every scene, as the names of the controls to choose in turn."""

from player import unique_link

TOUR = [
    *["Puzzles", "Campaign", "Back", "Variants", "symmetry", "Lesson", "onward", "Hint", "Leave"],
    *["Back", "Back", "Puzzle bank", "next-page", "grade", "Back", "open", "type", "Cancel"],
    *["Back", "New puzzle", "fold", "seed", "OK", "Back", "how-to-play", "Controls", "Back"],
    *["Learn", "numbers", "Back", "barriers", "Lesson", "Leave", "Back", "Back", "Daily", "Leave"],
    *["Settings", "Change keys…", "Back", "language", "Cancel", "Back"],
    *["My puzzles", "find", "select", "all", "pack", "OK", "select", "My pack", "edit-pack"],
    *["about", "Cancel", "publish", "Close", "Close", "select", "all", "points", "OK", "Back"],
    *["Back", "resume", "trial", "Walkthrough", "Leave"],
    *["Restart", "Cancel", "Leave", "Editor", "Numbers", "Shading", "finish", "Close"],
    *["Size and title", "title", "Cancel", "Close", "share", "Close", "Drafts", "Back"],
    *["Holes", "Extra rules", "Paint", "ok"],
    *["Test play", "Leave", "Leave"],
]


def prepare(player):
    """Leave a puzzle unfinished, so that the menu has one to resume."""
    player.paste(unique_link())
    player.keys("s")
    player.click("Leave")
