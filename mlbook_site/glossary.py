"""Give each glossary entry an anchor, and link each term's first use in a lesson to it.

An entry's term line is `Name, synonym (ABBREVIATION) · translation`.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.typing import ExtensionMetadata

from mlbook_site.contents import is_lesson
from mlbook_site.exercises.directives import Question

GLOSSARY_DOCNAME = "book/reference/glossary"
# These also have a common or second meaning, so only a use in bold, a definition, is linked.
AMBIGUOUS_NAMES = {
    "bias",
    "coefficient",
    "cost",
    "example",
    "independent",
    "label",
    "matrix",
    "miss",
    "observation",
    "prediction",
    "resample",
    "score",
    "sparse",
    "step",
    "support",
    "tie",
    "variance",
    "weight",
}
# A container is a code cell with its outputs.
EXCLUDED_NODES = (
    nodes.title,
    nodes.reference,
    nodes.literal,
    nodes.math,
    nodes.raw,
    nodes.container,
    Question,
)


def parse_term_names(term_line: str) -> list[str]:
    """Return the English names in `term_line`, with the main name first."""
    names = re.split(r"[,;()]", term_line.partition("·")[0])
    return [name.strip() for name in names if name.strip()]


def compile_name_pattern(names: Iterable[str]) -> re.Pattern[str]:
    """Match any of `names` or its plural, longest first. An abbreviation is case-sensitive."""
    alternatives = [
        f"(?-i:{re.escape(name)})" if name.isupper() else re.escape(name)
        for name in sorted(names, key=len, reverse=True)
    ]
    return re.compile(rf"(?<![\w-])({'|'.join(alternatives)})(?:s|(?<=s)es)?(?![\w-])", re.I)


def map_names_to_anchors(glossary: nodes.Node) -> dict[str, str]:
    """Map each name to the id of its entry. A main name overrides another entry's synonym."""
    entries = [(parse_term_names(t.astext()), t["ids"][0]) for t in glossary.findall(nodes.term)]
    synonyms = {name: anchor for names, anchor in entries for name in names[1:]}
    return synonyms | {names[0]: anchor for names, anchor in entries}


def iterate_prose(element: nodes.Element) -> Iterator[nodes.Text]:
    """Yield the text nodes under `element` that may be linked, in reading order."""
    # A line break in the source splits the text, perhaps in the middle of a term.
    children: list[nodes.Node] = []
    for is_text, group in groupby(element.children, lambda node: isinstance(node, nodes.Text)):
        siblings = list(group)
        children += [nodes.Text("".join(map(str, siblings)))] if is_text else siblings
    element[:] = children
    for child in children:
        if isinstance(child, nodes.Text):
            if isinstance(element, nodes.paragraph | nodes.strong | nodes.emphasis):
                yield child
        elif isinstance(child, nodes.Element) and not isinstance(child, EXCLUDED_NODES):
            yield from iterate_prose(child)


def link_first_uses(document: nodes.Element, anchors: dict[str, str], glossary_url: str) -> None:
    """Link the first use of each entry in `anchors`, which maps names to ids in the glossary."""
    pattern = compile_name_pattern(anchors)
    anchors = {name.lower(): anchor for name, anchor in anchors.items()}
    linked_anchors = set()
    for text_node in list(iterate_prose(document)):
        text, parent = str(text_node), text_node.parent
        replacement: list[nodes.Node] = []
        offset = 0
        for match in pattern.finditer(text.replace("\n", " ")):
            name = match[1].lower()
            is_ambiguous = name in AMBIGUOUS_NAMES and not isinstance(parent, nodes.strong)
            if is_ambiguous or anchors[name] in linked_anchors:
                continue
            linked_anchors.add(anchors[name])
            url = f"{glossary_url}#{anchors[name]}"
            label = text[match.start() : match.end()]
            link = nodes.reference("", label, internal=True, refuri=url, classes=["term-link"])
            replacement += [nodes.Text(text[offset : match.start()]), link]
            offset = match.end()
        if replacement:
            # Text nodes compare by value, so `parent.replace` could pick an equal sibling.
            index = next(i for i, child in enumerate(parent.children) if child is text_node)
            parent[index : index + 1] = [*replacement, nodes.Text(text[offset:])]


class AddTermAnchors(SphinxTransform):
    default_priority = 300

    def apply(self, **kwargs: Any) -> None:
        if self.env.docname == GLOSSARY_DOCNAME:
            for term in self.document.findall(nodes.term):
                term["ids"].append(nodes.make_id(f"term-{parse_term_names(term.astext())[0]}"))


class LinkGlossaryTerms(SphinxPostTransform):
    default_priority = 55  # After library_links, and before questions are rendered as HTML.
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        docname = self.env.docname
        if GLOSSARY_DOCNAME not in self.env.found_docs:
            return
        if is_lesson(str(self.env.doc2path(docname, base=False))) and (
            anchors := map_names_to_anchors(self.env.get_doctree(GLOSSARY_DOCNAME))
        ):
            url = self.app.builder.get_relative_uri(docname, GLOSSARY_DOCNAME)
            link_first_uses(self.document, anchors, url)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_transform(AddTermAnchors)
    app.add_post_transform(LinkGlossaryTerms)
    return {"parallel_read_safe": True}
