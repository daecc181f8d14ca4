"""These are the figures of SEN LLC's article on its Aqre solver (the project sen-ltd/aqre).

They are only ever shown beside ours: no measurement reads them.
"""

SHADINGS = {2: 14, 3: 219, 4: 798}
SHADED_SHARE = {6: (55.6, "44.4–69.4"), 10: (58.0, "51.0–64.0")}
DROPPED = "under 1"
COMPARED = 534, 0, 26
"""So many counts were equal, unequal and skipped."""

LADDER_BOARDS = 300
LADDER = {
    6: (0.0, 0.3, 1.3, 21.3, 22.3),
    8: (0.0, 0.0, 0.0, 7.7, 8.3),
    10: (0.0, 0.0, 0.0, 0.7, 1.0),
}
"""Each side has the percentages finished by quota, quad, bridge and probe, and that unique."""
ABLATION = {6: (0.0, 0.0, 1.0), 8: (0.0, 0.0, 0.0), 10: (0.0, 0.0, 0.0)}
"""Each side has the percentages finished without quota, without quad and without bridge."""
BEYOND_PROBE = {6: (3, 67), 8: (2, 25), 10: (1, 3)}

DIAL_BOARDS = 150
"""This is stated for the density dial. The other dial's rates are whole shares of it too."""
DENSITY = {
    0.0: (0.0, 0.0, 0.0, 0.0),
    0.25: (0.0, 0.0, 0.0, 6.0),
    0.5: (0.0, 0.0, 0.0, 12.9),
    0.75: (0.0, 0.0, 0.0, 19.3),
    1.0: (8.0, 7.3, 0.0, 26.0),
}
"""Each density has the percentages unique, finished by probe and by bridge, and the numbers
kept."""
GRANULARITY = {
    1: (100.0, 100.0, 100.0, 64.0),
    2: (46.0, 44.7, 0.0, 46.0),
    3: (22.0, 22.0, 0.0, 36.4),
    5: (3.3, 3.3, 0.0, 26.3),
    8: (2.0, 0.7, 0.0, 18.8),
    12: (0.7, 0.0, 0.0, 13.6),
}
"""Each size has the percentages unique, finished by probe and by quota, and the regions."""

BANK_BOARDS = 45
BANK: dict[int, tuple[float | str, ...]] = {6: ("–", "–", 0), 8: ("–", "–", 0), 10: (39, 57, 32.5)}
"""Each side has the medians of numbers, regions and guesses."""
