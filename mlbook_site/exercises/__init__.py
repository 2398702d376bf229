"""Show the bank's exercises and questions on the site and in print.

`cells` turns a notebook's exercise cells into directives, `directives` reads the bank into the
document, and `html_exercises` and `latex_exercises` render it.
docs/in-page-python.md describes the whole.
"""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from mlbook_site.exercises import directives, html_exercises, latex_exercises


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("mlbook_site.notebooks")
    app.setup_extension("mlbook_site.runtime")
    directives.register_nodes(app)
    html_exercises.register_nodes(app)
    app.connect("doctree-resolved", latex_exercises.render_exercises)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
