"""Assignments: the key, the hand-out, and exports for other graders."""
