"""What a person does at the board: state, modes and actions, and the values that a screen shows. No widgets."""
