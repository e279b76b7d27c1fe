"""The history file. SQLite's journal makes each write whole or absent, and lets writers queue."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime
from itertools import chain
from pathlib import Path

from spinglass.data_folder import data_folder
from spinglass.errors import SpinglassError
from spinglass.history.game import Game, Step

_FIRST_TABLE = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    mode TEXT NOT NULL,
    measure TEXT NOT NULL,
    started TEXT NOT NULL,
    changed TEXT NOT NULL,
    seats TEXT NOT NULL,
    names TEXT NOT NULL,
    winners TEXT NOT NULL,
    steps TEXT NOT NULL,
    unsettled TEXT NOT NULL
)"""
# What takes the file from each format to the next, starting from an empty one.
_MIGRATIONS = [
    [_FIRST_TABLE],
    [
        "ALTER TABLE games ADD COLUMN game_id TEXT",
        "ALTER TABLE games ADD COLUMN step INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN title TEXT NOT NULL DEFAULT ''",
        "CREATE INDEX games_by_game_id ON games (game_id)",
    ],
    [
        "ALTER TABLE games ADD COLUMN teams TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE games ADD COLUMN low_wins INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN clocks_ended INTEGER NOT NULL DEFAULT 0",
    ],
]
FORMAT_VERSION = len(_MIGRATIONS)


class Transaction:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def get(self, game: Game) -> Game | None:
        """`game` as the file has it now."""
        return next(iter(self.select("WHERE id = ?", game.id)), None)

    def with_game_id(self, game: Game) -> Game | None:
        """The one to which the device gave the same id."""
        clause = "WHERE game_id = ? AND mode = ?"
        return next(iter(self.select(clause, game.game_id, game.mode)), None)

    def latest_like(self, game: Game, most: int) -> list[Game]:
        """Games of that mode with those seats, the one that changed last first."""
        clause = "WHERE mode = ? AND seats = ? ORDER BY changed DESC, id DESC LIMIT ?"
        return self.select(clause, game.mode, json.dumps(game.seats), most)

    def select(self, clause: str, *values: object) -> list[Game]:
        rows = self._database.execute(f"SELECT * FROM games {clause}", values)
        return [_game(row) for row in rows]

    def put(self, game: Game) -> Game:
        """Returns it with its id."""
        times = [time.isoformat(timespec="microseconds") for time in (game.started, game.changed)]
        lists = map(json.dumps, (game.seats, game.names, game.winners, game.steps, game.unsettled))
        from_device = (game.game_id, game.step, game.given_title)
        for_result = (json.dumps(game.teams), game.low_wins, game.clocks_ended)
        row = (game.id, game.mode, game.measure, *times, *lists, *from_device, *for_result)
        marks = ", ".join("?" * len(row))
        cursor = self._database.execute(f"INSERT OR REPLACE INTO games VALUES ({marks})", row)
        return replace(game, id=cursor.lastrowid)

    def delete(self, game: Game) -> None:
        self._database.execute("DELETE FROM games WHERE id = ?", (game.id,))


InFile = Callable[[Callable[[Transaction], None]], bool]  # does that, and says whether it could


class Store:
    """Raises SpinglassError for a file that it cannot use, and leaves that file as it is."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "history.sqlite3"

    def games(self) -> list[Game]:
        """Oldest first, without those in which nothing has happened."""
        if not self.path.exists():
            return []
        with self._open("BEGIN") as (database, version):
            games = Transaction(database).select("ORDER BY changed, id") if version else []
        return [game for game in games if game.was_played]

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with self._open("BEGIN IMMEDIATE") as (database, version):
            if version < FORMAT_VERSION:
                for statement in chain.from_iterable(_MIGRATIONS[version:]):
                    database.execute(statement)
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            yield Transaction(database)

    @contextmanager
    def _open(self, begin: str) -> Iterator[tuple[sqlite3.Connection, int]]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, isolation_level=None)) as database:
                database.row_factory = sqlite3.Row
                database.execute(begin)
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > FORMAT_VERSION:
                    raise SpinglassError(
                        f"{self.path} was written by a newer Spinglass (format {version}; this "
                        f"one reads {FORMAT_VERSION}). Upgrade Spinglass to use it."
                    )
                yield database, version
                database.execute("COMMIT")
        except (OSError, sqlite3.OperationalError) as error:
            raise SpinglassError(
                f"Cannot use {self.path} ({error}). Check that folder, or set "
                "SPINGLASS_DATA_DIR to another."
            ) from error
        except sqlite3.DatabaseError as error:
            raise SpinglassError(
                f"{self.path} is damaged ({error}). Move it away to start a new history."
            ) from error


def _game(row: sqlite3.Row) -> Game:
    newer = dict(row)  # reading leaves a file of an older format as it is, without these columns
    try:
        game = Game(
            mode=row["mode"],
            seats=tuple(json.loads(row["seats"])),
            measure=row["measure"],
            steps=tuple(Step(tuple(points), pile) for points, pile in json.loads(row["steps"])),
            unsettled=tuple(json.loads(row["unsettled"])),
            winners=tuple(json.loads(row["winners"])),
            started=datetime.fromisoformat(row["started"]),
            changed=datetime.fromisoformat(row["changed"]),
            names={int(seat): name for seat, name in json.loads(row["names"]).items()},
            id=row["id"],
            game_id=newer.get("game_id"),
            step=newer.get("step", 0),
            given_title=newer.get("title", ""),
            teams=tuple(map(tuple, json.loads(newer.get("teams", "[]")))),
            low_wins=bool(newer.get("low_wins")),
            clocks_ended=bool(newer.get("clocks_ended")),
        )
        _ = game.points, game.places()  # these fail unless the counts fit the seats
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise sqlite3.DatabaseError(f"game {row['id']} cannot be read") from error
    return game
