import csv
import gc
import os
from functools import cache

import pytest
from hypothesis import settings

from lexsem.corpora import catalog
from lexsem.errors import InputError
from tests import commands, tiny_runs, toy

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    """Each training run ends with a garbage collection, which would otherwise traverse all imported modules."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    os.environ["LEXSEM_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["LEXSEM_OFFLINE"] = "1"


@pytest.fixture
def float32_cpu(monkeypatch):
    """Hides native bf16 and any GPU, for a test whose expected values were computed in float32 on a CPU."""
    import torch

    capabilities = dict(torch.cpu.get_capabilities()) | {"avx512_bf16": False}
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: capabilities)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)


@pytest.fixture
def no_minimum_test_size(monkeypatch):
    """Allows a paired test on a few items, so that a test can use a worked example."""
    monkeypatch.setattr("lexsem.reporting.resamples.MIN_PAIRED_TEST_ROWS", 1)


@pytest.fixture(scope="session")
def public_data(isolated_environment):
    """Returns a function from a catalog name to the data set's directory, which skips the test if that is missing."""

    def find_dataset(name):
        try:
            return catalog.get_dataset(name).fetch()
        except InputError:
            pytest.skip(f"the data set {name} is neither installed nor in LEXSEM_DATA")

    return find_dataset


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """Returns a function from an architecture to the directory of a tiny random model."""
    from tests import tiny_models

    save_model = cache(lambda architecture: tiny_models.save_model(tmp_path_factory.mktemp(architecture), architecture))
    return lambda architecture="bert": save_model(architecture)


@pytest.fixture(scope="session")
def lexsem():
    """Returns a function that runs the command in this process."""
    return commands.run_command


@pytest.fixture(scope="session", autouse=True)
def fork_server():
    with commands.preload_fork_server():
        yield


@pytest.fixture(scope="session")
def dictionary(tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "mine.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [(entry.word, entry.gloss, "".join(entry.examples)) for entry in toy.build_entries()]
        csv.writer(file).writerows([("word", "gloss", "example"), *rows])
    return path


@pytest.fixture(scope="session")
def tiny(dictionary, tiny_model):
    """Overrides that train a tiny model on the toy dictionary."""
    sizes = [f"model.backbone.{key}={value}" for key, value in toy.BACKBONE.items()]
    data = ["data=dictionary", f"data.path={dictionary}", "datamodule.fractions=[7,1,2]"]
    return [
        *data,
        *sizes,
        "model.vocabulary_size=330",
        "model.generation.max_tokens=12",
        "model.generation.beams=4",
        f"model.meaning_encoder={tiny_model('model2vec')}",
        "trainer.accelerator=cpu",
        f"evaluation.judge={tiny_model()}",
    ]


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    tiny_runs.write_files(directory := tmp_path_factory.mktemp("files"))
    return directory


@pytest.fixture(scope="session")
def kinds(files, tiny_model):
    """Returns the overrides of a tiny run for each kind of model."""
    return tiny_runs.settings(files, tiny_model)


@pytest.fixture(scope="session")
def tiny_run(lexsem, kinds, tmp_path_factory):
    """Returns a function from a kind of model and overrides to the directory of a cached run of 30 steps."""

    @cache
    def run(kind, *overrides):
        directory = tmp_path_factory.mktemp(kind)
        lexsem("train", *kinds[kind], "trainer.max_steps=30", *overrides, f"hydra.run.dir={directory}")
        return directory

    return run
