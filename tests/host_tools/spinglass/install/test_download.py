import io
import itertools
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
import truststore

from tests.host_tools.spinglass.install import uf2_files as make

RELEASES = {
    "pico": "/RPI_PICO-20260406-v1.28.0.uf2",
    "pico_w": "/RPI_PICO_W-20260406-v1.28.0.uf2",
    "pico2": "/RPI_PICO2-20260406-v1.28.0.uf2",
    "pico2_w": "/RPI_PICO2_W-20260406-v1.28.0.uf2",
}


class Releases(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path)
        if body is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: self.server.hang_up_after])

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch, releases):
    with HTTPServer(("127.0.0.1", 0), Releases) as server:
        server.files = {path: make.micropython(board) for board, path in RELEASES.items()}
        server.asked, server.hang_up_after = [], None
        monkeypatch.setenv("SPINGLASS_DOWNLOAD_FROM", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("board", RELEASES)
def test_each_board_gets_its_own_release(spinglass, site, board):
    assert spinglass("image", "--board", board).exit_code == 0
    assert site.asked == [RELEASES[board]]
    flash = make.burn(Path("spinglass.uf2").read_bytes(), bytearray(4 << 20))
    assert make.has_program(flash, board)


@pytest.mark.parametrize(("board", "words"), [("pico_w", "has the SHA"), ("pico2", "No checksum")])
def test_it_says_whether_a_checksum_was_checked(spinglass, site, board, words):
    assert words in spinglass("image", "--board", board).output


@pytest.mark.emulated
def test_the_official_file_has_the_checksum_that_is_pinned(spinglass, uf2):
    board = "pico_w" if "PICO_W" in uf2.name else "pico"
    Path("no-site").mkdir()
    Path("no-site" + RELEASES[board]).write_bytes(uf2.read_bytes())
    is_official = "/" + uf2.name == RELEASES[board]
    assert spinglass("image", "--board", board).exit_code == (0 if is_official else 5)


def test_https_is_checked_against_the_systems_certificates(spinglass, monkeypatch, releases):
    contexts = []

    def urlopen(url, timeout, context):
        contexts.append(context)
        return io.BytesIO(make.micropython())

    monkeypatch.setattr("urllib.request.urlopen", urlopen)
    assert spinglass("image").exit_code == 0
    (context,) = contexts
    assert isinstance(context, truststore.SSLContext)
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)


def test_it_downloads_once_unless_its_copy_is_damaged(spinglass, site):
    assert spinglass("image").exit_code == spinglass("image").exit_code == 0
    assert site.asked == [RELEASES["pico"]]
    (kept,) = Path("data").rglob("*.uf2")
    kept.write_bytes(kept.read_bytes()[:1024])
    assert spinglass("image").exit_code == 0
    assert len(site.asked) == 2


@pytest.mark.parametrize(
    ("body", "hang_up_after", "words"),
    [
        (None, None, "Not Found"),
        (b"<html>Sign in to this network</html>", None, "is not a UF2"),
        (make.micropython(), 2048, "is cut short"),
        (make.micropython(version="v1.25.0"), None, "not v1.28.0"),
        (make.micropython("pico_w"), None, "for pico_w"),
        (make.micropython().replace(b"ZZZZ", b"ZZZY", 1), None, "SHA-256"),
    ],
    ids=["missing", "a login page", "dropped", "another release", "another board", "altered"],
)
def test_a_failed_download_points_to_base_and_leaves_nothing(
    spinglass, site, body, hang_up_after, words
):
    site.files[RELEASES["pico"]], site.hang_up_after = body, hang_up_after
    result = spinglass("image")
    assert result.exit_code == 5
    assert words in result.stderr and "--base" in result.stderr
    assert not [*Path().glob("*.uf2"), *Path("data").rglob("*.uf2")]


def test_a_download_over_the_limit_is_given_up(spinglass, site):
    site.files[RELEASES["pico"]] = bytes((16 << 20) + 1)
    result = spinglass("image")
    assert (result.exit_code, "over 16 MB" in result.output) == (5, True)


def test_a_download_that_drags_on_is_given_up(spinglass, site, monkeypatch):
    minutes = itertools.count(step=11)
    clock = SimpleNamespace(monotonic=lambda: 60 * next(minutes))
    monkeypatch.setattr("spinglass.install.download.time", clock)
    result = spinglass("image")
    assert (result.exit_code, "over 10 minutes" in result.output) == (5, True)
