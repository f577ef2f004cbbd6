"""Studies on disk: safe saving, companions and the undo journal."""

from ttt_studio.storage.editor import Editor
from ttt_studio.storage.output import write_output, write_studies
from ttt_studio.storage.study_file import StudyFile

__all__ = ["Editor", "StudyFile", "write_output", "write_studies"]
