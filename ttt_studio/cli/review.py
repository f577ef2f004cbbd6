"""The `review` command."""

from collections.abc import Iterator
from pathlib import Path

from ttt_studio import analysis
from ttt_studio.analysis import Judgement, Review
from ttt_studio.analysis.reviews import SIDES
from ttt_studio.cli.analyse import estimate_fields
from ttt_studio.cli.options import GameNumber, Json, OptionalOutput, Reading
from ttt_studio.cli.output import say, say_json, table
from ttt_studio.cli.source import Source
from ttt_studio.cli.thinking import Seconds, Thinking
from ttt_studio.export.targets import ending_of
from ttt_studio.game import Line
from ttt_studio.study import Study
from ttt_studio.study.captions import rules_caption, title


def review(
    file: Path,
    /,
    *,
    output: OptionalOutput = None,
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
    if output:
        ending_of(output)
    source = Source(file, reading, game)
    annotated = []
    with thinking.solver(*source.rules) as solver:
        for index, (number, study) in enumerate(source.games.items()):
            reviewed = solver.review(study.played, time)
            if json:
                say_json(source.keys(number) | _fields(study, reviewed))
            else:
                say("\n" * bool(index) + "\n".join(_described(number, study, reviewed)))
            if output:
                annotated.append(analysis.annotated(study, reviewed))
    if output:
        source.write(annotated, output, solver.findings)
    return source.status


def _fields(study: Study, reviewed: Review) -> dict[str, object]:
    turning_point = reviewed.turning_point
    return {
        "rules": study.rules.spelling,
        "rules_assumed": study.assumed,
        "accuracy": {side: reviewed.accuracy(side) for side in SIDES},
        "turning_point": turning_point.ply if turning_point else None,
        "moves": [_move_fields(line, judged) for line, judged in reviewed.moves],
    }


def _move_fields(line: Line, judged: Judgement) -> dict[str, object]:
    fields: dict[str, object] = {"move": line.name, "grade": judged.grade, "text": judged.text}
    if judged.analysis.estimate:
        fields["estimate"] = estimate_fields(judged.analysis)
    return fields


def _words(line: Line, judged: Judgement) -> str:
    estimate = judged.analysis.estimate
    return f"{judged.text} ({estimate.described(line.rules)})".strip() if estimate else judged.text


def _described(number: int, study: Study, reviewed: Review) -> Iterator[str]:
    yield " · ".join(filter(None, [f"Game {number}", title(study), rules_caption(study)]))
    if reviewed.moves:
        rows = [[line.label, line.mover.upper(), judged.grade, _words(line, judged)] for line, judged in reviewed.moves]
        yield table(["Move", "By", "Grade", ""], rows)
    yield reviewed.summary
