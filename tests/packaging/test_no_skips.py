import os
import subprocess
import sys

import pytest

from layout import ROOT

SUITE = {
    "test_module.py": "import pytest\npytest.importorskip('not_installed')",
    "test_marked.py": "import pytest\n@pytest.mark.skip\ndef test(): pass",
    "test_inside.py": "import pytest\ndef test(): pytest.skip()",
    "test_known.py": "import pytest\n@pytest.mark.xfail\ndef test(): assert False",
}


@pytest.mark.parametrize(
    ("promised", "status", "summary"), [("", 0, "3 skipped, 1 xfailed"), ("1", 1, "1 failed, 1 xfailed, 2 errors")]
)
def test_skips_fail_only_when_every_test_is_promised(promised, status, summary, tmp_path):
    for name, text in SUITE.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-p", "tests.support.no_skips", "--continue-on-collection-errors"]
    variables = {"VESCHECK_TEST_ALL": promised, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    environment = os.environ | variables | {"PYTEST_ADDOPTS": ""}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=False)
    assert done.returncode == status
    assert summary.encode() in done.stdout
