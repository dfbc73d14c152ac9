"""Sentences for users, which remember how they were made so that they can be translated."""

from collections.abc import Mapping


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
