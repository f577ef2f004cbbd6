"""Pictures to post: a board as SVG, PNG or PDF, and a line as an animated GIF. No system program is needed."""

from io import BytesIO

from ttt_studio import limits
from ttt_studio.errors import Remedy
from ttt_studio.export import palette
from ttt_studio.export.diagram import board_svg
from ttt_studio.export.diagram_frame import Frame
from ttt_studio.export.job import Job
from ttt_studio.export.rendering import pdf_of, png_of
from ttt_studio.export.svg import centred_text, element, picture, text_width
from ttt_studio.game.results import result_words
from ttt_studio.study import Node, Study
from ttt_studio.study.captions import shown_marks, title
from ttt_studio.text import shortened

_WIDTH = 540
_STRIP = 40
"""The height of a line of words above or below the board."""
_PNG_SCALE = 2
_COLOURS = 128
_MOVE_MILLISECONDS, _END_MILLISECONDS = 800, 3000


def write_board(ending: str, job: Job) -> None:
    """Write the board at the selected move as `svg`, `png` or `pdf`."""
    study, heading = job.study, job.selection.title
    node = study[job.selection.at]
    if ending == "svg" and not heading:
        data = board_svg(node.line, shown_marks(node), played=study.played).encode()
    elif ending == "svg":
        data = _framed(study, node, heading).encode()
    elif ending == "png":
        data = png_of(_framed(study, node, heading), _PNG_SCALE)
    else:
        data = pdf_of([_framed(study, node, heading)])
    job.destination.write_picture(data)


def write_animation(job: Job) -> None:
    """Write a GIF with a frame for each move. Raises `LimitError` if the line is too long for one."""
    from PIL import Image

    nodes = _animated_line(job)
    limits.check(len(nodes), limits.GIF_FRAMES, "frames in one animation", remedy=Remedy("part"))
    study, heading = job.study, job.selection.title
    if heading is None:
        heading = title(study)

    def drawn(node: Node) -> Image.Image:
        png = png_of(_framed(study, node, heading, _caption(study, node)))
        return Image.open(BytesIO(png)).convert("RGB")

    # With one palette for all, a frame stores only what has changed. These few frames hold every colour.
    marked = [node for node in nodes if node.marks]
    samples = [drawn(node) for node in (*nodes[-2:], *marked[:2])]
    sheet = Image.new("RGB", (samples[0].width * len(samples), samples[0].height))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (index * sample.width, 0))
    colours = sheet.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    frames = [drawn(node).quantize(palette=colours, dither=Image.Dither.NONE) for node in nodes]

    durations = [_MOVE_MILLISECONDS] * (len(frames) - 1) + [_END_MILLISECONDS]
    gif = BytesIO()
    frames[0].save(gif, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    job.destination.write_picture(gif.getvalue())


def _animated_line(job: Job) -> list[Node]:
    """From the selected move, or from where its what-if leaves the game, to the end. If that is no move, all of it."""
    study, depth = job.study, job.selection.depth
    at = study[job.selection.at].line
    path = study.path(study.end_of(at))
    if depth is not None:
        del path[at.ply + depth + 1 :]
    shown = path[at.shared_with(study.played).ply :]
    return shown if len(shown) > 1 else path


def _caption(study: Study, node: Node) -> str:
    line = node.line
    words = node.label if line.ply else f"{line.to_move.upper()} to move"
    if not study.is_played(line):
        words = f"What if {words}"
    result = study.result if line == study.played else line.result
    return f"{words} · {result_words(result)}" if result else words


def _framed(study: Study, node: Node, heading: str | None, caption: str = "") -> str:
    """The board on an opaque ground, between its heading and its caption."""
    frame = Frame(study.rules)
    _, _, board_width, board_height = frame.box
    fit = _WIDTH / max(board_width, board_height)
    top = _STRIP if heading else 0
    bottom = top + round(board_height * fit)
    height = bottom + (_STRIP if caption else 0)

    left = (_WIDTH - board_width * fit) / 2
    board = board_svg(node.line, shown_marks(node), played=study.played)
    content = element("rect", width=_WIDTH, height=height, fill=palette.PAPER)
    content += element("g", "", board, transform=f"translate({left:.1f} {top}) scale({fit / frame.scale:.4f})")
    for words, middle in ((heading, _STRIP / 2), (caption, bottom + _STRIP / 2)):
        if words:
            words = shortened(words, 80)
            size = min(20, 0.95 * _WIDTH / text_width(words))
            content += centred_text(words, "", _WIDTH / 2, middle, size, palette.INK, font_weight=700)
    return picture("", heading or node.label, content, (0, 0, _WIDTH, height), 1)
