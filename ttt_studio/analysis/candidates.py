"""Former names, until their last callers have moved."""

from ttt_studio.analysis.analyses import Analysis, Candidate as Candidate


def ranked(analysis: Analysis) -> list[Candidate]:
    return analysis.candidates
