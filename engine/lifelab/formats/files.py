"""Pattern files on disk: their rules, the format that a name asks for, and writing safely."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from lifelab import limits
from lifelab.errors import LifeError
from lifelab.formats import WRITERS, RuleBook
from lifelab.formats.definitions import matching_name
from lifelab.formats.text import decode

Name = str | os.PathLike[str]


def contents(name: Name) -> bytes:
    """As much of a file as it takes to know that it is too large."""
    with Path(name).open("rb") as file:
        return file.read(limits.FILE_BYTES + 1)


def rule_book(
    folders: Name | Iterable[Name], markings: bool, beside: Name | None = None
) -> RuleBook:
    """Finds NAME.rule beside a pattern's file, and then in each of some folders."""
    named = [folders] if isinstance(folders, str | os.PathLike) else list(folders)

    def find(rule: str) -> str | None:
        with suppress(PermissionError):  # a file may be readable in a folder that is not
            if beside is not None and (text := _rule_in(Path(beside).parent, rule)) is not None:
                return text
        return next((text for each in named if (text := _rule_in(each, rule)) is not None), None)

    return RuleBook(find, markings)


def _rule_in(folder: Name, rule: str) -> str | None:
    """The name is looked for among the folder's own, so it cannot lead anywhere else."""
    paths = {path.name: path for path in Path(folder).iterdir()}
    found = matching_name(rule.replace("/", "_") + ".rule", paths)  # as Golly names the file
    return decode(contents(paths[found])) if found and paths[found].is_file() else None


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
        import gzip  # which reading a pattern has no use for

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
