"""Where proofs and estimates are kept between runs."""

from ttt_studio.analysis import Findings
from ttt_studio.storage.places import folders


def shared_findings() -> Findings:
    """The findings that all of this user's windows and commands share. Nothing is opened until they are needed."""
    return Findings(folders().user_cache_path / "knowledge.sqlite")
