"""Pieces of list items that several views share."""

from lifelab.editor.protocol import Elements


def picture(thumbnail: dict[str, str] | None) -> Elements:
    """The `svg.thumbnail` of an item, showing what `render.thumbnails` drew, or nothing."""
    drawn = thumbnail or {}
    colours = [
        {"": dict(zip(("--on-light", "--on-dark"), key.split(), strict=False)), "path": {"d": path}}
        for key, path in drawn.items()
        if key.startswith("#")
    ]
    return {
        ".thumbnail": {"viewBox": drawn.get("frame", "0 0 1 1")},
        ".thumbnail .live": {"d": drawn.get("live", "")},
        ".thumbnail .dying": {"d": drawn.get("dying", "")},
        ".thumbnail g": {"items": colours},
    }
