"""One notion of a position's identity."""

import random

import pytest

from ttt_studio import PASS, Line, NotationError
from ttt_studio.game.identity import checked_merge, common_form, image_keys, image_keys_after, position_id


def test_ids_are_those_that_archives_have_stored():
    assert position_id(Line.start().extend("a1 b2 c1")) == 966977848967153664
    assert position_id(Line.start("renju").extend("h8 i9")) == 1552499294725270528


def test_tic_tac_toe_has_765_common_forms():
    level, forms = [Line.start()], set()
    while level:
        forms |= {common_form(line.rules, line.position).position for line in level}
        level = list(
            {line.play(move).position: line.play(move) for line in level for move in line.legal_moves}.values()
        )
    assert len(forms) == 765


@pytest.mark.parametrize("rules", ["tictactoe", "5x4k4", "renju"])
def test_images_follow_the_moves_and_share_one_common_form(rules):
    chance, line = random.Random(1), Line.start(rules)
    images = image_keys(line)
    while line.legal_moves and line.ply < 30:
        line = line.play(PASS if line.ply == 2 else chance.choice(line.legal_moves))
        images = image_keys_after(images, line.rules, line.move, line.result)
        assert images == image_keys(line)
        form = common_form(line.rules, line.position)
        assert form.symmetry.position(line.position) == form.position
        for symmetry in line.rules.symmetries:
            assert common_form(line.rules, symmetry.position(line.position)).position == form.position


def test_a_mistyped_merge_is_refused():
    with pytest.raises(NotationError, match="none, transpositions, symmetry"):
        checked_merge("symmetric")
