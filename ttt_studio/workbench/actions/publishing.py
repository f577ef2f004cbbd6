"""Exporting from the workbench."""

from ttt_studio.workbench.actions.registry import Group
from ttt_studio.workbench.bench import Workbench
from ttt_studio.workbench.mode import Effect

action = Group("Publish", Effect.REVEALS)


@action("Export", "x")
def export(bench: Workbench) -> None:
    from ttt_studio.workbench.exporting import ExportMenu  # The exporters would slow the launch.

    ExportMenu(bench).offer()
