"""`sys`, with the USB serial port as stdin and stdout."""

import _interpreter
import _interrupts
import _pico

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

platform = "rp2"
modules = _interpreter.modules
path = _interpreter.path


class implementation:
    name = "micropython"
    version = _interpreter.version
    _machine = "Raspberry Pi Pico with RP2040"


class _Port:
    def ioctl(self, request: int, wanted: int) -> int:
        return int(_pico.usb_ready & wanted)

    def readinto(self, buffer: bytearray) -> int:
        """Blocks until the buffer is full, as the real one does."""
        filled = 0
        while filled < len(buffer):
            byte = _pico.usb_read()
            _interrupts.serve()
            if byte < 0:
                _pico.wait(-1)
            else:
                buffer[filled] = byte
                filled += 1
        return filled

    def write(self, buffer: bytes, offset: int, size: int) -> int:
        data = buffer[offset : offset + size]
        sent: int = _pico.usb_write(data=data)
        if sent < len(data):  # it tries once more, so a stall lasts a second
            sent += _pico.usb_write(data=data[sent:])
        _interrupts.serve()
        return sent


class stdin:
    buffer = _Port()


class stdout:
    buffer = _Port()


def print_exception(error: BaseException, file: "Any") -> None:
    text = _interpreter.format_exception(error)
    _pico.note_printed_traceback(data=text.encode())
    file.write(text)
