"""Decide whether work is late, from the platform's records. File times are never used."""

from dataclasses import dataclass
from datetime import datetime

from mlbook.classroom import ClassroomError
from mlbook.classroom.lms.records import Origin, Student


@dataclass(frozen=True)
class LatePolicy:
    due: str = ""  # ISO 8601
    penalty_percent: float = 0  # of the points earned

    @property
    def is_set(self) -> bool:
        return bool(self.due or self.penalty_percent)


@dataclass(frozen=True)
class Lateness:
    is_late: bool = False
    note: str = ""  # for the student's row
    warning: str = ""  # for the terminal, where the record cannot serve the options as given


def assess_lateness(policy: LatePolicy, origin: Origin | None, student: Student | None) -> Lateness:
    """Compare the recorded time with --due if there are both, else use the platform's flag."""
    records = [record for record in (origin, student) if record]
    times = [record.submitted_at for record in records if record.submitted_at]
    flags = [record.is_late for record in records if record.is_late is not None]
    if policy.due and times:
        return _compare_times(times[0], policy.due, student.extended_until if student else "")
    if flags:
        note = "Late, according to the platform." if flags[0] else ""
        warning = "The platform recorded no time, so its own late flag was used, not --due"
        return Lateness(flags[0], note, warning if policy.due else "")
    if not policy.is_set:
        return Lateness()
    cause = "there is a time but no --due" if times else "there is no record of the time"
    note = f"Lateness is unknown, and no penalty was applied: {cause}"
    return Lateness(False, f"{note}.", note)


def _compare_times(submitted_at: str, due_at: str, extended_until: str) -> Lateness:
    time, due = datetime.fromisoformat(submitted_at), datetime.fromisoformat(due_at)
    warning = ""
    if due.tzinfo and not time.tzinfo:
        raise ClassroomError(
            f"--due {due_at} has a time zone, and the roster's times have none. "
            "Give --due in the time zone of the roster, without an offset."
        )
    if time.tzinfo and not due.tzinfo:
        due = due.astimezone()
        warning = f"--due has no time zone, and was read as {due.isoformat(' ', 'minutes')}"
    if extended_until and not due.tzinfo:
        due = max(due, datetime.fromisoformat(extended_until))
    if time <= due:
        return Lateness(warning=warning)
    time = time.astimezone(due.tzinfo) if due.tzinfo else time
    note = f"Late: handed in {time:%Y-%m-%d %H:%M}, due {due:%Y-%m-%d %H:%M}."
    return Lateness(True, note, warning)
