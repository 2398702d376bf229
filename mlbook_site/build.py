"""Build the site or the PDF from a clean state, with warnings as errors."""

import argparse
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from mlbook_site.contents import PDF, ROOT, SITE
from mlbook_site.repository import find_repository

DIGEST_PATH = ROOT / "_build" / "site-inputs.sha256"
INPUT_PATTERNS = [
    "_config.yml",
    "_toc.yml",
    "LICENSE*",
    "*.txt",
    "*.json",
    "book/**/*",
    "mlbook/**/*",
    "mlbook_site/**/*",
]
STRICT_FLAGS = ["--warningiserror", "--keep-going"]
LATEX_MISSING_MESSAGE = (
    "The PDF needs XeLaTeX and latexmk. book/instructors/publishing.md says what to install."
)


def run_jupyter_book(*arguments: str | Path, quiet: bool = False) -> None:
    """Run `jupyter-book build` in this Python, whether or not its environment is activated."""
    program = "from jupyter_book.cli.main import main; main()"
    command = [sys.executable, "-c", program, "build", *map(str, arguments)]
    if subprocess.run(command, stdout=subprocess.DEVNULL if quiet else None).returncode:
        raise SystemExit("The build failed: see the first warning or error above.")


def compute_input_digest(root: Path) -> str:
    """Return a digest of all inputs of the site build under `root`."""
    digest = hashlib.sha256(repr((find_repository(root), bool(shutil.which("npm")))).encode())
    for pattern in [*INPUT_PATTERNS, PDF.relative_to(ROOT).as_posix()]:
        for path in sorted(root.glob(pattern)):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def is_site_current() -> bool:
    """Return whether _build/html is a complete build of the current inputs."""
    return (
        SITE.is_dir()
        and DIGEST_PATH.exists()
        and DIGEST_PATH.read_text() == compute_input_digest(ROOT)
    )


def build_site() -> None:
    """Run every notebook and write _build/html."""
    DIGEST_PATH.unlink(missing_ok=True)
    digest = compute_input_digest(ROOT)
    # An incremental build does not repeat the warnings of unchanged pages.
    for directory in (SITE, ROOT / "_build" / ".doctrees", ROOT / "_build" / "jupyter_execute"):
        shutil.rmtree(directory, ignore_errors=True)
    run_jupyter_book(ROOT, *STRICT_FLAGS)
    DIGEST_PATH.write_text(digest)


def build_pdf() -> None:
    """Run every notebook and write _build/mlbook.pdf."""
    if not all(map(shutil.which, ["xelatex", "latexmk"])):
        raise SystemExit(LATEX_MISSING_MESSAGE)
    output_directory = ROOT / "_build" / "print"
    shutil.rmtree(output_directory, ignore_errors=True)
    run_jupyter_book(ROOT, *STRICT_FLAGS, "--builder", "latex", "--path-output", output_directory)
    compile_latex(output_directory / "_build" / "latex")


def compile_latex(directory: Path) -> None:
    """Compile the LaTeX in `directory`. A missing glyph, which TeX only logs, is an error."""
    command = ["latexmk", "-pdf", "-halt-on-error", "-interaction=nonstopmode", "mlbook.tex"]
    exit_code = subprocess.run(command, cwd=directory, capture_output=True).returncode
    log = (directory / "mlbook.log").read_text(encoding="utf-8", errors="replace")
    errors = [line for line in log.splitlines() if line.startswith(("!", "Missing character"))]
    if exit_code or errors:
        raise SystemExit("\n".join([*dict.fromkeys(errors), f"See {directory / 'mlbook.log'}"]))
    shutil.copy(directory / "mlbook.pdf", PDF)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["site", "pdf"])
    parser.add_argument("--if-stale", action="store_true", help="keep a site that is up to date")
    options = parser.parse_args()
    if options.target == "pdf":
        build_pdf()
        print(f"The PDF is {PDF}. The next build of the site links to it.")
    elif not (options.if_stale and is_site_current()):
        build_site()
        print(f"The site is in {SITE}. Run `make serve` to read it.")
