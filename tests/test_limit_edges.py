"""Input that is just at a limit is taken, and one more is refused. The limits are lowered to make that quick."""

from pathlib import Path

import pytest

from ttt_studio import limits

STUDY = "(;GM[4]SZ[3];B[aa]C[hello];W[bb];B[cc])"
FILES = {
    "study.sgf": STUDY,
    "passes.sgf": "(;GM[4]SZ[3];B[];W[];B[])",
    "games.txt": "a1\nb2\nc3\n",
}


@pytest.mark.parametrize(
    ("limit", "edge", "command"),
    [
        ("FILE_BYTES", len(STUDY), "show study.sgf"),
        ("FILE_GAMES", 3, "show games.txt"),
        ("STUDY_NODES", 4, "show study.sgf"),
        ("NOTE_CHARACTERS", 12, "fork study.sgf --comment twelve-signs --author A"),
        ("LINE_MOVES", 3, "show passes.sgf"),
        ("MATCH_GAMES", 6, "match easy random medium --games 2 -o match.sgf --force"),
        ("EXPANDED_SGF_MOVES", 81, "export --expand --depth 2 -o tree.sgf"),
        ("EXPANDED_GRAPH_MOVES", 81, "export --expand --depth 2 -o tree.graphml"),
        ("PICTURE_NODES", 4, "export study.sgf -o graph.svg"),
        ("PICTURE_EDGES", 3, "export study.sgf -o graph.svg"),
        ("PAGE_NODES", 4, "export study.sgf -o page.html"),
        ("REPORT_GAMES", 3, "export games.txt -o report.md"),
        ("GIF_FRAMES", 4, "export study.sgf -o game.gif"),
    ],
)
def test_a_limit_at_its_edge(cli, monkeypatch, limit, edge, command):
    for name, text in FILES.items():
        Path(name).write_text(text)
    monkeypatch.setattr(limits, limit, edge - 1)
    assert "limit" in cli(*command.split(), status=1).err
    monkeypatch.setattr(limits, limit, edge)
    cli(*command.split())
