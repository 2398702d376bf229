"""Decide which files are submissions, and which belong to a submission."""

import contextlib
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from mlbook.classroom import ClassroomError
from mlbook.classroom.assignment.key import Assignment
from mlbook.classroom.grading.file_tree import StoredFile, list_files
from mlbook.classroom.grading.notebook_formats import UnreadableSubmissionError, parse_cells
from mlbook.classroom.grading.records import Notebook
from mlbook.classroom.lms import gradescope
from mlbook.classroom.lms.platforms import parse_origin
from mlbook.classroom.lms.records import Origin

MAX_SUPPORT_BYTES = 20_000_000
SNIFF_BYTES = 4096
# Files that a notebook may read or import. One of them alone is not a student's work.
SUPPORT_SUFFIXES = {".py", ".csv", ".tsv", ".txt", ".json", ".yml", ".yaml", ".toml", ".md", ".dat"}
SUPPORT_SUFFIXES |= {".xlsx", ".xls", ".npy", ".npz", ".parquet", ".pkl", ".png", ".jpg", ".log"}
NOTEBOOK_PATTERN = re.compile(rb'\{.*"(cells|worksheets|nbformat)"\s*:', re.DOTALL)
EXPORT_PATTERN = re.compile(rb"^(# mlbook assignment [0-9a-f]{8}:|student_id\s*=)", re.MULTILINE)


@dataclass
class Submission:
    file: StoredFile
    origin: Origin | None = None
    support_files: dict[str, StoredFile] = field(default_factory=dict)  # by relative path
    shared_modules: list[str] = field(default_factory=list)  # beside it, but of unknown owner

    @property
    def name(self) -> str:
        return self.file.name

    def read_notebook(self) -> tuple[Notebook, list[str]]:
        """Return the notebook with its support files, and a note for each file left out."""
        cells = parse_cells(self.file.read_bytes(), self.name)
        code = "\n".join(cell.source for cell in cells if cell.kind == "code")
        notes = [
            f"It imports {module}.py, which lies beside several notebooks and was not supplied."
            for module in self.shared_modules
            if _has_import(code, module)
        ]
        contents, remaining_bytes = {}, MAX_SUPPORT_BYTES
        for path, file in sorted(self.support_files.items(), key=lambda item: item[1].size):
            try:
                if (remaining_bytes := remaining_bytes - file.size) < 0:
                    raise UnreadableSubmissionError(
                        f"Too large: the limit is {MAX_SUPPORT_BYTES // 10**6} MB in all."
                    )
                contents[path] = file.read_bytes()
            except UnreadableSubmissionError as error:
                notes.append(f"{path} was not supplied. {error}")
        return Notebook(cells, contents), notes


def _has_import(code: str, module: str) -> bool:
    return bool(re.search(rf"(\bimport|\bfrom|%run) [\w, ]*\b{re.escape(module)}\b", code))


def find_submissions(source: Path, assignment: Assignment) -> tuple[list[Submission], list[str]]:
    """Return the submissions in `source` by name, and the names of the files that get no row."""
    files = list_files(source)
    origins = _parse_origins(files)
    notebooks = [file for file in files if _is_notebook(file)]
    notebooks += _find_scripts(files, notebooks, origins, assignment)
    submissions = {file: Submission(file, origins[file]) for file in notebooks}
    index = _OwnerIndex(list(submissions.values()))
    unowned: dict[object, list[StoredFile]] = defaultdict(list)
    for file in sorted(files, key=lambda file: _get_upload_order(origins[file])):
        if file in submissions or index.attach_file(file, origins[file]):
            continue
        origin = origins[file]
        is_document = file.suffix not in SUPPORT_SUFFIXES and not file.path.name.startswith(".")
        if is_document or (origin and index.by_owner):
            unowned[(origin.platform, origin.owner) if origin else file].append(file)
    for candidates in unowned.values():  # Each is someone's work, so it gets a row and a note.
        file = min(candidates, key=lambda file: file.suffix in SUPPORT_SUFFIXES)
        submissions[file] = Submission(file, origins[file])
    if not submissions:
        raise ClassroomError(f"There are no submissions in {source}.")
    skipped = [file.name for file in files if file not in submissions]
    return [submissions[file] for file in files if file in submissions], skipped


def _get_upload_order(origin: Origin | None) -> float:
    return (origin and origin.upload_order) or 0


def _read_or_empty(file: StoredFile, limit: int | None = None) -> bytes:
    with contextlib.suppress(UnreadableSubmissionError):
        return file.read_bytes(limit)
    return b""


def _parse_origins(files: list[StoredFile]) -> dict[StoredFile, Origin | None]:
    """Only the outermost metadata files are Gradescope's: a deeper one is a student's upload."""
    metadata_files = [
        file
        for file in files
        if file.path.name == gradescope.METADATA_FILENAME and not parse_origin(file.name, {})
    ]
    min_depth = min((len(file.path.parts) for file in metadata_files), default=0)
    gradescope_origins: dict[str, Origin] = {}
    for file in metadata_files:
        if len(file.path.parts) == min_depth:
            gradescope_origins |= gradescope.parse_metadata(_read_or_empty(file), file.name)
    return {file: parse_origin(file.name, gradescope_origins) for file in files}


def _is_notebook(file: StoredFile) -> bool:
    if file.suffix in ("", ".json", ".txt"):
        return bool(NOTEBOOK_PATTERN.search(_read_or_empty(file, SNIFF_BYTES)))
    return file.suffix == ".ipynb"


def _find_scripts(
    files: list[StoredFile],
    notebooks: list[StoredFile],
    origins: dict[StoredFile, Origin | None],
    assignment: Assignment,
) -> list[StoredFile]:
    """Return the `.py` files that are handed in instead of a notebook."""
    index = _OwnerIndex([Submission(file, origins[file]) for file in notebooks])
    names = "|".join(exercise.name for exercise in assignment.exercises)
    answer_pattern = re.compile(rf"^(def )?({names})\s*[(=]".encode(), re.MULTILINE)
    scripts, possible_modules = [], []
    for file in files:
        if file.suffix == ".py" and not index.find_owners(file, origins[file], is_certain=True):
            content = _read_or_empty(file)
            if EXPORT_PATTERN.search(content):
                scripts.append(file)
            elif answer_pattern.search(content):
                possible_modules.append(file)
    for importer in [*notebooks, *scripts] if possible_modules else []:
        code = _read_or_empty(importer).decode(errors="replace").replace("\\n", "\n")
        possible_modules = [
            file for file in possible_modules if not _has_import(code, _get_stem(file, origins))
        ]
    return scripts + possible_modules


def _get_stem(file: StoredFile, origins: dict[StoredFile, Origin | None]) -> str:
    origin = origins[file]
    return PurePosixPath(origin.path).stem if origin else file.path.stem


class _OwnerIndex:
    """Find the submissions that another file belongs to."""

    def __init__(self, submissions: list[Submission]) -> None:
        self.by_owner: dict[tuple[str, str], list[Submission]] = defaultdict(list)
        self.by_stem: dict[tuple[PurePosixPath, str], list[Submission]] = defaultdict(list)
        self.by_directory: dict[PurePosixPath, list[Submission]] = defaultdict(list)
        for submission in submissions:
            path = submission.file.path
            if origin := submission.origin:
                self.by_owner[origin.platform, origin.owner].append(submission)
            self.by_stem[path.parent, path.stem].append(submission)
            for directory in path.parents:
                self.by_directory[directory].append(submission)
        alone_count = sum(len(self.by_directory[s.file.path.parent]) == 1 for s in submissions)
        self.has_student_directories = alone_count > max(1, len(submissions) / 2)

    def list_sibling_submissions(self, file: StoredFile) -> list[Submission]:
        """Return the submissions under the nearest directory above `file` that has any."""
        return next(filter(None, map(self.by_directory.get, file.path.parents)), [])

    def find_owners(
        self, file: StoredFile, origin: Origin | None, *, is_certain: bool
    ) -> list[Submission]:
        """With `is_certain`, a lone notebook nearby counts only in per-student directories."""
        if origin:
            return self.by_owner.get((origin.platform, origin.owner), [])
        if same_stem := self.by_stem.get((file.path.parent, file.path.stem)):
            return same_stem
        siblings = self.list_sibling_submissions(file)
        is_alone = len(siblings) == 1 and not siblings[0].origin
        return siblings if is_alone and (self.has_student_directories or not is_certain) else []

    def attach_file(self, file: StoredFile, origin: Origin | None) -> bool:
        """Add `file` to its owners' support files, and return whether it has an owner."""
        is_support = file.suffix in SUPPORT_SUFFIXES
        owners = self.find_owners(file, origin, is_certain=not is_support)
        for submission in owners if is_support else []:
            path = PurePosixPath(origin.path) if origin else file.path
            own_path = submission.origin.path if origin and submission.origin else submission.name
            directory = PurePosixPath(own_path).parent
            path = path.relative_to(directory) if path.is_relative_to(directory) else path
            is_safe = not path.is_absolute() and ".." not in path.parts
            submission.support_files[str(path) if is_safe else path.name] = file
        if file.suffix == ".py" and not (owners or origin):
            for submission in self.list_sibling_submissions(file):
                submission.shared_modules.append(file.path.stem)
        return bool(owners)
