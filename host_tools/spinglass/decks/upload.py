"""Putting decks on a device and taking them off, through the serial protocol."""

import re
import unicodedata
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from zlib import crc32

from spinglass import device_code
from spinglass.client import MAX_COMMAND_BYTES, Client, Refused
from spinglass.errors import SpinglassError

_CHUNK_BYTES = (MAX_COMMAND_BYTES - len("deck data ")) // 4 * 3
_BUSY_PAUSE_S = 0.25
_BUSY_TRIES = 120  # a spin and the sand's last seconds end long before


def name_for(stem: str) -> str:
    """A name that the device takes, as near to a file's as can be."""
    plain = unicodedata.normalize("NFKD", stem.casefold())
    plain = "".join(character for character in plain if not unicodedata.combining(character))
    name = re.sub(r"[^a-z0-9_]+", "-", plain).strip("-")
    return name[: device_code.load("store.settings").MAX_DECK_NAME].rstrip("-") or "deck"


def upload(
    client: Client, name: str, packed: bytes, on_sent: Callable[[int], object] = lambda _: None
) -> None:
    """The device keeps any deck of that name until the new one has arrived whole."""
    try:
        _when_free(client, f"deck begin {name} {len(packed)}")
        for start in range(0, len(packed), _CHUNK_BYTES):
            chunk = packed[start : start + _CHUNK_BYTES]
            _when_free(client, f"deck data {b64encode(chunk).decode()}")
            on_sent(len(chunk))
        _when_free(client, f"deck end {crc32(packed):08x}")
    except (Refused, KeyboardInterrupt):
        with suppress(SpinglassError):  # failing that, the device tidies up at its next start
            client.command("deck cancel")
        raise


def remove(client: Client, name: str) -> None:
    _when_free(client, f"deck remove {name}")


def _when_free(client: Client, line: str) -> None:
    """The device will not write to flash while that would hold up the wheel or the buzzer."""
    for _ in range(_BUSY_TRIES):
        try:
            client.command(line)
            return
        except Refused as refusal:
            if refusal.code != "not_now":
                raise
        client.sleep(_BUSY_PAUSE_S)
    client.command(line)
