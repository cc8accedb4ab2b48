"""A job's sections, maps and logs, drawn with matplotlib. Only `view` and this file can be imported without it."""

import atexit
import os
import shutil
import tempfile

# Left alone, matplotlib reads the user's settings, lists every installed font and keeps that list in the home folder.
_FOLDER = tempfile.mkdtemp(prefix="vescheck-matplotlib-")
atexit.register(shutil.rmtree, _FOLDER, ignore_errors=True)
os.environ.update(MPLCONFIGDIR=_FOLDER, MPL_IGNORE_SYSTEM_FONTS="1")
