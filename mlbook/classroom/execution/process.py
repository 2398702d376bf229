"""One worker process: exchange messages with it, and stop it when it passes a limit."""

import contextlib
import pickle
import queue
import tempfile
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import psutil

from mlbook.classroom import ClassroomError
from mlbook.classroom.execution import limits as stop_reasons
from mlbook.classroom.execution import messages
from mlbook.classroom.execution.backends.base import Sandbox
from mlbook.classroom.execution.limits import MAX_PROCESSES, Limits

POLL_SECONDS = 0.2  # Each poll lists all the processes of the system.
STARTUP_TIMEOUT_SECONDS = 60
# Time spent waiting for a CPU counts at this rate. That also ends a sleep on a system which
# reports every process as running.
WAIT_TIME_WEIGHT = 1 / 30
MAX_OUTPUT_BYTES = 100_000_000


class StepStoppedError(Exception):
    """The worker passed a limit or exited."""

    def __init__(self, step_id: str, reason: str) -> None:
        super().__init__(step_id, reason)
        self.step_id, self.reason = step_id, reason


class NotebookTimeoutError(Exception):
    """The steps of a notebook have together used all of its time."""


@dataclass(frozen=True)
class ResourceUsage:
    cpu_seconds: float
    memory_bytes: int
    process_count: int
    is_sleeping: bool  # true if every process is


class WorkerProcess:
    """A context manager that starts a worker, and on exit kills it and deletes its files."""

    def __init__(
        self, sandbox: Sandbox, limits: Limits, budget_seconds: float, cancelled: threading.Event
    ) -> None:
        self.sandbox, self.limits, self.cancelled = sandbox, limits, cancelled
        self.budget_seconds = budget_seconds  # less the time of each finished step
        self.step_id = ""  # empty during start-up
        self.step_seconds = 0.0
        self.cpu_seconds = 0.0
        self.next_poll_time = time.monotonic() + POLL_SECONDS
        self.startup_output = b""
        self.lines: queue.SimpleQueue[bytes | str] = queue.SimpleQueue()  # str: why they ended
        self.requests: queue.SimpleQueue[messages.Request | None] = queue.SimpleQueue()

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            scratch_directory = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            path = Path(stack.enter_context(scratch_directory))
            self.process = self.sandbox.start_worker(path, self.limits)
            stack.callback(self.kill)
            # Threads do the I/O, so that a worker which stops reading or writing blocks no poll.
            for target in (self.read_lines, self.write_requests):
                threading.Thread(target=target, daemon=True).start()
            self.wait_until_started()
            self.exit_stack = stack.pop_all()
        return self

    def __exit__(self, *exception_info: object) -> None:
        self.exit_stack.close()

    def kill(self) -> None:
        for process in self.list_process_tree():
            with contextlib.suppress(psutil.Error):
                process.kill()
        self.requests.put(None)
        self.process.wait()

    def read_lines(self) -> None:
        assert self.process.stdout
        remaining_bytes = MAX_OUTPUT_BYTES
        with self.process.stdout as stream:
            while line := stream.readline(remaining_bytes):
                remaining_bytes -= len(line)
                if remaining_bytes:
                    self.lines.put(line)
        self.lines.put(stop_reasons.CRASHED if remaining_bytes else stop_reasons.TOO_MUCH_OUTPUT)

    def write_requests(self) -> None:
        assert self.process.stdin
        with contextlib.suppress(OSError), self.process.stdin as stream:
            for request in iter(self.requests.get, None):
                pickle.dump(request, stream)
                stream.flush()

    def wait_until_started(self) -> None:
        try:
            while (line := self.receive_line()) != messages.encode_event(messages.Ready()):
                self.startup_output += line
        except StepStoppedError as error:
            output = self.startup_output.decode(errors="replace")
            raise ClassroomError(
                f"The worker {error.reason} while starting in the sandbox {self.sandbox.name!r}:\n"
                f"{output}"
            ) from None

    def send_request(self, step_id: str, request: messages.Request) -> Iterator[messages.Event]:
        """Yield the events that a request causes. Raise `StepStoppedError` if the worker ends."""
        if not self.step_id:
            self.step_seconds = 0.0
            self.cpu_seconds = self.measure_usage().cpu_seconds
        self.start_step(step_id)
        self.requests.put(request)
        while True:
            try:
                event = messages.decode_event(self.receive_line())
            except ValueError:
                raise StepStoppedError(self.step_id, stop_reasons.CRASHED) from None
            match event:
                case messages.Ready():
                    return
                case messages.StepStarted():
                    self.start_step(event.step_id or step_id)
                case messages.MemoryExhausted():
                    raise StepStoppedError(self.step_id, stop_reasons.OUT_OF_MEMORY)
                case _:
                    yield event

    def start_step(self, step_id: str) -> None:
        self.budget_seconds -= self.step_seconds
        self.step_id, self.step_seconds = step_id, 0.0
        if self.budget_seconds < 0:
            raise NotebookTimeoutError

    def receive_line(self) -> bytes:
        while True:
            if time.monotonic() >= self.next_poll_time:
                self.enforce_limits()
                self.next_poll_time = time.monotonic() + POLL_SECONDS
            with contextlib.suppress(queue.Empty):
                line = self.lines.get(timeout=max(0, self.next_poll_time - time.monotonic()))
                if isinstance(line, str):
                    raise StepStoppedError(self.step_id, line)
                return line

    def enforce_limits(self) -> None:
        if self.cancelled.is_set():
            raise KeyboardInterrupt
        usage = self.measure_usage()
        wait_seconds = POLL_SECONDS * (1 if usage.is_sleeping else WAIT_TIME_WEIGHT)
        self.step_seconds += max(usage.cpu_seconds - self.cpu_seconds, wait_seconds)
        self.cpu_seconds = usage.cpu_seconds
        timeout_seconds = self.limits.timeout_seconds if self.step_id else STARTUP_TIMEOUT_SECONDS
        if usage.memory_bytes > self.limits.memory_bytes:
            raise StepStoppedError(self.step_id, stop_reasons.OUT_OF_MEMORY)
        if usage.process_count > MAX_PROCESSES:
            raise StepStoppedError(self.step_id, stop_reasons.TOO_MANY_PROCESSES)
        if self.step_seconds > timeout_seconds:
            raise StepStoppedError(self.step_id, stop_reasons.TIMED_OUT)

    def list_process_tree(self) -> list[psutil.Process]:
        with contextlib.suppress(psutil.Error):
            parent = psutil.Process(self.process.pid)
            return [parent, *parent.children(recursive=True)]
        return []

    def measure_usage(self) -> ResourceUsage:
        cpu_seconds, memory_bytes, is_sleeping = 0.0, 0, True
        processes = self.list_process_tree()
        for process in processes:
            with contextlib.suppress(psutil.Error), process.oneshot():
                cpu_seconds += sum(process.cpu_times()[:4])
                memory_bytes += process.memory_info().rss
                status = process.status()
                is_sleeping &= status not in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        return ResourceUsage(cpu_seconds, memory_bytes, len(processes), is_sleeping)
