"""Carrying Messages out of the users' worker as JSON, so that the page can still translate them."""

from typing import Any

from lifelab.messages import Message


def pack(value: Any) -> Any:
    if isinstance(value, Message):
        return {"template": value.template, "values": pack(value.values)}
    if isinstance(value, dict):
        return {key: pack(item) for key, item in value.items()}
    return list(map(pack, value)) if isinstance(value, list) else value


def unpack(value: Any) -> Any:
    if isinstance(value, dict) and "template" in value:
        return Message(value["template"], **unpack(value["values"]))
    if isinstance(value, dict):
        return {key: unpack(item) for key, item in value.items()}
    return list(map(unpack, value)) if isinstance(value, list) else value
