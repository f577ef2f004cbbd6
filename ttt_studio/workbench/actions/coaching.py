"""Review, candidate lines, proofs, sparring and the quiz."""

from functools import partial

from ttt_studio.analysis import Review, Strategy, annotated
from ttt_studio.analysis.players import PLAYERS
from ttt_studio.game import Side
from ttt_studio.workbench.actions.registry import Group
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.dialogs import Choice, Picker
from ttt_studio.workbench.mode import Effect
from ttt_studio.workbench.modes.guessing import Guessing
from ttt_studio.workbench.modes.proof import ProofWalk
from ttt_studio.workbench.modes.sparring import Sparring
from ttt_studio.workbench.pointing import GHOSTS_SHOWN, leading_candidates, point_at, pointed_candidate
from ttt_studio.workbench.preferences import next_after

action = Group("Review and practise", Effect.EDITS)
_DOUBTING_GLYPHS = ("?", "??")


@action("Review the game", "R")
def review(bench: Workbench) -> None:
    session = bench.session
    key, here = session.study.key, session.line

    def write(reviewed: Review) -> None:
        if bench.session is session:
            session.editor.edit(key, "review", here, lambda study: annotated(study, reviewed))
            bench.say(reviewed.summary if bench.shows_values else "The review is written.")

    bench.say("Reviewing…")
    bench.analyst.review(session.study.played, write)


@action("Next mistake", "]", effect=Effect.REVEALS)
def next_mistake(bench: Workbench) -> None:
    later = [ply for ply in _mistakes(bench) if ply > bench.place.line.ply]
    if later:
        bench.place.go_to_ply(later[0])
    else:
        bench.say("No later mistake on this line.")


@action("Previous mistake", "[", effect=Effect.REVEALS)
def previous_mistake(bench: Workbench) -> None:
    earlier = [ply for ply in _mistakes(bench) if ply < bench.place.line.ply]
    if earlier:
        bench.place.go_to_ply(earlier[-1])
    else:
        bench.say("No earlier mistake on this line.")


def _mistakes(bench: Workbench) -> list[int]:
    """Along the line being followed: the plies that the analysis faults, and those that someone gave a glyph."""
    place = bench.place
    faulted = {moment.line.ply for moment in bench.analyst.findings.curve(place.end) if moment.error}
    doubted = {node.line.ply for node in place.study.path(place.end) if node.glyph in _DOUBTING_GLYPHS}
    return sorted(faulted | doubted)


@action("Point at the next candidate, and see its line", ".", effect=Effect.REVEALS)
def point(bench: Workbench) -> None:
    moves = [candidate.move for candidate in leading_candidates(bench)]
    pointed = pointed_candidate(bench)
    if not moves:
        bench.say("There is no candidate to point at." if bench.shows_values else "Values are hidden.")
    else:
        point_at(bench, next_after(pointed.move if pointed else None, [*moves, None]))


@action("Keep the candidate's or the proof's line as a what-if", "enter")
def keep_line(bench: Workbench) -> None:
    candidate = pointed_candidate(bench)
    if candidate is None:
        bench.say(f"Point at a candidate first, with the mouse or “{bench.keymap.shown('point')}”.")
        return
    session = bench.session
    # A proof is kept to its end, and a mere estimate only as far as it was shown.
    end = session.line.extend(candidate.moves if candidate.verdict.result else candidate.moves[:GHOSTS_SHOWN])
    session.edit(f"keep the line of {candidate.line.label}", lambda study: study.fork(end), candidate.line)
    session.place.go(end)
    session.place.go_to_ply(candidate.line.ply)
    bench.say(f"Kept the line of {candidate.line.label}.")


@action("Show why: walk the proof, or close it", "s", effect=Effect.REVEALS)
def why(bench: Workbench) -> None:
    place, line = bench.place, bench.place.line

    def show(strategy: Strategy | None) -> None:
        if bench.place is not place or place.line != line or bench.dialog is not None:
            return
        if strategy is None:
            bench.say("Nothing is proven here, so there is no proof to show.")
        else:
            bench.say("")
            bench.begin(ProofWalk(bench, strategy))

    if line.result:
        bench.say("The game is over.")
    else:
        bench.say("Looking for the proof…")
        bench.analyst.proof(line, show)


@action("Keep all of the proof from here as what-ifs", "K")
def keep_all(bench: Workbench) -> None:
    bench.say(f"This is for a proof, which {bench.keymap.shown('why')} opens.")


@action("Play against the computer from here, or stop", "P")
def spar(bench: Workbench) -> None:
    def begin(player: str, side: Side) -> None:
        sparring = Sparring(bench, player, side)
        bench.begin(sparring)
        sparring.after_move()

    line = bench.session.line
    choices = [
        Choice(f"{player} as {side.upper()}", words, partial(begin, player, side))
        for side, words in ((line.mover, "you move first"), (line.to_move, "it moves first"))
        for player in PLAYERS
    ]
    bench.dialog = Picker("Play against", choices)


@action("Guess the move, or stop", "G")
def guess(bench: Workbench) -> None:
    bench.begin(Guessing(bench))
