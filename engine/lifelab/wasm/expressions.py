"""Compiles a kernel's expressions, with constant folding."""

import ast
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from lifelab.wasm import encoding
from lifelab.wasm.encoding import ELSE, END, IF, IS_ZERO, TYPES, Signature
from lifelab.wasm.values import Atom, Locals, UnsupportedError, Value

_FOLDS: dict[type[ast.AST], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.Gt: operator.gt,
    ast.LtE: operator.le,
    ast.GtE: operator.ge,
}


class Expressions(ABC):
    """The expressions of one function, or of one use of an inlined function."""

    def __init__(self, constants: Mapping[str, Atom], locals_: Locals) -> None:
        self.constants, self.locals = constants, locals_
        self.names: dict[str, Atom] = {}

    @abstractmethod
    def call(self, name: str, arguments: Sequence[Value]) -> Value:
        """A call of another of the program's functions."""

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Name(id=name):
                if (atom := self.names.get(name, self.constants.get(name))) is None:
                    raise UnsupportedError(f"{name} is not defined")
                return Value(b"", atom)
            case ast.BinOp(left=left, op=operation, right=right):
                return binary(operation, self.value(left), self.value(right))
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                return self._call(name, arguments)
            case ast.Constant(value=int(number)):
                return Value(b"", number)
            case ast.Compare(left=left, ops=[comparison], comparators=[right]):
                return binary(comparison, self.value(left), self.value(right))
            case ast.Tuple(elts=items) | ast.List(elts=items):
                return self._tuple(map(self.value, items))
            case ast.Subscript(value=items, slice=index):
                code, atoms = self.sequence(items)
                return Value(code, atoms[self._constant(index)])
            case ast.ListComp(elt=item, generators=[ast.comprehension(ifs=[]) as loop]):
                code, atoms = self.sequence(loop.iter)
                made = self._tuple(self.value(item) for _ in self.unrolled(loop.target, atoms))
                return Value(code + made.code, made.result)
            case ast.UnaryOp(op=unary, operand=operand):
                return _unary(unary, self.value(operand))
            case ast.BoolOp(op=logic, values=operands):
                return _logical(logic, [self.value(operand) for operand in operands])
            case ast.IfExp(test=test, body=body, orelse=orelse):
                condition = self.value(test)
                if (known := condition.constant()) is not None:
                    return self.value(body if known else orelse)
                return _choice(condition, self.value(body), self.value(orelse))
        raise UnsupportedError(f"`{ast.unparse(node)}` is not in the kernel subset")

    def sequence(self, node: ast.expr) -> tuple[bytes, tuple[Atom, ...]]:
        code, result = self.value(node)
        if not isinstance(result, tuple):
            raise UnsupportedError(f"`{ast.unparse(node)}` is not a tuple or a constant range")
        return code, result

    def unrolled(self, target: ast.expr, atoms: Iterable[Atom]) -> Iterator[None]:
        """Give a loop's variable each of its values in turn."""
        if not isinstance(target, ast.Name):
            raise UnsupportedError("a loop has one variable")
        shadowed = self.names.pop(target.id, None)
        for self.names[target.id] in atoms:
            yield
        self.names.pop(target.id, None)
        if shadowed is not None:
            self.names[target.id] = shadowed

    def _constant(self, node: ast.expr) -> int:
        if (number := self.value(node).constant()) is None:
            raise UnsupportedError(f"`{ast.unparse(node)}` is not a constant")
        return number

    def _tuple(self, values: Iterable[Value]) -> Value:
        spilled = [self.locals.spill(value) for value in values]
        return Value(b"".join(code for code, _ in spilled), tuple(atom for _, atom in spilled))

    def _call(self, name: str, arguments: Sequence[ast.expr]) -> Value:
        match name, arguments:
            case "range", _:
                return Value(b"", tuple(range(*map(self._constant, arguments))))
            case "len", [items]:
                code, atoms = self.sequence(items)
                return Value(code, len(atoms))
            case "min" | "max", [first, second]:
                return self._extreme(ast.Lt() if name == "min" else ast.Gt(), first, second)
            case "shuffle" | "shuffle8", [low, high, picks]:
                shuffle = encoding.SHUFFLE + self._picks(picks, 4 if name == "shuffle" else 1)
                return apply(encoding.OF_TWO_VECTORS, [self.value(low), self.value(high)], shuffle)
        if name not in encoding.INTRINSICS:
            return self.call(name, [self.value(argument) for argument in arguments])
        signature, opcode = encoding.INTRINSICS[name]
        if not name.startswith(("load", "store")):
            return apply(signature, [self.value(argument) for argument in arguments], opcode)
        address, offset = self._address(arguments[0])
        values = [address, *map(self.value, arguments[1:])]
        return apply(signature, values, opcode + encoding.number(offset))

    def _extreme(self, wins: ast.cmpop, *operands: ast.expr) -> Value:
        """The lesser or the greater of two values, without a branch."""
        spilled = [self.locals.spill(self.value(operand)) for operand in operands]
        first, second = (Value(b"", atom) for _, atom in spilled)
        test, kind = binary(wins, first, second), first.kind() or second.kind()
        if kind is None:
            return first if test.constant() else second
        code = b"".join(code for code, _ in spilled) + first.pushed(kind) + second.pushed(kind)
        return Value(code + test.condition() + encoding.SELECT, kind)

    def _picks(self, node: ast.expr, lane_bytes: int) -> bytes:
        """The bytes that a shuffle takes, given its lanes."""
        code, atoms = self.sequence(node)
        lanes = [atom for atom in atoms if isinstance(atom, int) and 0 <= atom * lane_bytes < 32]
        if code or not len(lanes) == len(atoms) == 16 // lane_bytes:
            raise UnsupportedError(f"`{ast.unparse(node)}` is not a constant for each lane")
        return bytes(lane_bytes * lane + i for lane in lanes for i in range(lane_bytes))

    def _address(self, node: ast.expr) -> tuple[Value, int]:
        """An address, less any constant that the instruction can add for free."""
        if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)):
            return self.value(node), 0
        base, added = self.value(node.left), self.value(node.right)
        offset = added.constant()
        return (binary(node.op, base, added), 0) if offset is None or offset < 0 else (base, offset)


def apply(signature: Signature, arguments: Sequence[Value], instruction: bytes) -> Value:
    if len(arguments) != len(signature.parameters):
        raise UnsupportedError(f"expected {len(signature.parameters)} arguments")
    code = b"".join(map(Value.pushed, arguments, signature.parameters))
    return Value(code + instruction, signature.result)


def binary(operation: ast.operator | ast.cmpop, left: Value, right: Value) -> Value:
    if isinstance(left.result, int) and isinstance(right.result, int) and type(operation) in _FOLDS:
        return Value(left.code + right.code, _FOLDS[type(operation)](left.result, right.result))
    kind = left.kind() or right.kind() or "a tuple"
    opcode = encoding.OPERATORS.get(type(operation), {}).get(kind)
    if opcode is None:
        raise UnsupportedError(f"{kind} has no {type(operation).__name__}")
    is_vector_shift = kind == "v128" and isinstance(operation, ast.LShift | ast.RShift)
    code = left.pushed(kind) + right.pushed("i32" if is_vector_shift else kind) + opcode
    return Value(code, "i32" if isinstance(operation, ast.cmpop) else kind)


def _unary(operation: ast.unaryop, operand: Value) -> Value:
    match operation:
        case ast.USub():
            return binary(ast.Sub(), Value(b"", 0), operand)
        case ast.Not():
            return binary(ast.Eq(), operand, Value(b"", 0))
        case ast.Invert():
            return binary(ast.BitXor(), operand, Value(b"", -1))
    raise UnsupportedError("unary + is not in the kernel subset")


def _logical(operation: ast.boolop, operands: Sequence[Value]) -> Value:
    """Unlike Python's, these give only 0 or 1."""
    first, *rest = operands
    if not rest:
        return Value(first.condition() + IS_ZERO["i32"] * 2, "i32")
    if isinstance(operation, ast.And):
        return _choice(first, _logical(operation, rest), Value(b"", 0))
    return _choice(first, Value(b"", 1), _logical(operation, rest))


def _choice(test: Value, yes: Value, no: Value) -> Value:
    if (known := test.constant()) is not None:
        return yes if known else no
    kind = yes.kind() or no.kind() or "i32"
    branches = yes.pushed(kind) + ELSE + no.pushed(kind)
    return Value(test.condition() + IF + TYPES[kind] + branches + END, kind)
