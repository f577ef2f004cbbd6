"""Watching live games, with no screen: from a server, and alike from files."""

import time
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue

import pytest

from tests.live.server import PATIENCE, Server
from tests.support import comments, saved, stored
from ttt_studio import ReadOptions, StudioError
from ttt_studio.analysis import Analyst, Findings, SearchSettings
from ttt_studio.live.client import Client
from ttt_studio.live.feed import FeedStatus
from ttt_studio.live.file_feed import FileFeed
from ttt_studio.live.server_feed import ServerFeed
from ttt_studio.live.watcher import Watcher
from ttt_studio.study.captions import pairing


class Commentator:
    """Polls a watcher as the workbench does."""

    def __init__(self, feed, known, seconds):
        self._delivered = SimpleQueue()
        self.analyst = Analyst(Findings(), SearchSettings(seconds, 32, ""), self._delivered.put, pytest.fail)
        self.watcher = Watcher(feed, known, self.analyst)
        self.games = {study.key: study for study in known}
        self.alerts = []

    @property
    def study(self):
        (only,) = self.games.values()
        return only

    @property
    def wall(self):
        return [f"{pairing(study)}: {study.played}" for study in self.watcher.ranked(self.games)]

    @property
    def scores(self):
        return [game.assessment.score for game in self.watcher.games.values()]

    def edit(self, study):
        self.games = self.games | {study.key: study}

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, (self.wall, self.alerts, self.watcher.status)
            try:
                self._delivered.get(timeout=0.02)()
            except Empty:
                if self.watcher.has_news:
                    self.games = self.watcher.apply(self.games)
                    self.alerts += [alert.text for alert in self.watcher.take_alerts()]

    def until_shown(self, game):
        self.until(lambda: game in self.wall)

    def until_alerted(self, words):
        self.until(lambda: any(words in alert for alert in self.alerts))


@contextmanager
def watching(feed, known=(), seconds=0):
    commentator = Commentator(feed, list(known), seconds)
    try:
        yield commentator
    finally:
        commentator.watcher.close()
        commentator.analyst.close()


def from_files(path):
    return FileFeed(Path(path), ReadOptions(), Path("notes.sgf"))


def write_table(*rows, header="x,o,moves"):
    Path("live.csv").write_text("\n".join([header, *rows]))


@pytest.fixture(params=["server", "file"])
def source(request):
    """A function that makes a feed, and one that sets the moves of its only game."""
    if request.param == "file":
        yield lambda: from_files("live.csv"), lambda moves: write_table(f"Ann,Bob,{moves}")
    else:
        with Server("games.db") as server:
            seats = server.new_game()
            yield lambda: ServerFeed(Client(server.url)), lambda moves: server.correct(seats, moves)


def test_a_what_if_keeps_its_notes_when_it_is_played_taken_back_and_played_again(source):
    feed, set_moves = source
    set_moves("a1 b2 c3")
    with watching(feed()) as me:
        me.until_shown("Ann v Bob: a1 b2 c3")
        me.watcher.mark_seen(me.study.key)
        me.edit(me.study.comment("a1 b2 c3 a3", "risky"))
        set_moves("a1 b2 c3 a3")
        me.until_alerted("Ann v Bob: a3 ")
        assert (me.watcher.games[me.study.key].unseen, str(me.scores[0])) == (1, "X wins")
        set_moves("a1 b2 c3")
        me.until_alerted("corrected, and now at 3 c3")
        assert me.study["a1 b2 c3 a3"].label == "4 a3 (withdrawn)"

    set_moves("a1 b2 c3 a3 c1")
    with watching(feed(), [me.study]) as later:
        later.until_shown("Ann v Bob: a1 b2 c3 a3 c1")
    assert (later.study["a1 b2 c3 a3"].label, later.alerts) == ("4 a3", [])
    assert comments(later.study) == [("a1 b2 c3 a3", "commentator", "risky")]


def test_large_boards_get_scores_and_alerts_for_blunders_and_forced_wins(compiled):
    def play(moves):
        write_table("Ann,Bob,gomoku,h8", f"Cy,Di,gomoku,{moves}", header="x,o,rules,moves")

    play("h8 h9 i9")
    with watching(from_files("live.csv"), seconds=1) as me:
        me.until(lambda: me.wall and all(me.scores))
        assert not any(score.is_proven for score in me.scores)
        play("h8 h9 i9 a1 i8 a3 j8 a15")
        me.until(lambda: "X wins" in map(str, me.scores))
        me.until_alerted("a15")
        assert all(text.startswith("Cy v Di") for text in (me.wall[0], *me.alerts))
        assert len(me.alerts) == len(set(me.alerts))


def test_comments_in_a_watched_sgf_come_in_with_its_moves_and_leave_ours_alone():
    def write(nodes):
        Path("live.sgf").write_text(f"(;SZ[3]PB[Ann]PW[Bob]C[Round 1.]{nodes})")

    write(";B[bb]C[Solid.]")
    with watching(from_files("live.sgf")) as me:
        me.until_shown("Ann v Bob: b2")
        me.edit(me.study.comment("b2", "Mine."))
        write(";B[bb]C[Solid!](;W[aa]C[A corner.])(;W[ab]C[This loses.])")
        me.until_shown("Ann v Bob: b2 a3")
    said = [(line, text) for line, _, text in comments(me.study)]
    assert said == [
        ("", "Round 1."),
        ("b2", "Mine."),
        ("b2", "Solid!"),
        ("b2 a3", "A corner."),
        ("b2 a2", "This loses."),
    ]

    write(";B[bb];W[aa]C[The corner.]")
    with watching(from_files("live.sgf"), [stored(saved("notes.sgf", me.study))]) as later:
        later.until_shown("Ann v Bob: b2 a3")
    assert [text for _, _, text in comments(later.study)] == ["Round 1.", "Mine.", "The corner."]


def test_notes_stay_with_their_game_through_reordering_renaming_and_a_rematch():
    write_table("Ann,Bob,a1 b2")
    with watching(from_files("live.csv")) as me:
        me.until_shown("Ann v Bob: a1 b2")
        me.edit(me.study.comment("a1 b2", "mine"))
        for rows, sign in [
            (["Cy,Di,a1 b2", "Ann,Bob,a1 b2"], "Cy v Di: a1 b2"),
            (["Anna,Bob,a1 b2 c3", "Cy,Di,a1 b2"], "Anna v Bob: a1 b2 c3"),
            (["Anna,Bob,a1 b2 c1", "Cy,Di,a1 b2", "Anna,Bob,a1 b2 c3 a3"], "Anna v Bob: a1 b2 c3 a3"),
            (["Anna,Bob,c3"], "Anna v Bob: c3"),
        ]:
            write_table(*rows)
            me.until_shown(sign)
    games = {(game.details["x"], str(game.played)): len(comments(game)) for game in me.games.values()}
    assert games == {("Anna", "a1 b2 c3 a3"): 1, ("Cy", "a1 b2"): 0, ("Anna", "a1 b2 c1"): 0, ("Anna", "c3"): 0}


def test_a_half_written_file_is_named_while_the_others_run_on():
    Path("round").mkdir()
    one, two = Path("round/one.sgf"), Path("round/two.sgf")
    one.write_text("(;SZ[3]PB[Ann]PW[Bob];B[aa])")
    two.write_text("(;SZ[3]PB[Cy]PW[Di];B[bb])")
    with watching(from_files("round")) as me:
        me.until_shown("Cy v Di: b2")
        one.write_text("(;SZ[3]PB[Ann]PW[Bob];B[aa];W[b")
        two.write_text("(;SZ[3]PB[Cy]PW[Di];B[bb];W[cc])")
        me.until_alerted("one.sgf: line 1")
        me.until_shown("Cy v Di: b2 c1")
        assert "Ann v Bob: a3" in me.wall
        one.write_text("(;SZ[3]PB[Ann]PW[Bob];B[aa];W[bb])")
        me.until_shown("Ann v Bob: a3 b2")
        assert (me.watcher.status.problems, len(me.games)) == ((), 2)


def test_a_feed_that_fails_is_not_shown_as_live():
    class Broken:
        name = "the feed"

        def updates(self, known, stop):
            yield [FeedStatus(True)]
            raise OSError("gone")

    with watching(Broken()) as me:
        me.until_alerted("no longer following the feed: gone")
        assert not me.watcher.status.is_connected


def test_the_wall_puts_the_sharpest_first_catches_up_after_a_break_and_follows_a_new_database(local):
    calm, sharp = local.new_game("Calm", "Bob"), local.new_game("Sharp", "Di")
    local.play(sharp, "a1")
    with watching(ServerFeed(Client(local.url))) as me:
        me.until(lambda: me.watcher.status)
        assert (me.wall, me.watcher.status.is_connected) == (["Sharp v Di: a1", "Calm v Bob: "], True)
        local.kill()
        me.until(lambda: not me.watcher.status.is_connected)
        with Server("games.db") as elsewhere:
            elsewhere.play(calm, "b2 a1 c3")
        local.start()
        me.until_shown("Calm v Bob: b2 a1 c3")
        local.restart("other.db")
        local.new_game("New", "Ed")
        me.until(lambda: me.wall == ["New v Ed: "])
        assert len(me.games) == 3


def test_a_published_note_reaches_a_colleague_and_is_not_shown_twice_to_its_author(local):
    seats = local.new_game()
    local.play(seats, "a1")
    mine, theirs = (ServerFeed(Client(local.url, token)) for token in (local.commentator("Cy"), ""))
    with watching(mine) as cy, watching(theirs) as colleague:
        cy.until_shown("Ann v Bob: a1")
        key, line = cy.study.key, cy.study.line("a1 b2")
        cy.edit(cy.study.comment(line, "holds the draw"))
        for text in ("holds", "holds the draw"):
            assert cy.watcher.publish(key, line, text) == "Cy"
        local.play(seats, "c3")
        for each in (cy, colleague):
            each.until_shown("Ann v Bob: a1 c3")
        with pytest.raises(StudioError, match="commentator's token"):
            colleague.watcher.check_can_publish(key)
    assert comments(colleague.study) == [("a1 b2", "Cy", "holds the draw")]
    assert comments(cy.study) == [("a1 b2", "commentator", "holds the draw")]
