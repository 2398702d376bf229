"""`mlbook review`: a local page for the decisions that need the instructor."""
