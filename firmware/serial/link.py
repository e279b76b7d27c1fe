"""What goes to the host: replies, and numbered events while it watches."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.usb import UsbPort
    from firmware.play.rules import State

# Room for the events of every button pressed at once. Replies may use a little more.
EVENT_ROOM_BYTES = 12_000
REPLY_ROOM_BYTES = 14_000
_CROWDED_BYTES = 2000
_MOST_UNENCODED = 12


class Link:
    def __init__(self, port: "UsbPort") -> None:
        self.port = port
        self.watching = False
        self.posted = self.dropped = 0
        self._sequence = 0
        self._messages: list[State] = []  # encoding is slow, so it waits for the writer's turn

    def event(self, name: str, uptime_ms: int, fields: "State") -> None:
        self._sequence += 1
        message = {"event": name, "seq": self._sequence, "ms": uptime_ms}
        message.update(fields)
        self._post(message, EVENT_ROOM_BYTES)

    def reply(self, message: "State") -> None:
        self._post(message, REPLY_ROOM_BYTES)

    def _post(self, message: "State", room_bytes: int) -> None:
        self.posted += 1
        if self.port.queued_bytes < room_bytes and len(self._messages) < _MOST_UNENCODED:
            self._messages.append(message)
        else:
            self.dropped += 1

    def idle(self) -> bool:
        return not self._messages and not self.port.queued_bytes

    def crowded(self) -> bool:
        """Whether to put off the next command until a host that is reading has caught up."""
        behind = self.port.queued_bytes > _CROWDED_BYTES and not self.port.blocked()
        return behind or bool(self._messages)

    def work(self) -> bool:
        """Does one short job. Returns whether there was one that could be done."""
        if not self._messages:
            return self.port.send_some()
        for message in self._messages:
            self.port.queue(json.dumps(message).encode())
        self._messages.clear()
        return True
