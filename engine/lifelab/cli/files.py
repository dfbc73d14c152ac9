"""The command line's input and output."""

import errno
import gzip
import os
import shutil
import sys
from pathlib import Path
from uuid import uuid4

from lifelab import formats, limits

STANDARD_STREAM = "-"


def printable(text: str) -> str:
    """One line, in which a file's text cannot pass for a terminal's control codes."""
    return "".join(char if char.isprintable() else " " for char in text)


def say(message: str) -> None:
    print(f"lifelab: {printable(message)}", file=sys.stderr)


def load(name: str) -> formats.Document:
    enough = limits.FILE_BYTES + 1  # to know that it is too large
    if name == STANDARD_STREAM:
        data = sys.stdin.buffer.read(enough)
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
        with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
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
