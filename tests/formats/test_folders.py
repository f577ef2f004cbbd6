"""Folders and zips."""

from pathlib import Path

import pytest

from tests.formats.samples import FILES, zipped
from ttt_studio import limits
from ttt_studio.formats import PassedOver, walk

MIXED = {"b/1.sgf": FILES["a.sgf"], "a.sav": FILES["a.sav"], "photo.png": b"", "__MACOSX/._a.sav": b"\0\5"}


def listed(*paths):
    return [(Path(each.name).as_posix(), getattr(each, "reason", "read")) for each in walk(map(Path, paths))]


def test_a_walk_names_what_it_passes_over(cli):
    Path("club/.git").mkdir(parents=True)
    for name in ("a.SGF", "a.study.sgf", "notes.docx", ".git/b.sgf", "broken.zip"):
        Path("club", name).write_bytes(FILES["a.sgf"])
    Path("club/more.zip").write_bytes(zipped(MIXED))
    assert listed("club") == [
        ("club/.git", "hidden"),
        ("club/a.SGF", "read"),
        ("club/a.study.sgf", "companion"),
        ("club/broken.zip", "broken"),
        ("club/more.zip/__MACOSX/._a.sav", "hidden"),
        ("club/more.zip/a.sav", "read"),
        ("club/more.zip/b/1.sgf", "read"),
        ("club/more.zip/photo.png", "ending"),
        ("club/notes.docx", "ending"),
    ]


def test_a_zip_opens_as_one_file_of_games(cli, show):
    data = zipped(MIXED | {"c.psq": "junk", "readme.txt": "Games of our club"})
    ran = show("a.zip", data, status=1)
    assert [(game["game"], game["moves"][:2]) for game in ran.objects] == [(1, ["h8", "i9"]), (2, ["h8", "h9"])]
    assert all(words in ran.err for words in ("c.psq: line 1", "passed over 3 files", "photo.png, readme.txt"))
    cli("fork", "a.zip", "--game", "1", "--moves", "a1")
    assert Path("a.zip").read_bytes() == data


@pytest.mark.parametrize(("limit", "edge"), [("ZIP_BYTES", 6), ("ZIP_FILES", 2)])
def test_the_limits_on_a_zip_at_their_edges(cli, monkeypatch, limit, edge):
    Path("a.zip").write_bytes(zipped({"1.txt": "a1\n", "2.txt": "b2\n"}))
    monkeypatch.setattr(limits, limit, edge)
    assert listed("a.zip") == [("a.zip/1.txt", "read"), ("a.zip/2.txt", "read")]
    monkeypatch.setattr(limits, limit, edge - 1)
    (refused,) = walk([Path("a.zip")])
    assert isinstance(refused, PassedOver)
    assert f"more than {edge - 1}" in str(refused.error)


def test_the_limit_on_nodes_holds_for_a_zip_as_a_whole(show, monkeypatch):
    monkeypatch.setattr(limits, "STUDY_NODES", 5)
    game = "(;SZ[3];B[aa];W[bb])"
    assert "more than 5 nodes" in show("a.zip", zipped({"1.sgf": game, "2.sgf": game}), status=1).err
