"""Builds the site, the slides and the PDF. It is not part of the wheel."""
