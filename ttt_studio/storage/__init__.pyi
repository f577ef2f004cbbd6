from .destination import Destination as Destination
from .editor import Editor as Editor
from .study_file import StudyFile as StudyFile
