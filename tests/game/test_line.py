import copy
import csv
import pickle
import random
from collections import Counter

import pytest

from tests.brute import Brute, word
from tests.support import G, comb, positions, random_line
from ttt_studio import PASS, IllegalMoveError, LimitError, Line, NotationError, Rules, parse_position
from ttt_studio.game.identity import common_form


def test_the_published_counts_of_tic_tac_toe():
    results, nodes, pending = Counter(), 0, [Line.start()]
    while pending:
        line, nodes = pending.pop(), nodes + 1
        results[line.result] += 1
        pending += map(line.play, line.legal_moves)
    assert nodes == 549_946
    assert (results["x"], results["o"], results["draw"]) == (131_184, 77_904, 46_080)

    reached, rules = positions(Line.start()), Rules()
    finished = [line for line in reached if line.result]
    assert (len(reached), len({common_form(rules, line.position).position for line in reached})) == (5_478, 765)
    assert (len(finished), len({common_form(rules, line.position).position for line in finished})) == (958, 138)


def test_every_row_of_the_uci_endgame_set(corpus):
    finished = {word(line): line.result for line in positions(Line.start()) if line.result}
    with (corpus / "answers/uci-endgame.csv").open() as file:
        rows = {"".join(row[:9]).replace("b", "_"): row[9] == "true" for row in list(csv.reader(file))[1:]}
    assert len(rows) == 958
    assert rows == {board: result == "x" for board, result in finished.items()}
    assert rows == {board: Line.start(Rules(), parse_position(board, Rules())).result == "x" for board in rows}


@pytest.mark.parametrize("options", ["", "misere", "no-diagonals", "corners", "squares", "exact", "caro", "exact,caro"])
def test_results_agree_with_a_plain_scan_of_the_board(options):
    rng = random.Random(options)
    for _ in range(40):
        spelling = f"{rng.randint(4, 7)}x{rng.randint(2, 6)}k{rng.randint(2, 4)},{options}"
        brute = Brute(spelling)
        for line in random_line(rng, Line.start(spelling), 99).ancestry():
            assert line.result == brute.winner(word(line)), line


def test_a_move_shares_its_past_and_cannot_be_changed():
    game = Line.start().extend(G)
    what_if = game.back_to(3).play("b1")
    assert what_if.parent is game.parent.parent.parent.parent
    assert (str(game), game.result, str(what_if), what_if.to_move) == (G, "x", "a1 b2 c3 b1", "x")
    with pytest.raises(AttributeError):
        game.move = 0


@pytest.mark.parametrize(
    ("moves", "message"),
    [("a1 a1", "move 2, a1, is on a taken cell"), (G + " b3", "after the end"), (G + " pass", "X wins"), ([9], "off")],
)
def test_an_illegal_move_is_named(moves, message):
    with pytest.raises(IllegalMoveError, match=message):
        Line.start().extend(moves)


def test_a_pass_changes_only_the_turn_and_cannot_go_on_for_ever():
    line = Line.start().extend("b2 pass a1")
    assert (word(line), line.to_move, line.names) == ("____x_x__", "o", ["b2", "pass", "a1"])
    with pytest.raises(LimitError):
        line.extend([PASS] * 3000)


def test_the_hash_names_rules_start_and_order():
    set_up = Line.start("3x3k3", parse_position("_________", Rules(), "o"))
    starts = [Line.start(), Line.start("3x3k3,misere"), set_up]
    assert len({start.extend(moves).hash for start in starts for moves in ("a1 b2 c3", "c3 b2 a1")}) == 6
    assert Line.start().extend(G).hash == Line.start("tictactoe").extend(G.upper()).hash


def test_the_deepest_game_needs_no_recursion():
    line = comb(26).played
    again = Line.start(line.rules).extend(line.moves)
    assert line.ply == 676
    assert line == again == pickle.loads(pickle.dumps(line)) == copy.deepcopy(line)
    assert hash(line) == hash(again)
    assert repr(line).endswith(f"{line.name}>")


def test_a_set_up_position_may_be_over_but_not_won_twice():
    assert Line.start("3x3k3,misere", parse_position("xxxoo____", Rules())).result == "o"
    with pytest.raises(NotationError, match="both sides"):
        Line.start("3x3k3", parse_position("xxxooo___", Rules()))
