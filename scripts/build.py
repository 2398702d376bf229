"""Build the site or the PDF."""

from mlbook_site.build import main

if __name__ == "__main__":
    main()
