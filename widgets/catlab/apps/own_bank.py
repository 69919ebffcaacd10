"""What every page shows of a bank file: the model that is assumed, and any question about its table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..data.bank_choices import POLYTOMOUS, BankQuestion
from ..data.bank_columns import BankTable
from ..data.bank_words import ROLES, UNKNOWN
from ..data.banks import BankFile
from ..engine.checks import InputError
from ..ui.inputs import Inputs
from ..ui.scene import Action, Menu, Scene, Table
from ..ui.settings import UPLOAD
from .sources import AS_FOUND, BankReading, BankSource

ROWS, CELL = 5, 24  # of the file that are shown, and characters of each cell
METRIC_TITLES = {AS_FOUND: "As the file says", "logistic": "Logistic (D = 1)", "normal": "Normal (D = 1.702)"}
SCALES = {"": "θ", "50 10": "T scores (50, 10)", "200 10": "RIT (200, 10)", "500 100": "Scaled (500, 100)"}
OWN_FILE_ONLY = ("bank_check", "bank_scale")
WHERE_TO_ANSWER = {
    "columns": "Choose in the menu under each heading.",
    "metric": "Choose under Slopes.",
    "scale": "Choose under Scale, or type its mean and SD under More.",
}

MakeScene = Callable[[Any, Inputs], Scene]


def with_own_bank(
    make: MakeScene, decide: Callable[[Any, Inputs], BankFile | None] | None = None
) -> MakeScene:
    """A page's scene, or in its place a question about the bank. `decide` lets responses choose the model."""

    def scene(settings: Any, inputs: Inputs) -> Scene:
        source = BankSource.of(settings, inputs)
        if (table := source.table) is None:
            return _with(make(settings, inputs), hidden=OWN_FILE_ONLY)
        try:
            read = source.read()
        except InputError as fault:
            return _check(settings, table, fault)
        if settings.bank_check and source.option == UPLOAD:
            return _check(settings, table, read)

        label, notes = "Bank’s model", []
        if read.readings and decide and (decided := decide(settings, inputs)):
            notes, read = list(decided.notes[len(read.notes) :]), decided
            if not read.assumption:
                label, pressed = "Bank’s model, by the responses", settings.pressed
                settings = settings.changed({"bank_model": read.model})
                settings.pressed = pressed
        if read.assumption:
            label, notes = "Bank’s model, assumed", [*notes, read.assumption]
        hidden = ("bank_scale",) if source.option == UPLOAD else OWN_FILE_ONLY
        menus = [_model_menu(label, read.model)] if read.model else []
        return _with(make(settings, inputs), hidden, menus, notes)

    return scene


def _with(
    shown: Scene, hidden: tuple[str, ...], menus: Sequence[Menu] = (), notes: Sequence[str] = ()
) -> Scene:
    return replace(
        shown, actions=[*menus, *shown.actions], notes=[*shown.notes, *notes], hidden=[*shown.hidden, *hidden]
    )


def _model_menu(label: str, model: str | None) -> Menu:
    return _menu(label, "bank_model", {name: title.capitalize() for name, title in POLYTOMOUS.items()}, model)


def _menu(label: str, setting: str, titles: dict[str, str], value: str | None) -> Menu:
    return Menu(label, [Action(title, {setting: name}, name == value) for name, title in titles.items()])


def _check(settings: BankReading, table: BankTable, outcome: BankFile | InputError) -> Scene:
    """The file's first rows, with the controls that bear on what came of reading it."""
    topic, model = "", settings.bank_choices.model
    if isinstance(outcome, BankFile):
        found = f"{table.name} holds {len(outcome.bank):,} items."
        message, model = " ".join([found, *outcome.notes, outcome.assumption]).strip(), outcome.model
    elif isinstance(outcome, BankQuestion):
        message, topic = f"{outcome.cause} {WHERE_TO_ANSWER[outcome.topic]}", outcome.topic
    else:
        message = str(outcome)
    actions: list[Action | Menu] = [_model_menu("Bank’s model", model)] if model else []
    if settings.bank != UPLOAD:
        return Scene(message, actions=actions, hidden=OWN_FILE_ONLY)
    if topic in ("", "metric"):
        actions.append(_menu("Slopes", "bank_metric", METRIC_TITLES, settings.bank_metric))
    if topic in ("", "scale"):
        scales = SCALES | {settings.bank_scale: SCALES.get(settings.bank_scale, settings.bank_scale)}
        actions.append(_menu("Scale", "bank_scale", scales, settings.bank_scale))
    if settings.bank_columns:
        actions.append(Action("Reset the columns", {"bank_columns": ""}))
    if isinstance(outcome, BankFile):
        actions.append(Action("Use this bank", {"bank_check": False}))
    return Scene(
        message,
        tables=[_first_rows(settings, table)],
        actions=actions,
        source=f"From {table.name}",
        hidden=() if topic in ("", "scale") else ("bank_scale",),
    )


def _first_rows(settings: BankReading, table: BankTable) -> Table:
    # An address made for another file may name columns that this one lacks.
    said = {
        int(place): role for place, role in settings.bank_choices.columns if int(place) <= len(table.columns)
    }
    roles = table.roles(replace(settings.bank_choices, columns=tuple(said.items())))

    def menu(place: int) -> Menu:
        def choice(role: str) -> Action:
            columns = "".join(
                f"{number}{name}" for number, name in sorted((said | {place + 1: role}).items())
            )
            return Action(
                ROLES[role], {"bank_columns": columns, "bank_check": True}, role == roles[place].name
            )

        unknown = [Action("What is this?", {}, chosen=True)] if roles[place] == UNKNOWN else []
        return Menu(table.label(place)[:CELL], [*unknown, *map(choice, ROLES)])

    rows = zip(*([cell[:CELL] for cell in column[:ROWS].text] for column in table.columns), strict=True)
    menus = [menu(place) for place in range(len(roles))]
    return Table("The first rows of the file", menus, list(rows), groups=[(it.label, 1) for it in menus])
