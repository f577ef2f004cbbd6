"""Exploring, finding, players' cards and standings."""

import random
from pathlib import Path

import networkx
import pytest

from tests.support import G, saved
from ttt_studio import PASS, Line, NotationError, Position, Study, StudyFile
from ttt_studio.archive import Database, Explorer, Filter, find_games

TABLE = f"""x,o,event,date,moves
Ann,Bob,Spring 100%,2024-04-25,{G}
Ann,Bob,Spring 100%,2024-04-26,c1 b2 a3 c3 a1 b1 a2
Bob,Ann,Autumn,2024-10-01,b2 a1
"""


RENJU = """x,o,rules,moves
Ann,Bob,renju,h8 h9 i9 j9
Ann,Cy,renju,h8 g8 g7
Ann,Cy,renju,h8 i9 f6
"""


@pytest.fixture
def club(archive):
    Path("games.csv").write_text(TABLE)
    archive.add("games.csv")
    return archive


def test_names_are_found_in_any_case_and_in_a_pairing(cli, db):
    long = "".join(map(chr, random.Random(1).sample(range(0x4E00, 0x9000), 3000)))
    rows = ["x,o,event,title,moves", "Иван,Zoe\u0308,Чемпионат,,b2", ",,,Rapfi v ИВАН,a1", f"{long},,,,c1"]
    Path("g.csv").write_text("\n".join(rows))
    cli("import", "g.csv", "--db", db)
    searches = {
        ("--player", "иван"): [2, 1],
        ("--o", "ZOË"): [1],
        ("--o", "иван"): [],
        ("--x", "rapfi"): [],
        ("--event", "чемп"): [1],
        ("--x", long): [3],
    }
    assert {
        flags: [game["id"] for game in cli("games", "--db", db, *flags, "--json").objects] for flags in searches
    } == searches
    card = cli("player", "иван", "--db", db, "--json").json
    assert (card["games"], card["without_sides"], card["score"]) == (2, 1, {"x": {"unfinished": 1}, "o": {}})


def random_game(rng, start):
    line = start
    for _ in range(rng.randrange(10)):
        if not line.result:
            line = line.play(PASS if rng.random() < 0.1 else rng.choice(line.legal_moves))
    return Study.of(line, x=rng.choice(["Ann", "Bob"]), result=rng.choice(["", "", "0"]) * (not line.result))


def recount(studies, asked, symmetric):
    """The games through a position, and by each move's set of equivalents their results."""
    symmetries = asked.rules.symmetries[: None if symmetric else 1]
    games, moves = [], {}
    for study in studies:
        lines = list(study.played.ancestry())[::-1]
        for line, after in zip(lines, [*lines[1:], None], strict=True):
            if carrying := [each for each in symmetries if each.position(line.position) == asked.position]:
                games.append(study.played)
                if after:
                    moves.setdefault(frozenset(each.cell(after.move) for each in carrying), []).append(study.result)
                break
    return games, {cells: (len(r), r.count("x"), r.count("o"), r.count("draw")) for cells, r in moves.items()}


@pytest.mark.parametrize("rules", ["3x3k3", "4x3k3"])
def test_the_explorer_and_the_finder_equal_a_plain_recount(cli, db, rules):
    rng = random.Random(rules)
    starts = [Line.start(rules)] * 4 + [Line.start(rules, Position(1, 2, "o"))]
    studies = [random_game(rng, rng.choice(starts)) for _ in range(250)]
    cli("import", saved("a.sgf", *studies[:100], Study.new("3x3k3,misere", "b2")), "--db", db)
    cli("import", saved("b.sgf", *studies[100:]), "--db", db)
    with Database(db) as database:
        for study in studies[:25]:
            asked, symmetric, player = (
                study.played.back_to(rng.randrange(5)),
                rng.random() < 0.6,
                rng.choice(["", "ann"]),
            )
            games, moves = recount([s for s in studies if player in s.details["x"].lower()], asked, symmetric)
            explored = Explorer(database, Filter(player), symmetric).explore(asked)
            assert explored.games == len(games)
            assert {frozenset([each.move, *each.same]): each[1:5] for each in explored.moves} == moves
            assert [each.line for each in find_games(database, Filter(player), asked, symmetric)] == games[::-1]


def test_the_explore_command_turns_games_to_the_board_in_view(club):
    found = club("explore", "--moves", "a3 b2 c1 a1", "--json").json
    assert found["games"] == 2
    assert found["moves"] == [
        {"move": "c3", "games": 2, "x_wins": 2, "o_wins": 0, "draws": 0, "same": [], "value": "win"}
    ]
    assert club("explore", "--moves", "c3 b2 a1", "--merge", "transpositions", "--json").json["games"] == 1
    assert "left known play at 3 b1" in club("explore", "--moves", "a1 b2 b1").out


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        (["--player", "ann"], [3, 2, 1]),
        (["--x", "Bob"], [3]),
        (["--event", "100%"], [2, 1]),
        (["--event", "_"], []),
        (["--date", "2024-04"], [2, 1]),
        (["--since", "26 April 2024", "--until", "2024"], [3, 2]),
        (["--result", "x", "--limit", "1"], [2]),
        (["--moves", "b2 c3"], [3]),
        (["--player", "'; DROP TABLE games; --"], []),
    ],
)
def test_finding_games(cli, filters, ids):
    Path("games.csv").write_text(TABLE)
    cli("import", "games.csv")
    assert [game["id"] for game in cli("games", *filters, "--json").objects] == ids


def test_a_players_card(club):
    card = club("player", "bob", "--json").json
    assert (card["games"], card["score"]["o"], card["accuracy"]) == (3, {"lost": 2}, 0.5)
    assert [(each["moves"], each["games"]) for each in card["openings"]["o"]] == [(["a3", "b2"], 2)]
    assert [(len(each["moves"]), each["games"]) for each in card["mistakes"]] == [(4, 2)]
    assert "Any edge held the draw" in club("player", "Bob").out
    assert club("games", "--event", "spring", "--until", "2024-04-25", "--json").json["date"] == "2024-04-25"


def test_the_tree_exports_with_weights(club):
    club("explore", "--depth", 2, "-o", "tree.graphml")
    edges = networkx.read_graphml("tree.graphml").edges(data=True)
    assert sorted((edge["move"], edge["weight"]) for *_, edge in edges) == [("a3", 1), ("a3", 2), ("b2", 1), ("b2", 2)]
    club("explore", "-o", "tree.dot")
    assert "2 games" in Path("tree.dot").read_text()


def test_counts_of_several_digits(archive):
    Path("many.txt").write_text("b2\n" * 1_056)
    Path("few.txt").write_text("b2 a1\n")
    archive.add("many.txt", "few.txt")
    assert archive("explore", "--json").json["moves"][0]["games"] == 1_057


def test_openings_are_named_and_found_in_any_turn(archive):
    Path("renju.csv").write_text(RENJU)
    archive.add("renju.csv")
    kagetsu = {"id": "D4", "name": "Kagetsu"}
    for spelling in ("d4", "KAGETSU"):
        assert [game["opening"] for game in archive("games", "--opening", spelling, "--json").objects] == [kagetsu] * 2
    assert "I13 Suisei" in archive("games").out
    assert "no renju opening" in archive("games", "--opening", "Ruy Lopez", status=1).err
    (third,) = archive("explore", "--moves", "h8 h9", "--json").json["moves"]
    assert (third["opening"], third["games"]) == (kagetsu, 2)
    assert "D4 Kagetsu · 2 games" in archive("explore", "--moves", "h8 h9 g9").out
    assert archive("explore", "--rules", "renju", "--opening", "I13", "--json").json["games"] == 1
    assert archive("explore", "--json").json["rules"] == "15x15k5,renju"
    assert "--rules 15x15k5,renju" in archive("explore", "--rules", "tictactoe").err
    assert "2×  h8 h9 i9  D4 Kagetsu" in archive("player", "Ann", "--time", 0).out


def test_sorting_and_several_ids(archive):
    rows = ["date,moves", "2024-03,b2 a1", "2024-01,b2 a2 b1 c1 a3", f"2024-02,{G}", ",b2"]
    Path("g.csv").write_text("\n".join(rows))
    archive.add("g.csv")

    def ids(*flags):
        return [game["id"] for game in archive("games", *flags, "--json").objects]

    assert ids("--sort", "date") == [1, 3, 2, 4]
    assert ids("--sort", "length", "--limit", 3) == [3, 2, 1]
    assert ids("--sort", "length", "--moves", "b2") == [2, 1, 4]
    swings = [(game["id"], game["swing"]) for game in archive("games", "--sort", "swing", "--json").objects]
    assert swings == [(2, 1), (3, 0.5), (4, 0), (1, 0)]
    assert ids("--id", 4, "--id", 1, "--id", 3) == ids("--id", 4, 1, 3) == [4, 1, 3]
    assert ids("--id", 4, 1, 3, "--sort", "swing") == [3, 4, 1]
    assert ids("--id", 4, 1, 3, "--moves", "b2") == [4, 1]
    archive("games", "--id", 3, 1, "-o", "two.sgf")
    assert [study.played.ply for study in StudyFile.open("two.sgf").games.values()] == [7, 2]
    assert "no game 9" in archive("games", "--id", 1, 9, status=1).err


def test_a_card_groups_mistakes_by_kind_and_leads_to_the_games(sqlite_archive):
    games = ["a1 b2 a2 c3", "b2 a1 c3 a3 c1", "a1 b2 a2 c1"]
    Path("g.csv").write_text("x,o,moves\n" + "".join(f"Ann,Bob,{moves}\n" for moves in games))
    sqlite_archive.add("g.csv")
    (kind,) = sqlite_archive("player", "bob", "--json").json["kinds"]
    assert kind == {"kind": "missed-block", "times": 2, "games": [{"id": 3, "ply": 4}, {"id": 1, "ply": 4}]}
    assert "2×  missed a block: #3 at 4 c1, #1 at 4 c3" in sqlite_archive("player", "bob").out


def test_games_on_a_large_board_are_graded_once_reviewed(sqlite_archive):
    Path("g.csv").write_text("x,o,rules,moves\nAnn,Bob,gomoku,h8 a1 h9 a15 h10 o1 h11 o15 h12\n")
    sqlite_archive.add("g.csv")
    assert sqlite_archive("player", "bob", "--time", 0, "--json").json["reviewed"] == 0
    assert "1 game not reviewed" in sqlite_archive("games", "--sort", "swing", "--time", 0).err
    card = sqlite_archive("player", "bob", "--time", 0.5, "--json").json
    assert (card["reviewed"], card["kinds"][0]["games"][0]["id"]) == (1, 1)
    assert sqlite_archive("games", "--sort", "swing", "--time", 0, "--json").json["swing"] > 0


def test_no_output_costs_a_game(club):
    for flags in (("games", "--limit", 2), ("explore",)):
        assert "--force" in club(*flags, "-o", "games.csv", status=1).err
        assert Path("games.csv").read_text() == TABLE
    club("games", "--limit", 2, "-o", "games.csv", "--force")
    assert len(StudyFile.open("games.csv").games) == 2


def test_the_library_refuses_a_mistyped_word(cli):
    with Database("games.db", create=True) as database:
        for arguments in ({"order": "newest"}, {"chosen": Filter(result="X wins")}):
            with pytest.raises(NotationError):
                next(find_games(database, **arguments))
