"""How a study is named wherever it is shown."""

from ttt_studio.study.notes import Note
from ttt_studio.study.study import Study

MARK_SIGNS = {"circle": "○", "square": "□", "triangle": "△", "cross": "×"}


def players(study: Study) -> str:
    details = study.details
    if "x" not in details and "o" not in details:
        return ""
    return f"{details.get('x', '?')} (X) v {details.get('o', '?')} (O)"


def title(study: Study) -> str:
    """The game's title and players, as far as it has them."""
    return " · ".join(filter(None, [study.details.get("title"), players(study)]))


def pairing(study: Study) -> str:
    """The shortest name for a game."""
    x, o = study.root.text("x"), study.root.text("o")
    return f"{x or '?'} v {o or '?'}" if x or o else study.root.text("title") or str(study.played) or "A game"


def rules_caption(study: Study) -> str:
    return f"{study.rules} (assumed)" if study.assumed else str(study.rules)


def facts(study: Study) -> str:
    """Event, date and rules."""
    return " · ".join(filter(None, [study.details.get("event"), study.details.get("date"), rules_caption(study)]))


def mark_caption(study: Study, mark: Note) -> str:
    cells = "–".join(study.rules.names[cell] for cell in mark.cells)
    return f"{cells} {mark.text if mark.kind == 'label' else mark.kind}"
