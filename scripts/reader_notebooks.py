"""Write the reader's copies of the notebooks into a directory."""

from mlbook_site.reader_notebooks import main

if __name__ == "__main__":
    main()
