"""Generate each chapter's exercises.ipynb from the bank."""

from mlbook_site.exercise_notebooks import main

if __name__ == "__main__":
    main()
