"""Pattern files on disk: the format that a name asks for, and writing one safely."""

import gzip
import os
from pathlib import Path

from lifelab.errors import LifeError
from lifelab.formats import WRITERS


def formats_of(path: Path) -> list[str]:
    """Those that have the name's extension, before any .gz."""
    extension = Path(path.name.lower().removesuffix(".gz")).suffix
    return [name for name, writer in WRITERS.items() if writer.extension == extension]


def unknown_extension(path: Path, *others: str) -> LifeError:
    known = dict.fromkeys(writer.extension for writer in WRITERS.values())
    return LifeError(
        "the name {name!r} does not say which format to write: end it with one of {extensions}",
        name=path.name,
        extensions=", ".join([*known, *others]),
    )


def save(name: str | Path, data: bytes) -> None:
    """Gzipped, if the name ends in .gz."""
    path = Path(name)
    if path.suffix.lower() == ".gz":
        data = gzip.compress(data, compresslevel=6, mtime=0)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device, which must not be replaced
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(name)) from None


def _replace(path: Path, data: bytes) -> None:
    """The file is its old self or its new one, whenever the program stops."""
    draft = path.with_name(f".lifelab-{os.urandom(16).hex()}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
