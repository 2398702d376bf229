"""Which inline code becomes a link to the library reference."""

from docutils import nodes

from mlbook_site.library_links import build_alias_map, can_link


def test_alias_map_has_all_suffixes_and_prefers_metric_to_plot():
    metric, plot = "mlbook.metrics.roc_curve", "mlbook.plots.roc_curve"
    assert build_alias_map([metric, plot]) == {
        "roc_curve": metric,
        "metrics.roc_curve": metric,
        "plots.roc_curve": plot,
        metric: metric,
        plot: plot,
    }


def test_headings_links_and_scikit_learn_text_are_not_linked():
    def is_linked(container, text="The function "):
        code = nodes.literal("", "f1_score")
        container("", text, nodes.strong("", "", code) if container is nodes.title else code)
        return can_link(code)

    assert is_linked(nodes.paragraph)
    assert not is_linked(nodes.paragraph, "In scikit-learn, ")
    assert not is_linked(nodes.title)
    assert not is_linked(nodes.reference)


def test_section_on_scikit_learn_is_not_linked():
    code = nodes.literal("", "StandardScaler")
    nodes.section("", nodes.title("", "In scikit-learn"), nodes.paragraph("", "Use ", code))
    assert not can_link(code)
