"""Detection of a stale build by the digest of its inputs."""

import pytest

from mlbook_site.build import compute_input_digest


@pytest.mark.parametrize(
    ("name", "is_input"),
    [
        ("book/2-metrics/lesson.ipynb", True),
        ("book/_static/book.css", True),
        ("mlbook/metrics/ranking.py", True),
        ("requirements.txt", True),
        ("_build/mlbook.pdf", True),
        ("mlbook/__pycache__/losses.pyc", False),
        ("tests/test_losses.py", False),
    ],
)
def test_digest_changes_only_with_build_inputs(tmp_path, name, is_input):
    (tmp_path / "_config.yml").write_text("repository: {url: '', branch: main}")
    path = tmp_path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    digests = {compute_input_digest(tmp_path)}
    for text in ("one", "two"):
        path.write_text(text)
        digests.add(compute_input_digest(tmp_path))
    assert len(digests) == (3 if is_input else 1)
