import doctest
import json
from dataclasses import asdict

import pytest
import torch
import yaml

from lexsem import InputError, Usage, load
from lexsem.checkpoints.files import Checkpoint
from lexsem.cli.config_sources import CONFIG_DIRECTORY
from lexsem.models.language_models.endpoint_config import EndpointDefinitionConfig, EndpointGenerationConfig
from lexsem.models.protocols import CandidateGenerator, DefinitionGenerator
from lexsem.processors.chat_prompts import ChatPromptConfig
from lexsem.records import Entry
from lexsem.splits.definitions import DefinitionSplitConfig
from tests.chat_server import Response, build_completion

pytest.importorskip("openai")
ENTRIES = [
    Entry("kitten", "a young cat", split="train"),
    Entry("riverside", "the land beside a river", split="train"),
    Entry("puppy", "a young dog", split="test"),
]
SPLITS = DefinitionSplitConfig().split_records(ENTRIES, language="en")


def build_model(server, **settings):
    return EndpointDefinitionConfig(name="mock", url=server.url, **settings).build_model(SPLITS)


@pytest.fixture
def train(lexsem, files, tmp_path):
    def run_training(*overrides):
        data = ("data=dictionary", f"data.path={files}/english.csv", "datamodule.fractions=[2,1,1]")
        settings = ("model.name=mock", "evaluation.judge=null", "logger.mode=disabled", f"hydra.run.dir={tmp_path}/run")
        lexsem("train", "experiment=defmod_endpoint", *data, *settings, *overrides)
        return tmp_path / "run/checkpoints/best.ckpt"

    return run_training


def read_metrics(directory):
    return json.loads((directory / "metrics.json").read_bytes())


def test_define_sends_the_chat_prompt_and_cleans_the_reply(chat_server):
    chat_server.handle_chat = lambda _: build_completion("**Definition:** sloping land\n\nExample: a bank")
    model = build_model(chat_server, prompt=ChatPromptConfig(shots=1))
    usage = Usage.from_marks("We sat on the [[riverbanks]].", lemma="riverbank")
    assert isinstance(model, DefinitionGenerator)
    assert model.define([usage]) == ["sloping land"]
    assert model.define([]) == []
    [request] = chat_server.requests
    messages = model.prompter.build_prompts([usage])[0].messages
    assert request.body == {"model": "mock", "messages": messages, "max_tokens": 40, "temperature": 0}
    assert messages[2] == {"role": "assistant", "content": "the land beside a river"}


def test_yaml_prompt_equals_the_default_prompt():
    prompt = yaml.safe_load((CONFIG_DIRECTORY / "model/definitions_endpoint.yaml").read_bytes())["model"]["prompt"]
    assert {name: value for name, value in prompt.items() if name != "_target_"} == asdict(ChatPromptConfig())


def test_extra_body_adds_and_removes_fields(chat_server):
    generation = EndpointGenerationConfig(extra_body={"max_tokens": None, "max_completion_tokens": 9})
    build_model(chat_server, generation=generation).define(["bank"])
    assert chat_server.requests[0].body.keys() == {"model", "messages", "temperature", "max_completion_tokens"}


@pytest.mark.parametrize("settings", [{"max_tokens": 0}, {"extra_body": {"stream": True}}, {"extra_body": {"a": {1}}}])
def test_invalid_generation_setting_is_rejected(settings):
    with pytest.raises(InputError, match=r"model\.generation"):
        EndpointGenerationConfig(**settings)


def test_truncated_and_empty_replies_are_counted_also_from_the_cache(chat_server, capsys):
    replies = {"cat": ("a pet", "stop"), "dog": ("a pet that", "length"), "owl": (None, "stop"), "elk": ("", "length")}
    chat_server.handle_chat = lambda request: build_completion(*replies[request.prompt.split('"')[1]])
    for model in (build_model(chat_server), build_model(chat_server)):
        assert model.define(list(replies)) == ["a pet", "a pet that", "", ""]
        assert model.get_reply_counts() == {"replies": 4, "replies_truncated": 2, "replies_empty": 2}
        assert "of 4 replies, 2 reached the token limit" in capsys.readouterr().err
    assert len(chat_server.requests) == 4


def test_candidates_are_ranked_by_agreement_of_seeded_samples(chat_server):
    def handle_chat(request):
        assert request.body["temperature"] == (0.7 if "seed" in request.body else 0)
        return build_completion({0: "a shop", 1: ""}.get(request.body.get("seed"), "sloping land"))

    chat_server.handle_chat = handle_chat
    model = build_model(chat_server)
    assert isinstance(model, CandidateGenerator)
    [(first, second)] = model.generate_candidates([["bank"]], k=3)
    assert (first.gloss, second.gloss) == ("sloping land", "a shop")
    assert 1 >= first.confidence > second.confidence >= 0


def test_server_that_does_not_sample_is_reported(chat_server, capsys):
    model = build_model(chat_server)
    model.define(["bank"])
    assert capsys.readouterr().err == ""
    model.generate_candidates([["bank"]])
    assert "may ignore the temperature" in capsys.readouterr().err


def test_checkpoint_has_the_prompt_and_no_server(chat_server, train, lexsem, tmp_path, monkeypatch, capsys):
    path = train(f"model.url={chat_server.url}", "model.prompt.shots=2")
    assert chat_server.url.encode() not in path.read_bytes()
    training_bodies = [request.body for request in chat_server.requests]
    assert {len(body["messages"]) for body in training_bodies} == {6}
    with pytest.raises(InputError, match="No server is named"):
        load(path)
    with pytest.raises(InputError, match="'beams' is not one of"):
        load(path, url=chat_server.url, generation={"beams": 2})

    chat_server.requests.clear()
    word = training_bodies[0]["messages"][-1]["content"].split('"')[1]
    load(path, url=chat_server.url, cache=False).define([word])
    assert [request.body for request in chat_server.requests] == training_bodies[:1]

    monkeypatch.setenv("LEXSEM_ENDPOINT_URL", chat_server.url)
    lexsem("evaluate", f"ckpt={path}", "logger.mode=disabled", f"hydra.run.dir={tmp_path}/test")
    assert read_metrics(tmp_path / "test") == read_metrics(tmp_path / "run")
    assert read_metrics(tmp_path / "test")["replies"] == len(training_bodies)
    capsys.readouterr()
    lexsem("predict", f"ckpt={path}", "word=bank")
    assert json.loads(capsys.readouterr().out)["definition"] == "the river bank is near"


def test_failed_run_resumes_and_stores_no_key(chat_server, train, lexsem, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LEXSEM_ENDPOINT_URL", chat_server.url)
    monkeypatch.setenv("LEXSEM_ENDPOINT_KEY", "test-key-123")
    chat_server.handle_chat = lambda _: (
        Response("down", 400) if len(chat_server.requests) == 3 else build_completion("")
    )
    with pytest.raises(SystemExit, match="HTTP 400: down"):
        train("model.concurrency=1")
    lexsem("train", f"resume={tmp_path}/run")
    assert read_metrics(tmp_path / "run")["replies_empty"] == len(chat_server.requests) - 1
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"test-key-123" in path.read_bytes()]
    assert "test-key-123" not in str(capsys.readouterr())


def test_url_with_credentials_is_rejected_before_any_file_is_written(chat_server, train, tmp_path):
    with pytest.raises(SystemExit, match="must not have credentials"):
        train(f"model.url={chat_server.url.replace('//', '//user:secret@')}")
    assert not (tmp_path / "run").exists()
    assert chat_server.requests == []


def test_stored_config_cannot_select_a_server_or_read_a_variable(chat_server, train):
    path = train(f"model.url={chat_server.url}")
    content = torch.load(path)
    config = content["lexsem"]["config"]
    config["model"]["url"] = content["lexsem"]["model"]["url"] = chat_server.url
    torch.save(content, path)
    with pytest.raises(InputError, match="No server is named"):
        load(path)
    config["data"]["path"] = config["model"]
    torch.save(content, path)
    with pytest.raises(InputError, match="language model"):
        Checkpoint.read(path)


def test_documented_python_runs(chat_server, train, tmp_path, monkeypatch):
    monkeypatch.chdir(train(f"model.url={chat_server.url}").parent)
    page = (CONFIG_DIRECTORY.parent / "docs/endpoints.md").read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_examples(page.replace("http://localhost:8000/v1", chat_server.url))
    assert examples
    exec("".join(example.source for example in examples), {})
