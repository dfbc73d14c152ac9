"""Writing the site into a directory that may hold other people's files too."""

import hashlib
import json
import os
from pathlib import Path

from lifelab.errors import LifeError
from lifelab.site.assembly import assemble
from lifelab.site.sources import Files

# What earlier builds wrote here, as [path, SHA-256] pairs. Only those are replaced or removed.
RECORD = ".lifelab-site.json"


def build(directory: str | os.PathLike[str]) -> None:
    """Write the site into `directory`, ready for any static host, under any sub-path."""
    write(assemble(), Path(directory))


def write(files: Files, directory: Path) -> None:
    directory = directory.resolve()
    ours = {
        (name, digest)
        for name, digest in read_record(directory)
        if is_plain_file(directory / name) and sha256((directory / name).read_bytes()) == digest
    }
    our_names = {name for name, _ in ours}
    for name in sorted(files.keys() - our_names):
        if blocker := in_the_way(directory / name):
            raise not_ours(blocker)

    wanted = {(name, sha256(content)) for name, content in files.items()}
    # Recorded first, so that a build that is interrupted can be run again.
    write_record(directory, ours | wanted)
    for name, _ in wanted - ours:
        replace(directory / name, files[name])
    for name in our_names - files.keys():
        (directory / name).unlink()
    write_record(directory, wanted)


def is_plain_file(path: Path) -> bool:
    """Whether it is a file that is reached with no link and no `..`."""
    return path.is_file() and path.resolve() == path


def in_the_way(path: Path) -> Path | None:
    """What stands where a new file, or one of the directories above it, would go."""
    if path.exists() or path.is_symlink():
        return path
    return next((p for p in path.parents if p.is_symlink() or p.is_file()), None)


def not_ours(path: Path) -> LifeError:
    return LifeError(
        "{path} is in the way and is not as Lifelab wrote it: move it, or name another directory",
        path=path,
    )


def read_record(directory: Path) -> list[tuple[str, str]]:
    path = directory / RECORD
    if not path.exists():
        return []
    try:
        pairs = json.loads(path.read_bytes())["files"]
        return [(name, digest) for name, digest in pairs if not Path(name).is_absolute()]
    except (ValueError, LookupError, TypeError):
        raise not_ours(path) from None


def write_record(directory: Path, pairs: set[tuple[str, str]]) -> None:
    replace(directory / RECORD, json.dumps({"version": 1, "files": sorted(pairs)}).encode())


def replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
