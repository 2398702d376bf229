"""Rebuild the CSV files of mlbook.datasets."""

from mlbook_site.datasets import main

if __name__ == "__main__":
    main()
