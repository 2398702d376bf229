"""Which global names a statement binds and reads, and which depend on code that could not run."""

import ast
import re
from collections.abc import Iterable, Iterator

ANY_NAME = "*"
BINDING_PATTERN = re.compile(r"\bdef\s+(\w+)|(?:^|['\"])(\w+)\s*=(?!=)", re.MULTILINE)
NAMESPACE_MAGICS = ("run", "pylab")  # These bind names as `from module import *` does.
SCOPE_NODES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


def walk_scope(node: ast.AST) -> Iterator[ast.AST]:
    """Yield `node` and its descendants, except those inside a function or a class."""
    yield node
    if not isinstance(node, SCOPE_NODES):
        for child in ast.iter_child_nodes(node):
            yield from walk_scope(child)


def find_bound_names(statement: ast.stmt) -> set[str]:
    """Return the global names that a statement binds.

    >>> sorted(find_bound_names(ast.parse("import os.path, numpy as np").body[0]))
    ['np', 'os']
    """
    names = set()
    for node in walk_scope(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name.partition(".")[0])
            case ast.Call(ast.Attribute(attr="run_line_magic"), [ast.Constant(magic), *_]):
                is_open = magic in NAMESPACE_MAGICS
                names |= {ANY_NAME} if is_open else match_bound_names(ast.unparse(node))
    return names


def match_bound_names(source: str) -> set[str]:
    """Return the names that code seems to bind, for code that cannot be parsed."""
    return {function or variable for function, variable in BINDING_PATTERN.findall(source)}


def find_read_names(statement: ast.stmt) -> set[str]:
    """Return the global names that a statement reads, now or when its functions are called."""
    read_names, local_names = set(), set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                read_names.add(name)
            case ast.Name(name) | ast.arg(name):
                local_names.add(name)
    return read_names - local_names if isinstance(statement, SCOPE_NODES) else read_names


class DependencyGraph:
    """Traces a name back to a statement that a limitation kept from running."""

    def __init__(self) -> None:
        self.dependencies: dict[str, set[str]] = {}
        self.limitations: dict[str, str] = {}

    def add_statement(self, statement: ast.stmt, limitation: str = "") -> None:
        read_names = find_read_names(statement)
        for name in find_bound_names(statement):
            if name not in read_names and name != ANY_NAME:
                self.dependencies.pop(name, None)
                self.limitations.pop(name, None)
            self.dependencies.setdefault(name, set()).update(read_names)
            if limitation:
                self.limitations[name] = limitation

    def find_limitation(self, names: Iterable[str]) -> str:
        """Describe the first limitation that any of `names` depends on, or return ""."""
        pending = sorted(names)
        visited = set(pending)
        for name in pending:
            if name in self.limitations:
                subject = "an import that" if name == ANY_NAME else f"{name}, whose code"
                return f"uses {subject} {self.limitations[name]}"
            unvisited = self.dependencies.get(name, set()) - visited
            visited |= unvisited
            pending += sorted(unvisited)
        return ""
