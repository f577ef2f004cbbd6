"""The `ttt-studio` command."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ttt_studio.cli.advice import advised
from ttt_studio.cli.launch import open_plainly
from ttt_studio.cli.output import INTERRUPTED, OK, REFUSED, WRONG_USAGE, UsageError, complain
from ttt_studio.errors import StudioError

# Each loads only when it is run.
_COMMANDS = {
    "new": ("edit:new", "Start a study."),
    "fork": ("edit:fork", "Add a what-if, a comment, or both."),
    "show": ("show:show", "Print the board, lines and notes of each game."),
    "merge": ("edit:merge", "Join studies of one game, keeping every line and note."),
    "export": ("export:export", "Write a graph, page, report, diagram or table."),
    "analyse": ("analyse:analyse", "Give the value and tactics of a position and each move."),
    "review": ("review:review", "Grade every played move."),
    "match": ("match:match", "Play a match or a round robin, and print the score."),
    "import": ("importing:import_", "Add files, folders and zips to the archive."),
    "forget": ("importing:forget", "Take imported files' games out of the archive."),
    "explore": ("archive:explore", "Show what was played from a position."),
    "games": ("archive:games", "Find games by player, event, date, result or position."),
    "player": ("archive:player", "Show a player's score, openings and mistakes."),
    "exercises": ("exercises:exercises", "Find positions worth solving, as a sheet, a page or a study."),
    "watch": ("workbench:watch", "Open the workbench on live games."),
    "serve": ("serve:serve", "Run the tournament server."),
    "organise": ("live:organise", "Run a server's tournament."),
    "standings": ("live:standings", "Show a server's standings."),
    "resign": ("live:resign", "Give up a live game."),
}
_ALIASES = {"analyse": "analyze", "organise": "organize"}


def _version() -> str:
    from importlib.metadata import version

    return version("ttt-studio")


def _run(arguments: Sequence[str]) -> object:
    """The parser of flags takes a third as long to load as Textual does, so a launch with none goes without it."""
    commands = {*_COMMANDS, *_ALIASES.values()}
    if len(arguments) > 1 or any(each in commands or each.startswith("-") for each in arguments):
        return _parse_and_run(arguments)
    return open_plainly(Path(arguments[0]) if arguments else None)


def _parse_and_run(arguments: Sequence[str]) -> object:
    from cyclopts import App, CycloptsError, Parameter

    from ttt_studio.cli.workbench import workbench

    app = App(
        name="ttt-studio",
        help="A commentator's workbench for tic-tac-toe and its family. With no command, it opens the workbench.",
        help_format="plaintext",
        version=_version,
        default_parameter=Parameter(negative=()),
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    app.default(workbench)
    for order, (name, (target, summary)) in enumerate(_COMMANDS.items()):
        app.command(f"{__name__}.{target}", name=name, alias=_ALIASES.get(name), help=summary, sort_key=order)
    app.register_install_completion_command()
    try:
        return app(arguments, exit_on_error=False, print_error=False)
    except CycloptsError as error:
        raise UsageError(str(error)) from None


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except UsageError as error:
        complain(f"{error}\nSee ttt-studio --help.")
        return WRONG_USAGE
    except StudioError as error:
        complain(advised(error))
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has all it wanted. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OK
    return status if isinstance(status, int) else OK
