"""The commands that make and change studies."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ttt_studio.cli.options import After, Force, GameNumber, Moves, Output, Reading, Setup, Spelling, Words
from ttt_studio.cli.output import UsageError
from ttt_studio.cli.source import Source, place
from ttt_studio.errors import StudioError
from ttt_studio.game import Line
from ttt_studio.game.notation import settle_numbering
from ttt_studio.game.results import split_result
from ttt_studio.settings import load_settings
from ttt_studio.storage import Destination, StudyFile
from ttt_studio.storage.files import is_same_file
from ttt_studio.storage.study_file import new_key
from ttt_studio.study import Study
from ttt_studio.study.collection import keyed
from ttt_studio.study.copies import Copy, join_copies
from ttt_studio.study.notes import ANALYSIS, UNSIGNED


def new(
    file: Path,
    /,
    *,
    moves: Moves = "",
    chapter: Words = None,
    setup: Setup = Setup(),
    spelling: Spelling = Spelling(),
) -> None:
    """Start a study, or add a chapter to one.

    Parameters
    ----------
    file
        The SGF file to make. An existing one is refused, unless it is to get a chapter.
    moves
        The played line, such as "b2 a1 c3".
    chapter
        Add this game or position after those in the file, under this title.
    """
    played, result = split_result(moves)
    study = Study.of(spelling.start(setup).extend(played, spelling.cells), title=chapter or "", result=result)
    if chapter is None or not file.exists():
        StudyFile.create(file, [study])
        return
    source = Source(file, Reading(), None)
    source.file.update_all(lambda games: keyed([*games.values(), study.with_key(new_key())]))
    source.save()


def fork(
    file: Path,
    /,
    *,
    at: Moves = "",
    after: After = None,
    moves: Moves = "",
    comment: Words = None,
    author: str | None = None,
    game: GameNumber = None,
    reading: Reading = Reading(),
) -> int:
    """Add a what-if, a comment, or both.

    Parameters
    ----------
    file
        The study to change.
    at
        The line to fork from: its moves, or its name. The default is the start.
    moves
        The moves of the what-if.
    comment
        A comment on its last move; with no --moves, on --at.
    author
        Who signs the comment. The default is in your settings.
    """
    if not moves and comment is None:
        raise UsageError("there is nothing to add; give --moves, --comment or both")
    source = Source(file, reading, game)
    if len(source.games) > 1:
        raise UsageError(f"{file} has {len(source.games)} games; say which with --game")
    (study,) = source.games.values()
    try:
        line = _what_if(study, at, after, moves, reading.cells)
    except StudioError as error:
        raise error.within(file) from None
    signature = author or load_settings().author
    source.file.update(study.key, lambda study: study.comment(line, comment or "", signature, stamp=new_key()))
    source.save()
    return source.status


def _what_if(study: Study, at: str, after: int | None, moves: str, cells: str | None) -> Line:
    spelled = [moves] if study.line_named(at) else [at, moves]
    numbering = cells or settle_numbering(spelled, study.rules)
    base = place(study, at, after, numbering)
    line = base.extend(moves, numbering)
    if not study.find(base):
        raise StudioError(f"the study has no line '{base}'; new moves go in --moves")
    return line


def merge(
    files: Annotated[list[Path], Parameter(name="FILE")],
    /,
    *,
    output: Output,
    chapters: Annotated[bool, Parameter(show_default=False, negative=())] = False,
    force: Force = False,
    game: GameNumber = None,
    reading: Reading = Reading(),
) -> int:
    """Join studies of one game, keeping every line and note, none twice.

    Parameters
    ----------
    files
        The studies. The first one's played line leads. Notes that nobody signed take their file's name.
    output
        The study to write. It may be one of them.
    chapters
        Keep the games apart, as the chapters of one study.
    """
    sources = [Source(file, reading, game) for file in files]
    destination = Destination(output, [path for source in sources for path in source.inputs], force)
    if chapters:
        studies = [_as_chapter(study, source) for source in sources for study in source.games.values()]
    else:
        owners = _owners([source.file.origin for source in sources])
        copies = [
            Copy(keyed(source.games.values()), "" if source.file.is_at(output) else owner)
            for source, owner in zip(sources, owners, strict=True)
        ]
        studies = join_copies(copies)

    own = next((source.file for source in sources if is_same_file(source.file.path, output)), None)
    if own and game is None and not chapters:  # It is an edit like any other, and the file need not be read again.
        if len(studies) == 1:
            studies = [studies[0].with_key(own.game().key)]
        own.update_all(lambda games: keyed(studies))
        own.save()
    else:
        destination.write_studies(list(keyed(studies).values()))
    return max(source.status for source in sources)


def _as_chapter(study: Study, source: Source) -> Study:
    """A game with nothing to call it by takes its file's name."""
    if study.details.keys() & {"title", "x", "o"}:
        return study
    return study.set_details(title=source.file.origin.stem)


def _owners(paths: list[Path]) -> list[str]:
    """Each file's name without its ending, or its folder's where the files are all named alike."""
    names = [path.stem.removesuffix(".study") for path in paths]
    if len(set(names)) < len(names):
        folders = [path.resolve().parent.name for path in paths]
        names = folders if len(set(folders)) == len(folders) else [str(path) for path in paths]
    return [str(path) if name in (ANALYSIS, *UNSIGNED) else name for name, path in zip(names, paths, strict=True)]
