"""Rooms in an SQLite file, which all of a server's processes share.

A browser makes itself a random key. Only hashes of it are kept, and a student's differs from room to room.
"""

import logging
import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import Any

from platformdirs import user_state_path

from ...engine.checks import InputError
from ...ui.settings import MAX_SEED
from .ballots import FIRST_BET, Ballot
from .room import Answer, Room, Vote
from .rounds import RULES

LETTERS, CODE_LENGTH = "BCDFGHJKLMNPRSTWXZ", 6  # no vowels, so no words; none like a digit or like another
LIFETIME = 24 * 3600  # seconds
MOST_ROOMS, MOST_STUDENTS = 1000, 500
# In any minute. Not by address, as a whole class may have only one.
MOST_MISSES, MOST_MISSES_IN_ALL = 10, 1000

NO_ROOM = "No room has that code. Check it against the projector. A room lasts until it is ended, or a day."
TOO_MANY_MISSES = f"That was {MOST_MISSES} wrong codes in a minute. Scan the QR code, or wait a minute."
GUESSING = f"This server has had {MOST_MISSES_IN_ALL:,} wrong codes in a minute. Scan the QR code instead."
ROOM_FULL = f"This room is full: it takes {MOST_STUDENTS} students."
SERVER_FULL = f"This server already has {MOST_ROOMS:,} rooms, which is its limit. Try again later."
UNWRITABLE = "This server cannot reach its rooms just now. Try again. Its log has the details."

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY, leader BLOB UNIQUE, opened REAL, seed INT,
    view TEXT, question TEXT, rule TEXT, turn INT DEFAULT 0, revision INT DEFAULT 0);
CREATE TABLE IF NOT EXISTS begun (
    room TEXT REFERENCES rooms ON DELETE CASCADE, round INT, PRIMARY KEY (room, round));
CREATE TABLE IF NOT EXISTS revealed (
    room TEXT REFERENCES rooms ON DELETE CASCADE, question TEXT, PRIMARY KEY (room, question));
CREATE TABLE IF NOT EXISTS students (
    room TEXT REFERENCES rooms ON DELETE CASCADE, student INT, browser BLOB UNIQUE,  -- NULL if simulated
    PRIMARY KEY (room, student));
CREATE TABLE IF NOT EXISTS votes (
    room TEXT, student INT, question TEXT, answer INT, PRIMARY KEY (room, student, question),
    FOREIGN KEY (room, student) REFERENCES students ON DELETE CASCADE) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS answers (
    room TEXT, student INT, round INT, step INT, item INT, score INT, theta REAL, se REAL, is_last INT,
    PRIMARY KEY (room, student, round, step),
    FOREIGN KEY (room, student) REFERENCES students ON DELETE CASCADE) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS misses (browser BLOB, at REAL);
"""
# A write for a student who has gone, with their room or their rehearsal, does nothing.
IF_SEATED = "FROM students WHERE room = :room AND student = :student"


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "rooms.sqlite"
        self._lock = RLock()
        with self._refusing_faults():
            folder.mkdir(parents=True, exist_ok=True)
            self.path.touch(0o600)
            self._db = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            self._db.executescript(SCHEMA)
        self.sweep()

    # Reading

    def room(self, code: str) -> Room | None:
        with self._transaction("DEFERRED"):
            columns = "code, seed, view, question, rule, turn, revision"
            for row in self._rows(
                f"SELECT {columns} FROM rooms WHERE code = ? AND opened > ?", code, _oldest()
            ):
                begun, revealed = (
                    frozenset(it for _, it in self._rows(f"SELECT * FROM {table} WHERE room = ?", code))
                    for table in ("begun", "revealed")
                )
                return Room._make((*row, begun, revealed))
        return None

    def led_by(self, key: str) -> str:
        """The code of this browser's own room, if it has one."""
        rows = self._rows("SELECT code FROM rooms WHERE leader = ? AND opened > ?", _hashed(key), _oldest())
        return rows[0][0] if rows else ""

    def long_code(self, code: str) -> str:
        """For the QR code. It is too long to guess, so no limit on wrong codes need hold it up."""
        for (leader,) in self._rows("SELECT leader FROM rooms WHERE code = ?", code):
            return f"{code}-{int.from_bytes(_hashed(leader.hex(), code)) % 10**8}"
        return code

    def students(self, code: str) -> dict[int, bool]:
        """Whether each is simulated."""
        return dict(
            self._rows("SELECT student, browser IS NULL FROM students WHERE room = ? ORDER BY 1", code)
        )

    def answers(self, code: str, student: int | None = None) -> list[Answer]:
        return list(map(Answer._make, self._of("answers", Answer._fields, code, student)))

    def votes(self, code: str, student: int | None = None) -> list[Vote]:
        return list(map(Vote._make, self._of("votes", Vote._fields, code, student)))

    def tally(self, code: str, ballot: Ballot) -> list[int]:
        query = "SELECT answer, count() FROM votes WHERE room = ? AND question = ? GROUP BY 1"
        counts = dict(self._rows(query, code, ballot.key))
        return [counts.get(answer, 0) for answer in range(len(ballot.answers))]

    def is_rehearsing(self, code: str) -> bool:
        return bool(self._rows("SELECT 1 FROM students WHERE room = ? AND browser IS NULL LIMIT 1", code))

    # The leader's

    def start(self, key: str) -> str:
        self.sweep()
        with self._transaction():
            if code := self.led_by(key):
                return code
            taken = {code for (code,) in self._rows("SELECT code FROM rooms")}
            if len(taken) >= MOST_ROOMS:
                raise InputError(SERVER_FULL)
            while (code := "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))) in taken:
                pass
            row = (
                code,
                _hashed(key),
                time.time(),
                secrets.randbelow(MAX_SEED // 2),
                FIRST_BET,
                next(iter(RULES)),
            )
            self._db.execute("INSERT INTO rooms VALUES (?, ?, ?, ?, 'join', ?, ?, 0, 0)", row)
        return code

    def lead(self, code: str, view: str, question: str, rule: str) -> None:
        """Round 2's rule stays as it is once that round has begun."""
        with self._changing(code, is_turn=True):
            self._rows("UPDATE rooms SET view = ?, question = ? WHERE code = ?", view, question, code)
            if not self._rows("SELECT 1 FROM begun WHERE room = ? AND round = 2", code):
                self._rows("UPDATE rooms SET rule = ? WHERE code = ?", rule, code)

    def begin(self, code: str, round_: int) -> None:
        with self._changing(code, is_turn=True):
            self._rows("INSERT OR IGNORE INTO begun SELECT code, ? FROM rooms WHERE code = ?", round_, code)

    def reveal(self, code: str, question: str) -> None:
        with self._changing(code, is_turn=True):
            self._rows(
                "INSERT OR IGNORE INTO revealed SELECT code, ? FROM rooms WHERE code = ?", question, code
            )

    def rehearse(self, code: str, students: int) -> None:
        with self._changing(code):
            if not self.is_rehearsing(code):
                for _ in range(students):
                    self._seat(code, None)

    def dismiss(self, code: str) -> None:
        """Take the simulated students out, and reopen whatever only they had answered."""
        with self._changing(code, is_turn=True):
            self._rows("DELETE FROM students WHERE room = ? AND browser IS NULL", code)
            for opened, name, given in (("begun", "round", "answers"), ("revealed", "question", "votes")):
                in_use = f"SELECT {name} FROM {given} WHERE room = ?"
                self._rows(f"DELETE FROM {opened} WHERE room = ? AND {name} NOT IN ({in_use})", code, code)

    def end(self, code: str) -> None:
        self._erase("DELETE FROM rooms WHERE code = ?", code)

    def sweep(self) -> None:
        self._rows("DELETE FROM misses WHERE at < ?", time.time() - 60)
        self._erase("DELETE FROM rooms WHERE opened <= ?", _oldest())

    # A student's

    def join(self, code: str, key: str, typed: str = "") -> int:
        """The student's number, which is the one that they had if they have been here before."""
        with self._transaction():
            is_open, browser = self.room(code), _hashed(key, code)
            if is_open and (known := self._rows("SELECT student FROM students WHERE browser = ?", browser)):
                return int(known[0][0])
            # Past a limit even the right code is refused, or guessing would go on.
            guesser, now = _hashed(key, "guesser"), time.time()
            ((own, everyones),) = self._rows(
                "SELECT total(browser = ?), count() FROM misses WHERE at >= ?", guesser, now - 60
            )
            is_scanned = is_open and typed == self.long_code(code)
            if not is_scanned and (own >= MOST_MISSES or everyones >= MOST_MISSES_IN_ALL):
                raise InputError(TOO_MANY_MISSES if own >= MOST_MISSES else GUESSING)
            if is_open:
                if (
                    self._rows("SELECT count(browser) FROM students WHERE room = ?", code)[0][0]
                    >= MOST_STUDENTS
                ):
                    raise InputError(ROOM_FULL)
                with self._changing(code):
                    return self._seat(code, browser)
            self._rows("INSERT INTO misses VALUES (?, ?)", guesser, now)
        raise InputError(NO_ROOM)

    def vote(self, code: str, votes: Iterable[Vote]) -> None:
        """A student's last vote counts, until the question is revealed."""
        is_open = "NOT EXISTS (SELECT 1 FROM revealed WHERE room = :room AND question = :question)"
        with self._changing(code):
            self._db.executemany(
                f"REPLACE INTO votes SELECT room, student, :question, :answer {IF_SEATED} AND {is_open}",
                ({"room": code, **vote._asdict()} for vote in votes),
            )

    def show(self, code: str, student: int, round_: int, step: int, item: int) -> bool:
        """Note that a string is shown, and say whether this is the first time."""
        with self._transaction():
            return bool(
                self._db.execute(
                    "INSERT OR IGNORE INTO answers (room, student, round, step, item) "
                    f"SELECT room, student, :round, :step, :item {IF_SEATED}",
                    {"room": code, "student": student, "round": round_, "step": step, "item": item},
                ).rowcount
            )

    def answer(self, code: str, answers: Iterable[Answer]) -> None:
        """The first answer to a string counts."""
        with self._changing(code):
            self._db.executemany(
                "INSERT INTO answers "
                "SELECT room, student, :round, :step, :item, :score, :theta, :se, :is_last "
                f"{IF_SEATED} ON CONFLICT (room, student, round, step) DO UPDATE "
                "SET score = :score, theta = :theta, se = :se, is_last = :is_last WHERE score IS NULL",
                ({"room": code, **answer._asdict()} for answer in answers),
            )

    def _seat(self, code: str, browser: bytes | None) -> int:
        ((student,),) = self._rows("SELECT ifnull(max(student), 0) + 1 FROM students WHERE room = ?", code)
        self._rows("INSERT INTO students SELECT code, ?, ? FROM rooms WHERE code = ?", student, browser, code)
        return int(student)

    def _of(self, table: str, fields: tuple[str, ...], code: str, student: int | None) -> list[Any]:
        query = f"SELECT {', '.join(fields)} FROM {table} WHERE room = ?"
        if student is None:
            return self._rows(f"{query} ORDER BY 1, 2, 3", code)
        return self._rows(f"{query} AND student = ? ORDER BY 2, 3", code, student)

    def _erase(self, statement: str, *values: Any) -> None:
        with self._transaction():
            count = self._db.execute(statement, values).rowcount
        if count:
            self._rows("PRAGMA wal_checkpoint(TRUNCATE)")  # or the rows would live on in the log

    def _rows(self, statement: str, *values: Any) -> list[Any]:
        with self._lock, self._refusing_faults():
            return self._db.execute(statement, values).fetchall()

    @contextmanager
    def _changing(self, code: str, is_turn: bool = False) -> Iterator[None]:
        with self._transaction():
            self._rows(
                "UPDATE rooms SET revision = revision + 1, turn = turn + ? WHERE code = ?", is_turn, code
            )
            yield

    @contextmanager
    def _transaction(self, kind: str = "IMMEDIATE") -> Iterator[None]:
        """One inside another is part of it."""
        with self._lock, self._refusing_faults():
            if self._db.in_transaction:
                yield
                return
            with self._db:
                self._db.execute(f"BEGIN {kind}")
                yield

    @contextmanager
    def _refusing_faults(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            logging.getLogger(__name__).error(
                "Cannot use %s: %s. CATLAB_ROOMS sets its folder.", self.path, error
            )
            raise InputError(UNWRITABLE) from None


@cache
def open_store(folder: Path | None) -> Store:
    """On first use, so that a server's processes do not inherit one connection."""
    return Store(folder or user_state_path("catlab"))


def _hashed(key: str, salt: str = "") -> bytes:
    return sha256(f"{salt} {key}".encode()).digest()


def _oldest() -> float:
    return time.time() - LIFETIME
