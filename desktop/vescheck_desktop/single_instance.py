"""One window for each data folder. Starting the program again raises that window and hands it any files."""

import hashlib
import json
import os
import time
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

_WAIT_S = 10
_STEP_MS = 200
_MAX_MESSAGE_BYTES = 1_000_000


class SingleInstance(QObject):
    started_again = Signal(list)
    """The paths that a later start was given."""

    def __init__(self, home: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        digest = hashlib.sha256(os.fsencode(os.path.normcase(home.resolve()))).hexdigest()
        self._name = f"vescheck-{digest[:20]}"
        # The data folder may be read-only, or not made yet.
        self._lock = QLockFile(QDir.temp().filePath(f"{self._name}.lock"))
        self._lock.setStaleLockTime(0)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)

    def claim(self, files: Sequence[Path]) -> bool:
        """True if this program is to open its window. False once the one that is open has been told instead.

        If that one cannot be reached, a second window is better than none, and is safe: each follows the other.
        """
        give_up_at = time.monotonic() + _WAIT_S
        while not self._lock.tryLock(0):
            if self._tell_the_first(files):
                return False
            if self._lock.error() != QLockFile.LockError.LockFailedError or time.monotonic() > give_up_at:
                return True
            time.sleep(_STEP_MS / 1000)
        QLocalServer.removeServer(self._name)  # A crash leaves its socket behind.
        self._server.listen(self._name)
        return True

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _tell_the_first(self, files: Sequence[Path]) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        if not socket.waitForConnected(_STEP_MS):
            return False
        socket.write(json.dumps([str(file.absolute()) for file in files]).encode() + b"\n")
        socket.waitForBytesWritten(_WAIT_S * 1000)
        socket.disconnectFromServer()
        return True

    def _accept(self) -> None:
        socket = self._server.nextPendingConnection()
        socket.setReadBufferSize(_MAX_MESSAGE_BYTES)
        socket.readyRead.connect(lambda: self._read(socket))
        socket.disconnected.connect(socket.deleteLater)
        self._read(socket)

    def _read(self, socket: QLocalSocket) -> None:
        if socket.canReadLine():
            self.started_again.emit([Path(name) for name in json.loads(bytes(socket.readLine().data()))])
