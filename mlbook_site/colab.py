"""Write the copies of the notebooks that Colab opens. It reads only committed files on GitHub."""

import argparse
from pathlib import Path, PurePosixPath

from mlbook_site.contents import ROOT
from mlbook_site.reader_notebooks import write_reader_copies
from mlbook_site.repository import find_repository

COLAB_DIRECTORY_NAME = "colab"
NO_ADDRESS_MESSAGE = (
    "The repository has no public address yet. "
    "Set repository.url in _config.yml, or add a git remote."
)


def get_colab_path(notebook: str) -> str:
    """Return the repository path of the Colab copy of `notebook`, a path under book/."""
    return str(COLAB_DIRECTORY_NAME / PurePosixPath(notebook).relative_to("book"))


def write_colab_copies(root: Path, *, only_if_present: bool) -> str:
    """Write the copies for the book at `root`, and return a message that says what was done."""
    output_directory = root / COLAB_DIRECTORY_NAME
    if only_if_present and not output_directory.exists():
        return "There are no Colab copies to update."
    repository = find_repository(root)
    if repository is None:
        raise ValueError(NO_ADDRESS_MESSAGE)
    write_reader_copies(root / "book", output_directory, repository.pip_url, overwrite=True)
    return (
        f"The notebooks in {output_directory} install from {repository.url}. Commit and push them."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", action="store_true", help="only update copies that exist")
    try:
        print(write_colab_copies(ROOT, only_if_present=parser.parse_args().keep))
    except ValueError as error:
        raise SystemExit(error) from None
