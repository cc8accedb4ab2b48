"""The check for updates, if the user has switched it on. It only ever offers one."""

from PySide6.QtCore import QTimer
from PySide6.QtNetwork import QNetworkInformation
from PySide6.QtWidgets import QPushButton

from vescheck.progress import Progress
from vescheck_desktop.session import Session

SETTING = "check_for_updates"
_SETTLE_MS = 5_000
_RETRY_MS = 30 * 60_000
_AGAIN_MS = 6 * 60 * 60_000


class UpdateOffer(QPushButton):
    """A button for the status bar, hidden until there is something to offer."""

    def __init__(self, session: Session) -> None:
        super().__init__("Newer data is available: review it")
        self.setProperty("role", "link")
        self.hide()
        self._session, self._on = session, False
        self._network: QNetworkInformation | None = None
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self.check)
        self.clicked.connect(self._take_up)
        session.library_changed.connect(self.hide)
        session.settings_changed.connect(self.follow_setting)
        session.when_ready(self.follow_setting)

    def follow_setting(self) -> None:
        was_on, self._on = self._on, bool(self._session.settings.preferences("sync").get(SETTING))
        if self._on == was_on:
            return
        if not self._on:
            self.timer.stop()
            self._session.tasks.drop(SETTING)
            return
        if self._network is None and (network := _network_information()):
            self._network = network
            network.reachabilityChanged.connect(self.network_changed)
        self.network_changed()

    def network_changed(self) -> None:
        # A link that comes and goes restarts the wait, so it is asked once it has steadied.
        if self._on:
            self.timer.start(_SETTLE_MS)

    def check(self) -> None:
        # Where the system cannot say that the network is back, or is wrong, the slow timer finds out.
        self.timer.start(_RETRY_MS)
        offline = self._network and self._network.reachability() == self._network.Reachability.Disconnected
        if offline or not self._session.ready:
            return
        workspace, library = self._session.workspace, self._session.library

        def work(progress: Progress) -> bool:
            from vescheck.app.snapshots.syncing import update_available  # noqa: PLC0415 (it loads httpx)

            return update_available(workspace, library, progress)

        def checked(available: bool) -> None:
            self.timer.start(_AGAIN_MS)
            self.setVisible(available and self._session.ready and self._session.library is library)

        self._session.tasks.run(work, checked, lambda _: None, key=SETTING, owner=self)

    def _take_up(self) -> None:
        self.hide()
        self._session.revealed.emit(self)


def _network_information() -> QNetworkInformation | None:
    if QNetworkInformation.loadBackendByFeatures(QNetworkInformation.Feature.Reachability):
        return QNetworkInformation.instance()
    return None
