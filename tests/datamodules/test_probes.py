import numpy as np
import pytest

from lexsem import Usage
from lexsem.datamodules.probes import ProbeDataConfig
from lexsem.encoders.gaussian import GaussianEncoder
from lexsem.models.probes.config import ProbeModuleConfig
from lexsem.records import AnnotatedUsage

ROWS = [
    ("a [[bank]]", "money", "train"),
    ("b [[bank]]", "river", "train"),
    ("c [[ice]]", "dessert", "train"),
    ("d [[ice]]", "frozen", "train"),
    ("e [[ice]]", "frozen", "train"),
    ("f [[bank]]", "river", "validation"),
    ("g [[ice]]", "diamonds", "validation"),
    ("h [[ice]]", "frozen", "test"),
]


@pytest.mark.parametrize(
    ("by_lemma", "bank_range", "ice_range", "training_targets", "river_index"),
    [(False, [0, 4], [0, 4], [0, 1, 1, 2, 3], 3), (True, [0, 2], [2, 4], [0, 1, 2, 3, 3], 1)],
)
def test_probe_datamodule_builds_batches_without_a_model(
    by_lemma, bank_range, ice_range, training_targets, river_index
):
    records = [AnnotatedUsage(Usage.from_marks(text), label=label, split=split) for text, label, split in ROWS]
    encoder = GaussianEncoder()
    config = ProbeDataConfig(encoder=encoder, by_lemma=by_lemma, batch_size=2)
    splits = config.split_records(records)
    datamodule = config.build_datamodule(splits, ProbeModuleConfig().build_processor(splits))
    datamodule.setup()

    [batch] = datamodule.val_dataloader()
    np.testing.assert_array_equal(batch.features, encoder.embed([record.usage for record in records[5:7]]))
    assert batch.class_ranges.tolist() == [bank_range, ice_range]
    assert batch.targets[:, 0].tolist() == [river_index, -1]  # No training token has the label "diamonds".

    batches = list(datamodule.train_dataloader())
    assert sorted(len(batch.features) for batch in batches) == [1, 2, 2]
    assert sorted(target for batch in batches for target in batch.targets[:, 0].tolist()) == training_targets
