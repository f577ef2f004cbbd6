"""Games, files and commands that the archive's tests share."""

import random
from pathlib import Path

from tests.support import random_line
from ttt_studio import Line

KINDS = ("dated", "named", "bare")


def games_of(kind, count=40, seed=1):
    """Rows of a table. Their moves come from a small pool, so that many coincide, as in real runs of 3×3 games."""
    pool_rng, rng = random.Random(0), random.Random(seed)
    pool = [str(random_line(pool_rng, Line.start(), 9)) for _ in range(60)]
    rows = []
    for number in range(count):
        x, o = ("Ann", "Bob") if number % 2 else ("Bob", "Ann")
        date = f"{2000 + seed}-{number // 28 + 1:02}-{number % 28 + 1:02}"
        details = {"dated": [x, o, date], "named": [x, o, ""], "bare": ["", "", ""]}[kind]
        rows.append([*details, "", rng.choice(pool)])
    return rows


def write(path, rows):
    path = Path(path)
    path.parent.mkdir(exist_ok=True, parents=True)
    path.write_text("".join(",".join(row) + "\n" for row in [["x", "o", "date", "title", "moves"], *rows]))
    return path


class Archive:
    """The commands, on one database."""

    def __init__(self, cli, db):
        self._cli, self.db = cli, db

    def __call__(self, *arguments, **options):
        return self._cli(*arguments, "--db", self.db, **options)

    def add(self, *arguments, status=0):
        return self("import", *arguments, "--json", status=status).json

    @property
    def games(self):
        """Oldest first."""
        return self("games", "--json").objects[::-1]

    def listed(self, *keys):
        return sorted([game[key] for key in keys] for game in self.games)

    @property
    def count(self):
        """Of 3×3 games, on which the tallies and the rows must agree."""
        count = self("explore", "--rules", "tictactoe", "--json").json["games"]
        assert count == len(self("games", "--rules", "tictactoe", "--json").objects)
        return count
