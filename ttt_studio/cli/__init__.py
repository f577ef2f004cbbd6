"""The `ttt-studio` command."""

import os
import sys
from collections.abc import Callable, Sequence

from cyclopts import App, CycloptsError, Parameter

from ttt_studio.cli import live
from ttt_studio.cli.analyse import analyse
from ttt_studio.cli.archive import explore, games, import_, player
from ttt_studio.cli.edit import fork, merge, new
from ttt_studio.cli.export import export
from ttt_studio.cli.match import match
from ttt_studio.cli.output import INTERRUPTED, OK, REFUSED, WRONG_USAGE, UsageError, complain
from ttt_studio.cli.review import review
from ttt_studio.cli.show import show
from ttt_studio.cli.workbench import watch, workbench
from ttt_studio.errors import StudioError

_COMMANDS: list[Callable[..., int | None]] = [
    new,
    fork,
    show,
    merge,
    export,
    analyse,
    review,
    match,
    import_,
    explore,
    games,
    player,
    live.serve,
    watch,
    live.standings,
    live.resign,
]
_ORGANISING: list[Callable[..., None]] = [
    live.game,
    live.round_robin,
    live.seats,
    live.correct,
    live.take_back,
    live.forfeit,
    live.commentator,
]


def _version() -> str:
    from importlib.metadata import version

    return version("ttt-studio")


def _commands() -> App:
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
    for order, command in enumerate(_COMMANDS):
        app.command(command, sort_key=order, alias="analyze" if command is analyse else None)
    organise = App(
        name="organise", help="Run a server's tournament, with the token in TTT_STUDIO_TOKEN.", sort_key=len(_COMMANDS)
    )
    app.command(organise, alias="organize")
    for order, command in enumerate(_ORGANISING):
        organise.command(command, sort_key=order)
    app.register_install_completion_command()
    return app


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        status = _commands()(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except (CycloptsError, UsageError) as error:
        complain(f"{error}\nSee ttt-studio --help.")
        return WRONG_USAGE
    except StudioError as error:
        complain(str(error))
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has all it wanted. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OK
    return status if isinstance(status, int) else OK
