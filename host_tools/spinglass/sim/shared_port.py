"""Lets several programs use the one serial port, each as if it were alone.

The table page announces the firmware's events, so the device is always watching. A program still
hears only the replies to its own lines, and events only between its own `watch on` and `watch off`.

Lines reach the device whole. Whenever the speaker changes, a marker goes first: a `watch on` with
an id of ours. The device answers in order, so the marker's reply shows where the speaker's begin.
"""

import asyncio
import itertools
import random
import re
from collections.abc import Callable
from dataclasses import dataclass

from spinglass.sim.simulator import Simulator

_CTRL_C, _CTRL_D = b"\x03", b"\x04"
_PIECES = re.compile(rb"[\r\n\x03\x04]|[^\r\n\x03\x04]+")
_WATCH = re.compile(rb"\s*(?:#\S+\s+)?watch\s+(on|public|off)\s*", re.IGNORECASE)
_ID = re.compile(rb'"id": ?([0-9]+)')
_SEQ = re.compile(rb'("seq": ?)([0-9]+)')
_SECRET = re.compile(rb'"secret": ?true')
_SEAT_BUTTON = re.compile(rb'("button": ?")(?:yes|no)')
_ACCEPTED = re.compile(rb'"ok": ?true')
_KEPT_LINE_BYTES = 512  # more than the device takes, so a line cut to this is still too long
_INPUT_BACKLOG_BYTES = 256
POLL_S = 0.005


def _without_secret(event: bytes) -> bytes:
    """The padding goes too, since "yes" and "no" leave different amounts of it."""
    if not _SECRET.search(event):
        return event
    return _SEAT_BUTTON.sub(rb"\1seat", event).rstrip() + b"\r\n"


@dataclass(eq=False)
class Program:
    deliver: Callable[[bytes], None]  # is given whole lines, and may drop them
    watching: bool = False
    public: bool = False
    seq: int = 0
    half_line: bytes = b""


class SharedPort:
    def __init__(self, device: Simulator) -> None:
        self._device = device
        self._programs: set[Program] = set()
        self._marker_ids = itertools.count(random.randrange(100_000_000, 500_000_000))
        self._markers: dict[int, tuple[Program, bytes | None]] = {}
        self._speaker: Program | None = None  # whose line went to the device last
        self._listener: Program | None = None  # whose lines it is answering
        self._watch_asked: bytes | None = None  # the kind of `watch` that the next reply is for
        self._device_seq: int | None = None
        self._half_line = b""
        self._interrupted = False
        self._turn = asyncio.Lock()
        self._pico = device.pico
        device.on_output = self._hear

    def attach(self, deliver: Callable[[bytes], None]) -> Program:
        program = Program(deliver)
        self._programs.add(program)
        return program

    def detach(self, program: Program) -> None:
        self._programs.discard(program)

    async def write_in_turn(self, program: Program, data: bytes) -> None:
        """Waits for room, in a queue, so that a flood neither fills memory nor shuts others out."""
        async with self._turn:
            while len(self._device.usb.unsent) > _INPUT_BACKLOG_BYTES:
                await asyncio.sleep(POLL_S)
            self.write(program, data)

    def write(self, program: Program, data: bytes) -> None:
        self.notice_restart()
        for piece in _PIECES.findall(data):
            stopped = self._interrupted or self._device.at_prompt
            if piece == _CTRL_C or (piece == _CTRL_D and stopped):
                self._interrupted = piece == _CTRL_C
                program.half_line = b""
                self._markers.clear()  # they go with the rest of the device's unread input
                self._start_afresh()
                self._device.send(piece)
            elif piece in b"\r\n":
                self._send_line(program, program.half_line)
                program.half_line = b""
            else:
                program.half_line = (program.half_line + piece)[:_KEPT_LINE_BYTES]

    def _send_line(self, program: Program, line: bytes) -> None:
        watch = _WATCH.fullmatch(line)
        if watch or program is not self._speaker:
            self._mark(program, watch[1].lower() if watch else None)
        self._device.send(line + b"\n")
        if watch:
            self._mark(program, None)  # the others may still want all the events

    def _mark(self, program: Program, watch: bytes | None) -> None:
        marker_id = next(self._marker_ids)
        self._markers[marker_id] = program, watch
        self._speaker = program
        self._device.send(b"#%d watch on\n" % marker_id)

    def finish(self, program: Program) -> None:
        """The program will say no more. It is `answered` once the device has dealt with it all."""
        self._mark(program, None)

    def answered(self, program: Program) -> bool:
        return all(waiting is not program for waiting, _ in self._markers.values())

    def notice_restart(self) -> None:
        """A firmware that has stopped forgets who was watching, and what it had yet to answer."""
        if self._device.pico is not self._pico or self._device.at_prompt:
            self._pico = self._device.pico
            self._half_line = b""
            if not self._device.usb.ring:
                self._markers.clear()
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._speaker = self._device_seq = None
        for program in self._programs:
            program.watching, program.seq = False, 0

    def _hear(self, data: bytes) -> None:
        self.notice_restart()
        *lines, self._half_line = (self._half_line + data).split(b"\n")
        for line in lines:
            # Inside a JSON string a quote is escaped, so a user's text matches no pattern.
            if seq := _SEQ.search(line):
                self._pass_event(line + b"\n", int(seq[2]))
            else:
                self._pass_reply(line + b"\n")

    def _pass_event(self, line: bytes, device_seq: int) -> None:
        # More than one if the device dropped some, and then each program must see the gap too.
        step = max(1, device_seq - self._device_seq) if self._device_seq is not None else 1
        self._device_seq = device_seq
        for program in list(self._programs):
            if program.watching:
                program.seq += step
                told = _without_secret(line) if program.public else line
                program.deliver(_SEQ.sub(rb"\g<1>%d" % program.seq, told))

    def _pass_reply(self, line: bytes) -> None:
        reply_id = _ID.search(line)
        if reply_id and int(reply_id[1]) in self._markers:
            self._listener, self._watch_asked = self._markers.pop(int(reply_id[1]))
        elif self._listener and self._listener in self._programs:
            if self._watch_asked is not None and _ACCEPTED.search(line):
                self._listener.watching = self._watch_asked != b"off"
                self._listener.public = self._watch_asked == b"public"
            self._listener.deliver(line)
