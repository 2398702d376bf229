"""Execute notebooks and rewrite their stored outputs."""

from mlbook_site.refresh import main

if __name__ == "__main__":
    raise SystemExit(main())
