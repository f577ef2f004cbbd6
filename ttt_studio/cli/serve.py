"""The `serve` command."""

import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from cyclopts import Parameter, validators

from ttt_studio import limits
from ttt_studio.archive import Database
from ttt_studio.cli.options import Db, Port
from ttt_studio.cli.output import notice
from ttt_studio.game import Rules
from ttt_studio.live.server import running
from ttt_studio.live.server.demo import play_for_ever


def serve(
    *,
    db: Db = None,
    host: str = "127.0.0.1",
    port: Port = 8000,
    connections: Annotated[int, Parameter(validator=validators.Number(gte=1))] = limits.CONNECTIONS,
    demo: Annotated[bool, Parameter(show_default=False)] = False,
    rules: str = "tictactoe",
    pace: Annotated[float, Parameter(validator=validators.Number(gt=0))] = 3,
) -> None:
    """Run the tournament server. The organiser's token is TTT_STUDIO_TOKEN, or is made at the first start.

    Parameters
    ----------
    host
        The address to listen on. The default is this machine only.
    port
        0 takes any that is free.
    connections
        The most to accept at once.
    demo
        Play tournaments between the built-in players. Without --db, nothing is kept.
    rules
        The demo's rules.
    pace
        The demo's seconds a move.
    """

    players = partial(play_for_ever, str(Rules.parse(rules)), pace) if demo else None
    with ExitStack() as stack:
        if demo and db is None:
            db = str(Path(stack.enter_context(TemporaryDirectory())) / "demo.sqlite")
        token = os.environ.get("TTT_STUDIO_TOKEN")
        running.run(running.serve(Database(db, create=True), host, port, token, notice, connections, players))
