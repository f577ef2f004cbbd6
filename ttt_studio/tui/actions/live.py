"""Following live games, and sharing commentary on them."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from ttt_studio.errors import StudioError
from ttt_studio.tui.actions.registry import Group

if TYPE_CHECKING:
    from ttt_studio.tui.watching import Watch
    from ttt_studio.tui.workbench import Workbench

action = Group("Live games")


def _watch(bench: Workbench) -> Watch:
    if bench.live is None:
        raise StudioError("this is for live games, which ttt-studio watch opens")
    return bench.live


@action("Back to the live position", "l")
def go_live(bench: Workbench) -> None:
    _watch(bench).show(bench.session.study.key)


@action("The wall of live games", "W")
def wall(bench: Workbench) -> None:
    from ttt_studio.tui.entries.wall import Wall

    bench.open_entry(Wall(bench, _watch(bench)))


@action("Publish this line and your comment on it", "S")
def share(bench: Workbench) -> None:
    from ttt_studio.live.messages import NewNote, Note
    from ttt_studio.live.server_feed import ServerFeed

    watch, session = _watch(bench), bench.session
    if not (isinstance(watch.feed, ServerFeed) and watch.table):
        raise StudioError("only notes on a server's games can be published")
    if not (client := watch.feed.client).token:
        raise StudioError("to publish, start with a commentator's token in TTT_STUDIO_TOKEN")
    own = session.own_comment
    path, note = f"/api/games/{watch.table.seen.id}/notes", NewNote(session.line.names, own.text if own else "")

    async def send() -> None:
        try:
            published = await asyncio.to_thread(client.post, path, note, Note)
            bench.deliver(lambda: bench.say(f"Published as {published.author}."))
        except StudioError as error:
            bench.warn(f"Not published: {error}")

    bench.run_worker(send())
