"""The `review` command."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from ttt_studio import analysis
from ttt_studio.analysis import Judgement, Review
from ttt_studio.cli.analyse import engine_fields, rounded
from ttt_studio.cli.options import Force, GameNumber, Json, OptionalOutput, Reading
from ttt_studio.cli.output import say, say_json, table
from ttt_studio.cli.source import Source
from ttt_studio.cli.thinking import Seconds, Thinking
from ttt_studio.game import SIDES
from ttt_studio.study import Study
from ttt_studio.study.captions import rules_caption, title


def review(
    file: Path,
    /,
    *,
    output: OptionalOutput = None,
    force: Force = False,
    time: Seconds = 10,
    json: Json = False,
    game: GameNumber = None,
    reading: Reading = Reading(),
    thinking: Thinking = Thinking(),
) -> int:
    """Grade every played move.

    Parameters
    ----------
    file
        A study, or the name of a sample.
    output
        Also write the games with the review's notes and better lines. It may be FILE itself, a page or a report.
    time
        Seconds to search a game, on a board of more than 16 cells.
    """
    source = Source(file, reading, game)
    if output:
        source.check_output(output, force)
    with thinking.solver(*source.rules) as solver:
        for index, (number, study) in enumerate(source.games.items()):
            reviewed = solver.review(study.played, time)
            if json:
                say_json(source.keys(number) | _fields(study, reviewed))
                continue
            if index:
                say()
            say("\n".join(_described(number, study, reviewed)))
    if output:
        # A later game can add to what is known of an earlier one, so the notes are written from all of it.
        findings = solver.findings
        annotated = [analysis.annotated(study, findings.review(study.played)) for study in source.games.values()]
        source.write(annotated, output, findings, force)
    return source.status


def _fields(study: Study, reviewed: Review) -> dict[str, object]:
    turning_point = reviewed.turning_point
    return {
        "rules": study.rules.spelling,
        "rules_assumed": study.assumed,
        "x": study.root.text("x") or None,
        "o": study.root.text("o") or None,
        "accuracy": {side: reviewed.accuracy(side) for side in SIDES},
        "turning_point": turning_point.ply if turning_point else None,
        "moves": [_move_fields(line.name, judged) for line, judged in reviewed.moves],
    }


def _move_fields(name: str, judged: Judgement) -> dict[str, object]:
    """On a small board the same few thousand judgements recur, however many games there are."""
    if judged.analysis.is_exact:
        return _recurring_move_fields(name, judged)
    return _new_move_fields(name, judged)


def _new_move_fields(name: str, judged: Judgement) -> dict[str, object]:
    better = [judged.analysis.line.rules.names[move] for move in judged.better]
    fields: dict[str, object] = {
        "move": name,
        "grade": judged.grade,
        "text": judged.text,
        "score_before": rounded(judged.score_before),
        "score_after": rounded(judged.score_after),
        "better": better[0] if better else None,
        "proven": judged.proven,
    }
    if judged.kind:
        fields |= {"kind": judged.kind, "better_line": better}
    estimate = engine_fields(judged.analysis)
    if estimate:
        fields["estimate"] = estimate
    return fields


_recurring_move_fields = lru_cache(maxsize=1 << 15)(_new_move_fields)


def _described(number: int, study: Study, reviewed: Review) -> Iterator[str]:
    yield " · ".join(filter(None, [f"Game {number}", title(study), rules_caption(study)]))
    if reviewed.moves:
        # Where every value is proven, the sentences say it.
        is_proven = all(judged.proven for _, judged in reviewed.moves)
        scores = ["" if is_proven else str(moment.score or "") for moment in reviewed.curve[1:]]
        rows = [
            [line.label, line.mover.upper(), judged.grade, score, judged.text]
            for (line, judged), score in zip(reviewed.moves, scores, strict=True)
        ]
        yield table(["Move", "By", "Grade", "Score", ""], rows)
    yield reviewed.summary
    winner = study.result
    if winner in SIDES and winner != reviewed.leader and not study.played.result:
        yield f"The record gives the game to {winner.upper()}, who is not clearly ahead on the board."
