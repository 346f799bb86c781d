from pathlib import Path
from pkgutil import resolve_name

import pytest

from lexsem import load
from lexsem.checkpoints.files import Checkpoint
from lexsem.checkpoints.migrations import migrate_config
from lexsem.checkpoints.migrations.format_4_targets import RENAMED_TARGETS
from lexsem.checkpoints.stored_runs import StoredRun
from lexsem.runner.instantiation import instantiate_node
from tests import toy


def test_migration_removes_published_metrics_from_reader_settings(tmp_path):
    data = {"dataset": "coinco", "published": {}, "others": {"usim": {"dataset": "usim", "published": {"en": {}}}}}
    expected = {"data": {"dataset": "coinco", "others": {"usim": {"dataset": "usim"}}}}
    assert migrate_config({"data": data}, 2) == expected
    assert StoredRun(tmp_path, {"config": {"data": data}}).config == expected


def test_format_1_definition_model_predicts_and_scores_as_stored():
    """The file and the expected values come from lexsem 0.2.0, on the toy dictionary."""
    path = Path(__file__).parents[1] / "stored" / "definer-format-1.ckpt"
    model, config = load(path, "cpu"), Checkpoint.read(path).config
    splits = instantiate_node(config["datamodule"]).split_records(toy.build_entries(), language="fr")
    result = instantiate_node(config["evaluation"]).evaluate(model, splits, scores_overlap=True)
    assert result.get_metrics()["perplexity"] == pytest.approx(1.02368, abs=1e-4)
    assert model.define(["tutututuette", "lilimoeur"]) == ["D'une manière très len", "Celui qui chante."]
    assert config["datamodule"]["shared_glosses"]


def test_every_renamed_target_exists():
    assert [path for path in RENAMED_TARGETS.values() if not callable(resolve_name(path))] == []
