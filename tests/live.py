"""Helpers for the live class: a browser without a browser, and the engine's account of a download."""

import csv
import json
import re
import secrets
from itertools import groupby

import numpy as np

import catlab
from catlab.apps import Live
from catlab.apps.live import rounds


class Browser:
    """Keeps every state that it is sent."""

    def __init__(self, options, address="", key=None):
        self.options, self.key = options, key or secrets.token_hex(16)
        self.app = Live(address, options)
        self.heard = [self.app.state]
        self.app.param.watch(lambda event: self.heard.append(event.new), "state")
        self.ask(hello=self.key, page="http://cat.example.edu/live")

    def ask(self, **request):
        self.app.request = json.dumps(request)
        return self

    def press(self, *names):
        for name in names:
            self.ask(press=name)
        return self

    def go(self, view, *presses):
        return self.ask(set="view", value=view).press(*presses)

    def answer(self, is_right):
        """The digits that were shown."""
        digits = digits_in(self.ask().press("show_digits").html("card"))
        self.ask(press="give_digits", value=digits if is_right else "0")
        return digits

    def html(self, region):
        return self.state["html"][region]

    def download(self, title):
        return self.ask(download=title).state["reply"]

    @property
    def state(self):
        return json.loads(self.app.state)

    @property
    def code(self):
        return self.app.room

    @property
    def said(self):
        return self.ask().app.readout


def digits_in(card):
    found = re.search(r'data-digits="(\d+)"', card)
    return found and found[1]


def rows_of(text):
    return list(csv.DictReader(text.splitlines()))


def assert_the_engine_agrees(rows, rule):
    """Each finished test in a download has the items that `catlab.run` gives for its answers."""
    assert rows
    for (name, round_), test in groupby(rows, lambda row: (row["id"], int(row["round"]))):
        bank, given = rounds.bank(round_), {row["item"]: int(row["resp"]) for row in test}
        responses = np.array([[given.get(item, 0) for item in bank.names]])
        design, student = rounds.rule_of(round_, rule).design, int(name.partition("-")[2])
        assert catlab.run(bank, design, responses, first=student - 1).item_names(0) == list(given)
