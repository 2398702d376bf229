"""Set and grade homework: hand-outs, the grader and the `mlbook` command."""


class ClassroomError(ValueError):
    """A command cannot continue. The message tells the instructor why, and what to do."""


def check_format_version(location: object, version: int, supported_version: int) -> None:
    """Raise if the file at `location` was written in a newer format."""
    if version > supported_version:
        raise ClassroomError(
            f"{location} is in format {version}, and this mlbook reads format "
            f"{supported_version}. Upgrade mlbook."
        )
