"""The flags of commands that search or ask an engine."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from threading import Timer
from typing import Annotated

from cyclopts import Parameter, validators

from ttt_studio import analysis, limits
from ttt_studio.cli.output import complain, notice
from ttt_studio.game import Rules
from ttt_studio.settings import Settings, load_settings

Seconds = Annotated[float, Parameter(validator=validators.Number(gte=0, lte=10**6))]
_SLOW_START_SECONDS = 3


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
        """Ready to search under these rules."""
        settings = self.settings
        engine = analysis.Engine(settings.engine, complain) if settings.engine else None
        solver = analysis.Solver(settings.search_megabytes, engine)
        excuse = Timer(_SLOW_START_SECONDS, notice, ["Compiling the search, which only the first run has to do…"])
        excuse.start()
        try:
            for each in rules:
                solver.prepare(each)
            excuse.cancel()
            yield solver
        finally:
            excuse.cancel()
            if solver.engine:
                solver.engine.close()
