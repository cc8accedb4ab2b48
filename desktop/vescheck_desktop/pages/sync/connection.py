"""Where a sync reads from, its token, and Test connection."""

from collections.abc import Callable, Iterable
from dataclasses import asdict

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from vescheck.app.snapshots import syncing
from vescheck.errors import InputError, VesCheckError
from vescheck.progress import Progress
from vescheck.sync.connection import Connection
from vescheck.sync.doctor import Report
from vescheck.sync.secrets import PROJECT_TOKEN, SANITY_TOKEN, Place, SecretName, SecretStore
from vescheck_desktop.pages.sync.dialogs import hidden_field
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.parts import Field, Text, button, column, labelled, panel, row, scrolling

_FIELDS = {
    "project": ("Project", ""),
    "dataset": ("Dataset", ""),
    "data_url": ("Data endpoint (Context MCP)", "None: read the public Content Lake"),
    "knowledge_url": ("Knowledge Base endpoint", "The same as the data endpoint"),
    "knowledge_base": ("Knowledge Base id", "The only one that it serves"),
    "lake_url": ("Content Lake address", "Sanity's own"),
}
_TOKENS = {SANITY_TOKEN: "token", PROJECT_TOKEN: "project token"}
_PLACES: dict[Place | None, str] = {
    "environment": "The {token} comes from {variable}.",
    "keyring": "The {token} is in this computer's keyring.",
    "memory": "This computer has no keyring, so the {token} is kept only until VES Check closes.",
    None: "No {token} is stored.",
}


class ConnectionTab(QWidget):
    def __init__(self, session: Session, saved: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._saved = session, saved
        self.fields = {name: Field(placeholder) for name, (_, placeholder) in _FIELDS.items()}
        self.token, self.message = hidden_field("Needed only for an endpoint"), Text()
        self.project_token = hidden_field("To publish, or for a private dataset")
        self.report = QPlainTextEdit(readOnly=True)
        self.report.setAccessibleName("Test connection's queries and replies")
        self.report.setPlaceholderText("Test connection shows each query and reply here, with the token removed.")
        self.report.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        project, dataset, data, knowledge, base, lake = (
            labelled(title, self.fields[name]) for name, (title, _) in _FIELDS.items()
        )
        form = column(
            Text(
                "The public dataset needs no set-up. A Knowledge Base needs an endpoint and an organization token.",
                "quiet",
            ),
            row(project, dataset),
            data,
            knowledge,
            row(base, lake),
            row(labelled("Organization token", self.token), labelled("Project token", self.project_token)),
            row(button("Save", self.save, "primary"), button("Test connection", self.test), None),
            row(
                button("Forget the tokens", self._forget, "link"),
                button("Use the public dataset", lambda: self._fill(Connection()), "link"),
                None,
            ),
            self.message,
            None,
        )
        form.setContentsMargins(0, 0, 8, 0)
        layout = row(scrolling(panel(form)), self.report)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        try:
            self._fill(syncing.saved_connection(session.workspace))
        except VesCheckError as error:
            self._fill(Connection())
            self._refused(error)

    def save(self) -> None:
        self._store(test=False)

    def test(self) -> None:
        self._store(test=True)

    def _store(self, *, test: bool) -> None:
        try:
            connection = Connection(**{name: field.text() for name, field in self.fields.items()})
        except InputError as error:
            self._refused(error)
            return
        workspace = self._session.workspace
        typed = {SANITY_TOKEN: self.token.text().strip(), PROJECT_TOKEN: self.project_token.text().strip()}

        def work(progress: Progress) -> tuple[str, Report | None]:
            for name in filter(typed.get, typed):
                workspace.secrets.set(name, typed[name])
            syncing.save_connection(workspace, connection)
            needed = {SANITY_TOKEN: connection.needs_token, PROJECT_TOKEN: not connection.is_the_public_project}
            where = _where(workspace.secrets, [name for name in typed if needed[name] or typed[name]])
            return where, syncing.examine_connection(workspace, connection, progress) if test else None

        self.message.say("")
        title = "Testing the connection" if test else None
        self._session.tasks.run(work, self._stored, self._refused, title=title, key="connection", owner=self)

    def _stored(self, result: tuple[str, Report | None]) -> None:
        where, report = result
        self._clear_tokens()
        self._saved()
        if report is None:
            self.message.say(f"Saved. {where}", "good")
            return
        self.report.setPlainText(f"{report.text(exchanges=False)}\n{'─' * 20}\n\n{report.text()}")
        failed = " ".join(f"{check.name}: {check.summary}" for check in report.checks if not check.ok)
        self.message.say(f"Saved. {failed or 'The connection works.'} {where}", "bad" if failed else "good")

    def _forget(self) -> None:
        secrets = self._session.workspace.secrets

        def work(_: Progress) -> str:
            for name in _TOKENS:
                secrets.forget(name)
            return _where(secrets, _TOKENS)

        self._clear_tokens()
        self._session.tasks.run(work, lambda where: self.message.say(where, "quiet"), self._refused, owner=self)

    def _clear_tokens(self) -> None:
        self.token.clear()
        self.project_token.clear()

    def _fill(self, connection: Connection) -> None:
        for name, value in asdict(connection).items():
            self.fields[name].setText(value)

    def _refused(self, error: VesCheckError) -> None:
        self.message.say(str(error), "bad")


def _where(secrets: SecretStore, names: Iterable[SecretName]) -> str:
    return " ".join(_PLACES[secrets.place(name)].format(token=_TOKENS[name], variable=name.variable) for name in names)
