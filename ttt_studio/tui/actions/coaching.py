"""Review, sparring and the quiz."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ttt_studio.analysis import Review, annotated
from ttt_studio.analysis.players import PLAYERS
from ttt_studio.game import Line, Side
from ttt_studio.tui.actions.registry import Choice, Group, pick
from ttt_studio.tui.quiz import Quiz
from ttt_studio.tui.session import Opponent

if TYPE_CHECKING:
    from ttt_studio.tui.workbench import Workbench

action = Group("Review and practise")


@action("Review the game", "R")
def review(bench: Workbench) -> None:
    session, key, here = bench.session, bench.session.study.key, bench.session.line

    def write(reviewed: Review) -> None:
        if bench.session is session:
            session.editor.edit(key, "review", here, lambda study: annotated(study, reviewed))
            session.catch_up()
            bench.say(reviewed.summary)

    bench.say("Reviewing…")
    bench.analyst.review(session.study.played, write)


@action("Next mistake", "]")
def next_mistake(bench: Workbench) -> None:
    _to_mistake(bench, +1)


@action("Previous mistake", "[")
def previous_mistake(bench: Workbench) -> None:
    _to_mistake(bench, -1)


def _to_mistake(bench: Workbench, step: int) -> None:
    """Along the line being followed: those that the analysis doubts, and those that someone gave a glyph."""
    session = bench.session
    for node in session.study.path(session.cursor.end)[1:][::step]:
        if (node.line.ply - session.line.ply) * step > 0 and (
            node.glyph in ("?", "??") or bench.analyst.is_doubtful(node.line)
        ):
            session.cursor = session.cursor.to_ply(node.line.ply)
            return
    bench.say(f"No {'later' if step > 0 else 'earlier'} mistake on this line.")


@action("Play against the computer from here, or stop", "P")
def spar(bench: Workbench) -> None:
    session = bench.session
    if session.opponent:
        session.opponent = None
        return

    def begin(name: str, side: Side) -> None:
        session.opponent = Opponent(name, side)
        reply(bench)

    turns = ((session.line.mover, "you move first"), (session.line.to_move, "it moves first"))
    choices = [
        Choice(f"{name} as {side.upper()}", words, partial(begin, name, side))
        for side, words in turns
        for name in PLAYERS
    ]
    pick(bench, "Play against", choices)


def reply(bench: Workbench) -> None:
    """Let the computer move, if it is playing and has the turn."""
    session = bench.session
    line, opponent = session.line, session.opponent

    def play(move: int) -> None:
        if (bench.session, session.line, session.opponent) == (session, line, opponent):
            session.play(line.play(move))

    if opponent and opponent.side == line.to_move and not line.result:
        bench.analyst.choose(opponent.name, line, play)


@action("Guess the move, or stop", "G", in_quiz=True)
def guess(bench: Workbench) -> None:
    session = bench.session
    session.quiz, session.opponent = None if session.quiz else Quiz(), None
    if session.quiz:
        session.cursor = session.cursor.to_game(session.study)
        if session.line.ply == session.cursor.end.ply:
            session.cursor = session.cursor.to_ply(0)


def grade_guess(bench: Workbench, quiz: Quiz, guessed: Line) -> None:
    session = bench.session
    if guessed.parent != session.line:
        bench.say("Guess one move at a time.")
    elif session.line.ply == session.cursor.end.ply:
        bench.say("The record ends here.")
    else:
        session.cursor = session.cursor.to_ply(guessed.ply)
        bench.analyst.judge(guessed, partial(quiz.grade, guessed, played=session.line))
