"""The Dockerfile and the compose file, held against what the product accepts."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import typer
import yaml

from goodfellow.cli.tree import command_tree
from goodfellow.core.settings import Settings, variable_names
from goodfellow.store.sql.postgres_url import connection_parameters
from tests.support.services.speech_services import Reply, speech_service

ROOT = Path(__file__).parents[2]


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def image():
    """What follows each kind of instruction in the last stage."""
    _, _, last = text_of("Dockerfile").replace("\\\n", " ").split("FROM ")
    return dict(re.findall(r"^([A-Z]+) (.*)", last, re.MULTILINE))


@pytest.fixture(scope="module")
def services():
    """With each variable that must be given standing for itself."""
    text = re.sub(r"\$\{(\w+):\?[^}]*\}", r"value-of-\1", text_of("deploy/compose.yaml"))
    return yaml.safe_load(re.sub(r"\$\{\w+:-([^}]*)\}", r"\1", text))["services"]


def test_the_image_serves_on_its_port_as_an_ordinary_user_with_its_data_on_volumes(image):
    name, *arguments = json.loads(image["CMD"])
    given = typer.main.get_command(command_tree([name])).commands[name].make_context(name, arguments).params
    assert (name, given["host"], str(given["port"])) == ("serve", "0.0.0.0", image["EXPOSE"])
    assert int(image["USER"].partition(":")[0]) > 0
    folders = dict(re.findall(r"(GOODFELLOW_\w+)=(\S+)", image["ENV"]))
    assert (folders.keys() <= variable_names(), list(folders.values())) == (True, json.loads(image["VOLUME"]))


def test_the_health_check_passes_only_on_a_good_answer(image):
    program = json.loads(image["HEALTHCHECK"].partition("CMD")[2])[1:]
    with speech_service(Reply(), Reply(status=503)) as (url, received):
        command = [sys.executable, *(part.replace(f"http://127.0.0.1:{image['EXPOSE']}", url) for part in program)]
        assert url in command[-1]
        assert [subprocess.run(command, capture_output=True).returncode for _ in range(2)] == [0, 1]
    assert received[0].path == "/health"


def test_the_build_is_given_all_that_the_package_needs_and_asks_for_real_extras():
    project = tomllib.loads(text_of("pyproject.toml"))
    needed = [*project["tool"]["hatch"]["build"]["targets"]["sdist"]["only-include"], project["project"]["readme"]]
    needed += [pattern.partition("/")[0] for pattern in project["project"]["license-files"]]
    assert set(re.findall(r"^!(.*)", text_of(".dockerignore"), re.MULTILINE)) >= {*needed, "hatch_build.py"}
    extras = set(re.findall(r"--extra (\S+)", text_of("Dockerfile")))
    assert {"postgres", "buckets", "tracing"} <= extras <= project["project"]["optional-dependencies"].keys()


def test_the_app_is_given_settings_that_lead_to_the_other_two_services(services, monkeypatch):
    assert services["app"]["environment"].keys() <= variable_names()
    for name, value in services["app"]["environment"].items():
        monkeypatch.setenv(name, value)
    settings = Settings()
    reached = connection_parameters(settings.database_url.get_secret_value())
    made = services[reached["host"]]["environment"]
    assert [reached[part] for part in ("user", "password", "dbname")] == [
        made[f"POSTGRES_{part}"] for part in ("USER", "PASSWORD", "DB")
    ]
    endpoint = urlsplit(settings.media_endpoint)
    objects = services[endpoint.hostname]
    *_, address, root = objects["command"]
    assert address == f":{endpoint.port}"
    assert objects["volumes"][0].endswith(f":{root}/{settings.media_url.removeprefix('s3://')}")
    key = f'"{settings.aws_access_key_id},{settings.aws_secret_access_key.get_secret_value()}"'
    assert objects["environment"]["RCLONE_AUTH_KEY"] == key


def test_no_secret_has_a_default_and_only_the_app_is_published_on_this_machine(services):
    secrets = [
        value
        for service in services.values()
        for name, value in service["environment"].items()
        if re.search("TOKEN|PASSWORD|SECRET|AUTH|DATABASE", name)
    ]
    assert len(secrets) == 5
    assert all("value-of-" in secret for secret in secrets)
    assert {name: each["ports"] for name, each in services.items() if "ports" in each} == {
        "app": ["127.0.0.1:8000:8000"]
    }
