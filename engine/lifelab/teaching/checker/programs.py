"""A program that reads a matrix from standard input and prints the next, as a function."""

import re
from collections.abc import Callable
from functools import partial

from lifelab.messages import Message
from lifelab.teaching.checker import findings
from lifelab.teaching.checker.conventions import LISTS, Convention
from lifelab.teaching.checker.exercise import Matrix, shape

Program = Callable[[str], str]  # from its input to its output

# The 1 is a number of generations.
_SIZES = (
    "{rows} {cols}\n",
    "",
    "{cols} {rows}\n",
    "{rows}\n{cols}\n",
    "{rows}\n",
    "{rows} {cols} 1\n",
)
# What stands between cells, and after the last row: some read until an empty line.
_LAYOUTS = (" ", ""), ("", ""), (",", ""), (" ", "\n"), ("", "\n"), ("\n", "")
_EXAMPLE = [[0, 1, 0], [1, 1, 0]]
_ROW = re.compile(r"[-0-9.,;|\s\[\]()'\"]*+")
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]*)?")


def conventions(name: str, program: Program) -> list[Convention]:
    """The ways to spell a matrix for it."""
    spellings: list[Callable[[Matrix], str]] = [
        partial(_spelt, size, *layout) for layout in _LAYOUTS for size in _SIZES
    ]
    spellings.append(lambda matrix: f"{matrix}\n")
    return [
        Convention(
            Message(
                "{name}, with input such as {example}", name=name, example=repr(spell(_EXAMPLE))
            ),
            partial(_run, program, spell),
            LISTS,
            {
                findings.NOT_A_MATRIX: findings.NOT_PRINTED,
                findings.WRONG_SIZE: findings.NOT_PRINTED,
            },
        )
        for spell in spellings
    ]


def _spelt(size: str, separator: str, end: str, matrix: Matrix) -> str:
    rows, cols = shape(matrix)
    lines = (separator.join(map(str, row)) + "\n" for row in matrix)
    return size.format(rows=rows, cols=cols) + "".join(lines) + end


def _run(program: Program, spell: Callable[[Matrix], str], matrix: Matrix) -> object:
    output = program(spell(matrix))
    print(output, end="")  # for the report
    return _printed_rows(output, *shape(matrix)) or output


def _printed_rows(output: str, height: int, width: int) -> list[list[float]]:
    """The last matrix that was printed. Prompts, titles and a size line may come with it."""
    output = re.sub(r"(?i)\b(?:(true)|false)\b", lambda word: "1" if word[1] else "0", output)
    output = re.sub(r"\[[^][]*+\]", lambda row: " ".join(row[0].split()) + "\n", output)
    lines = output.splitlines()
    # A prompt with no line end of its own comes just before the first row.
    for texts in lines, [re.sub(r".*[^\W\d][^:>]*[:>]|.*[^\W\d]", "", line) for line in lines]:
        rows = [row for text in texts if _ROW.fullmatch(text) and (row := _numbers(text, width))]
        if len(fitting := [row for row in rows if len(row) == width]) >= height:
            return fitting[-height:]
    return [row for text in lines if _ROW.fullmatch(text) and (row := _numbers(text, width))]


def _numbers(line: str, width: int) -> list[float]:
    numbers = _NUMBER.findall(line)
    is_packed = len(numbers) == 1 and width > 1 and numbers[0].isdigit()
    return list(map(float, numbers[0] if is_packed else numbers))
