"""IPython's own shell, with no front end, and with a hook around each top-level statement."""

import ast
import linecache
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

INSTALLER_MAGICS = ("pip", "uv", "conda", "mamba", "micromamba")


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    filename: str  # IPython's name for the cell
    following: list[ast.stmt]  # the rest of the cell
    run: Callable[[], Awaitable[BaseException | None]]  # returns the error that it raised

    def get_code(self, *, with_following: bool = False) -> str:
        first = [*getattr(self.node, "decorator_list", []), self.node][0]
        last = [self.node, *self.following][-1] if with_following else self.node
        lines = linecache.getlines(self.filename)[first.lineno - 1 : last.end_lineno]
        return "".join(lines).rstrip()


# Runs a statement or leaves it out, and returns whether the cell ends there.
StatementHook = Callable[[Statement], Awaitable[bool]]


class NotebookShell(InteractiveShell):
    """Runs cells as a kernel does. It shows nothing, installs nothing and runs no command."""

    statement_hook: StatementHook

    async def run_ast_nodes(
        self,
        nodelist: list[ast.stmt],
        cell_name: str,
        interactivity: str = "last_expr",
        compiler: Any = compile,
        result: Any = None,
    ) -> bool:
        run_nodes = super().run_ast_nodes

        async def run_node(node: ast.stmt, mode: str) -> BaseException | None:
            node_result = ExecutionResult(None)  # type: ignore[no-untyped-call]
            await run_nodes([node], cell_name, mode, compiler, node_result)
            return node_result.error_before_exec or node_result.error_in_exec

        nodes = list(_split_imports(nodelist))
        for index, node in enumerate(nodes):
            following = nodes[index + 1 :]
            run = partial(run_node, node, "none" if following else interactivity)
            if await self.statement_hook(Statement(node, cell_name, following, run)):
                return True
        return False

    def ignore_call(self, *arguments: Any, **options: Any) -> None:
        """Replace a method that needs a front end, a terminal or a system shell."""

    # The hook reports errors, and formatting a traceback takes longer than most notebooks.
    showtraceback = showsyntaxerror = showindentationerror = ignore_call
    system = enable_gui = init_completer = ignore_call

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList | str:
        return SList() if split else ""

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"  # MPLBACKEND selects it

    def ask_exit(self) -> None:
        raise SystemExit


def _split_imports(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Split `import seaborn, math`, so that a missing package does not take another with it."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
        else:
            yield node


def create_shell(statement_hook: StatementHook) -> NotebookShell:
    config = Config(HistoryManager={"enabled": False}, InteractiveShell={"display_page": True})
    shell = NotebookShell.instance(config=config)
    shell.statement_hook = statement_hook
    assert shell.display_formatter
    shell.display_formatter.active_types = ["text/plain"]
    for name in INSTALLER_MAGICS:
        shell.register_magic_function(lambda line: None, "line", name)

    def run_timed_cell(line: str, cell: str) -> None:
        shell.run_cell(cell)  # type: ignore[no-untyped-call]

    # IPython's own `%%time` runs its body in one piece, past the hook.
    shell.register_magic_function(run_timed_cell, "cell", "time")
    return shell
