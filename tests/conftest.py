import gc
import os

import pytest
from hypothesis import settings

from goodfellow.core.privacy import keep_libraries_offline
from goodfellow.core.settings import variable_names

keep_libraries_offline()
gc.set_threshold(50_000)

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

SMALLEST_MODELS = {"GOODFELLOW_LANGUAGE_MODEL": "smollm2-135m", "GOODFELLOW_HEARING_MODEL": "whisper-tiny"}
# These say where this machine keeps things. Any other setting would change what the tests test,
# or send one to somebody's cloud account or phone.
MACHINE_SETTINGS = {"GOODFELLOW_CACHE", "GOODFELLOW_CHROMIUM", "GOODFELLOW_HUB_URL", "GOODFELLOW_MODELS_FOLDER"}
OURS = ("GOODFELLOW_", "OTEL_EXPORTER_", "OTEL_TRACES_", "OTEL_RESOURCE_", "OTEL_SERVICE_", "AWS_")


@pytest.fixture(scope="session", autouse=True)
def smallest_models(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in {*variable_names(), *(name for name in os.environ if name.startswith(OURS))} - MACHINE_SETTINGS:
            patch.delenv(name, raising=False)
        for name, value in SMALLEST_MODELS.items():
            patch.setenv(name, value)
        # A GPU rounds differently, and so would give other words.
        patch.setenv("GOODFELLOW_USE_GPU", "false")
        # Not an address, so a test that has started no adb server of its own cannot reach the usual one.
        patch.setenv("ADB_SERVER_SOCKET", "off")
        patch.setenv("GOODFELLOW_ENV_FILE", os.devnull)
        patch.setenv("GOODFELLOW_HOME", str(tmp_path_factory.mktemp("session-home")))
        yield


@pytest.fixture(autouse=True)
def own_home(smallest_models, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("GOODFELLOW_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def chromium():
    """The path of Chromium. A test that asks for it is skipped where there is none."""
    from goodfellow.core.chromium import find_chromium
    from goodfellow.core.errors import SetupError
    from goodfellow.core.settings import Settings

    try:
        return find_chromium(Settings().chromium)
    except SetupError as error:
        pytest.skip(str(error))


def pytest_collection_finish():
    # Otherwise every full collection walks through all the tests and every library that they import.
    gc.freeze()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Count a skipped test as a failure.")


def _fail_if_skipped(report, config):
    if report.skipped and not hasattr(report, "wasxfail") and config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure under --no-skips. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)
