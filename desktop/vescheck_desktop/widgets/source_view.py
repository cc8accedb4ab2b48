"""What a cited figure's link opens: where it is printed, and that page of the user's own PDF."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QSpinBox, QStackedWidget, QTabWidget, QWidget

from vescheck.app.documents import ShownPage, ShownTable
from vescheck.app.papers import Papers, UnconfirmedPaper
from vescheck.errors import VesCheckError
from vescheck.files.papers.search import PageQuestion
from vescheck.reference.figures import Figure
from vescheck.reports.provenance import figure_blocks, printed_figures, search_blocks
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.file_dialogs import choose_file
from vescheck_desktop.widgets.page_view import PageView, show_page_number
from vescheck_desktop.widgets.parts import Text, button, column, confirm, heading, panel, row

_INVITATION = (
    "Attach your own copy of this paper, and VES Check will find each table's page, check the transcribed figures "
    "against it, and open it here from then on, offline. The PDF stays on this computer."
)


class SourceView(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Source")
        self._session = session
        self._questions: dict[str, PageQuestion] = {}
        self.figure: Figure | None = None
        self.details, self.tables = DocumentView(session), DocumentView(session, "No PDF has been attached.")
        self.tabs = QTabWidget()
        self.tabs.addTab(self.details, "This figure")
        self.tabs.addTab(self.tables, "All tables")
        self.page_view, self.message = PageView(), Text()
        self.page_number = QSpinBox(prefix="Page ", minimum=1)
        self.page_number.setKeyboardTracking(False)
        self.page_number.setAccessibleName("PDF page")
        self.page_number.valueChanged.connect(self._open_page)
        self.set_page = button("The table is on this page", self._set_page)
        self._tools = panel(row(self.page_number, self.set_page, None, button("Replace PDF…", self._choose_pdf)))
        attach = row(button("Attach PDF…", self._choose_pdf, "primary"), None)
        self._right = QStackedWidget()
        self._right.addWidget(
            panel(column(heading("See the page"), Text(_INVITATION), attach, None, margin=24), "card")
        )
        self._right.addWidget(panel(column(self._tools, self.page_view)))
        right = column(self.message, self._right, row(None, button("Close", self.close)))
        right.setStretch(1, 1)
        layout = row(self.tabs, right, spacing=12, margin=12)
        layout.setStretch(0, 4)
        layout.setStretch(1, 5)
        self.setLayout(layout)
        self.resize(min(theme.em(90), parent.width() - 40), min(theme.em(54), parent.height() - 30))
        session.library_changed.connect(self._refresh)

    def show_figure(self, figure: Figure) -> None:
        self.figure = figure
        self.tabs.setCurrentIndex(0)
        self.show()
        self.raise_()
        self._refresh()

    def attach(self, path: Path, *, vouched: bool = False) -> None:
        if self.figure is None:
            return
        papers, source = self._papers(), self.figure.source
        self.message.say("Searching the PDF…", "quiet")
        self._session.tasks.run(
            lambda progress: papers.attach(source, path, progress, vouched=vouched),
            self._attached,
            partial(self._not_attached, path),
            title="Searching the PDF",
            owner=self,
        )

    def _papers(self) -> Papers:
        return Papers(self._session.workspace, self._session.library)

    def _refresh(self) -> None:
        if self.figure is None or not self.isVisible() or not self._session.ready:
            return
        library, wanted = self._session.library, (self.figure.table.id, self.figure.cell, self.figure.text)
        source = library.reference.sources.get(self.figure.source.id, self.figure.source)
        figures = printed_figures(library.reference, source)
        figure = self.figure = next((f for f in figures if (f.table.id, f.cell, f.text) == wanted), self.figure)
        self.details.show_blocks(figure_blocks(library.engine, figure, figures.get(figure), library.today()))
        attached = self._papers().has_document(figure.table)
        questions = {table_id: asked.question for table_id, asked in self._questions.items()}
        searched = attached or any(cell.table.found is not None for cell in figures)
        self.tables.show_blocks(search_blocks(figures, questions) if searched else ())
        self._right.setVisible(source.kind != "decision")
        self._right.setCurrentIndex(attached)
        self.message.say("")
        if attached:
            asked = self._questions.get(figure.table.id)
            self._open_page(asked.candidates[0] if asked and asked.candidates and not figure.table.page else None)

    def _open_page(self, page: int | None) -> None:
        if figure := self.figure:
            papers = self._papers()
            self._session.tasks.run(
                lambda _: papers.show(figure, page), self._show_page, self._refuse, key=self, owner=self
            )

    def _show_page(self, shown: ShownPage | ShownTable) -> None:
        assert self.figure is not None
        table = self.figure.table
        self.page_view.show_place(shown)
        self._tools.setVisible(isinstance(shown, ShownPage))
        if isinstance(shown, ShownTable):
            self.message.say(f"{shown.grid.caption or table.title}. A Word file has no fixed pages.", "quiet")
            return
        show_page_number(self.page_number, shown)
        self.set_page.setEnabled(shown.number != table.page and not self.figure.spot)
        if table.page is None:
            asked = self._questions.get(table.id)
            why = asked.question if asked else f"The page of {table.title} is not known."
            self.message.say(f"{why} Turn to it, then press “The table is on this page”.", "doubt")
        elif self.figure.converted:
            self.message.say(f"{self.figure.text} was converted from what the page prints.", "quiet")
        elif shown.highlight is None and shown.number == self.figure.page:
            self.message.say(f"{self.figure.text} could not be found on this page, so nothing is marked.", "doubt")
        else:
            self.message.say("")

    def _choose_pdf(self) -> None:
        choose_file(
            self, "Attach the paper", "PDF files (*.pdf);;The Word file that it was read from (*.docx)", self.attach
        )

    def _attached(self, questions: list[PageQuestion]) -> None:
        self._questions |= {question.table_id: question for question in questions}
        self.tabs.setCurrentWidget(self.tables)
        self._session.reload()

    def _not_attached(self, path: Path, error: VesCheckError) -> None:
        self._refuse(error)
        if isinstance(error, UnconfirmedPaper) and self.figure:
            question = f"{error}\n\nIs it “{self.figure.source.title}”?"
            confirm(self, question, "It is this paper", partial(self.attach, path, vouched=True))

    def _set_page(self) -> None:
        if self.figure:
            papers, table, page = self._papers(), self.figure.table, self.page_number.value()
            self._questions.pop(table.id, None)
            self._session.tasks.run(
                lambda _: papers.set_page(table, page), lambda _: self._session.reload(), self._refuse, owner=self
            )

    def _refuse(self, error: VesCheckError) -> None:
        self.message.say(str(error), "bad")
