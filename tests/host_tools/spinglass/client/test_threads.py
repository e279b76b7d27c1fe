"""The client on real time and a real socket, against a device that only follows a script."""

import itertools
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from spinglass import Client, Disconnected, SpinglassError


class ScriptedDevice:
    """`echo` also gives an event. `late` is answered after the next line; `hang-up` never."""

    def __init__(self):
        self.server = socket.create_server(("127.0.0.1", 0))
        self.url = f"socket://127.0.0.1:{self.server.getsockname()[1]}"
        self.hello = {"name": "spinglass", "protocol": 1}
        self.heard = []
        self.holding_back = threading.Event()
        threading.Thread(target=self.serve, daemon=True).start()

    def serve(self):
        with suppress(OSError):
            while True:
                with self.server.accept()[0] as peer, suppress(ConnectionError):
                    self.talk(peer)

    def talk(self, peer):
        peer.sendall(b'ok": true}\r\n[1]\r\n{"ok": true, "id": []}\r\n\xff{"half')
        seq, held = itertools.count(1), b""
        for line in peer.makefile("rb"):
            if not line.startswith(b"#"):
                peer.sendall(b'{"ok": false, "error": "bad_encoding"}\r\n')
                continue
            number, command = line[1:].decode().strip().split(" ", 1)
            self.heard.append(command)
            reply = {"ok": True, "id": int(number), "to": command, **self.hello}
            reply |= {"state": {}, "uptime_ms": 10**9, "dropped_events": 0}
            messages = [{"event": "echo", "seq": next(seq)}] if command.startswith("echo") else []
            data = "".join(json.dumps(each) + "  \r\n" for each in [*messages, reply]).encode()
            if command == "hang-up":
                return
            if command == "late":
                held = data
                self.holding_back.set()
            else:
                peer.sendall(data + held)
                held = b""


@pytest.fixture
def device():
    scripted = ScriptedDevice()
    with scripted.server:
        yield scripted


def test_commands_from_many_threads_while_one_reads_events(device):
    with ThreadPoolExecutor(9) as pool, Client(device.url, timeout_s=30) as client:
        client.watch()
        events = pool.submit(list, itertools.islice(client.events(), 202))
        lines = [f"echo {n}" for n in range(200)]
        assert [reply["to"] for reply in pool.map(client.command, lines)] == lines
        assert [event["seq"] for event in events.result(30)[2:]] == list(range(1, 201))


def test_replies_out_of_order_reach_their_own_callers(device):
    with ThreadPoolExecutor() as pool, Client(device.url, timeout_s=30) as client:
        late = pool.submit(client.command, "late")
        assert device.holding_back.wait(30)
        assert client.command("prompt")["to"] == "prompt"
        assert late.result(30)["to"] == "late"


def test_every_thread_recovers_from_a_lost_connection(device):
    with ThreadPoolExecutor() as pool, Client(device.url, timeout_s=30) as client:
        client.watch()
        events = pool.submit(list, itertools.islice(client.events(), 5))
        with pytest.raises(Disconnected):
            client.command("hang-up")
        assert client.command("again")["to"] == "again"
        names = [event["event"] for event in events.result(30)]
    assert names == ["connected", "state", "disconnected", "connected", "state"]
    assert device.heard.count("hang-up") == 1


def test_closing_ends_the_events_in_another_thread(device):
    with ThreadPoolExecutor() as pool:
        with Client(device.url, timeout_s=30) as client:
            events = client.events()
            assert [next(events)["event"], next(events)["event"]] == ["connected", "state"]
            rest = pool.submit(list, events)
        assert rest.result(30) == []


@pytest.mark.parametrize(
    ("hello", "complaint"),
    [({"name": "other"}, "not a Spinglass"), ({"protocol": 2}, "protocol 2")],
)
def test_a_stranger_gets_no_command(device, hello, complaint):
    device.hello |= hello
    with pytest.raises(SpinglassError, match=complaint):
        Client(device.url).tap("spin")
    assert set(device.heard) == {"hello"}
