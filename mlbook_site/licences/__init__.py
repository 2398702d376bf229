"""Write licences.html, with the licence of everything that the site distributes."""

import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from mlbook_site.contents import ROOT

LICENCES_PAGE = "licences.html"
TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")
# Licence texts that the packages which supply the files do not contain.
TEXT_DIRECTORY = Path(__file__).with_name("texts")
# The Python packages whose style sheets, scripts or templates are copied into the site.
DISTRIBUTION_NAMES = [
    "jupyter-book",
    "sphinx",
    "sphinx-book-theme",
    "pydata-sphinx-theme",
    "myst-nb",
    "sphinx-copybutton",
    "sphinx-design",
    "sphinx-togglebutton",
    "pygments",
    "accessible-pygments",
]
MIT_COPYRIGHT_NOTICES = {
    "Pagefind": "Copyright 2022 Pagefind",
    "Bootstrap": "Copyright 2011-2024 The Bootstrap Authors",
    "Popper": "Copyright (c) 2019 Federico Zivolo",
    "clipboard.js": "Copyright (c) Zeno Rocha",
    "Tabler Icons": "Copyright (c) Paweł Kuna",
}
FONT_AWESOME_NOTICE = """Font Awesome Free, https://fontawesome.com. Copyright 2024 Fonticons, Inc.
Icons: CC BY 4.0, https://creativecommons.org/licenses/by/4.0/legalcode
Fonts: SIL Open Font License 1.1, whose text is under "Fonts" on this page.
Code: the MIT licence, which follows."""
CPYTHON_NOTICE = """Copyright (c) 2001 Python Software Foundation. All Rights Reserved.
CPython is compiled to WebAssembly, with the patches of the Pyodide project.
The notices of the software that it incorporates are at https://docs.python.org/3/license.html"""


def read_text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def prepend_notice(notice: str, licence_name: str) -> str:
    return f"{notice}\n\n{read_text(TEXT_DIRECTORY / f'{licence_name}.txt')}"


def read_distribution_licences(name: str) -> str:
    """Return the licence files of the installed package `name`, and of what it bundles."""
    files = distribution(name).files or []
    texts = [file.read_text() for file in files if "LICENSE" in file.name]
    if not texts:
        raise FileNotFoundError(f"The package {name!r} has no LICENSE file.")
    return "\n\n".join(texts)


def read_wheel_licences(wheel_path: Path) -> str:
    with zipfile.ZipFile(wheel_path) as wheel:
        files = [
            file
            for file in wheel.infolist()
            if ".dist-info/licenses/" in file.filename and not file.is_dir()
        ]
        return "\n\n".join(f"{file.filename}\n\n{wheel.read(file).decode()}" for file in files)


def collect_licences(site: Path) -> Iterator[tuple[str, str]]:
    """Yield the name and the licence text of each component of `site`."""
    yield "The course's text", read_text(ROOT / "LICENSE-TEXT")
    yield "The course's code", read_text(ROOT / "LICENSE")
    yield "The credit data set", read_text(ROOT / "mlbook/datasets/data/credit-LICENSE.txt")
    yield "Fonts", read_text(site / "_static" / "fonts" / "OFL.txt")
    yield "MathJax", prepend_notice("Copyright (c) The MathJax Consortium", "Apache-2.0")
    if (runtime_directory := site / "_static" / "runtime").is_dir():
        yield "Pyodide", prepend_notice("Source: https://github.com/pyodide/pyodide", "MPL-2.0")
        yield "Emscripten", prepend_notice("Copyright (c) 2010-2014 Emscripten authors", "MIT")
        yield "CPython", prepend_notice(CPYTHON_NOTICE, "CPython")
        yield "numpy", read_wheel_licences(runtime_directory / "numpy.zip")
        yield "CodeMirror, Lezer and reveal.js", read_text(runtime_directory / "LICENSES.txt")
    for name in DISTRIBUTION_NAMES:
        yield name, read_distribution_licences(name)
    yield "Font Awesome", prepend_notice(FONT_AWESOME_NOTICE, "MIT")
    for name, notice in MIT_COPYRIGHT_NOTICES.items():
        yield name, prepend_notice(notice, "MIT")


def write_licences_page(site: Path) -> None:
    """Write a page that needs no theme, so that the slide archive can contain it too."""
    environment = Environment(loader=FileSystemLoader(TEMPLATE_DIRECTORY), autoescape=True)
    markup = environment.get_template(LICENCES_PAGE).render(licences=collect_licences(site))
    (site / LICENCES_PAGE).write_text(markup, encoding="utf-8")


def publish_licences(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        write_licences_page(Path(app.outdir))


def add_footer_template(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(TEMPLATE_DIRECTORY)]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("config-inited", add_footer_template)
    # After the runtime is copied, at 500, and before the slides are archived, at 600.
    app.connect("build-finished", publish_licences, priority=550)
    return {"parallel_read_safe": True}
