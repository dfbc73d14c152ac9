"""The compiler from the kernel subset (see `kernels.language`) to a WebAssembly module."""

import ast
from collections.abc import Sequence
from functools import lru_cache

from lifelab.wasm import encoding
from lifelab.wasm.encoding import ELSE, END, IF, LOOP, NO_RESULT, Signature
from lifelab.wasm.expressions import Expressions, apply, binary
from lifelab.wasm.program import Program
from lifelab.wasm.values import Atom, Locals, UnsupportedError, Value, assignment


class KernelError(Exception):
    """A kernel steps outside the subset. The message gives the module, the line and its text."""


def compile_program(program: Program) -> bytes:
    return _Module(program).encode()


class _Module:
    """A program's definitions, and the worklist of functions to compile."""

    def __init__(self, program: Program) -> None:
        self.constants: dict[str, Atom] = {}
        self.definitions: dict[str, tuple[str, ast.FunctionDef]] = {}
        self.worklist: list[str] = []
        for origin, statements in program.sources():
            for statement in statements:
                _Body(self, origin, Locals(), None).define(statement)

    def index(self, name: str) -> int:
        if name not in self.worklist:
            self.worklist.append(name)
        return self.worklist.index(name)

    def encode(self) -> bytes:
        # Compiling one function may add others to the list.
        return encoding.module([self._function(name) for name in self.worklist])

    def _function(self, name: str) -> encoding.Function:
        origin, definition = self.definitions[name]
        signature, locals_ = _signature(definition), Locals()
        body = _Body(self, origin, locals_, signature)
        for parameter, kind in zip(definition.args.args, signature.parameters, strict=True):
            body.variable(parameter.arg, kind)
        code = body.block(definition.body) + (encoding.UNREACHABLE if signature.result else b"")
        local_types = locals_.kinds[len(signature.parameters) :]
        exported_as = name if _is_marked(definition, "export") else None
        return encoding.Function(signature, local_types, code, exported_as)


class _Body(Expressions):
    """The statements of one function or, with no signature, of one use of an inlined function."""

    def __init__(
        self, module: _Module, origin: str, locals_: Locals, signature: Signature | None
    ) -> None:
        super().__init__(module.constants, locals_)
        self.module, self.origin, self.signature = module, origin, signature
        self.variables: dict[str, Atom] = {}  # the names that have locals of their own
        self.returned: Value | None = None
        self.depth = 0  # of branches and loops that are decided at run time

    def define(self, statement: ast.stmt) -> None:
        """Record one top-level statement of a module."""
        try:
            match statement:
                case ast.FunctionDef(name=name) if name not in self.module.definitions:
                    self.module.definitions[name] = self.origin, statement
                    if not _is_marked(statement, "inline"):
                        _signature(statement)
                    if _is_marked(statement, "export"):
                        self.module.index(name)
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Subscript()):
                    pass  # an alias for a type
                case ast.Assign(targets=[ast.Name(id=name)]) if name not in self.constants:
                    self.module.constants[name] = self.locals.spill(self.value(statement.value))[1]
                case _:
                    raise UnsupportedError("expected a new constant or a new function")
        except UnsupportedError as cause:
            raise self._error(statement, cause) from None

    def block(self, statements: Sequence[ast.stmt]) -> bytes:
        code = b""
        for statement in statements:
            try:
                code += b"" if self.returned else self._statement(statement)
            except UnsupportedError as cause:
                raise self._error(statement, cause) from None
        return code

    def call(self, name: str, arguments: Sequence[Value]) -> Value:
        if name not in self.module.definitions:
            raise UnsupportedError(f"{name} is not a kernel function")
        origin, definition = self.module.definitions[name]
        if not _is_marked(definition, "inline"):
            call = encoding.CALL + encoding.number(self.module.index(name))
            return apply(_signature(definition), arguments, call)
        body, code = _Body(self.module, origin, self.locals, None), b""
        for parameter, argument in zip(definition.args.args, arguments, strict=True):
            if parameter.arg in _assigned(definition):
                code += assignment(body.variable(parameter.arg, argument.result), argument)
            else:
                spilling, body.names[parameter.arg] = self.locals.spill(argument)
                code += spilling
        code += body.block(definition.body)
        last, result = body.returned or (b"", None)
        return Value(code + last, result)

    def _statement(self, statement: ast.stmt) -> bytes:
        match statement:
            case ast.Assign(targets=[target], value=source):
                value = self.value(source)
                return assignment(self._target(target, value.result), value)
            case ast.Expr(value=ast.Constant(value=str())):
                return b""
            case ast.Expr(value=source):
                code, result = self.value(source)
                return code + encoding.DROP if isinstance(result, str) else code
            case ast.Return(value=source):
                return self._return(self.value(source) if source else Value(b"", None))
            case ast.AugAssign(target=target, op=operation, value=source):
                value = binary(operation, self.value(target), self.value(source))
                return assignment(self._target(target, value.result), value)
            case ast.If(test=test, body=body, orelse=orelse):
                condition = self.value(test)
                if (known := condition.constant()) is not None:
                    return self.block(body if known else orelse)
                branches = self._nested(body) + ELSE + self._nested(orelse)
                return condition.condition() + IF + NO_RESULT + branches + END
            case ast.While(test=test, body=body, orelse=[]):
                holds = self.value(test).condition()
                turn = self._nested(body) + holds + encoding.BRANCH_IF + b"\0"
                return holds + IF + NO_RESULT + LOOP + turn + END + END
            case ast.For(target=target, iter=items, body=body, orelse=[]):
                code, atoms = self.sequence(items)
                return code + b"".join(self.block(body) for _ in self.unrolled(target, atoms))
        raise UnsupportedError("this statement is not in the kernel subset")

    def _nested(self, statements: Sequence[ast.stmt]) -> bytes:
        self.depth += 1
        code = self.block(statements)
        self.depth -= 1
        return code

    def variable(self, name: str, result: Atom | str | None) -> Atom:
        """A name's locals, which take their shape from the first thing assigned to it."""
        if name not in self.variables:
            if name in self.names:
                raise UnsupportedError(f"{name} is a loop's variable")
            self.names[name] = self.variables[name] = self.locals.shaped_like(result)
        return self.variables[name]

    def _target(self, target: ast.expr, result: Atom | str | None) -> Atom:
        match target, result:
            case ast.Name(id=name), _:
                return self.variable(name, result)
            case ast.Tuple(elts=parts), tuple(results) if len(parts) == len(results):
                return tuple(map(self._target, parts, results))
        raise UnsupportedError("only names, and tuples of the right length, can be assigned")

    def _return(self, value: Value) -> bytes:
        if self.signature:
            kind = self.signature.result
            return (value.pushed(kind) if kind else value.code) + encoding.RETURN
        if self.depth:
            raise UnsupportedError("an inlined function returns only at its end")
        self.returned = value
        return b""

    def _error(self, statement: ast.stmt, cause: UnsupportedError) -> KernelError:
        text = ast.unparse(statement).splitlines()[0]
        return KernelError(f"{self.origin}.py, line {statement.lineno}: {cause}\n    {text}")


@lru_cache(maxsize=512)
def _assigned(node: ast.AST) -> frozenset[str]:
    """The names that a statement, or the statements in it, assign."""
    match node:
        case ast.Name(id=name):
            return frozenset([name])
        case ast.AugAssign(target=target) | ast.Assign(targets=[target]):
            return _assigned(target)
    parts = (part for field in ("elts", "body", "orelse") for part in getattr(node, field, ()))
    return frozenset().union(*map(_assigned, parts))


def _is_marked(definition: ast.FunctionDef, decorator: str) -> bool:
    return any(getattr(mark, "id", None) == decorator for mark in definition.decorator_list)


def _signature(definition: ast.FunctionDef) -> Signature:
    parameters = tuple(getattr(each.annotation, "id", "") for each in definition.args.args)
    result = getattr(definition.returns, "id", None)
    if not encoding.TYPES.keys() >= {*parameters, result or "i32"}:
        raise UnsupportedError("parameters and results are annotated i32, i64 or v128")
    return Signature(parameters, result)
