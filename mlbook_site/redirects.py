"""Write a redirect page at each former URL of a page that has moved."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata

# From the former docname to the current one, both under book/.
REDIRECTS = {
    "2-metrics/choosing": "2-metrics/thresholds-and-calibration",
    "4-linear-regression/line": "4-linear-regression/simple-linear-regression",
    "4-linear-regression/many-features": "4-linear-regression/multiple-regression",
    "5-logistic-regression/probability": "5-logistic-regression/logistic-regression",
    "5-logistic-regression/trusting": "5-logistic-regression/odds-ratios",
    "6-project/late-flights": "7-project/late-flights",
    "6-project/your-own": "7-project/your-own",
}
# The script keeps the fragment, which a refresh drops.
REDIRECT_TEMPLATE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="robots" content="noindex">
<title>This page has moved</title>
<link rel="icon" href="../../_static/favicon.svg">
<script>location.replace("{url}" + location.hash)</script>
<noscript><meta http-equiv="refresh" content="0; url={url}"></noscript>
<p>This page has <a href="{url}">moved</a>.</p>
</html>
"""


def write_redirects(site: Path) -> None:
    """Write each redirect whose target is in `site`, unless a page has taken its URL."""
    for source, target in REDIRECTS.items():
        path = site / "book" / f"{source}.html"
        if (site / "book" / f"{target}.html").exists() and not path.exists():
            path.parent.mkdir(exist_ok=True)
            url = relative_uri(source, f"{target}.html")
            path.write_text(REDIRECT_TEMPLATE.format(url=url), encoding="utf-8")


def publish_redirects(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        write_redirects(Path(app.outdir))


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("build-finished", publish_redirects)
    return {"parallel_read_safe": True}
