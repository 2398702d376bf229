"""The path of a gradient descent, recorded in bounded memory."""

import numpy as np

from mlbook._validation import Array, Floats

# The path holds at most this many rows, and this many numbers (16 MB), but at least MIN_PATH_ROWS.
MAX_PATH_ROWS = 2**15
MAX_PATH_VALUES = 2**21
MIN_PATH_ROWS = 16


class PathRecorder:
    """Records coefficients in bounded memory: when it is full, it keeps every second row."""

    def __init__(self, start: Floats) -> None:
        capacity = max(min(MAX_PATH_ROWS, MAX_PATH_VALUES // len(start)), MIN_PATH_ROWS) // 2 * 2
        self._path = np.empty((MIN_PATH_ROWS, len(start)))
        self._examples_seen = np.empty(capacity, dtype=np.int64)
        self._stride, self._example_count, self.step_count = 1, 0, -1
        self.record_step(start, 0)

    def record_step(self, w: Floats, batch_size: int) -> None:
        self.step_count += 1
        self._example_count += batch_size
        # The latest step occupies the next row until a multiple of the stride makes it permanent.
        row = -(-self.step_count // self._stride)
        if row == len(self._examples_seen):
            row, self._stride = row // 2, 2 * self._stride
            self._path[:row], self._examples_seen[:row] = self._path[::2], self._examples_seen[::2]
        elif row == len(self._path):
            self._path = np.resize(self._path, (min(2 * row, len(self._examples_seen)), len(w)))
        self._path[row], self._examples_seen[row] = w, self._example_count
        self._row_count = row + 1

    def get_path(self) -> tuple[Floats, Array]:
        """Return the recorded coefficients, and the number of examples used at each."""
        return self._path[: self._row_count].copy(), self._examples_seen[: self._row_count].copy()
