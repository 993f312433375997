"""`tales story`, and `tales agents` as real processes."""

import json
import os
import re
import signal
import socket
import subprocess

import pytest
from typer.testing import CliRunner

from goodfellow.cli.tree import command_tree
from goodfellow.core.errors import GoodfellowError
from goodfellow.tales.story.blueprint import Blueprint
from goodfellow.tales.story.checks import faults
from goodfellow.tales.story.wish import Wish
from tests.support.server.serving import GOODFELLOW
from tests.support.services.collector import collector
from tests.support.services.model_services import Raw, model_service
from tests.support.tales.story_samples import HARM_TOLD

SECRET = "a-secret-of-this-test"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A busy machine must not turn a written story into a library one."""
    monkeypatch.setenv("GOODFELLOW_STORY_SECONDS", "240")


def tales(*arguments):
    return CliRunner().invoke(command_tree(["tales"]), ["tales", *arguments], catch_exceptions=False)


def story_on(topic, *flags):
    return read_story(tales("story", topic, "--json", *flags).stdout)


def read_story(printed):
    told = json.loads(printed)
    return told, Blueprint(**{name: told[name] for name in Blueprint.model_fields})


def test_the_smallest_real_model_ends_in_a_whole_story():
    told, blueprint = story_on("a shy otter", "--ways", "seated", "--age", "9")
    assert (told["source"], told["note"]) == ("written", None)
    assert faults(blueprint, Wish(topic="a shy otter", ways="seated")) == []


def test_a_topic_that_tells_of_harm_gets_only_a_caring_answer():
    told, _ = story_on(HARM_TOLD)
    assert (told["source"], told["needs_grown_up"]) == ("library", True)
    assert tales("story", HARM_TOLD).stdout.split() == told["note"].split()


def test_choosing_gemini_shows_its_terms_and_a_refused_key_still_gives_a_story(monkeypatch, caplog):
    with model_service(lambda _: Raw(400, {"error": {"message": "API key not valid."}})) as service:
        monkeypatch.setenv("MODEL_NAME", "gemini-test")
        monkeypatch.setenv("MODEL_NAME_FLASH", "gemini-test")
        monkeypatch.setenv("GEMINI_API_KEY", "key")
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", service.url)
        result = tales("story", "otters")
    assert "under 18" in result.stderr
    assert "check GOOGLE_API_KEY" in caplog.text
    assert "one of my favorites" in " ".join(result.stdout.split())
    assert result.stdout.count("[Move: ") >= 3


@pytest.mark.parametrize(
    ("arguments", "environment", "told"),
    [
        (["story", " "], {}, "Give a topic"),
        (["story", "a" * 201], {}, "Give a topic"),
        (["story", "otters", "--age", "3"], {}, "ages 4 to 12"),
        (["story", "otters"], {"MODEL_NAME": "gemini-test"}, "set GOOGLE_API_KEY"),
        (["story", "otters"], {"MODEL_NAME_FLASH": "tiny", "OPENAI_API_KEY": "key"}, "set OPENAI_BASE_URL"),
        (["story", "otters"], {"MODEL_NAME": "tiny", "OPENAI_BASE_URL": "127.0.0.1:1"}, "OPENAI_BASE_URL is wrong"),
        (["agents", "--port", "0"], {}, "set GOODFELLOW_AGENT_SECRET"),
        (["agents", "--port", "0", "--only", "seeker"], {}, "set GOODFELLOW_AGENT_SECRET"),
        (["agents", "--port", "65533"], {}, "Four ports"),
        (["agents", "--url", "https://agents.example"], {}, "only with --only"),
        (["agents", "--only", "seeker", "--host", "0.0.0.0"], {}, "needs --url"),
        (["agents", "--only", "seeker", "--url", "http://agents.example"], {}, "https://"),
    ],
)
def test_what_cannot_be_used_is_named(arguments, environment, told, monkeypatch):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(GoodfellowError, match=told):
        tales(*arguments)


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(url.rpartition(":")[2]))) == 0


def test_four_processes_write_a_story_in_one_trace_and_with_one_killed_the_library_answers(monkeypatch, caplog):
    def answer(body):
        if "Guardian" in body["messages"][0]["content"]:
            return json.dumps({"status": "pass", "feedback": "Good."})
        return "The river sparkled in the morning sun."

    monkeypatch.setenv("GOODFELLOW_AGENT_SECRET", SECRET)
    with model_service(answer) as service, collector() as sink:
        tracing = {"OTEL_EXPORTER_OTLP_ENDPOINT": sink.url, "OTEL_BSP_SCHEDULE_DELAY": "200"}
        models = {"MODEL_NAME": "writer", "MODEL_NAME_FLASH": "flash", "OPENAI_BASE_URL": service.url}
        with subprocess.Popen(
            [*GOODFELLOW, "tales", "agents", "--port", "0"],
            env=os.environ | models | tracing,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        ) as team:
            try:
                lines = [re.fullmatch(r"(\w+) (\S+) \(process (\d+)\)\n", team.stdout.readline()) for _ in range(4)]
                assert all(lines), team.stderr.read()
                urls, pids = {line[1]: line[2] for line in lines}, {line[1]: int(line[3]) for line in lines}
                assert len({team.pid, *pids.values()}) == 5
                monkeypatch.setenv("GOODFELLOW_ORCHESTRATOR_URL", urls["orchestrator"])

                story = [*GOODFELLOW, "tales", "story", "otters", "--json"]
                told, blueprint = read_story(subprocess.check_output(story, env=os.environ | tracing))
                assert (told["source"], faults(blueprint, Wish(topic="otters"))) == ("written", [])
                assert {body["model"] for _, _, body in service.requests} == {"writer", "flash"}
                passed_on = {headers["traceparent"].split("-")[1] for _, headers, _ in service.requests}

                os.kill(pids["guardian"], signal.SIGTERM)
                while "guardian agent has ended" not in (line := team.stderr.readline()):
                    assert line
                service.requests.clear()
                told, blueprint = story_on("otters")
                assert (told["source"], faults(blueprint, Wish(topic="otters"))) == ("library", [])
                assert "guardian agent could not be called" in caplog.text
                assert service.requests == []
            finally:
                team.terminate()
            # This ends only when every agent has, since each holds the pipe.
            assert "Traceback" not in team.stderr.read()
    assert not any(map(is_listening, urls.values()))

    (draft,) = sink.named("story.draft")
    spans = [span for span in sink.spans if span.trace == draft.trace]
    assert {span.resource["service.name"] for span in spans} == {"goodfellow", *(f"goodfellow-{name}" for name in urls)}
    assert {span.parent for span in spans if span != draft} <= {span.id for span in spans}
    assert passed_on == {span.trace for span in sink.named("model.language")} == {draft.trace}
    assert not re.search(b"otter|river", sink.everything)
