"""Invalid settings, and the directories that a run may use."""

import json
import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from typing import Literal

import pytest
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from lexsem import InputError, cli
from lexsem.bounds import PositiveInt, Probability
from lexsem.cli.composed import register_resolvers
from lexsem.cli.config_sources import CONFIG_DIRECTORY
from lexsem.cli.experiments import list_experiments
from lexsem.runner.instantiation import instantiate_node
from lexsem.runner.job import Job
from lexsem.runner.validation import validate_settings

QUICK_STUDY = ["experiment=topsim_artificial", "data.runs=1", "study.permutations=20", "logger.mode=disabled"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("evaluate experiment=usim +study.last_layer=1", "Did you mean study.last_layers"),
        ("evaluate experiment=usim +encoder.x=1", "no setting encoder.x"),
        ("evaluate experiment=usim +data.x=1", "no setting data.x"),
        ("evaluate experiment=usim +logger.x=1", "no setting logger.x"),
        ("evaluate experiment=usim +x=1", "x has no effect"),
        ("evaluate experiment=usim +trainer.max_steps=1", "trainer.max_steps has no effect"),
        ("evaluate experiment=usim +language=fr", "language has no effect"),
        ("evaluate experiment=usim study.x=1", "Could not override 'study.x'"),
        ("evaluate experiment=usim study.last_layers=1.5", "1.5: it must be an integer or null"),
        ("evaluate experiment=usim study.last_layers=true", "True: it must be an integer"),
        ("evaluate experiment=usim study=null", "group override must be a string"),
        ("evaluate experiment=usim study._target_=lexsem.studies.x.y", "not a function or class"),
        ("evaluate experiment=substitution study.panel.trained.cbow=odd", "it must be a Callable, given by a _target_"),
        ("evaluate experiment=usim +datamodule.x=1", "has no datamodule"),
        ("train experiment=defmod_fr +callbacks.x.y=1", "no callback 'x'"),
        ("train experiment=defmod_fr trainer.devices=odd", "'odd': it must be an integer or -1 or auto"),
        ("train experiment=vectors_word2vec model.window=0", "at least 1"),
        ("evaluate experiment=usim seed=-1", "seed is -1: it must be at least 0 and below 4294967296"),
        ("evaluate experiment=usim seed=${x}", "key 'x' not found"),
        ("evaluate experiment=usim data.path=my file.csv", "'file.csv' is not KEY=VALUE"),
        ("evaluate experiment=usim data.path=a(1).csv", r"""write 'data.path="a\(1\).csv"'"""),
        ("evaluate experiment=usim hydra.run.dir=" + "x" * 300, "name too long"),
        ("evaluate experiment=usim logger.mode=odd", "logger.mode 'odd' is not one of: .*offline"),
        ("evaluate experiment=usim hydra.sweep.dir=out", "no effect without -m"),
        ("evaluate -m experiment=usim hydra.run.dir=out", "no effect with -m"),
        ("evaluate -m experiment=usim launcher=local jobs=0", "jobs is 0"),
        ("evaluate experiment=usim name=\udce9", "not valid UTF-8"),
        ("train experiment=defmod_fr ~datamodule", "has no datamodule._target_, which train requires"),
        ("train experiment=defmod_fr ~trainer.devices", "has no trainer.devices"),
        ("train experiment=defmod_fr +model.x=1", "no setting model.x"),
        ("train experiment=defmod_fr +model.backbone.x=1", "no setting model.backbone.x"),
        ("train experiment=defmod_fr +model.optimization.x=1", "no setting model.optimization.x"),
        ("train experiment=defmod_fr +evaluation.x=1", "no setting evaluation.x"),
        ("train experiment=defmod_fr +trainer.max_step=1", "Did you mean trainer.max_steps"),
        ("train experiment=defmod_fr +trainer.logger=true", "no setting trainer.logger"),
        ("train experiment=defmod_fr model.backbone.dropout=1.5", "1.5: it must be at least 0 and at most 1"),
        ("train experiment=defmod_fr model.backbone.d_model=30", "a multiple of encoder_attention_heads=4"),
        ("train experiment=defmod_fr datamodule.batch_tokens=-1", "-1: it must be at least 0"),
        ("train experiment=defmod_fr encoder=transformer", "encoder has no effect"),
        ("train experiment=wic_cosdist +model.x=1", "no setting model.x"),
        ("train experiment=revdict_en +model.x=1", "no setting model.x"),
        ("train experiment=revdict_en +datamodule.x=1", "no setting datamodule.x"),
        ("train experiment=vectors_electra +model.x=1", "no setting model.x"),
        ("train experiment=vectors_electra +datamodule.x=1", "no setting datamodule.x"),
        ("train experiment=vectors_word2vec +model.x=1", "no setting model.x"),
        ("train experiment=vectors_electra +model.sizes.x=1", "no setting model.sizes.x"),
        ("train experiment=vectors_electra model.sizes.hidden_size=30", "a multiple of num_attention_heads=4"),
        ("train experiment=revdict_fr model.width=30", "a multiple of heads=4"),
        ("train experiment=defmod_fr model.backbone.model_type=odd", "not a model type of transformers"),
        ("train experiment=defmod_fr model.optimization.lr=nan", "nan: it must be a number"),
        ("train experiment=defmod_fr model.optimization.betas=[0.9]", "it must be a list of 2 items"),
        ("train experiment=defmod_fr trainer.devices=0", "0: it must be at least 1, or -1 or auto"),
        ("train experiment=defmod_fr trainer.val_check_interval=0", "0: it must be above 0"),
        ("train experiment=defmod_fr callbacks.early_stopping.patience=-1", "-1: it must be at least 0"),
        ("train experiment=defmod_fr callbacks.best.dirpath=out", "dirpath has no effect"),
        ("train experiment=defmod_fr monitor.mode=odd", "not one of: min, max"),
        ("evaluate experiment=usim trainer=ddp", "trainer has no effect"),
        ("evaluate experiment=usim description=mine", "description has no effect"),
        ("evaluate experiment=usim study._target_=json.dumps", "LEXSEM_PLUGINS"),
        ("evaluate ckpt=empty.ckpt trainer=ddp trainer.max_steps=1", "trainer.max_steps has no effect"),
        ("evaluate ckpt=empty.ckpt +trainer.accelerator=cpu", "has no trainer.devices"),
        ("train experiment=vectors_word2vec trainer.max_steps=1", "trainer.max_steps has no effect"),
    ],
)
def test_invalid_setting_is_rejected_before_data_is_read(lexsem, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.ckpt").touch()
    monkeypatch.setattr("lexsem.corpora.corpus.Corpus.read", lambda _: pytest.fail("read the data"))
    with pytest.raises(SystemExit, match=f"^Error: .*{message}"):
        lexsem(*arguments.split())


def compose_settings(name, *overrides):
    register_resolvers()
    with initialize_config_dir(str(CONFIG_DIRECTORY)):
        config = compose(list_experiments()[name].command, [f"experiment={name}", *overrides])
    for key in OmegaConf.missing_keys(config):
        OmegaConf.update(config, key, "file")
    return OmegaConf.to_container(config, resolve=True)


@pytest.mark.parametrize("name", list_experiments())
def test_shipped_experiment_passes_validation(name, monkeypatch):
    monkeypatch.setenv("LEXSEM_ENDPOINT_URL", "http://127.0.0.1:1/v1")  # Validation sends no request.
    settings = compose_settings(name)
    expected = json.dumps(settings)
    validate_settings(settings)
    assert json.dumps(settings) == expected


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("topsim_definitions", "study.grid.permutations"),
        ("probe", "evaluation.neighbours"),
        ("probe", "datamodule.limit"),
        ("usim", "seed"),
    ],
)
def test_meaningful_zero_is_accepted(name, key):
    validate_settings(settings := compose_settings(name, f"{key}=0"))
    assert OmegaConf.select(OmegaConf.create(settings), key) == 0


def validate_value(monkeypatch, annotation, value):
    """Returns `value` after validation as the setting `study.value` of a function that has this annotation."""

    def study(value: annotation):
        pass

    monkeypatch.setattr("lexsem.runner.schemas.locate_target", lambda *_: study)
    validate_settings(settings := {"study": {"_target_": "study", "value": value}})
    return settings["study"]["value"]


@pytest.mark.parametrize(
    ("annotation", "value", "expected"),
    [
        (float, 1, 1),
        (float, "0.5", 0.5),
        (bool, "true", True),
        (str | int, 3, 3),
        (int | str, "3", "3"),
        (Literal["auto", "32"], 32, "32"),
        (Sequence[str] | None, [1990, "a"], ["1990", "a"]),
        (Mapping[str, PositiveInt | None], {"a": 1e2, "b": None}, {"a": 100, "b": None}),
        ("ImportedOnlyForTypeChecking", [1], [1]),
    ],
)
def test_annotation_accepts_value(monkeypatch, annotation, value, expected):
    assert repr(validate_value(monkeypatch, annotation, value)) == repr(expected)


@pytest.mark.parametrize(
    ("annotation", "value", "expected"),
    [
        (bool, 1, "study.value is 1: it must be true or false."),
        (str, True, "study.value is True: it must be a string."),
        (int, None, "study.value is null: it must be an integer."),
        (Sequence[str], "ab", "study.value is 'ab': it must be a list."),
        (Sequence[Probability], [0.5, 2], "study.value is 2: it must be at least 0 and at most 1."),
        (PositiveInt | str, 0, "study.value is 0: it must be at least 1."),
        (Literal["a", "b"] | None, "c", "The study.value 'c' is not one of: a, b, null."),
    ],
)
def test_annotation_rejects_value(monkeypatch, annotation, value, expected):
    with pytest.raises(InputError) as caught:
        validate_value(monkeypatch, annotation, value)
    assert str(caught.value) == expected


def test_lossless_values_are_converted():
    settings = {"name": 2020, "trainer": {"max_steps": 1e4, "limit_val_batches": 1, "val_check_interval": 1.0}}
    validate_settings(settings)
    assert json.dumps(settings) == (
        '{"name": "2020", "trainer": {"max_steps": 10000, "limit_val_batches": 1, "val_check_interval": 1.0}}'
    )


def test_integer_becomes_float_where_libraries_require_one():
    optimization = {"_target_": "lexsem.models.config.OptimizationConfig", "betas": [0, 0.9]}
    settings = {"model": {"optimization": optimization, "backbone": {"model_type": "m2m_100", "init_std": 1}}}
    settings["model"]["_target_"] = "lexsem.models.definitions.config.ScratchDefinitionConfig"
    validate_settings(settings, ["model"])
    assert repr((optimization["betas"], settings["model"]["backbone"]["init_std"])) == "([0.0, 0.9], 1.0)"


def test_repeated_override_is_rejected(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["lexsem", "evaluate", "experiment=usim", "seed=1", "++seed=2"])
    with pytest.raises(SystemExit, match=r"seed is given twice: seed=1 and \+\+seed=2"):
        cli.main()


def test_stored_sweep_with_repeated_and_unused_overrides_resumes(lexsem, tmp_path):
    lexsem("evaluate", "-m", *QUICK_STUDY, "seed=1", f"hydra.sweep.dir={tmp_path}")
    record = OmegaConf.load(tmp_path / "multirun.yaml")
    record.hydra.overrides.task += ["seed=2", "+unused=1"]
    OmegaConf.save(record, tmp_path / "multirun.yaml")
    shutil.rmtree(tmp_path / "0")
    lexsem("evaluate", f"resume={tmp_path}")
    assert json.loads((tmp_path / "0/run.json").read_text())["config"]["seed"] == 2


def test_mismatched_groups_are_reported():
    with pytest.raises(InputError, match="takes BaseEncoder as `encoder`, but this config gives it list"):
        instantiate_node({"_target_": compose_settings("lexsub")["study"]["_target_"]}, [], [])


def test_internal_error_is_not_converted_to_input_error(lexsem, tmp_path, monkeypatch):
    monkeypatch.setattr("lexsem.runner.running.run_study", lambda _: dict(1))
    with pytest.raises(TypeError, match="not iterable"):
        lexsem("evaluate", *QUICK_STUDY, f"hydra.run.dir={tmp_path}")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("trainer.val_check_interval=9999", "`val_check_interval` .9999. must be less than or equal"),
        ("trainer.strategy=odd", "invalid strategy name"),
        ("trainer.limit_train_batches=1.5", "1.5 for limit_train_batches"),
        ("monitor.metric=odd", "monitor.metric is 'odd': give one of .*validation/accuracy"),
    ],
)
def test_failed_run_does_not_block_its_directory(lexsem, kinds, tmp_path, setting, message):
    arguments = ["train", *kinds["pairs"], "trainer.max_steps=2", f"hydra.run.dir={tmp_path}"]
    with pytest.raises(SystemExit, match=f"^Error: .*{message}"):
        lexsem(*arguments, setting)
    lexsem(*arguments)
    assert setting not in json.loads((tmp_path / "run.json").read_text())["command"]


@pytest.mark.parametrize("has_record", [True, False])
@pytest.mark.parametrize("name", ["metrics.json", "checkpoints/last.ckpt"])
def test_existing_output_is_not_overwritten(lexsem, tmp_path, name, has_record):
    (tmp_path / "checkpoints").mkdir()
    (tmp_path / name).write_text("mine")
    if has_record:
        (tmp_path / "run.json").write_text('{"command": "lexsem train", "config": {}}')
    with pytest.raises(SystemExit, match="holds another run" if has_record else "would overwrite"):
        lexsem("evaluate", *QUICK_STUDY, f"hydra.run.dir={tmp_path}")
    assert (tmp_path / name).read_text() == "mine"


def test_read_only_run_directory_is_rejected(lexsem, tmp_path, monkeypatch):
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: access(path, mode) and path != tmp_path)
    with pytest.raises(SystemExit, match="is not a writable directory"):
        lexsem("evaluate", *QUICK_STUDY, f"hydra.run.dir={tmp_path}")


def test_resumed_job_uses_stored_config(tmp_path):
    stored = {"trainer": {}, "datamodule": {"_target_": "lexsem.datamodules.x.GlossVectorData", "split_seed": 3}}
    (tmp_path / "run.json").write_text(json.dumps({"command": "lexsem train", "config": stored}))
    (tmp_path / "checkpoints").mkdir()
    (tmp_path / "checkpoints/last.ckpt").touch()
    job = Job({"trainer": {}, "datamodule": {"split_seed": 0}}, tmp_path, "lexsem train", resuming=True)
    assert job.config["datamodule"] == stored["datamodule"] | {"shared_glosses": True}
