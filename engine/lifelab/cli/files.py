"""The command line's input and output."""

import errno
import gzip
import os
import shutil
import sys
from pathlib import Path
from typing import TextIO
from uuid import uuid4

from lifelab import formats, limits
from lifelab.cli.terminal import say

STANDARD_STREAM = "-"


def _unless_closed(stream: TextIO | None, name: str) -> TextIO:
    """Python has None for a standard stream that the shell closed, as with `>&-`."""
    if stream is None:
        raise OSError(f"{name} is closed")
    return stream


def load(name: str) -> formats.Document:
    enough = limits.FILE_BYTES + 1  # to know that it is too large
    if name == STANDARD_STREAM:
        data = _unless_closed(sys.stdin, "standard input").buffer.read(enough)
    else:
        with Path(name).open("rb") as file:
            data = file.read(enough)
    document = formats.read(data)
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
    path = Path(name)
    if path.suffix.lower() == ".gz":
        data = gzip.compress(data, compresslevel=6, mtime=0)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device, which must not be replaced
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None


def _replace(path: Path, data: bytes) -> None:
    """The file is its old self or its new one, whenever the program stops."""
    draft = path.with_name(f".lifelab-{uuid4().hex}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
