"""The browser's store of records, as the editor sees it. `static/js/store.js` is the other end."""

from collections import deque
from collections.abc import Callable, Sequence

from lifelab.editor import protocol
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.protocol import Reading, Records


class Storage:
    """A write never fails here: the page holds one that the browser refuses, and reads see it.

    The editor holds back other events until a read is answered. A timer may read meanwhile, so
    the page answers in the order in which it was asked.
    """

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._readers: deque[Callable[[Reading], object]] = deque()

    @property
    def is_reading(self) -> bool:
        return bool(self._readers)

    def write(
        self, group: str, put: Records, remove: Sequence[str] = (), *, precious: bool = False
    ) -> None:
        self._outbox.send(
            protocol.WRITE({"group": group, "remove": [*remove], "put": put, "precious": precious})
        )

    def read(
        self, prefixes: Sequence[str], then: Callable[[Reading], object], lock: str = ""
    ) -> None:
        self._readers.append(then)
        self._outbox.send(protocol.READ({"prefixes": [*prefixes], "lock": lock}))

    def answer(self, reading: Reading) -> None:
        self._readers.popleft()(reading)

    def lock(self, id: str) -> None:
        """Tell other tabs which work this one has open. Only this one may then add to it."""
        self._outbox.send(protocol.LOCK({"id": id}))

    def ask_to_persist(self) -> None:
        self._outbox.send(protocol.PERSIST({}))
