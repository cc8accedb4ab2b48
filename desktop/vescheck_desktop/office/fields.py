"""Forms whose fields are named after those of a form in the core."""

from dataclasses import asdict, replace

from PySide6.QtWidgets import QComboBox, QLineEdit

from vescheck.app.office.areas import TERRAINS, UNKNOWN_SETTING, AreaForm, placed
from vescheck.app.office.forms import RangeForm, SourceForm
from vescheck.reference.model import Reference
from vescheck_desktop.widgets.form import Form, abreast
from vescheck_desktop.widgets.parts import Text, panel

_EXTENTS = {
    "": "The town or LGA named above",
    "town": "A whole town",
    "lga": "A whole LGA",
    "site": "One site, such as a campus",
    "region": "A region wider than an LGA",
}
_FAMILIES: dict[str, str] = {name: name.capitalize() or "Not needed, or not known" for name in ("", *TERRAINS)}
_LEFT_BLANK = {"setting": "Choose one, name another, or leave it to the map", "state": "Optional", "lga": "Optional"}
KINDS = {"paper": "A published paper", "own": "The firm's own work, or a client's"}
_MEANINGS = {
    "paper": "Every export holds it, with its positions.",
    "own": "Answers name it as in-house evidence, and exports can leave it out.",
}
_DEPTHS_TO = {"": "Not stated", "top": "The aquifer's top", "base": "Its base"}


class SourceFields(Form):
    """A paper's details, or the fewer that the firm's own work needs. `brief` leaves out those of a journal."""

    def __init__(self, start: SourceForm, *, brief: bool = False) -> None:
        super().__init__(asdict(start))
        self._start_form, self._meaning = start, Text(role="quiet")
        kind = self.choice("kind", "Whose work is it?", KINDS)
        title, authors = (
            self.line("title", "Title", "As it should be cited"),
            self.line("authors", "Authors, or the firm"),
        )
        dated = self.line("dated", "Year, or date", "2021, or 2026-03-31")
        self._of_a_paper = [self.line("doi", "DOI", "Optional")]
        if not brief:
            self._of_a_paper.append(self.line("journal", "Journal", "Optional"))
            details = (self.line(name, name.capitalize()) for name in ("volume", "issue", "pages", "licence"))
            self._of_a_paper.append(panel(abreast(*details)))
        doi, *rest = self._of_a_paper
        self.lay_out(kind, self._meaning, title, authors, abreast(dated, doi), *rest)
        self.changed.connect(self._follow_the_kind)
        self._follow_the_kind()

    def form(self) -> SourceForm:
        return replace(self._start_form, **self.values())

    def _follow_the_kind(self) -> None:
        kind = self.value("kind")
        self._meaning.say(_MEANINGS.get(kind, ""))
        for field in self._of_a_paper:
            field.setVisible(kind != "own")


class AreaFields(Form):
    def __init__(self, reference: Reference, start: AreaForm) -> None:
        super().__init__(asdict(start))
        settings = {name: name for name in (*map(str, reference.settings), UNKNOWN_SETTING)}
        self._reference = reference
        self.found = Text(role="quiet")
        self.found.hide()
        self.lay_out(
            self.line("name", "Town or area"),
            self.found,
            self.choice("setting", "Geological setting", settings, or_type=_LEFT_BLANK["setting"]),
            self.choice("family", "Kind of ground, if the setting is not in the list", _FAMILIES),
            Text("Areas in different settings are never pooled. One whose setting is not known stands alone.", "quiet"),
            abreast(
                self.line("state", "State", _LEFT_BLANK["state"]),
                self.line("lga", "Local government area", _LEFT_BLANK["lga"]),
            ),
            self.choice("extent", "How much ground was surveyed", _EXTENTS),
            self.line("aliases", "Other names", "Optional, separated by semicolons"),
        )
        if not start.name:
            self.changed.connect(self._show_what_the_map_gives)

    def _show_what_the_map_gives(self) -> None:
        """In the blank fields, and not as their text: the stations' positions may yet place the area better."""
        form = self.form()
        found, notes = placed(self._reference, form, ()) if form.name.strip() else (form, [])
        is_placed = found != form
        self.found.setText(" ".join([*notes, "Type over anything that is wrong."]))
        self.found.setVisible(is_placed)
        for name, hint in _LEFT_BLANK.items():
            field = self.inputs[name]
            line = field.lineEdit() if isinstance(field, QComboBox) else field
            assert isinstance(line, QLineEdit)
            line.setPlaceholderText(f"{given} (from the map)" if (given := getattr(found, name)) else hint)

    def form(self) -> AreaForm:
        return AreaForm(**self.values())


class RangeFields(Form):
    def __init__(self, start: RangeForm) -> None:
        super().__init__(asdict(start))
        self._start_form = start
        self.lay_out(
            abreast(self.line("low", "Lowest aquifer resistivity (Ω·m)"), self.line("high", "Highest (Ω·m)")),
            abreast(self.line("printed_in", "Printed in", "Abstract"), self.line("page", "PDF page", "Optional")),
            self.line("soundings", "Number of soundings", "Optional"),
            abreast(
                self.line("shallowest", "Least depth (m)", "Optional"),
                self.line("deepest", "Greatest depth (m)", "Optional"),
                self.choice("depths_to", "Measured to", _DEPTHS_TO),
            ),
            self.line("note", "Note", "Any doubt about it, shown wherever it is cited"),
        )

    def form(self) -> RangeForm:
        return replace(self._start_form, **self.values())
