"""The command line's input and output."""

import errno
import os
import re
import sys
from pathlib import Path
from typing import TextIO

from lifelab import formats, limits
from lifelab.cli.terminal import say
from lifelab.errors import LifeError
from lifelab.formats import definitions, files
from lifelab.formats.text import decode

STANDARD_STREAM = "-"

_RULE_FILE = re.compile(r"(?P<path>.+\.rule)(?P<grid>:[^:]*)?", re.IGNORECASE)


def _unless_closed(stream: TextIO | None, name: str) -> TextIO:
    """Python has None for a standard stream that the shell closed, as with `>&-`."""
    if stream is None:
        raise OSError(f"{name} is closed")
    return stream


def rule_book(name: str, markings: bool, folders: list[str]) -> formats.RuleBook:
    for folder in folders:
        if not Path(folder).is_dir():
            code = errno.ENOTDIR if Path(folder).exists() else errno.ENOENT
            raise OSError(code, os.strerror(code), folder)
    return files.rule_book(folders, markings, beside=None if name == STANDARD_STREAM else name)


def with_rule_file(book: formats.RuleBook, rule: str) -> tuple[formats.RuleBook, str]:
    """If the rule is a `.rule` file: a book that has it, as a pattern may name it, and its name."""
    if not (found := _RULE_FILE.fullmatch(rule)):
        return book, rule
    path = found["path"]
    _, attached = definitions.split(decode(files.contents(path)))
    if not attached or not attached[0].has_transitions:
        raise LifeError("{path}: the file has no @RULE with a @TABLE or a @TREE", path=path)
    return book._replace(attached=attached[:1]), attached[0].name + (found["grid"] or "")


def load(name: str, book: formats.RuleBook) -> formats.Document:
    if name == STANDARD_STREAM:
        enough = limits.FILE_BYTES + 1  # to know that it is too large
        data = _unless_closed(sys.stdin, "standard input").buffer.read(enough)
    else:
        data = files.contents(name)
    document = formats.read(data, book)
    for notice in document.notices:
        say(notice)
    return document


def check_writable(name: str) -> None:
    """Fail now rather than after a long run."""
    path = Path(name)
    if name == STANDARD_STREAM:
        _unless_closed(sys.stdout, "standard output")
        return
    if path.is_dir():
        code = errno.EISDIR
    elif not path.parent.is_dir():
        code = errno.ENOENT
    elif not os.access(path if path.exists() else path.parent, os.W_OK):
        code = errno.EACCES
    else:
        return
    raise OSError(code, os.strerror(code), name)


def save(text: str, name: str = STANDARD_STREAM) -> None:
    data = text.encode()
    if name == STANDARD_STREAM:
        output = _unless_closed(sys.stdout, "standard output")
        with open(output.fileno(), "wb", closefd=False) as stream:
            stream.write(data)
        return
    files.save(name, data)
