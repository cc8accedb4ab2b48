"""Recording an erratum or a decision, withdrawing one, and confirming what waits for review."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from vescheck.app.office import corrections, settling
from vescheck.app.office.recording import Edit
from vescheck.app.office.settling import AmendmentForm, Fact, Way
from vescheck.reference.model import Flag
from vescheck.reference.stations import CURVE_LABEL
from vescheck_desktop.office.reviewing import ChangeDialog
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.form import Form, abreast
from vescheck_desktop.widgets.parts import Slot, Text, button, column, panel, row

_ONE = "one figure"
_TYPES = {"decision": "The office's decision", "erratum": "An author's erratum"}


def settle(
    session: Session, parent: QWidget, title: str, facts: Sequence[Fact], ways: Mapping[str, Way] | None = None
) -> ChangeDialog:
    form = _AmendmentFields(session, facts, ways or {})
    return ChangeDialog(session, parent, title, form, form.edit, "Record")


def withdraw(session: Session, parent: QWidget, amendment_id: str) -> ChangeDialog:
    form = Form()
    purpose = "It ends today and stays in the history. Answers as of the days when it was in force keep it."
    form.lay_out(Text(purpose, "quiet"), form.line("why", "Why it is withdrawn"))

    def make_edit() -> Edit:
        why = form.value("why")
        return lambda _, draft: settling.withdraw(draft, amendment_id, why)

    return ChangeDialog(session, parent, "Withdraw an erratum or a decision", form, make_edit, "Withdraw")


def confirm(session: Session, parent: QWidget, flag: Flag) -> ChangeDialog:
    title = "Confirm for the figures as they now are"
    return ChangeDialog(
        session, parent, title, None, lambda: lambda _, draft: corrections.confirm(draft, flag), "Confirm"
    )


class _AmendmentFields(Form):
    def __init__(self, session: Session, facts: Sequence[Fact], ways: Mapping[str, Way]) -> None:
        self._library, self._facts, self._ways = session.library, facts, ways
        today = self._library.today()
        first = next((index for index, fact in enumerate(facts) if not fact.amendments(today)), 0)
        super().__init__(
            {"fact": str(first), "type": "decision", "dated": today.isoformat(), "way": "" if ways else _ONE}
        )
        names = {str(index): f"{fact.station.title}: {fact.name}" for index, fact in enumerate(facts)}
        self._offers = Slot(spacing=0)
        choices = {name: way.words for name, way in ways.items()} | {_ONE: "Something else, for one figure"}
        whole = self.choice("way", "What is right?", choices)
        self._one = panel(
            column(self.choice("fact", "Figure", names), self.line("value", "Value that holds"), self._offers)
        )
        self._published = self.line("published_in", "Where the erratum appeared", "Optional")
        self.lay_out(
            whole,
            self._one,
            abreast(self.choice("type", "This is", _TYPES), self.line("dated", "Date", "2026-03-31")),
            self.line("who", "Who decided, or the erratum's author"),
            self._published,
            self.line("why", "Why", "For whoever reads this later"),
            Text(
                "It takes the place of any earlier decision on the same figure. What is printed stays on show.", "quiet"
            ),
        )
        whole.setVisible(bool(ways))
        self._shown = "", ""
        self.changed.connect(self._follow)
        self._follow()

    def edit(self) -> Edit:
        typed = self.values()
        way, fact = typed.pop("way"), self._facts[int(typed.pop("fact"))]
        form = AmendmentForm(**typed, overrules=True)
        if way == _ONE:
            return partial(settling.settle, fact=fact, form=form)
        return partial(settling.settle_whole, way=self._ways.get(way), form=form)

    def _follow(self) -> None:
        """What was typed for one figure, or one kind of amendment, must not pass for another's."""
        self._one.setVisible(self.value("way") == _ONE)
        (fact, kind), self._shown = self._shown, (self.value("fact"), self.value("type"))
        if kind != self._shown[1]:
            erratum = self.value("type") == "erratum"
            self._published.setVisible(erratum)
            self.fill(dated="" if erratum else self._library.today().isoformat())
        if fact != self._shown[0]:
            self._offer(self._facts[int(self._shown[0])])

    def _offer(self, fact: Fact) -> None:
        self.fill(value="")
        unit = "" if fact.quantity == CURVE_LABEL else " Ω·m" if fact.quantity == "resistivity" else " m"
        offers = []
        for value, where in settling.values_on_record(self._library, fact).items():
            use = button(f"Use {value}{unit}", partial(self.fill, value=value), "link")
            line = row(use, Text(where, "quiet"))
            line.setStretch(1, 1)
            offers.append(line)
        self._offers.fill(*offers)
