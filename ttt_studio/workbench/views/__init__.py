"""What each pane is told. A view is a value made from the workbench, and its pane repaints only when that differs."""
