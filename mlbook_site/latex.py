"""Transform the doctree for LaTeX: chapters, admonition colours, table widths and page breaks.

The preamble is in preamble.tex. Figures and exercises have their own LaTeX transforms.
"""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.addnodes import start_of_file, tabular_col_spec
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.typing import ExtensionMetadata

PREAMBLE_PATH = Path(__file__).with_name("preamble.tex")
LINE_LENGTH = 90  # Characters.
COLUMN_GAP = 5
ADMONITION_COLOURS = {
    "mistake": "bookred",
    "warning": "bookred",
    "summary": "bookgreen",
    "try": "bookpurple",
}
MAX_UNBROKEN_LINE_COUNT = 8  # Code up to this length is kept on one page.
HEADING_LINE_COUNT = 3
FORMULA_SHEET_DOCNAME = "book/reference/formulas"  # Compacted to fit two pages.
TRY_TITLE_SUFFIX = " in the web edition, where the figure moves"


def create_raw_latex(source: str) -> nodes.raw:
    return nodes.raw("", f"\n{source}\n", format="latex")


def create_chapter(title: str, *content: nodes.Node) -> nodes.section:
    return nodes.section("", nodes.title(title, title), *content)


def insert_before(node: nodes.Element, sibling: nodes.Node) -> None:
    node.parent.insert(node.parent.index(node), sibling)


def reserve_vertical_space(line_count: int) -> nodes.raw:
    """Return a command that breaks the page unless `line_count` lines fit on it."""
    return create_raw_latex(rf"\Needspace{{{line_count}\baselineskip}}")


def prevent_page_break(node: nodes.Element, line_count: int) -> None:
    """Keep `line_count` lines from `node` on one page, with any heading that precedes it."""
    if isinstance(node.previous_sibling(), nodes.title):
        insert_before(node.parent, reserve_vertical_space(line_count + HEADING_LINE_COUNT))
    else:
        insert_before(node, reserve_vertical_space(line_count))


def estimate_line_count(*content: nodes.Node) -> int:
    """Estimate how many lines the paragraphs in `content` take."""
    paragraphs = [p for node in content for p in node.findall(nodes.paragraph)]
    return round(sum(len(p.astext()) / LINE_LENGTH + 1 for p in paragraphs))


def compute_column_widths(columns: list[tuple[str, ...]]) -> list[int]:
    """Return widths in characters that grow with text length and fit each longest word."""
    weights = [max(map(len, column)) ** 0.5 for column in columns]
    widths = [round(LINE_LENGTH * weight / sum(weights)) for weight in weights]
    word_lengths = [max(map(len, re.split(r"[\s_]", " ".join(column)))) for column in columns]
    return [
        max(width, length + COLUMN_GAP) for width, length in zip(widths, word_lengths, strict=True)
    ]


def get_column_alignments(table: nodes.table) -> str:
    """Return the LaTeX column types of a Markdown table, such as "lrr"."""
    entries = next(table.findall(nodes.row)).findall(nodes.entry)
    return "".join("r" if "text-right" in entry["classes"] else "l" for entry in entries)


class PrintLayoutTransform(SphinxPostTransform):
    """Apply the print layout to the merged doctree of all pages."""

    default_priority = 190
    formats = ("latex",)

    def run(self, **kwargs: Any) -> None:
        self.remove_collapsed_code()
        self.format_code_blocks()
        self.style_admonitions()
        self.format_tables()
        self.compact_formula_sheet()
        self.build_chapters()

    def remove_collapsed_code(self) -> None:
        """Remove collapsed input. Collapsed output is an answer, so it is printed upside down."""
        for cell in list(self.document.findall(nodes.container)):
            hide_mode = cell.get("nb_element") == "cell_code" and cell.get("hide_mode")
            if hide_mode == "output":
                lines = [nodes.paragraph("", line) for line in cell[-1].astext().splitlines()]
                cell[-1:] = [create_raw_latex(r"\bookanswers{%"), *lines, create_raw_latex("}")]
            elif hide_mode:
                del cell[: 1 if hide_mode == "input" else None]

    def format_code_blocks(self) -> None:
        """Prevent page breaks in short blocks, and reduce the font size of wide ones."""
        for code in list(self.document.findall(nodes.literal_block)):
            lines = code.astext().splitlines()
            insert_before(
                code, reserve_vertical_space(min(len(lines), MAX_UNBROKEN_LINE_COUNT) + 2)
            )
            if any(len(line) > LINE_LENGTH for line in lines):
                small_font = create_raw_latex(r"\begingroup\fvset{fontsize=\footnotesize}")
                code.parent.replace(code, [small_font, code, create_raw_latex(r"\endgroup")])

    def style_admonitions(self) -> None:
        for admonition in list(self.document.findall(nodes.admonition)):
            colours = filter(None, map(ADMONITION_COLOURS.get, admonition["classes"]))
            colour = next(colours, "bookblue")
            prevent_page_break(admonition, estimate_line_count(admonition) + 3)
            insert_before(admonition, create_raw_latex(rf"\boxcolour{{{colour}}}"))
            if "try" in admonition["classes"]:
                next(admonition.findall(nodes.title)).append(nodes.Text(TRY_TITLE_SUFFIX))

    def format_tables(self) -> None:
        """Align columns as the source does, or wrap them in a table wider than `LINE_LENGTH`."""
        for table in list(self.document.findall(nodes.table)):
            rows = [[entry.astext() for entry in row] for row in table.findall(nodes.row)]
            columns = list(zip(*rows, strict=True))
            if sum(max(map(len, column)) for column in columns) > LINE_LENGTH:
                widths = compute_column_widths(columns)
                spec = "".join(f"Z{{{width}}}{{{sum(widths)}}}" for width in widths)
                table["classes"].append("longtable")
                insert_before(table, tabular_col_spec(spec=spec))
            elif "r" in (spec := get_column_alignments(table)):
                insert_before(table, tabular_col_spec(spec=spec))

    def compact_formula_sheet(self) -> None:
        """Fit the formula sheet on two pages. Its tables can be read without their headers."""
        for page in self.document.findall(start_of_file):
            if page["docname"] == FORMULA_SHEET_DOCNAME:
                for header in list(page.findall(nodes.thead)):
                    header.parent.remove(header)
                page.insert(0, create_raw_latex(r"\booksheet"))
                page.append(create_raw_latex(r"\endbooksheet"))

    def build_chapters(self) -> None:
        """Turn the root page into a preface, and each part nested under it into a chapter."""
        root_section = next(self.document.findall(nodes.section))
        parts = [node for node in root_section if isinstance(node, nodes.compound)]
        preface = [node for node in root_section[1:] if node not in parts]
        del root_section[1:]
        introduction = create_chapter("Introduction", create_raw_latex(r"\bookstills"), *preface)
        root_section += [
            create_raw_latex(r"\bookfront"),
            introduction,
            create_raw_latex(r"\bookmain"),
        ]
        in_appendix = False
        for part, toc_subtree in zip(
            parts, self.config.external_site_map.root.subtrees, strict=True
        ):
            title = toc_subtree.caption.lstrip("0123456789 ")
            if title == toc_subtree.caption and not in_appendix:  # The first part with no number.
                root_section += create_raw_latex(r"\appendix")
                in_appendix = True
            pages = [
                node for page in part.children for node in (create_raw_latex(r"\booksection"), page)
            ]
            root_section += create_chapter(title, *pages[1:])


def configure_latex(app: Sphinx, config: Config) -> None:
    config.latex_use_xindy = False
    config.latex_domain_indices = False
    config.latex_table_style = ["booktabs"]
    config.latex_elements = {
        "papersize": "a4paper",
        "pointsize": "11pt",
        "extraclassoptions": "oneside,openany",
        "figure_align": "H",  # The text points at the figure that comes next.
        "preamble": PREAMBLE_PATH.read_text(encoding="utf-8"),
        "maketitle": r"\booktitlepage",
        "tableofcontents": r"\bookcontents",
        **dict.fromkeys(["fncychap", "makeindex", "printindex"], ""),
    }


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("config-inited", configure_latex, priority=400)
    app.add_post_transform(PrintLayoutTransform)
    return {"parallel_read_safe": True}
