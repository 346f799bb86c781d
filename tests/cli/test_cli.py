"""The `lexsem` command: its help, its list of experiments and its errors."""

import json
import subprocess
import sys

import pytest
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from lexsem import InputError
from lexsem.cli.config_sources import CONFIG_DIRECTORY
from lexsem.cli.experiments import Experiment, list_experiments
from lexsem.cli.overrides import sample_sweep_jobs
from lexsem.runner.instantiation import instantiate_node

DATA_OPTIONS = [
    f"{path.parent.name}={path.stem}"
    for path in sorted(CONFIG_DIRECTORY.glob("data/*.yaml"))
    if path.stem != "artificial"
]


@pytest.mark.parametrize("command", ["train", "evaluate"])
def test_help_lists_experiments_without_importing_torch(command):
    script = CONFIG_DIRECTORY.parent / f"{command}.py"
    process = subprocess.run(
        [sys.executable, "-X", "importtime", script, "--help"], capture_output=True, text=True, check=True
    )
    for name, experiment in list_experiments().items():
        assert (f"  {name} " in process.stdout) is (experiment.command == command)
    assert " torch" not in process.stderr


@pytest.mark.parametrize("arguments", [["evaluate"], ["predict", "word=bank"]])
def test_missing_checkpoint_is_rejected_without_importing_torch(arguments, tmp_path):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-c",
        "from lexsem.cli import run_process; run_process()",
        *arguments,
        "ckpt=no",
    ]
    process = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "no is not a file" in process.stderr and " torch" not in process.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train", "add experiment=NAME"),
        ("train experiment=defmod", "no experiment 'defmod'.*defmod_fr"),
        ("train experiment=usim", "run by evaluate"),
        ("train experiment=defmod_fr data=dictionary", "add data.path="),
        ("train experiment=defmod_fr data=dictionary data.path=nothing.csv", "nothing.csv does not exist"),
        (
            "train experiment=defmod_fr data=dictionary data.path=one.csv data.columns.word=Lemme",
            "no column 'Lemme'",
        ),
        ("train experiment=defmod_fr data=dictionary data.path=one.csv evaluation.judge=null", "split is empty"),
        ("train experiment=wic_cosdist data=dictionary data.path=one.csv", "reads UsagePair records"),
        ("train experiment=defmod_fr sweep=definitions", "need -m"),
        ("train experiment=defmod_fr model.marking=odd", "model.marking 'odd' is not one of: add"),
        ("train -m experiment=defmod_fr model.marking=add,odd", "model.marking 'odd' is not one of: add"),
        ("train experiment=defmod_fr model.optimization.lr=fast", "lr is 'fast': it must be a number"),
        ("train experiment=defmod_fr datamodule.shared_glosses=no", "it must be true or false"),
        ("train experiment=defmod_fr datamodule.limit=None", "write datamodule.limit=null"),
        ("evaluate experiment=usim seed=[1,2]", r"seed is \[1, 2\]: it must be an integer"),
        ("train experiment=defmod_fr model.pointer=no", "it must be true or false"),
        ("results .", "contains no run"),
        ("results page=one.csv", "must be a file with the lines"),
        ("train resume=.", "not a run directory"),
        ("train resume=. seed=1", "takes no other setting"),
        ("predict input=one.csv", "missing a required.* 'ckpt'"),
        ("predict ckpt=x", "Give input=TABLE"),
        ("predict ckpt=x input=one.csv output=one.csv", "exists"),
        ("predict ckpt=x input=one.csv output=new.doc", "must end in"),
        ("predict ckpt=x word=a k=many", "non-negative integer"),
        ("embed input=one.csv output=new.npz layer=3", "takes no layer="),
        ("embed corpus=one.csv output=new.npz", "with words="),
        ("compare .", "contains no run"),
        ("evaluate", "Give a checkpoint"),
        ("evaluate ckpt=nothing.ckpt", "nothing.ckpt is not a file"),
    ],
)
def test_invalid_command_exits_with_message_and_no_run_directory(lexsem, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "one.csv").write_text("word,gloss\ncat,a pet\n")
    with pytest.raises(SystemExit, match=f"^Error: .*({message})"):
        lexsem(*arguments.split())
    assert list(tmp_path.glob("runs/*/*")) == []


@pytest.mark.parametrize(
    "setting",
    [
        "model.lora_rank=8,null",
        "model.marking='add',none",
        "model.marking=${oc.env:MARKING,add}",
        "model.optimization.lr=interval(0.1,1)",
        "data=glob(word*)",
        "data.language=no",
        "trainer.devices=auto",
        "~callbacks.early_stopping",
    ],
)
def test_valid_sweep_is_accepted(lexsem, monkeypatch, setting):
    monkeypatch.setattr("hydra.main", lambda **_: sys.exit("Launched"))
    experiment = "defmod_fr" if "marking" in setting else "defmod_pretrained"
    with pytest.raises(SystemExit, match=r"^Launched$"):
        lexsem("train", "-m", f"experiment={experiment}", setting)


def test_sample_sweep_jobs_covers_every_listed_value():
    jobs = sample_sweep_jobs(["-m", "a=1,2,3", "+b=x,y", "c=interval(0.5,1)", "d=range(2,9)", "~e"])
    assert jobs == [[f"a={a}", f"+b={b}", "c=0.5", "d=2", "~e"] for a, b in ("1x", "2y", "3y")]
    assert sample_sweep_jobs(["a=1,2", "data=glob(*)"]) == []


def test_list_experiments_reads_command_and_description_from_config(tmp_path, monkeypatch):
    contents = {
        "described": "defaults: [usim, override /data: pairs, _self_]\ndescription: My pairs",
        "inheriting": "# lexsem evaluate experiment=inheriting\n# A comment\ndefaults: [addone, _self_]",
        "inline": "study: {_target_: x}",
        "cyclic": "defaults: [cyclic]",
        "invalid": "defaults: [",
    }
    (tmp_path / "experiment").mkdir()
    for name, content in contents.items():
        (tmp_path / f"experiment/{name}.yaml").write_text(f"# @package _global_\n{content}\n")
    monkeypatch.setenv("LEXSEM_CONF", str(tmp_path))
    experiments = list_experiments()
    assert {name: experiments[name] for name in contents} == {
        "described": Experiment("evaluate", "My pairs", "pairs"),
        "inheriting": Experiment("train", "", "addone"),
        "inline": Experiment("evaluate", "", None),
        "cyclic": Experiment(None, "", None),
        "invalid": Experiment(None, "", None),
    }


def test_shipped_experiments_have_command_and_description():
    assert [name for name, experiment in list_experiments().items() if not all(experiment)] == []


def test_description_is_not_stored_with_run(lexsem, tmp_path):
    settings = ["data.runs=1", "study.permutations=20", "logger.mode=disabled", f"hydra.run.dir={tmp_path}"]
    lexsem("evaluate", "experiment=topsim_artificial", *settings)
    assert "description" not in json.loads((tmp_path / "run.json").read_text())["config"]


@pytest.mark.parametrize("arguments", ["train experiment=wic_cosdist", "evaluate experiment=usim"])
def test_invalid_data_file_is_reported_without_importing_torch(tmp_path, arguments):
    (tmp_path / "one.csv").write_text("word,gloss\ncat,a pet\n")
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-c",
        "from lexsem.cli import run_process; run_process()",
        *arguments.split(),
    ]
    process = subprocess.run(
        [*command, "data=pairs", "data.path=one.csv"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "Error: " in process.stderr and "text1" in process.stderr and " torch" not in process.stderr


@pytest.mark.parametrize("settings", ["experiment=addone model.head=odd", "experiment=mine"])
def test_invalid_choice_is_rejected_without_importing_torch(tmp_path, monkeypatch, settings):
    (tmp_path / "experiment").mkdir()
    (tmp_path / "experiment/mine.yaml").write_text(
        "# @package _global_\ndefaults: [addone, _self_]\nmodel: {head: odd}\n"
    )
    monkeypatch.setenv("LEXSEM_CONF", str(tmp_path))
    command = [sys.executable, "-X", "importtime", CONFIG_DIRECTORY.parent / "train.py", *settings.split()]
    process = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=False)
    assert "is not one of: cosdist" in process.stderr and " torch" not in process.stderr


@pytest.mark.parametrize("option", DATA_OPTIONS)
def test_data_config_names_reader(option):
    with initialize_config_dir(str(CONFIG_DIRECTORY)):
        config = compose("evaluate", [option, "data.path=somewhere", "++data.language=en"])
    assert instantiate_node(OmegaConf.to_container(config.data, resolve=True)).reader.func.__name__.startswith("read_")


@pytest.mark.parametrize(
    "target", ["os.mkdir", "lexsem.corpora.catalog.os.mkdir", "lexsem.corpora.catalog.shutil.os.mkdir"]
)
def test_instantiate_node_rejects_target_outside_lexsem(tmp_path, target):
    with pytest.raises(InputError, match="LEXSEM_PLUGINS"):
        instantiate_node({"_target_": target}, tmp_path / "ran")
    assert not (tmp_path / "ran").exists()
