"""Move lists: a game a line. `#` begins a comment, and `# rules: 4x4k3` or `# position: …` holds for what follows."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from ttt_studio.formats.fields import Facts, RawGame, records
from ttt_studio.formats.record import ReadOptions, Record
from ttt_studio.formats.source import Source
from ttt_studio.game import Position
from ttt_studio.game.notation import position_word
from ttt_studio.study import Study
from ttt_studio.study.captions import rules_caption

MOVE_LIST_START = "# rules: "
_NO_MOVES = "start"
_DIRECTIVE = re.compile(r"#\s*(rules|position|first)\s*:(.*)", re.IGNORECASE)
_RESULT = re.compile(r"[\s,;]+(1-0|0-1|1/2-1/2|½-½|draw|[xo](?: wins)?)$", re.IGNORECASE)
_MOVES = re.compile(
    r"""[\s"'\[(]*(\d+\.\s*)?([a-z]\d|pass|start|\d+(?![\d./-]|\s*[a-z]{2})|\d+\s*pass)""", re.IGNORECASE
)
_SPELLED = {"x": "1-0", "o": "0-1", "draw": "1/2-1/2"}


def is_move_list(head: str) -> bool:
    return any(_MOVES.match(line) or _DIRECTIVE.match(line) for line in head.splitlines())


def read_move_list(source: Source, options: ReadOptions) -> Iterator[Record]:
    return records(partial(_games, source), options)


def _games(source: Source) -> Iterator[RawGame]:
    facts: Facts = ()
    has_begun = False
    for number, line in enumerate(source.lines(), 1):
        if "#" in line:
            if directive := _DIRECTIVE.match(line):
                facts = tuple((dict(facts) | {directive[1].lower(): directive[2].strip()}).items())
            line = line.partition("#")[0]
        # Whatever stands above the first game is a title.
        if not (line := line.strip(" \t\n,;")) or not (has_begun := has_begun or bool(_MOVES.match(line))):
            continue
        own_facts = facts
        if (line[-2:-1] in "-/ ,;\t" or line[-1] in "wsWS") and (result := _RESULT.search(line[-20:])):
            line, own_facts = line[: -len(result[0])], (*facts, ("result", result[1]))
        yield number, "" if line == _NO_MOVES else line, own_facts, ""


def write_move_list(studies: Iterable[Study]) -> str:
    """The played lines, and any result that the board does not show."""
    lines: list[str] = []
    stated = {"position": "", "first": "x"}
    for study in studies:
        start = study.start.position
        word = position_word(start, study.rules) * (start._replace(to_move="x") != Position())
        facts = {"rules": rules_caption(study), "position": word, "first": start.to_move}
        lines += [f"# {name}: {value}" for name, value in facts.items() if stated.get(name) != value]
        stated = facts
        result = f" {_SPELLED[study.result]}" if study.result and not study.played.result else ""
        lines.append((str(study.played) or _NO_MOVES) + result)
    return "\n".join(lines) + "\n"
