"""Tells this process's visitors when their room has changed, whichever process changed it."""

import logging
import time
from contextlib import suppress
from functools import cache
from threading import Thread
from typing import Protocol

from ...engine.checks import InputError
from .room import Room
from .store import Store

LOOK_EVERY, SWEEP_EVERY = 0.2, 60  # seconds


class Follower(Protocol):
    code: str

    def notice(self, room: Room | None) -> None: ...


class Watch:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.followers: set[Follower] = set()
        Thread(target=self._keep_looking, name="catlab rooms", daemon=True).start()

    def look(self) -> None:
        room_of = cache(self.store.room)
        for follower in list(self.followers):
            try:
                follower.notice(room_of(follower.code))
            except InputError:  # the store has logged it, and may be back by the next look
                return
            except Exception:  # one visit's fault must not end the watch on all
                self.followers.discard(follower)
                logging.getLogger(__name__).exception("Could not show a visitor their room")

    def _keep_looking(self) -> None:
        while True:
            for _ in range(round(SWEEP_EVERY / LOOK_EVERY)):
                time.sleep(LOOK_EVERY)
                self.look()
            with suppress(InputError):
                self.store.sweep()


@cache
def watch(store: Store) -> Watch:
    return Watch(store)
