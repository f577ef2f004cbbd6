"""The board's screen, and the modal screen that shows each kind of dialog."""
