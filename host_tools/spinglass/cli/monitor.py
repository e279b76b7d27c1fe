"""`spinglass monitor`: what happens at the table, a line at a time."""

import json
from contextlib import suppress
from datetime import datetime

import click

from spinglass.cli._options import port_option
from spinglass.client import Client, Message
from spinglass.device_code import title_of
from spinglass.history import Recorder
from spinglass.history.report import printable


@click.command()
@port_option
@click.option(
    "--json",
    "as_json",
    is_flag=True,
    help="Print each event as a line of JSON. This is for programs, and is complete: unlike the "
    "text, it shows how each seat votes while a vote is still secret.",
)
@click.option(
    "--seconds", type=click.FloatRange(min=0), metavar="N", help="Stop after this many seconds."
)
@click.option("--no-history", is_flag=True, help="Do not record games.")
def command(port: str | None, as_json: bool, seconds: float | None, no_history: bool) -> None:
    """Print events as they happen, and record games.

    It waits out an unplugged cable. Ctrl-C stops it, and the device plays on.
    """
    recorder = Recorder()
    with suppress(KeyboardInterrupt), Client(port, public=not as_json) as client:
        for event in client.events(seconds):
            if event["event"] in ("game", "state") and not no_history:
                recorder.observe(event["state"])
            if as_json:
                click.echo(json.dumps(event))
            else:
                line = f"{datetime.now():%H:%M:%S}  {event['event']:<12}  {describe(event)}"
                click.echo(printable(line).rstrip())


def describe(event: Message) -> str:
    match event:
        case {"event": "press", "button": button}:
            return str(button)
        case {"event": "spin", "result": face}:
            return str(face)
        case {"event": "timer", "state": state, "left_ms": left_ms}:
            return f"{state}, {left_ms / 1000:.1f} s left"
        case {"event": "vote", "result": result, "yes": yes, "no": no}:
            verdict = f". {event['verdict']['text']}" if "verdict" in event else ""
            return f"{result} (yes: {_seats(yes)}; no: {_seats(no)}){verdict}"
        case {"event": "menu", "page": page}:
            return f"{page['title']}: {page['option']}".replace("\n", "; ") if page else "closed"
        case {"event": "scratched", "reader": reader, "objectors": objectors}:
            return f"seat {reader}'s answer, by {_seats(objectors)}"
        case {"event": "game" | "state", "state": state}:
            return _describe_state(state)
        case {"event": "connected", "port": port, "hello": hello}:
            return f"Spinglass {hello['version']} on {port}"
        case {"event": "fault", "file": file, "cause": cause}:
            return f"{file}: {cause}"
        case {"text": text} | {"message": text}:
            return str(text)
    rest = {key: value for key, value in event.items() if key not in ("event", "seq", "ms")}
    return json.dumps(rest) if rest else ""


def _describe_state(state: Message) -> str:
    title = str(state.get("title") or title_of(state["mode"]))
    if "phase" not in state:
        return title.lower()
    parts = [f"{title}: {state['phase']}"]
    if state["phase"] == "join":
        return f"{parts[0]}; seated: {_seats(state['seats'])}"
    if state["winners"]:
        parts.append(f"won by {_seats(state['winners'])}")
    elif seat := state.get("reader") or state["turn"]:
        parts.append(f"seat {seat}")
    for key in ("hands", "scores", "card_points"):
        counts = state.get(key, {})
        if any(counts.values()):
            listed = " ".join(f"{seat}:{counts[str(seat)]}" for seat in state["seats"])
            parts.append(f"{key.replace('_', ' ')} {listed}")
    if "pile" in state:
        parts.append(f"pile {state['pile']}")
    return "; ".join(parts)


def _seats(seats: list[int]) -> str:
    return f"seat{'s' * (len(seats) > 1)} {', '.join(map(str, seats))}" if seats else "nobody"
