"""Whatever takes the keyboard for a while: the comment editor, prompts and dialogs. Loaded on first use."""
