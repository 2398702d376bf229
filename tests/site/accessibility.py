"""Check a whole page with axe."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

RUN_AXE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def find_accessibility_violations(page, checked_styles, exclude=(), rules=None):
    """Describe the serious violations of `rules`, or of all rules, outside `exclude`.

    Contrast is checked for each text style that is not in the set `checked_styles`. If there is no
    violation, the page's styles are added to it.
    """
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    options = {"exclude": list(exclude), "rules": rules, "checkedStyles": list(checked_styles)}
    violations, styles = page.evaluate(RUN_AXE, options)
    if not violations:
        checked_styles.update(styles)
    return violations
