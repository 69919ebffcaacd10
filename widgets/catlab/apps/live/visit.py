"""A visitor in a room: all that is written to one is written here, by whoever has the right to."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ...engine.checks import InputError
from ...studies.digit_span import read_digits
from ...ui.address import names_in
from ...ui.agenda import Later
from ...ui.visit import Visit
from . import rehearsal, rounds
from .ballots import all_ballots, on_offer
from .room import Class, Entrance, Room, Seat, Test, Vote
from .settings import ROUNDS, LiveSettings

if TYPE_CHECKING:
    from .store import Store
    from .watch import Watch

ENDED = "This room has ended, and its answers are deleted."
LED = ("view", "question", "rule")  # the settings that are the room's
KEY = re.compile("[0-9a-f]{32}")


class RoomVisit(Visit):
    """The browser first says hello with its key, which stays here and is in no state.

    Attributes:
        push: runs a function on the visit's behalf from another thread, then redraws.
    """

    push: Later
    settings: LiveSettings
    code = ""
    _key = _url = ""
    _student: int | None = None  # None for the leader
    _is_ending = False

    @property
    def store(self) -> "Store":
        from .store import open_store  # which loads sqlite3

        return open_store(self.options.rooms)

    @property
    def watch(self) -> "Watch":
        from .watch import watch

        return watch(self.store)

    def handle(self, request: dict[str, Any]) -> Any:
        if "set" in request or "share" in request:  # the first comes back as a change
            return super().handle(request)
        notices, is_showing = [], False
        try:
            match request, self.inputs.room:
                case {"hello": str(key), "page": str(url)}, _ if KEY.fullmatch(key):
                    self._key, self._url, notices = key, url, self.notices
                    self._arrive(self.settings.room)
                case _, None:
                    return super().handle(request)
                case {"join": str(code)}, Entrance():
                    self._enter(code)
                case {"start": True}, Entrance():
                    self._enter(self.store.start(self._key))
                case {"press": "show_digits"}, Seat() as seat:
                    is_showing = self._show_digits(seat)
                case {"press": "give_digits"}, Seat() as seat:
                    self._give_digits(seat, read_digits(request.get("value")))
                case {"vote": int(answer), "question": question}, Seat(ballot=ballot, student=student):
                    if ballot and question == ballot.key and 0 <= answer < len(ballot.answers):
                        self.store.vote(self.code, [Vote(student, ballot.key, answer)])
                case _, now:
                    super().handle(request)
                    notices = self.notices
                    if "open" in request and read_code(self.settings.room) not in ("", self.code):
                        self._arrive(self.settings.room)
                    elif isinstance(now, Class):
                        self._lead(now, request)
        except InputError as refusal:
            notices = [str(refusal)]
        self.refresh(is_showing)
        self.notices = notices or self.notices
        return None

    def refresh(self, is_showing: bool = False) -> None:
        """Read the room, and make its scene. If it cannot be read, the scene stays."""
        try:
            room = self.store.room(self.code) if self.code else None
            now = self._read(room, is_showing) if room else Entrance()
        except InputError as fault:
            self.notices = [str(fault)]
            return
        controls, has_ended = self.settings.controls(), self.code and not room
        led = {
            name: getattr(room, name) if isinstance(now, Class) else controls[name].default for name in LED
        }
        if has_ended:
            self._leave()
        if not (wanted := {**led, "room": self.code}).items() <= self.settings.values().items():
            self.settings = self.settings.changed(wanted)
        self.hear(now)
        if has_ended:
            self.notices = [ENDED]

    def notice(self, room: Room | None) -> None:
        """On the watch's thread. A phone is redrawn only when the leader has done something."""
        now = self.inputs.room if self.code else None
        if isinstance(now, Class):
            is_moving = bool(room and now.simulated and self._rehearse(now))
            if is_moving or not room or room.revision != now.room.revision:
                self.push(self.refresh)
        elif isinstance(now, Seat) and (not room or room.turn > now.room.turn):
            self.push(self.refresh)

    def close(self) -> None:
        self._leave()
        super().close()

    def _arrive(self, typed: str) -> None:
        """With no code, a leader is back in their own room. Their address may say where to take it."""
        if code := typed or self.store.led_by(self._key):
            self._enter(code)
        if self.code and self._student is None and (room := self.store.room(self.code)):
            self._move(room, {name: getattr(self.settings, name) for name in LED if name in self._in_address})

    def _enter(self, typed: str) -> None:
        code = read_code(typed)
        is_leader = code and code == self.store.led_by(self._key)
        self._student = None if is_leader else self.store.join(code, self._key, typed)
        self.code, self._is_ending = code, False
        self.watch.followers.add(self)

    def _leave(self) -> None:
        if self.code:
            self.watch.followers.discard(self)
        self.code = ""

    def _read(self, room: Room, is_showing: bool) -> Class | Seat:
        store, code = self.store, room.code
        if self._student is None:
            invitation = _invitation(self._url, store.long_code(code), self.options.class_host)
            given = store.students(code), [it for it in store.answers(code) if it.score is not None]
            ballots = all_ballots(self.options, room.seed)
            tally = store.tally(code, on_offer(ballots, room.question))
            return Class(room, *given, store.votes(code), ballots, tally, invitation, self._is_ending)
        seat = Seat(room, self._student, store.answers(code, self._student), is_showing=is_showing)
        if room.view != "vote":
            return seat
        ballot = on_offer(all_ballots(self.options, room.seed), room.question)
        own = {vote.question: vote.answer for vote in store.votes(code, self._student)}
        seat = replace(seat, ballot=ballot, vote=own.get(ballot.key))
        if ballot.key not in room.revealed:
            return seat
        return replace(seat, tally=store.tally(code, ballot), is_rehearsal=store.is_rehearsing(code))

    def _lead(self, now: Class, request: dict[str, Any]) -> None:
        room, store = now.room, self.store
        self._is_ending = request.get("press") == "end" or (self._is_ending and request.keys() <= {"id"})
        match request:
            case {"press": "reveal"} if room.view == "vote":
                store.reveal(room.code, on_offer(now.ballots, room.question).key)
            case {"press": "begin"} if room.view in ROUNDS:
                store.begin(room.code, ROUNDS[room.view])
            case {"press": "rehearse"}:
                store.rehearse(room.code, rehearsal.STUDENTS)
            case {"press": "dismiss"}:
                store.dismiss(room.code)
            case {"delete": True} if now.is_ending:
                store.end(room.code)
            case {"open": str(query)}:
                self._move(
                    room, {name: getattr(self.settings, name) for name in {"view", *names_in(query)} & {*LED}}
                )
            case _:
                self._move(room, {name: getattr(self.settings, name) for name in LED})

    def _move(self, room: Room, changes: dict[str, Any]) -> None:
        if (moved := room._replace(**changes)) != room:
            self.store.lead(room.code, moved.view, moved.question, moved.rule)

    def _rehearse(self, now: Class) -> bool:
        random = np.random.default_rng()
        if votes := rehearsal.votes(now, random):
            self.store.vote(now.room.code, votes)
        if answers := rehearsal.answers(now, random):
            self.store.answer(now.room.code, answers)
        return bool(votes or answers)

    # These two act on the test as this browser last saw it, so a repeated request names a step that is done.

    def _show_digits(self, seat: Seat) -> bool:
        if not (test := _open_test(seat)) or test.waiting:
            return False
        return self.store.show(self.code, seat.student, test.round, len(test.answers) + 1, test.next_item())

    def _give_digits(self, seat: Seat, typed: str) -> None:
        if (test := _open_test(seat)) and (shown := test.waiting):
            score = int(typed == rounds.digits(test.round, shown.item))
            self.store.answer(self.code, [test.answered(shown.item, score)])


def read_code(typed: str) -> str:
    """
    >>> read_code(" kxb-rtm ")
    'KXBRTM'
    """
    return re.sub("[^A-Z]", "", typed[:100].upper())


def _open_test(seat: Seat) -> Test | None:
    if (round_ := ROUNDS.get(seat.room.view, 0)) not in seat.room.begun:
        return None
    test = Test.of(seat.room, round_, seat.student, seat.answers)
    return None if test.is_over else test


@lru_cache(maxsize=64)
def _invitation(url: str, code: str, class_host: str) -> dict[str, str]:
    from ...ui.share import share  # which loads segno

    return share(url, f"room={code}", False, class_host)
