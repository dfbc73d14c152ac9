"""A program: some kernel modules and all that they import, in one namespace."""

import ast
import pkgutil
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_PACKAGE = "lifelab.kernels"


class Program(NamedTuple):
    """The kernel modules to compile together, and the source of a rule's circuit."""

    modules: tuple[str, ...]  # their names in `lifelab.kernels`
    source: str = ""  # what stands in for the `circuit` module
    substitutes: tuple[tuple[str, str], ...] = ()  # a module, and another to compile in its place

    def sources(self) -> Iterator[tuple[str, list[ast.stmt]]]:
        """Each module's name and definitions, after those of the modules that it imports."""
        yield "circuit", _definitions(ast.parse(self.source))
        seen = {"circuit", "language"}

        def visit(name: str) -> Iterator[tuple[str, list[ast.stmt]]]:
            name = dict(self.substitutes).get(name, name)
            if name not in seen:
                seen.add(name)
                for statement in _parsed(name).body:
                    if isinstance(statement, ast.ImportFrom):
                        package, _, imported = (statement.module or "").rpartition(".")
                        yield from visit(imported) if package == _PACKAGE else ()
                yield name, _definitions(_parsed(name))

        for name in self.modules:
            yield from visit(name)


@cache
def _parsed(name: str) -> ast.Module:
    return ast.parse(pkgutil.get_data(_PACKAGE, f"{name}.py") or b"")


def _definitions(module: ast.Module) -> list[ast.stmt]:
    return [each for each in module.body if not isinstance(each, ast.ImportFrom | ast.Expr)]
