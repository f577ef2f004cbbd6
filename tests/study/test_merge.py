import random

import pytest

from tests.support import G, comb, comments, lines, random_edit, random_study, shape
from ttt_studio import StudioError, Study, join, merge
from ttt_studio.study.history import Change
from ttt_studio.study.merge import contains


@pytest.mark.parametrize("seed", range(30))
def test_whatever_either_side_added_survives(seed):
    rng = random.Random(seed)
    base = random_study(rng)
    ours, theirs = random_study(rng, 6, base), random_study(rng, 6, base)
    merged = merge(base, ours, theirs)
    for facts in (lines, comments):
        added = (set(facts(ours)) | set(facts(theirs))) - set(facts(base))
        assert added | (set(facts(ours)) & set(facts(theirs))) <= set(facts(merged))
    removed = set(comments(base)) - (set(comments(ours)) & set(comments(theirs)))
    assert not removed & set(comments(merged))
    assert merged.played.moves == [node.line.move for node in merged.root.mainline()][1 : merged.played.ply + 1]


@pytest.mark.parametrize("seed", range(30))
def test_a_join_holds_both_and_joining_again_changes_nothing(seed):
    rng = random.Random(seed)
    base = random_study(rng)
    first, second = random_study(rng, 8, base), random_study(rng, 8, base)
    joined = join(first, second)
    assert contains(joined, first)
    assert contains(joined, second)
    assert shape(join(joined, second, first)) == shape(joined)


@pytest.mark.parametrize("seed", range(20))
def test_a_trimmed_change_undoes_and_redoes_exactly(seed):
    rng = random.Random(seed)
    before = random_study(rng)
    for _ in range(20):
        after = random_edit(rng, before)
        change = Change(before, after, before.start).trimmed()
        assert shape(change.reversed().applied_to(after)) == shape(before)
        assert shape(change.applied_to(before)) == shape(after)
        before = after


def test_a_note_inside_a_deleted_line_keeps_just_the_way_to_it():
    base = Study.new(moves=G).comment("a1 b2", "old")
    merged = merge(base, base.delete("a1 b2"), base.comment("a1 b2 c3", "new", "Bob"))
    assert (lines(merged)[-1], str(merged.played)) == ("a1 b2 c3", "a1")
    assert comments(merged) == [("a1 b2 c3", "Bob", "new")]


def test_two_rewordings_of_one_comment_both_stay():
    base = Study.new(moves="a1").comment("a1", "draft")
    ours, theirs = (base.comment("a1", text, replacing=base["a1"].comments[0]) for text in ("ours", "theirs"))
    assert [text for _, _, text in comments(join(base, ours, theirs))] == ["ours", "theirs"]


def test_different_games_do_not_join():
    with pytest.raises(StudioError, match="different games"):
        join(Study.new(), Study.new("3x3k3,misere"))


def test_the_deepest_studies_join_without_recursion():
    first, second = comb(26), comb(26)
    assert comments(join(first, second.comment(second.played, "end"))) == [(str(first.played), "commentator", "end")]
