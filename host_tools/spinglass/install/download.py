"""Fetches the pinned MicroPython release, once."""

import http.client
import ssl
import time
import urllib.request
from contextlib import suppress

import truststore

from spinglass import input_files
from spinglass.data_folder import data_folder
from spinglass.errors import ExitCode, SpinglassError
from spinglass.install import binary_info, image, uf2

SITE = "https://micropython.org/resources/firmware"
VERSION = "v1.28.0"
CHECKS = (
    "MicroPython's UF2 has the right structure, board and version. "
    "No checksum is pinned for it, so its contents rest on the site that it came from."
)
_RELEASED = "20260406"
_TIMEOUT_S = 30
MAX_MB, MAX_MINUTES = 16, 10


def file_name(board: str) -> str:
    return f"RPI_{board.upper()}-{_RELEASED}-{VERSION}.uf2"


def fetch(board: str, site: str = SITE) -> uf2.Uf2:
    kept = data_folder() / "micropython" / file_name(board)
    with suppress(SpinglassError):
        return _checked(uf2.contents(kept), kept.name, board)
    url = f"{site.rstrip('/')}/{kept.name}"
    try:
        # The system's certificates, since python.org's Python for macOS comes with none of its own.
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with urllib.request.urlopen(url, timeout=_TIMEOUT_S, context=context) as response:
            data = _body(response)
    except (OSError, ValueError, http.client.HTTPException) as error:
        message = (
            f"Cannot download {url} ({getattr(error, 'reason', error)}): "
            "get MicroPython's UF2 for your board another way, and name it with --base."
        )
        raise SpinglassError(message, ExitCode.MISSING_TOOL) from error
    try:
        base = _checked(data, url, board)
    except SpinglassError as error:
        message = f"{str(error).removesuffix('.')}, and name it with --base."
        raise SpinglassError(message, ExitCode.MISSING_TOOL) from error
    with suppress(OSError):  # the copy only saves a later download
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(data)
    return base


def _body(response: http.client.HTTPResponse) -> bytes:
    data, deadline_s = bytearray(), time.monotonic() + 60 * MAX_MINUTES
    while piece := response.read1(64 * input_files.KB):
        data += piece
        if len(data) > MAX_MB * input_files.MB:
            raise OSError(f"it is over {MAX_MB} MB")
        if time.monotonic() > deadline_s:
            raise OSError(f"it has taken over {MAX_MINUTES} minutes")
    return bytes(data)


def _checked(data: bytes, name: str, board: str) -> uf2.Uf2:
    base = uf2.parse(data, name)
    image.check_base(base, board)
    info = binary_info.read(base)
    if info.version not in ("", VERSION) or info.board not in ("", board):
        raise uf2.refusal(name, f"is {info.version} for {info.board}, not {VERSION} for {board}")
    return base
