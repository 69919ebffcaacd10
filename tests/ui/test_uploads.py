"""Visitors' files: whose they are, when they are refused, and when they are freed."""

import gc
import weakref
from base64 import b64encode
from queue import Queue

import numpy as np
import pandas as pd
import pytest

import catlab
from catlab.apps.lab.origin import Origin, dataset
from catlab.apps.sources import BankSource
from catlab.engine.checks import Question
from catlab.ui.options import Options
from catlab.ui.scene import Page, Scene
from catlab.ui.settings import UPLOAD, Choice, FileInput, Settings
from catlab.ui.visit import Visit
from tests.pages import said, upload, visit

BANK = "item,a,b\n" + "".join(f"mine{k},1.5,{k / 5 - 2}\n" for k in range(20))
PDF = b"%PDF-1.7\n" + bytes(range(256)) * 4
RESPONSES = "id,q1,q2,q3\n" + "".join(f"p{k},{k % 2},{k // 2 % 2},{k // 4 % 2}\n" for k in range(40))


def test_an_upload_reaches_no_other_visitor_and_is_freed_on_leaving():
    mine, theirs = visit("one_cat"), visit("one_cat")
    upload(mine, "bank_file", "bank.csv", BANK)
    assert "mine10" in said(mine.scene)
    theirs.handle({"set": "bank", "value": "upload"})
    assert "No file" in theirs.problem
    upload(theirs, "bank_file", "bank.csv", BANK.replace("mine", "theirs"))
    assert "theirs10" in said(theirs.scene)

    bank = weakref.ref(BankSource.of(mine.settings, mine.inputs).read().bank)
    mine.close()
    gc.collect()
    assert bank() is None


def test_a_second_upload_replaces_the_first():
    visitor = visit("one_cat")
    for name in ("mine", "newer"):
        upload(visitor, "bank_file", "bank.csv", BANK.replace("mine", name))
    assert "newer10" in said(visitor.scene)


def test_uploads_are_refused_by_size_before_they_are_sent():
    gc.collect()
    options = Options(upload_budget=150 * 2**20)
    first, second = visit("one_cat", options=options), visit("one_cat?step=3", options=options)
    announce = {"upload": "bank_file", "name": "big.csv", "size": 90 * 2**20}
    assert not second.handle(announce | {"size": 101 * 2**20})
    assert "limit is 100 MB" in second.notices[0]
    assert first.handle(announce)
    first.handle({"upload": "bank_file", "piece": b64encode(bytes(70 * 2**20)).decode()})
    assert not second.handle(announce)
    assert "150 MB" in second.notices[0]
    assert second.settings.step == 3
    first.close()
    assert second.handle(announce)
    second.close()


@pytest.mark.parametrize("threads", [False, True])
@pytest.mark.parametrize(
    ("address", "control", "good", "bad"),
    [
        ("lab?view=data&percentile=30", "responses_file", RESPONSES, PDF),
        ("lab?view=data&model=rasch", "bank_file", BANK, PDF),
        ("stopping?length=10", "bank_file", BANK, BANK.replace("1.5", "steep", 1)),
        ("one_cat?step=3", "bank_file", BANK, "a,b\n" + "1.1,0.5\n" * 2001),
        ("lab?view=data&model=rasch", "bank_file", None, PDF),
    ],
    ids=["a PDF", "no bank", "a word for a slope", "too many items", "the first file"],
)
def test_a_refused_file_leaves_everything_as_it_was(address, control, good, bad, threads):
    calls = Queue()
    visitor = visit(address, calls.put if threads else None)

    def send(name, content):
        if content:
            upload(visitor, control, name, content)
        while visitor.job:
            calls.get(timeout=30)()
        return visitor.scene, visitor.settings.values(), visitor.inputs, visitor.problem

    before = send("good.csv", good)
    assert not visitor.notices
    assert not visitor.problem
    assert send("bad.csv", bad) == before
    assert len(visitor.notices) == 1


def read_words(content, name, separator):
    if not separator:
        raise Question("What separates the words?")
    return content.decode().split(separator)


def wordy_scene(settings, inputs):
    if settings.words != UPLOAD:
        return Scene()
    return Scene(" ".join(inputs.uploads["words_file"].read(read_words, settings.separator)))


class Wordy(Settings):
    words = Choice("Words", {"none": "None", UPLOAD: "Your own"})
    separator = Choice("Separator", {"": "Not said", "+": "Plus", "/": "Slash"})
    words_file = FileInput("Upload words", "words", wordy_scene, reading=("separator",))


def test_a_file_that_raises_a_question_is_kept_and_read_as_the_settings_say():
    visitor = Visit(Page("words", "", Wordy, wordy_scene), "separator=/", Options())
    upload(visitor, "words_file", "words.txt", "a+b/c")
    assert (visitor.problem, visitor.notices) == ("What separates the words?", [])
    for separator, expected in [("+", "a b/c"), ("/", "a+b c")]:
        visitor.handle({"set": "separator", "value": separator})
        assert visitor.scene.readout == expected


def test_a_removed_file_is_freed_and_the_page_goes_back_to_its_own():
    visitor = visit("stopping?length=10")
    lessons = said(visitor.scene)
    upload(visitor, "bank_file", "bank.csv", BANK)
    file = weakref.ref(visitor.inputs.uploads["bank_file"])
    gc.disable()  # its room in the budget must come free at once
    try:
        visitor.handle({"remove": "bank_file"})
        assert file() is None
    finally:
        gc.enable()
    assert said(visitor.scene) == lessons


@pytest.mark.parametrize("address", ["one_cat", "stopping", "exposure", "lab?view=bank"])
def test_a_bank_from_python_gives_what_its_file_does(address):
    given, uploaded = visit(address), visit(address)
    names = [f"mine{k}" for k in range(20)]
    given.give("bank_file", catlab.Bank(1.5, [k / 5 - 2 for k in range(20)], names=names))
    upload(uploaded, "bank_file", "bank.csv", BANK)
    assert said(given.scene) == said(uploaded.scene) != said(visit(address).scene)


@pytest.mark.parametrize("form", ["array", "frame", "path"])
def test_responses_from_python_are_read_like_a_file(form, tmp_path):
    (tmp_path / "quiz.csv").write_text(RESPONSES.replace("p5,1,", "p5,,"))
    frame = pd.read_csv(tmp_path / "quiz.csv", index_col="id")
    visitor = visit("lab?view=data")
    visitor.give(
        "responses_file", {"array": frame.values, "frame": frame, "path": tmp_path / "quiz.csv"}[form]
    )
    assert np.array_equal(
        dataset(Origin.of(visitor.settings, visitor.inputs)).responses, frame, equal_nan=True
    )


def test_offered_files_are_options_only_where_they_are_offered(tmp_path):
    (tmp_path / "ours.csv").write_text(BANK)
    options = Options(data=tmp_path)
    offered = visit("stopping?bank=ours.csv&pin=length%3D10", options=options)
    assert (offered.notices, offered.problem) == ([], "")
    assert "on ours.csv" in offered.scene.source
    assert type(offered.settings) is type(visit("stopping", options=options).settings)
    assert list(offered.settings.controls()) == list(visit("stopping").settings.controls())
    assert "must be one of" in visit("stopping?bank=ours.csv").notices[0]


def test_a_host_that_takes_no_uploads_offers_none():
    visitor = visit("one_cat", options=Options(takes_uploads=False))
    upload(visitor, "bank_file", "bank.csv", BANK)
    assert not visitor.inputs.uploads
    assert "bank_file" not in visitor.settings.controls()
    assert UPLOAD not in visitor.settings.controls()["bank"].options


def test_several_settings_change_together_or_not_at_all():
    visitor = visit("stopping")
    visitor.handle({"change": {"bank_mean": 0.52, "bank_sd": "0.5"}})
    visitor.handle({"change": {"bank_mean": 1, "bank_sd": 99}})
    assert (visitor.settings.bank_mean, visitor.settings.bank_sd) == (0.5, 0.5)
    assert "from 0.3 to 2" in visitor.notices[0]


def follow(visitor, address, **contents):
    """Open another page, and bring these files to it as the browser does."""
    onward = visit(address)
    for control, content in contents.items():
        file = visitor.files[control]
        upload(onward, control, file["name"], content, kept=file["kept"])
    return onward


@pytest.mark.parametrize(
    ("address", "source"),
    [
        ("exposure", "on bank.csv"),
        ("one_cat?bank=upload&step=2", "on bank.csv"),
        ("lab?view=data", "Simulated people, on bank.csv"),
        ("exposure?bank=lesson", "the lesson’s 500 people"),
        ("lab?view=data&data=class", "the lesson’s class"),
    ],
)
def test_a_bank_follows_its_visitor_unless_the_address_names_another(address, source):
    first = visit("stopping")
    upload(first, "bank_file", "bank.csv", BANK)
    onward = follow(first, address, bank_file=BANK)
    assert (onward.notices, onward.problem, onward.files.keys()) == ([], "", {"bank_file"})
    assert source in onward.scene.source


def test_a_file_that_was_set_aside_follows_without_being_used():
    first = visit("stopping")
    upload(first, "bank_file", "bank.csv", BANK)
    first.handle({"set": "bank", "value": "lesson"})
    onward = follow(first, "exposure", bank_file=BANK)
    assert (onward.settings.bank, onward.files["bank_file"]["name"]) == ("lesson", "bank.csv")


@pytest.mark.parametrize(
    ("query", "expected"), [("", "a b/c"), ("words=upload", "a b/c"), ("separator=/", "a+b c")]
)
def test_how_a_file_is_read_follows_it(query, expected):
    page = Page("words", "", Wordy, wordy_scene)
    first, onward = Visit(page, "", Options()), Visit(page, query, Options())
    upload(first, "words_file", "words.txt", "a+b/c")
    first.handle({"set": "separator", "value": "+"})
    upload(onward, "words_file", "words.txt", "a+b/c", kept=first.files["words_file"]["kept"])
    assert onward.scene.readout == expected
