"""What is on a port where no Spinglass answers. It asks without interrupting anything."""

import re
from contextlib import closing

from spinglass.client.link import Link, SerialLink
from spinglass.doctor.absent import FROM_BOOTSEL
from spinglass.doctor.finding import Finding
from spinglass.errors import ExitCode
from spinglass.install.boards import OLDEST_MICROPYTHON

# Enter, then Ctrl-B, which also leaves the raw prompt where an interrupted mpremote stops.
_WAKE_PROMPT = b"\r\x02\r"
_PROMPT = re.compile(r">>> ")
# The answer's mark is put together on the device, so that the question's echo does not match.
_QUESTION = (
    b"import os, sys; print('<' * 2, sys.implementation.name, sys.platform, "
    b"'%d %d' % sys.implementation.version[:2], "
    b"'firmware' in os.listdir('/') and 'main.py' in os.listdir('/'), '>' * 2)\r"
)
_ANSWER = re.compile(r"<< (\w+) (\S+) (\d{1,9}) (\d{1,9}) (True|False) >>")

_LOOSE_QUESTION = b"from firmware import loose; print('[' * 3, *loose.files(), end=']' * 3)\r"
_LOOSE_ANSWER = re.compile(r"\[\[\[(.*)\]\]\]|Error")


def diagnose(port: str, timeout_s: float) -> list[Finding]:
    with closing(SerialLink(port, timeout_s)) as link:
        link.open()
        return diagnose_link(link, timeout_s)


def diagnose_link(link: Link, timeout_s: float) -> list[Finding]:
    if not _ask(link, _WAKE_PROMPT, _PROMPT, timeout_s):
        what = f"Neither Spinglass nor MicroPython's prompt answers on {link.name}."
        fix = (
            "Replug it. If it runs another program, `spinglass install` replaces that, and asks "
            f"first. If it has no MicroPython: {FROM_BOOTSEL}"
        )
        return [Finding("fault", what, fix, ExitCode.NO_ANSWER)]
    answer = _ask(link, _QUESTION, _ANSWER, timeout_s)
    if not answer or answer[1] != "micropython":
        return [
            Finding("fault", f"{link.name} has a prompt, but no working MicroPython.", FROM_BOOTSEL)
        ]
    if answer[2] != "rp2":
        what = f"{link.name} runs MicroPython for {answer[2]}, so it is not a Pico."
        return [Finding("fault", what, "Choose another --port.", ExitCode.NO_DEVICE)]
    version = check_version(f"{answer[3]}.{answer[4]}")
    if version.level == "fault":
        return [version]
    if answer[5] == "False":
        return [
            version,
            Finding("fault", "The firmware is not installed.", "Run `spinglass install`."),
        ]
    what = "The firmware is installed, but has stopped at MicroPython's prompt."
    loose = _ask(link, _LOOSE_QUESTION, _LOOSE_ANSWER, timeout_s)
    return [
        version,
        *check_loose((loose[1] or "").split() if loose else []),
        Finding("fault", what, "Replug it. If it stops again, run `spinglass install`."),
    ]


def check_version(version: str) -> Finding:
    if tuple(map(int, version.split(".")[:2])) >= OLDEST_MICROPYTHON:
        return Finding("ok", f"MicroPython {version}.")
    oldest = ".".join(map(str, OLDEST_MICROPYTHON))
    what = f"MicroPython {version} is too old: Spinglass needs {oldest} or newer."
    return Finding("fault", what, FROM_BOOTSEL)


def check_loose(paths: list[str]) -> list[Finding]:
    what = "\n".join(["These loose files hide the installed modules of their names:", *paths])
    fix = "If they are not meant to, run `spinglass install`, which keeps each .py as .py.orig."
    return [Finding("note", what, fix)] * bool(paths)


def _ask(
    link: Link, data: bytes, answer: re.Pattern[str], timeout_s: float
) -> re.Match[str] | None:
    heard = ""
    deadline_s = link.now_s() + timeout_s
    try:
        link.write(data)
        while not answer.search(heard) and link.now_s() < deadline_s:
            heard = heard[-1000:] + link.read(wait=True).decode(errors="replace")
    except OSError:
        return None  # a program that never reads its input blocks the write
    return answer.search(heard)
