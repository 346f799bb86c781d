"""Plugins, tested with the code and the commands of docs/extending.md."""

import json
import re
import shlex
import shutil
import sys
from copy import deepcopy
from importlib import import_module
from types import ModuleType

import numpy as np
import pytest
from hydra.core.config_store import ConfigStore
from hydra.core.plugins import Plugins

from lexsem import Encoder, InputError, Usage, load, register_model, register_reader, register_study, registry
from lexsem.checkpoints.files import read_checkpoint_content, save_checkpoint
from lexsem.cli.config_sources import CONFIG_DIRECTORY
from lexsem.cli.experiments import Experiment, list_experiments
from lexsem.results import Figure, Result
from lexsem.runner.registered_metrics import add_registered_metrics

PAGE = (CONFIG_DIRECTORY.parent / "docs/extending.md").read_text(encoding="utf-8")
REGISTRIES = ("MODEL_REGISTRY", "READER_REGISTRY", "STUDY_REGISTRY", "METRIC_REGISTRY", "STUDY_DEFAULTS")
BUILT_IN_MODELS = dict(registry.MODEL_REGISTRY)
CHECKPOINT = "runs/bag/checkpoints/best.ckpt"

# Code inside the package, and an experiment file with comments in place of a `description`.
IN_PACKAGE_MODULES = {
    "lexsem.corpora.similarity.rhymes": """
from lexsem.corpora.lines import parse_score, read_lines
from lexsem.records import Usage, UsagePair

def read_rhymes(path, ledger):
    for line in read_lines(path / "rhymes.txt"):
        ledger.read += 1
        first, second, score = line.fields(3)
        with line.located():
            yield UsagePair(Usage.whole(first), Usage.whole(second), parse_score(score))
""",
    "lexsem.studies.norms": """
import numpy as np
from lexsem.metrics.bootstrap import bootstrap
from lexsem.results import Figure, Result
from lexsem.studies.layers import add_layer_curves

def norms(encoder, pairs, layer=-1):
    lengths = np.linalg.norm(encoder.embed([pair.first for pair in pairs], "all"), axis=2)
    rows = [pair.shown() | {"norm": float(norms[layer])} for pair, norms in zip(pairs, lengths)]
    result = Result([Figure("norm", "Mean norm", bootstrap(np.mean, lengths[:, layer]))], rows)
    add_layer_curves(result, "Norm", {"norm": lengths.mean(axis=0)})
    return result
""",
}
IN_PACKAGE_CONFIGS = {
    "conf/data/rhymes.yaml": """
_target_: lexsem.corpora.corpus.Corpus
reader: {_target_: lexsem.corpora.similarity.rhymes.read_rhymes, _partial_: true}
path: ???
language: en
""",
    "conf/experiment/norms.yaml": """# @package _global_
# lexsem evaluate experiment=norms
# The length of words' vectors
defaults: [override /data: rhymes, override /encoder: transformer]
name: norms
study: {_target_: lexsem.studies.norms.norms, layer: -1}
""",
}


def write_file(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def read_metrics(directory):
    return json.loads((directory / "metrics.json").read_text())


def list_page_commands(text):
    """Returns the arguments of each `lexsem` command on the page that contains `text`."""
    return [shlex.split(line) for line in re.findall(r"^lexsem (.*)", PAGE, re.MULTILINE) if text in line]


def unload_plugin():
    """Restores the state of a process that has not imported the plugin."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "my_plugin"]:
        del sys.modules[name]
    for name in REGISTRIES:
        getattr(registry, name).clear()
    registry.MODEL_REGISTRY.update(BUILT_IN_MODELS)


@pytest.fixture
def plugin_directory(tmp_path, monkeypatch, files):
    """Writes the page's package and its data files to the working directory, and lists it in `LEXSEM_PLUGINS`."""
    for name, code in re.findall(r"As `(my_plugin/[^`]+)`:\s+```\w+\n(.*?)```", PAGE, re.DOTALL):
        write_file(tmp_path / name, code)
    write_file(tmp_path / "rhymes.txt", "bank\tice\t1\nriver\tcream\t2\n")
    shutil.copy(files / "pairs.csv", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("LEXSEM_PLUGINS", "my_plugin")
    Plugins.instance()  # Adds Hydra's own configs to the store, once in each process.
    monkeypatch.setattr(ConfigStore.instance(), "repo", deepcopy(ConfigStore.instance().repo))
    yield tmp_path
    unload_plugin()


@pytest.fixture
def trained_directory(lexsem, plugin_directory):
    [arguments] = list_page_commands("train experiment=bag_of_words")
    lexsem(*arguments, "logger.mode=disabled", "trainer.accelerator=cpu")
    return plugin_directory


def test_registered_reader_study_and_metric_run(lexsem, plugin_directory, tiny_model, capsys):
    for arguments in list_page_commands("experiment=norms"):
        lexsem(*arguments, f"encoder.name={tiny_model()}", "logger.mode=disabled")
    norms = np.linalg.norm(Encoder(tiny_model()).embed(list(map(Usage.whole, ["bank", "river"])), "all"), axis=2)
    assert read_metrics(plugin_directory / "runs/norms")["score"] == pytest.approx(norms[:, 1].mean())
    metrics = read_metrics(plugin_directory / "runs/max_norm")
    assert (metrics["score"], metrics["max_norm"]) == pytest.approx((norms[:, -1].mean(), norms[:, -1].max()))
    assert re.search(r"max_norm +[\d.]+ *\n", capsys.readouterr().out)


def test_plugin_model_trains_evaluates_loads_and_predicts(lexsem, trained_directory):
    _, evaluate_arguments, predict_arguments = list_page_commands("runs/bag")
    metrics = read_metrics(trained_directory / "runs/bag")
    assert metrics["error_rate"] == pytest.approx(1 - metrics["accuracy"])
    assert metrics["accuracy"] > metrics["accuracy_majority"]

    unload_plugin()
    lexsem(*evaluate_arguments, "logger.mode=disabled", "trainer=default", "trainer.accelerator=cpu")
    repeated_metrics = read_metrics(trained_directory / "runs/again")
    assert all(repeated_metrics[key] == metrics[key] for key in ("accuracy", "f1", "error_rate"))

    lexsem(*predict_arguments)
    tested, predicted = (
        {row["id"]: row["score"] for row in map(json.loads, (trained_directory / name).read_text().splitlines())}
        for name in ("runs/bag/predictions.jsonl", "predicted.jsonl")
    )
    assert {key: predicted[key] for key in tested} == pytest.approx(tested, abs=1e-3)

    unload_plugin()
    exec(re.search(r"In Python:\s+```python\n(.*?)```", PAGE, re.DOTALL)[1], names := {})
    [(label, score)] = names["comparisons"]
    assert (type(names["model"]).__name__, label) == ("BagOfWords", int(score > 0.5))


def test_stored_run_cannot_import_unlisted_package(lexsem, trained_directory, tiny_run, monkeypatch):
    unload_plugin()
    monkeypatch.delenv("LEXSEM_PLUGINS")
    with pytest.raises(InputError, match=r"registered as 'bag_of_words'.*LEXSEM_PLUGINS"):
        load(CHECKPOINT)

    content = read_checkpoint_content(tiny_run("pairs") / "checkpoints/best.ckpt", memory_map=False)
    content["lexsem"]["config"]["data"]["reader"]["_target_"] = "my_plugin.rhymes.read_rhymes"
    save_checkpoint(trained_directory / "edited.ckpt", content)
    with pytest.raises(SystemExit, match=r"^Error: .*my_plugin\.rhymes\.read_rhymes.*LEXSEM_PLUGINS"):
        lexsem("evaluate", "ckpt=edited.ckpt", "logger.mode=disabled")

    record = json.loads((trained_directory / "runs/bag/run.json").read_text())
    interrupted_record = {key: value for key, value in record.items() if key not in ("score", "intervals", "seconds")}
    write_file(trained_directory / "runs/bag/run.json", json.dumps(interrupted_record))
    (trained_directory / "runs/bag/metrics.json").unlink()
    with pytest.raises(SystemExit, match=r"^Error: .*LEXSEM_PLUGINS"):
        lexsem("train", "resume=runs/bag")
    assert "my_plugin" not in sys.modules


def test_list_experiments_includes_plugin_experiments(lexsem, plugin_directory, capsys):
    experiments = list_experiments()
    assert experiments["norms"] == Experiment("evaluate", "The length of word vectors", "rhymes")
    assert experiments["bag_of_words"] == Experiment("train", "A bag-of-words classifier of pairs", "pairs")
    lexsem("list")
    assert re.search(r"norms +evaluate +yours +The length", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("evaluate experiment=norms data.path=x study.layer=top", "study.layer is 'top': it must be an integer"),
        ("evaluate experiment=norms data.path=x +data.x=1", "no setting data.x"),
        ("evaluate experiment=norms data.path=x +metrics=[odd]", "'odd', but .* max_norm, error_rate.*LEXSEM_PLUGINS"),
        ("evaluate experiment=norms", "add data.path="),
        ("train experiment=norms", "norms is run by evaluate"),
        ("train experiment=bag_of_words data.path=x model.width=0", "model.width is 0: it must be at least 1"),
        ("train experiment=narrow data.path=x", "model.width is 0: it must be at least 1"),
    ],
)
def test_plugin_settings_are_validated(lexsem, plugin_directory, arguments, message):
    experiment = "# @package _global_\ndefaults: [bag_of_words, _self_]\nmodel: {width: 0}\n"
    write_file(plugin_directory / "my_plugin/conf/experiment/narrow.yaml", experiment)
    with pytest.raises(SystemExit, match=f"^Error: .*{message}"):
        lexsem(*arguments.split())


@pytest.mark.parametrize(
    ("register", "message"),
    [
        (register_reader("wic"), "data=wic, which already exists"),
        (register_study("usim"), "experiment=usim, which already exists"),
        (register_study("bag_of_words"), "experiment=bag_of_words, which already exists"),
        (register_model("pair"), "model name 'pair' belongs to lexsem"),
    ],
)
def test_register_rejects_existing_name(plugin_directory, register, message):
    with pytest.raises(InputError, match=message):
        register(shlex.split)
        list_experiments()


def test_plugin_config_cannot_replace_built_in_file(lexsem, plugin_directory):
    write_file(plugin_directory / "my_plugin/conf/trainer/default.yaml", "max_steps: 1\n")
    with pytest.raises(SystemExit, match="trainer=default, which already exists"):
        lexsem("train", "experiment=defmod_fr")


def test_metric_cannot_replace_built_in_metric(plugin_directory):
    with pytest.raises(InputError, match="already reports a metric 'max_norm'"):
        add_registered_metrics(Result([Figure.count("max_norm", "Maximum", 1)], []), ["max_norm"])


@pytest.mark.parametrize(
    ("value", "message"), [("no_such_plugin", "no_such_plugin, which cannot be found"), ("./x", "not a package name")]
)
def test_invalid_plugin_list_is_reported(lexsem, monkeypatch, value, message):
    monkeypatch.setenv("LEXSEM_PLUGINS", f" json, {value},")
    with pytest.raises(SystemExit, match=f"^Error: LEXSEM_PLUGINS lists .*{message}"):
        lexsem("list")


def test_reader_and_study_inside_package_need_no_registration(lexsem, tiny_model, tmp_path, monkeypatch):
    for name, code in IN_PACKAGE_MODULES.items():
        exec(code, vars(module := ModuleType(name)))
        package, _, attribute = name.rpartition(".")
        monkeypatch.setattr(import_module(package), attribute, module, raising=False)
    for name, text in (IN_PACKAGE_CONFIGS | {"rhymes.txt": "bank\tice\t1\nriver\tcream\t2\n"}).items():
        write_file(tmp_path / name, text)
    monkeypatch.setenv("LEXSEM_CONF", str(tmp_path / "conf"))
    settings = f"data.path={tmp_path} encoder.name={tiny_model()} logger.mode=disabled hydra.run.dir={tmp_path}/run"
    lexsem("evaluate", "experiment=norms", *settings.split())
    expected = np.linalg.norm(Encoder(tiny_model()).embed(map(Usage.whole, ["bank", "river"])), axis=2).mean()
    assert read_metrics(tmp_path / "run")["score"] == pytest.approx(expected)
