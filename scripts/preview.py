"""Build selected pages and take screenshots."""

from mlbook_site.preview import main

if __name__ == "__main__":
    main()
