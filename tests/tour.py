"""A walk through every scene, as the names of the controls to choose in turn."""

from player import unique_link

TOUR = [
    *["Puzzles", "Campaign", "Back", "Course", "chapter-4", "Back", "Back"],
    *["Variants", "symmetry", "Lesson", "Show me", "Leave", "Back", "Back"],
    *["Puzzle bank", "next-page", "Back", "New puzzle", "fold", "seed", "OK", "Back"],
    *["how-to-play", "Controls", "Ideas", "numbers", "Show me", "Leave", "Back"],
    *["Journal", "joining", "Leave", "Back", "Settings", "Change keys…", "Back", "Back"],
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
