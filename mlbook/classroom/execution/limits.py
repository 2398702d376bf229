"""The limits within which a notebook runs, and the reasons for which a step is stopped."""

from dataclasses import dataclass

MAX_PROCESSES = 64
MAX_SCRATCH_BYTES = 100_000_000
MAX_CODE_LENGTH = 5_000  # of the code reported with an answer

# Each reason completes the sentence "Your answer ...".
TIMED_OUT = "timed out"
OUT_OF_MEMORY = "ran out of memory"
CRASHED = "crashed Python"
TOO_MANY_PROCESSES = "started too many processes"
TOO_MUCH_OUTPUT = "returned more data than can be read"


@dataclass(frozen=True)
class Limits:
    timeout_seconds: float = 10  # CPU time for one statement, or for one test of a function
    memory_megabytes: int = 2000  # resident memory of the worker and its child processes

    @property
    def memory_bytes(self) -> int:
        return self.memory_megabytes * 10**6

    @property
    def address_space_bytes(self) -> int:
        """The hard cap behind the sampled limit. Libraries map up to 1 GB that they never use."""
        return self.memory_bytes + 10**9
