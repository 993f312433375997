"""deploy/cloud-run.sh against a recording gcloud."""

import sys

import pytest
from typer.testing import CliRunner

from goodfellow.cli.tree import command_tree
from goodfellow.core.settings import Settings, variable_names
from goodfellow.wiring.tales.agent_server import peers_in
from goodfellow.wiring.tracing import trace_destination
from tests.support.services.gcloud import PROJECT_NUMBER, Project

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The script needs a POSIX shell.")

GIVEN = {
    "PROJECT": "a-project",
    "REGION": "asia-northeast3",
    "IMAGE": "an-image:1",
    "SQL_INSTANCE": "a-project:asia-northeast3:tales",
    "BUCKET": "gs://a-bucket",
}
CALLERS = {"seeker": "orchestrator", "storysmith": "orchestrator", "guardian": "orchestrator", "orchestrator": "app"}


def account(name):
    return f"goodfellow-{name}@a-project.iam.gserviceaccount.com"


def url(name):
    return f"https://goodfellow-{name}-{PROJECT_NUMBER}.asia-northeast3.run.app"


def deployed(calls):
    return {call.words[2].removeprefix("goodfellow-"): call for call in calls if call.words[:2] == ("run", "deploy")}


def grants(calls):
    return {
        (call.flags["member"].removeprefix("serviceAccount:"), call.flags["role"], call.words[-1])
        for call in calls
        if "add-iam-policy-binding" in call.words
    }


def both_steps(project, **others):
    (first, agents), (second, the_app) = (project.run(step, **GIVEN | others) for step in ("agents", "app"))
    assert (first.returncode, second.returncode) == (0, 0), first.stderr + second.stderr
    return agents + the_app


@pytest.fixture(scope="module")
def calls(tmp_path_factory):
    return both_steps(Project(tmp_path_factory.mktemp("project")))


def settings_of(service, monkeypatch):
    environment = service.pairs("set-env-vars") | dict.fromkeys(service.pairs("set-secrets"), "from-secret-manager")
    assert environment.keys() - {"OTEL_TRACES_SAMPLER"} <= set(variable_names())
    for name, value in (environment | {"K_SERVICE": service.words[2]}).items():
        monkeypatch.setenv(name, value)
    settings = Settings()
    assert trace_destination(settings).google_project == "a-project"
    return settings


def test_the_agents_come_first_and_only_the_app_is_public(calls):
    services = deployed(calls)
    assert list(services) == [*CALLERS, "app"]
    assert [name for name, call in services.items() if "no-allow-unauthenticated" not in call.flags] == ["app"]
    assert [name for name, call in services.items() if "allow-unauthenticated" in call.flags] == ["app"]
    for name, call in services.items():
        assert call.flags["service-account"] == account(name)
        assert call.flags.keys() >= {"invoker-iam-check", "no-cpu-throttling"}
    assert {call.flags["project"] for call in calls} == {"a-project"}


def test_each_agent_has_one_caller_and_only_the_app_reaches_the_data(calls):
    for_traces = ("roles/telemetry.tracesWriter", "roles/serviceusage.serviceUsageConsumer")
    assert grants(calls) == {
        *((account(caller), "roles/run.invoker", f"goodfellow-{name}") for name, caller in CALLERS.items()),
        *((account(name), role, "a-project") for name in [*CALLERS, "app"] for role in for_traces),
        (account("app"), "roles/cloudsql.client", "a-project"),
        (account("app"), "roles/storage.objectUser", "gs://a-bucket"),
        (account("app"), "roles/secretmanager.secretAccessor", "goodfellow-database-url"),
        (account("app"), "roles/secretmanager.secretAccessor", "goodfellow-operator-token"),
    }


@pytest.mark.parametrize("name", CALLERS)
def test_an_agent_accepts_the_command_and_settings_that_it_is_given(calls, monkeypatch, name):
    async def note_instead_of_listening(post, *_):
        posts.append(post)

    service, posts = deployed(calls)[name], []
    settings = settings_of(service, monkeypatch)
    monkeypatch.setenv("OTEL_SDK_DISABLED", "true")
    monkeypatch.setattr("goodfellow.server.agents.process.serve_agent", note_instead_of_listening)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    arguments = service.flags["args"].split(",")
    assert CliRunner().invoke(command_tree(arguments), arguments, catch_exceptions=False).exit_code == 0
    (post,) = posts
    assert (post.name, post.host, str(post.port), post.public_url) == (
        name,
        "0.0.0.0",
        service.flags["port"],
        url(name),
    )
    assert settings.agent_callers == (account(CALLERS[name]),)
    if name == "orchestrator":
        assert peers_in(settings) == {peer: url(peer) for peer in CALLERS if peer != name}


def test_the_app_is_wired_to_the_orchestrator_and_keeps_nothing_on_its_own_disk(calls, monkeypatch):
    service = deployed(calls)["app"]
    settings = settings_of(service, monkeypatch)
    assert (settings.orchestrator_url, settings.public_url) == (url("orchestrator"), url("app"))
    assert (settings.media_url, service.flags["set-cloudsql-instances"]) == ("gs://a-bucket", GIVEN["SQL_INSTANCE"])
    assert service.pairs("set-secrets") == {
        "GOODFELLOW_DATABASE_URL": "goodfellow-database-url:latest",
        "GOODFELLOW_OPERATOR_TOKEN": "goodfellow-operator-token:latest",
    }
    assert (service.flags["timeout"], "session-affinity" in service.flags) == ("3600", True)


def test_further_settings_and_secrets_reach_every_service(tmp_path):
    extra = {"EXTRA_SETTINGS": "MODEL_NAME=big one,A=b", "EXTRA_SECRETS": "OPENAI_API_KEY=model-key"}
    calls = both_steps(Project(tmp_path), **extra)
    for name, service in deployed(calls).items():
        assert service.pairs("set-env-vars")["MODEL_NAME"] == "big one"
        assert service.pairs("set-secrets")["OPENAI_API_KEY"] == "model-key:latest"
        assert (account(name), "roles/secretmanager.secretAccessor", "model-key") in grants(calls)


@pytest.mark.parametrize(
    "wrong",
    [
        {"EXTRA_SETTINGS": "A=b,OPENAI_API_KEY=hunter2"},
        {"EXTRA_SETTINGS": "GOODFELLOW_DATABASE_URL=postgres://puck:hunter2@host/tales"},
        {"EXTRA_SETTINGS": "A=b,hunter2"},
        {"EXTRA_SECRETS": "GOOGLE_API_KEY=another,OPENAI_API_KEY=hunter2"},
    ],
)
def test_a_secret_in_the_wrong_place_is_neither_passed_on_nor_repeated(tmp_path, wrong):
    ended, calls = Project(tmp_path).run("agents", **GIVEN | wrong)
    assert (ended.returncode, deployed(calls)) == (2, {})
    assert "EXTRA_SECRETS" in ended.stderr
    assert "hunter2" not in f"{calls}{ended.stderr}"


@pytest.mark.parametrize("failing", ["run deploy goodfellow-guardian *", "run * goodfellow-orchestrator *invoker --*"])
def test_a_failure_half_way_opens_nothing_and_a_second_run_finishes(calls, tmp_path, failing):
    project = Project(tmp_path)
    assert project.run("agents", FAIL_ON=failing, **GIVEN)[0].returncode == 1
    too_soon, tried = project.run("app", **GIVEN)
    assert (too_soon.returncode, deployed(tried), grants(tried)) == (2, {}, set())
    assert "agents` first" in too_soon.stderr
    assert both_steps(project) == [call for call in calls if "create" not in call.words]


@pytest.mark.parametrize(
    ("arguments", "wrong", "told"),
    [
        ([], {}, "Usage"),
        (["agents", "app"], {}, "Usage"),
        (["agents"], {"IMAGE": ""}, "Set IMAGE"),
        (["app"], {"BUCKET": ""}, "Set BUCKET"),
        (["app"], {"SQL_INSTANCE": "tales"}, "connection name"),
    ],
)
def test_what_is_missing_is_named_before_anything_is_done(tmp_path, arguments, wrong, told):
    ended, calls = Project(tmp_path).run(*arguments, **GIVEN | wrong)
    assert (ended.returncode, calls) == (2, [])
    assert told in ended.stderr
