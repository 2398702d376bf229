"""Gradescope: an export of submissions, with its submission_metadata.yml."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import yaml

from mlbook.classroom import ClassroomError
from mlbook.classroom.lms.records import Origin, Submitter

METADATA_FILENAME = "submission_metadata.yml"


def parse_metadata(content: bytes, file_name: str) -> dict[str, Origin]:
    """Return the origin of each submission, by the name of its directory."""
    # The base loader builds only strings, lists and dicts, so the id 007 stays "007".
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        entries = yaml.load(content, loader) or {}
        return {
            name: _parse_entry(name, entry)
            for name, entry in entries.items()
            if ":submitters" in entry
        }
    except (yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
        raise ClassroomError(f"{file_name} is not Gradescope's metadata: {error}") from None


def _parse_entry(name: str, entry: Any) -> Origin:
    submitters = [
        Submitter(
            str(fields.get(":name", "")), [str(fields.get(k, "")) for k in (":sid", ":email")]
        )
        for fields in entry[":submitters"]
    ]
    origin = Origin("gradescope", owner=name, submitters=submitters, path="")
    if not (text := entry.get(":created_at")):
        return origin
    day, clock, *offset = text.replace("T", " ").split()
    time = datetime.fromisoformat(f"{day}T{clock}{''.join(offset)}")
    time = time.replace(tzinfo=time.tzinfo or UTC)  # YAML's default time zone
    return replace(origin, upload_order=time.timestamp(), submitted_at=time.isoformat())


def parse_path(parts: list[str], origins: dict[str, Origin]) -> Origin | None:
    for index, part in enumerate(parts):
        if part in origins:
            return replace(origins[part], path="/".join(parts[index + 1 :]) or part)
    return None
