"""Former names, until their last callers have moved."""

from ttt_studio.analysis.exact import chances as chances, has_table, verdict as verdict

is_solved = has_table
