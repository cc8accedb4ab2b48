"""The Knowledge Base's entries, to read offline."""

from PySide6.QtWidgets import QWidget

from vescheck.reports.knowledge import KnowledgeEntry, entries_state, entry_blocks, knowledge_entries
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.browser import Browser, ListItem
from vescheck_desktop.widgets.parts import Text, column


class KnowledgeTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.state = Text(role="quiet")
        nothing = (
            "No entry to show. Entries arrive with a sync through a Context endpoint, or in your office's snapshot."
        )
        self.entries = Browser(session, "item", _listed, entry_blocks, nothing)
        layout = column(self.state, self.entries)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        parts = self._session.library.reference.parts
        text, unavailable = entries_state(parts)
        self.state.say(text, "doubt" if unavailable else "quiet")
        self.entries.set_items(knowledge_entries(parts))


def _listed(entry: KnowledgeEntry) -> ListItem:
    return ListItem((entry.knowledge_base, entry.path), entry.title, entry.path, "Explanation", more=entry.markdown)
