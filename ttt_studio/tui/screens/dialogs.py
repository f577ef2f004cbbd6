"""Which screen shows which kind of dialog."""

from collections.abc import Callable
from typing import Any

from ttt_studio.tui.screens.comment import CommentScreen
from ttt_studio.tui.screens.dialog_screen import DialogScreen
from ttt_studio.tui.screens.forms import ArticleScreen, FormScreen, PromptScreen
from ttt_studio.tui.screens.picker import PickerScreen
from ttt_studio.tui.screens.setup import SetupScreen
from ttt_studio.workbench.dialogs import Article, CommentDraft, Dialog, Form, Picker, PositionDraft, Prompt

_SCREENS: dict[type[Dialog], Callable[[Any], DialogScreen]] = {
    Article: ArticleScreen,
    CommentDraft: CommentScreen,
    Form: FormScreen,
    Picker: PickerScreen,
    PositionDraft: SetupScreen,
    Prompt: PromptScreen,
}


def screen_for(dialog: Dialog) -> DialogScreen:
    return _SCREENS[type(dialog)](dialog)
