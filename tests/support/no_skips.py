"""A pytest plugin: with VESCHECK_TEST_ALL set, a skipped test or module fails, so none can lapse unnoticed."""

import os

import pytest


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))


def _refuse_skip(report):
    if os.environ.get("VESCHECK_TEST_ALL") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"VESCHECK_TEST_ALL allows no skips. {report.longrepr[2]}"
    return report
