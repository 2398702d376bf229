"""Find the public address of this copy of the book, for the Binder and Colab buttons."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import yaml

# Only the host and the path are kept, so a user name or a token in an address is never published.
# Both are written into HTML and a pip command, so their character sets are restricted.
PATH_PATTERN = r"(?P<path>[\w.~-]+(?:/[\w.~-]+?)+?)(?:\.git)?/?"
HTTP_URL_PATTERN = re.compile(
    rf"https?://(?:[^/]*@)?(?:www\.)?(?P<host>[\w-]+(?:\.[\w-]+)+(?::\d+)?)/{PATH_PATTERN}"
)
# The HTTPS URL is derived from an SSH URL only on hosts that use the same path for both.
SSH_URL_PATTERN = re.compile(
    rf"(?:ssh://)?git@(?P<host>github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)[:/]{PATH_PATTERN}"
)
BRANCH = re.compile(r"[\w./-]+")


@dataclass(frozen=True)
class Repository:
    """A public git repository: https://HOST/PATH, and the branch that readers should get."""

    host: str
    path: str
    branch: str

    @property
    def url(self) -> str:
        return f"https://{self.host}/{self.path}"

    @property
    def pip_url(self) -> str:
        return f"git+{self.url}@{self.branch}"

    @property
    def on_github(self) -> bool:
        return self.host == "github.com"

    def get_binder_url(self, notebook: str) -> str:
        """Return the link that opens a notebook in JupyterLab on mybinder.org."""
        location = f"gh/{self.path}" if self.on_github else f"git/{quote(self.url, safe='')}"
        branch = quote(self.branch, safe="")
        return f"https://mybinder.org/v2/{location}/{branch}?urlpath=lab/tree/{quote(notebook)}"

    def get_colab_url(self, notebook: str) -> str:
        """Return the link that opens a notebook in Colab, which reads only from GitHub."""
        location = f"{self.path}/blob/{self.branch}/{quote(notebook)}"
        return f"https://colab.research.google.com/github/{location}"


def run_git(root: Path, *arguments: str) -> str:
    """Return the output of a git command in the repository at `root`, or "" on failure."""
    if not (root / ".git").exists():  # A parent directory may be someone else's repository.
        return ""
    command = ["git", "-C", str(root), *arguments]
    process = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return process.stdout.strip() if process.returncode == 0 else ""


def parse_address(address: str, branch: str) -> Repository | None:
    """Read a git address. A local path, or anything else with no web address, gives None."""
    match = HTTP_URL_PATTERN.fullmatch(address) or SSH_URL_PATTERN.fullmatch(address)
    return Repository(match["host"].lower(), match["path"], branch) if match else None


def find_repository(root: Path) -> Repository | None:
    """Return the repository that _config.yml names, else that of the git remote, else None."""
    settings = yaml.safe_load((root / "_config.yml").read_text(encoding="utf-8"))["repository"]
    branch = str(settings["branch"])
    if not BRANCH.fullmatch(branch):
        raise ValueError("repository.branch in _config.yml may hold letters, digits and . / _ -")
    if settings["url"]:
        if repository := parse_address(str(settings["url"]).strip(), branch):
            return repository
        raise ValueError("repository.url in _config.yml must look like https://HOST/OWNER/NAME")
    remotes = run_git(root, "remote").split()
    remote = remotes[0] if len(remotes) == 1 else "origin"
    return parse_address(run_git(root, "remote", "get-url", remote), branch)
