"""Rosters, submission file names and grade exports: one module for each platform."""
