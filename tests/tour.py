"""A walk through every scene, as the names of the controls to choose in turn."""

from player import unique_link

TOUR = [
    *[
        "Puzzles",
        "Campaign",
        "Back",
        "Puzzle bank",
        "next-page",
        "Back",
        "New puzzle",
        "seed",
        "OK",
        "Back",
    ],
    *["how-to-play", "Controls", "Techniques", "quota", "Show me", "Leave", "Back"],
    *["Settings", "Change keys…", "Back", "Back", "My puzzles", "Back", "resume", "trial"],
    *["Walkthrough", "next", "Leave", "Restart", "Cancel", "Leave", "Editor"],
    *["Board", "Title…", "Cancel", "File", "Export…", "Close", "Test play", "Leave", "Leave"],
]


def prepare(player):
    """Leave a puzzle unfinished, so that the menu has one to resume."""
    player.paste(unique_link())
    player.keys("s")
    player.click("Leave")
