"""The `serve` command."""

import os
from contextlib import ExitStack
from ipaddress import ip_network
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from cyclopts import Parameter, validators

from ttt_studio import limits
from ttt_studio.archive import Database
from ttt_studio.cli.options import Db, Port
from ttt_studio.cli.output import UsageError, notice
from ttt_studio.game import Rules
from ttt_studio.live.server.guards import LOOPBACK, Network
from ttt_studio.live.server.running import ServerOptions, run
from ttt_studio.text import quoted


def serve(
    *,
    db: Db = None,
    host: str = "127.0.0.1",
    port: Port = 8000,
    connections: Annotated[int, Parameter(validator=validators.Number(gte=1))] = limits.CONNECTIONS,
    trusted_proxy: list[str] | None = None,
    no_evaluation: Annotated[bool, Parameter(show_default=False)] = False,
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
    trusted_proxy
        An address or network whose X-Forwarded-For is believed, or none. The default is this machine.
    no_evaluation
        Give spectators no evaluation.
    demo
        Play tournaments between the built-in players. Without --db, nothing is kept.
    rules
        The demo's rules.
    pace
        The demo's seconds a move.
    """
    options = ServerOptions(
        host=host,
        port=port,
        organiser_token=os.environ.get("TTT_STUDIO_TOKEN"),
        connections=connections,
        trusted_proxies=_networks(trusted_proxy) if trusted_proxy else LOOPBACK,
        evaluates=not no_evaluation,
        demo_rules=str(Rules.parse(rules)) if demo else None,
        demo_pace=pace,
    )
    with ExitStack() as stack:
        if demo and db is None:
            db = str(Path(stack.enter_context(TemporaryDirectory())) / "demo.sqlite")
        database = Database(db, create=True)
        database.require_writable()
        run(database, options, notice)


def _networks(addresses: list[str]) -> list[Network]:
    networks = []
    for address in addresses:
        if address.lower() == "none":
            continue
        try:
            networks.append(ip_network(address, strict=False))
        except ValueError:
            raise UsageError(f"{quoted(address)} is no address such as 10.0.0.5 or 10.0.0.0/24") from None
    return networks
