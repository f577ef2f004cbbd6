"""Makes the weights of the built-in evaluation: `python -m ttt_studio.analysis.training --help`."""
