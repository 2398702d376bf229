"""Grade a class: submissions, scoring, adjustments, reports and the review page."""
