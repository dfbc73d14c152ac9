"""Sentences for users, which remember how they were made so that they can be translated."""

from collections.abc import Mapping
from typing import Any


class Message(str):
    """An English sentence. Its template is its key in a catalogue of translations."""

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> "Message":
        message = super().__new__(cls, template.format(**values))
        message.template, message.values = template, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), self.values

    def localised(self, catalogue: Mapping[str, str]) -> str:
        values = {
            name: value.localised(catalogue) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return catalogue.get(self.template, self.template).format(**values)


def pack(value: Any) -> Any:
    """Data for JSON, in which each Message keeps its template and can still be translated."""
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
