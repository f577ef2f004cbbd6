"""Who is better, as SVG: a bar for one position, and a graph for a whole line."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from ttt_studio.analysis import Moment, Score
from ttt_studio.export import palette
from ttt_studio.export.diagram_frame import has_stones
from ttt_studio.export.svg import centred_text, element, picture, tooltip
from ttt_studio.game import Line, Rules, Side, other

Corner = tuple[float, float]

_WIDTH, _HEIGHT = 480, 110
_SIDE_MARGIN, _TOP_MARGIN, _AXIS_HEIGHT = 12, 4, 20
_BAR_HEIGHT, _WORDS_WIDTH = 30, 120
_KEY_WIDTH, _KEY_HEIGHT, _KEY_INSET = 70, 18, 3
_LEVEL = _HEIGHT / 2
_DARK_WOOD = "#c9a662"
"""Black and white stand out from it alike, on a light page or a dark one."""
_DISCS = {"?!": ("#7a6000", 6), "?": ("#c2570c", 9), "??": (palette.LOSS, 9)}
"""The colour and the radius for each glyph. The later ones are drawn over the earlier."""


def score_words(score: Score | None) -> str:
    """Returns such as `X ≈ 64%`, `O wins` or `Draw`, and an ellipsis while there is no score."""
    if score is None:
        return "…"
    words = str(score)
    return words[0].upper() + words[1:]


def evaluation_bar(score: Score | None, rules: Rules) -> str:
    """Returns the score in words, beside a bar that X's colour fills as far as X's expected score.

    In a page, `showScore` changes both.
    """
    colours, words = _colours(rules), score_words(score)
    width = _WIDTH - _WORDS_WIDTH
    whole = {"width": width, "height": _BAR_HEIGHT}
    content = element("rect", "plate", x=-_WORDS_WIDTH, width=_WIDTH, height=_BAR_HEIGHT, fill=palette.TINTS["draw"])
    content += centred_text(words, "score", -_WORDS_WIDTH / 2, _BAR_HEIGHT / 2, 19, palette.INK, font_weight=700)
    filled = width * score.of("x") if score else 0
    shares = element("rect", "share-o", fill=colours["o"], **whole)
    shares += element("rect", "share-x", width=filled, height=_BAR_HEIGHT, fill=colours["x"])
    content += element("g", "shares", shares, visibility="visible" if score else "hidden")
    content += element("path", "level", d=f"M{width // 2} 0V{_BAR_HEIGHT}", stroke=palette.FAINT, stroke_width=2)
    content += element("rect", "edge", fill="none", stroke=palette.FAINT, stroke_width=2, **whole)
    box = (-_WORDS_WIDTH, 0, _WIDTH, _BAR_HEIGHT)
    return picture(f"evaluation-bar {_look(rules)}", "Who is better", content, box, 1)


def evaluation_graph(curve: Sequence[Moment], current: int | None = None, played: Line | None = None) -> str:
    """Returns the graph of a line, given its start and each move, as `Findings.curve` has them.

    It rises for X and falls for O, and is left pale where there is no score. `current` is the ply to point at, and
    the moves that are not in `played` are framed as a what-if. In a page, `clickableGraph` makes each move a link.
    """
    rules = curve[0].line.rules
    colours = _colours(rules)
    ground = _DARK_WOOD if has_stones(rules) else palette.TINTS["draw"]
    step = _WIDTH / max(len(curve) - 1, 1)
    whole = {"width": _WIDTH, "height": _HEIGHT}
    parts = [element("rect", "unknown", fill=ground, fill_opacity="0.35", **whole)]
    parts += [_areas(run, ground, colours) for run in _runs(curve, step)]
    parts.append(element("path", "level", d=f"M0 {_LEVEL:g}H{_WIDTH}", stroke=palette.FAINT, stroke_dasharray="3 5"))
    parts.append(element("rect", "edge", fill="none", stroke=palette.FAINT, **whole))
    if played is not None and not played.starts_with(curve[-1].line):
        parts.append(_what_if(played.shared_with(curve[-1].line).ply * step))
    parts += [_axis(len(curve) - 1, step), _marker(current, step), _key("x", rules), _key("o", rules)]
    for glyph in _DISCS:
        parts += [_glyph(moment, ply * step) for ply, moment in enumerate(curve) if moment.glyph == glyph]
    parts += [_column(moment, ply, step) for ply, moment in enumerate(curve)]
    box = (-_SIDE_MARGIN, -_TOP_MARGIN, _WIDTH + 2 * _SIDE_MARGIN, _HEIGHT + _TOP_MARGIN + _AXIS_HEIGHT)
    classes = f"evaluation-graph {_look(rules)}"
    return picture(classes, "Who was better, move by move", "".join(parts), box, 1, data_step=f"{step:.4f}")


def _look(rules: Rules) -> str:
    return "stones" if has_stones(rules) else "crosses"


def _colours(rules: Rules) -> dict[Side, str]:
    return palette.STONES if has_stones(rules) else palette.SIDES


def _height(score: Score) -> float:
    return _HEIGHT * score.of("o")


def _runs(curve: Sequence[Moment], step: float) -> Iterator[list[Corner]]:
    """The corners over each run of known scores. They reach half a step past its ends, so that a lone score shows."""
    for _, group in groupby(enumerate(curve), key=lambda numbered: numbered[1].score is None):
        run = [(ply * step, _height(moment.score)) for ply, moment in group if moment.score]
        if run:
            (first_x, first_y), (last_x, last_y) = run[0], run[-1]
            yield [(max(first_x - step / 2, 0), first_y), *run, (min(last_x + step / 2, _WIDTH), last_y)]


def _areas(run: list[Corner], ground: str, colours: dict[Side, str]) -> str:
    """X's colour fills what lies between the curve and the level line above it, and O's what lies below."""
    left, right = run[0][0], run[-1][0]
    corners = [(left, _LEVEL), run[0]]
    for (x, y), (next_x, next_y) in pairwise(run):
        if min(y, next_y) < _LEVEL < max(y, next_y):
            corners.append((x + (next_x - x) * (_LEVEL - y) / (next_y - y), _LEVEL))
        corners.append((next_x, next_y))
    corners.append((right, _LEVEL))
    known = element("rect", "known", x=left, width=right - left, height=_HEIGHT, fill=ground)
    above = element("path", "share-x", d=_path((x, min(y, _LEVEL)) for x, y in corners), fill=colours["x"])
    below = element("path", "share-o", d=_path((x, max(y, _LEVEL)) for x, y in corners), fill=colours["o"])
    outline = element("path", "curve", d=_path(run), fill="none", stroke=palette.INK, stroke_width=1.2)
    return known + above + below + outline


def _path(corners: Iterable[Corner]) -> str:
    return "M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in corners)


def _axis(last_ply: int, step: float) -> str:
    every = next((size for size in (1, 2, 5, 10, 20, 50, 100) if size * step >= 40), 200)
    y = _HEIGHT + _AXIS_HEIGHT / 2 + 1
    plies = range(0, last_ply + 1, every)
    return "".join(centred_text(str(ply), "axis", ply * step, y, 14, palette.FAINT) for ply in plies)


def _key(side: Side, rules: Rules) -> str:
    """Says whose half this is, in the corner that a game's level start leaves empty."""
    top = _KEY_INSET if side == "x" else _HEIGHT - _KEY_INSET - _KEY_HEIGHT
    ink = palette.STONES[other(side)] if has_stones(rules) else palette.PAPER
    box = {"x": _KEY_INSET, "y": top, "width": _KEY_WIDTH, "height": _KEY_HEIGHT}
    plate = element("rect", f"share-{side}", **box, rx=_KEY_HEIGHT // 2, fill=_colours(rules)[side], stroke=ink)
    middle = _KEY_INSET + _KEY_WIDTH / 2, top + _KEY_HEIGHT / 2
    return element("g", "key", plate + centred_text(f"{side.upper()} better", "", *middle, 13, ink, font_weight=700))


def _marker(ply: int | None, step: float) -> str:
    place = {"visibility": "hidden"} if ply is None else {"transform": f"translate({ply * step:.1f})"}
    return element("path", "marker", d=f"M0 -2V{_HEIGHT + 2}", stroke=palette.STONE_RING, stroke_width=3, **place)


def _what_if(left: float) -> str:
    """A broken edge, as a what-if's board has."""
    edge = {"fill": "none", "stroke": palette.WHAT_IF_TILE, "stroke_width": 4, "stroke_dasharray": "5 8"}
    return element("rect", "unplayed", x=left, width=_WIDTH - left, height=_HEIGHT, **edge)


def _glyph(moment: Moment, x: float) -> str:
    colour, radius = _DISCS[moment.glyph]
    y = max(radius, min(_height(moment.score) if moment.score else _LEVEL, _HEIGHT - radius))
    disc = element("circle", "", cx=x, cy=y, r=radius, fill=colour, stroke=palette.PAPER, stroke_width=radius / 6)
    sign = centred_text(moment.glyph, "", x, y, radius + 3, palette.PAPER, font_weight=700)
    return element("g", "mistake", disc + sign)


def _column(moment: Moment, ply: int, step: float) -> str:
    left, right = max((ply - 0.5) * step, 0), min((ply + 0.5) * step, _WIDTH)
    words = tooltip(f"{moment.line.label}{moment.glyph}: {score_words(moment.score)}")
    return element("rect", "ply", words, x=left, width=right - left, height=_HEIGHT, fill="none", data_ply=ply)
