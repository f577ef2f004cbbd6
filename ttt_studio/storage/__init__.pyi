from .editor import Editor as Editor
from .output import write_output as write_output, write_studies as write_studies
from .study_file import StudyFile as StudyFile
