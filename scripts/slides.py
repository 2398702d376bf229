"""Build the decks of some lessons, and write a contact sheet of each."""

from mlbook_site.slides.preview import main

if __name__ == "__main__":
    main()
