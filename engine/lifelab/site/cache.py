"""The user's cache of slow build steps, each kept under a digest of all that it depends on."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from lifelab.site.sources import Files

# Enough for several checkouts to share the cache, without it growing with every edit.
KEPT_PER_STEP = 12


def cached(step: str, inputs: Files, make: Callable[[Path], object]) -> Path:
    """A directory that holds `inputs` and what `make`, given that directory, has added to them."""
    entries = Path(os.environ.get("LIFELAB_CACHE") or user_cache_path("lifelab")).absolute() / step
    entry = entries / digest(inputs)
    if not entry.is_dir():
        entries.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=entries, prefix=".") as scratch:
            draft = Path(scratch, "draft")
            for name, content in inputs.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(content)
            make(draft)
            try:
                draft.rename(entry)
            except OSError:
                if not entry.is_dir():  # Otherwise another build got there first.
                    raise
    os.utime(entry)
    by_last_use = sorted(entries.glob("[!.]*"), key=os.path.getmtime, reverse=True)
    for stale in by_last_use[KEPT_PER_STEP:]:
        shutil.rmtree(stale, ignore_errors=True)
    return entry


def digest(files: Files) -> str:
    total = hashlib.sha256()
    for name, content in sorted(files.items()):
        total.update(f"{name}\0{len(content)}\0".encode() + content)
    return total.hexdigest()[:16]
