"""Link inline code such as `roc_auc_score` to its entry in the library reference.

A cross-reference role would do the same, but shows as markup in JupyterLab and on Colab.
"""

from collections.abc import Iterable
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.nodes import make_refnode
from sphinx.util.typing import ExtensionMetadata

# Methods and attributes are excluded: names such as `fit` and `path` are ambiguous.
OBJECT_TYPES = {"function", "class", "module", "exception"}


def build_alias_map(names: Iterable[str]) -> dict[str, str]:
    """Map each dotted suffix of each of `names` to the qualified name.

    A plot is always written `plots.roc_curve`, so a bare `roc_curve` is the metric.
    """
    plots_first = sorted(names, key=lambda name: ".plots." not in name)
    return {
        name.split(".", prefix_length)[-1]: name
        for name in plots_first
        for prefix_length in range(name.count(".") + 1)
    }


def can_link(code: nodes.literal) -> bool:
    """Return False in a heading, a link, or text about scikit-learn, which has the same names."""
    if "scikit-learn" in code.parent.astext():
        return False
    parent: nodes.Element | None = code.parent
    while parent is not None:
        if isinstance(parent, nodes.reference | nodes.title):
            return False
        if isinstance(parent, nodes.section) and parent[0].astext() == "In scikit-learn":
            return False
        parent = parent.parent
    return True


class LinkLibraryNames(SphinxPostTransform):
    default_priority = 50  # After Sphinx has resolved the links that authors wrote.
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        objects = self.env.domaindata["py"]["objects"]
        names = build_alias_map(
            n for n, o in objects.items() if o.objtype in OBJECT_TYPES and not o.aliased
        )
        for code in list(self.document.findall(nodes.literal)):
            name = names.get(code.astext().removesuffix("()"))
            if name and can_link(code):
                entry = objects[name]
                link = make_refnode(
                    self.app.builder, self.env.docname, entry.docname, entry.node_id, [], name
                )
                code.parent.replace(code, link)
                link += code


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_post_transform(LinkLibraryNames)
    return {"parallel_read_safe": True}
