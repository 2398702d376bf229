"""Run one notebook in a sandbox: the back ends, the supervisor and the worker."""
