"""The flags of commands that search or ask an engine."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Annotated

from cyclopts import Parameter, validators

from ttt_studio import analysis, limits
from ttt_studio.cli.output import complain, notice, progress_bar
from ttt_studio.errors import EngineError
from ttt_studio.game import Rules
from ttt_studio.settings import Settings, load_settings

Seconds = Annotated[float, Parameter(validator=validators.Number(gte=0, lte=10**6))]
_PERCENT = 100


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Thinking:
    engine: Annotated[str | None, Parameter(help="The command of a Gomocup engine, for estimates.")] = None
    memory: Annotated[
        int | None,
        Parameter(validator=validators.Number(gte=limits.LEAST_SEARCH_MEGABYTES), help="Megabytes for the search."),
    ] = None

    @property
    def settings(self) -> Settings:
        """The user's, as these flags change them."""
        settings = load_settings()
        engine = settings.engine if self.engine is None else self.engine
        return replace(settings, engine=engine, search_megabytes=self.memory or settings.search_megabytes)

    @contextmanager
    def solver(self, *rules: Rules) -> Iterator["analysis.Solver"]:
        """Ready to search under these rules, and knowing what earlier commands and windows have found."""
        from ttt_studio.storage.knowledge import shared_findings

        settings = self.settings
        engine = _engine(settings.engine)
        try:
            solver = analysis.Solver(settings.search_megabytes, engine, shared_findings())
            with _compiling_shown() as progress:
                for each in rules:
                    solver.prepare(each, progress)
            yield solver
        finally:
            if engine:
                engine.close()


def _engine(command: str) -> "analysis.Engine | None":
    """A command that makes no sense is reported, and the built-in evaluation does the work."""
    try:
        return analysis.Engine(command, complain) if command else None
    except EngineError as error:
        complain(str(error))
        return None


@contextmanager
def _compiling_shown() -> Iterator[Callable[[float], None]]:
    """Shows nothing until there is progress to show, which there is only on a first run."""
    with ExitStack() as stack:
        show_done = None

        def progress(share: float) -> None:
            nonlocal show_done
            if show_done is None:
                notice("Compiling the search, which only the first run has to do…")
                show_done = stack.enter_context(progress_bar("Compiling", _PERCENT))
            show_done(round(share * _PERCENT))

        yield progress
