"""The repository URL, the Colab install cell and the launch buttons. No URL is requested."""

import subprocess

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from mlbook_site import colab
from mlbook_site.launch import render_front_buttons, render_notebook_buttons
from mlbook_site.reader_notebooks import create_reader_copy
from mlbook_site.repository import find_repository

LESSON = "book/1-chapter/lesson.ipynb"
COLAB_COPY = "colab/1-chapter/lesson.ipynb"
REPOSITORY_URL = "https://github.com/owner/course"


def run_git(root, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", "-C", root, *identity, *arguments], check=True, capture_output=True)


def write_config(root, url="", branch="main"):
    (root / "_config.yml").write_text(f"repository: {{url: '{url}', branch: '{branch}'}}")


def commit_all(root):
    run_git(root, "add", ".")
    run_git(root, "commit", "--message", "Change")


def list_links(root):
    row = BeautifulSoup(render_notebook_buttons(root, find_repository(root), LESSON), "html.parser")
    return [link["href"] for link in row.select("a:not(.wheel-link)")]


@pytest.fixture
def root(tmp_path):
    """A git repository with one committed lesson and no URL."""
    result = new_output("execute_result", {"text/plain": "2"}, execution_count=1)
    code = new_code_cell("1 + 1", execution_count=1, outputs=[result])
    (tmp_path / LESSON).parent.mkdir(parents=True)
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Lesson"), code]), tmp_path / LESSON)
    write_config(tmp_path)
    run_git(tmp_path, "init")
    commit_all(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "remote",
    [
        "https://github.com/owner/course",
        "https://www.github.com/owner/course.git/",
        "https://secret@github.com/owner/course.git",
        "https://user:se@cret@github.com/owner/course.git",
        "git@github.com:owner/course.git",
        "ssh://git@github.com/owner/course.git",
    ],
)
def test_remote_url_is_normalized_without_credentials(root, remote):
    run_git(root, "remote", "add", "origin", remote)
    assert find_repository(root).url == REPOSITORY_URL


@pytest.mark.parametrize(
    "remote",
    [
        "/home/someone/course",
        "../course.git",
        "file:///srv/owner/course.git",
        "git@work-alias:owner/course.git",
        "https://github.com/owner/course?token=secret",
        "https://user:se/cret@github.com/owner/course",
    ],
)
def test_remote_without_public_url_gives_only_download_link(root, remote):
    run_git(root, "remote", "add", "origin", remote)
    assert list_links(root) == ["lesson.ipynb"]


def test_configured_url_overrides_remote(root):
    run_git(root, "remote", "add", "origin", "https://github.com/someone/else")
    write_config(root, REPOSITORY_URL, "2027/spring")
    assert list_links(root)[0] == (
        f"https://mybinder.org/v2/gh/owner/course/2027%2Fspring?urlpath=lab/tree/{LESSON}"
    )


def test_front_page_links_to_repository_if_url_is_set(root):
    assert "repository" not in render_front_buttons(find_repository(root), "book/intro")
    write_config(root, REPOSITORY_URL)
    row = BeautifulSoup(render_front_buttons(find_repository(root), "book/intro"), "html.parser")
    assert row.find("a", string="Get the repository")["href"] == REPOSITORY_URL


@pytest.mark.parametrize(
    ("url", "branch"), [("secret/course", "main"), (REPOSITORY_URL, "my secret")]
)
def test_invalid_setting_error_omits_value(root, url, branch):
    write_config(root, url, branch)
    with pytest.raises(ValueError, match=r"repository\.\w+ in _config\.yml") as error_info:
        find_repository(root)
    assert "secret" not in str(error_info.value)


def test_colab_link_requires_committed_copy_with_matching_url(root):
    expected = f"https://colab.research.google.com/github/owner/course/blob/main/{COLAB_COPY}"
    write_config(root, REPOSITORY_URL)
    assert expected not in list_links(root)
    colab.write_colab_copies(root, only_if_present=False)
    assert expected not in list_links(root)
    commit_all(root)
    assert expected in list_links(root)
    write_config(root, "https://github.com/someone/fork")
    assert not any("colab" in link for link in list_links(root))


def test_non_github_host_has_binder_link_but_no_colab_link(root):
    write_config(root, "https://git.example.org/group/team/course")
    colab.write_colab_copies(root, only_if_present=False)
    commit_all(root)
    location = "git/https%3A%2F%2Fgit.example.org%2Fgroup%2Fteam%2Fcourse/main"
    assert list_links(root) == [
        f"https://mybinder.org/v2/{location}?urlpath=lab/tree/{LESSON}",
        "lesson.ipynb",
    ]


def test_colab_copy_is_updated_when_url_changes(root):
    for url, only_if_present in (
        ("https://github.com/someone/else", False),
        (REPOSITORY_URL, True),
    ):
        write_config(root, url)
        colab.write_colab_copies(root, only_if_present=only_if_present)
    notebook = nbformat.read(root / COLAB_COPY, 4)
    nbformat.validate(notebook)
    assert f'"git+{REPOSITORY_URL}@main"' in notebook.cells[1].source
    assert len(notebook.cells) == 3


def test_colab_copy_requires_url_and_explicit_request(root):
    with pytest.raises(ValueError, match="no public address"):
        colab.write_colab_copies(root, only_if_present=False)
    write_config(root, REPOSITORY_URL)
    colab.write_colab_copies(root, only_if_present=True)
    assert not (root / COLAB_COPY).exists()


@pytest.mark.parametrize("installed", [True, False])
def test_install_cell_runs_pip_only_if_mlbook_is_missing(root, monkeypatch, installed):
    source = create_reader_copy(root / LESSON, f"git+{REPOSITORY_URL}@main").cells[1].source
    requirements = []

    def run_pip(command, **options):
        requirements.append(command[-1])
        return subprocess.CompletedProcess(command, 0)

    with monkeypatch.context() as patch:
        patch.setattr("importlib.util.find_spec", lambda name: object() if installed else None)
        patch.setattr("subprocess.run", run_pip)
        exec(source, {})
    assert requirements == ([] if installed else [f"mlbook @ git+{REPOSITORY_URL}@main"])
