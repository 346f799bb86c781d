from lexsem import Usage
from lexsem.datamodules.configs import PairDataConfig
from lexsem.models.pairs.config import PairModuleConfig
from lexsem.records import UsagePair


def test_datamodule_gives_pair_batches_without_a_model(tiny_model):
    rows = [("[[the]] the", "the [[the]]", 1, "train"), ("[[the]]", "[[the]]", 0, "validation")]
    pairs = [UsagePair(*map(Usage.from_marks, texts), label, split=split) for *texts, label, split in rows]
    config = PairDataConfig()
    splits = config.split_records([*pairs, UsagePair(Usage.whole("a"), Usage.whole("b"), 0, split="test")])
    datamodule = config.build_datamodule(splits, PairModuleConfig(name=str(tiny_model())).build_processor(splits))
    datamodule.setup()
    [training_batch], [validation_batch] = datamodule.train_dataloader(), datamodule.val_dataloader()
    # The input is "<s> the the </s> the the </s>".
    assert [len(model_input.ids) for model_input in training_batch.inputs] == [7]
    assert (training_batch.positions.tolist(), training_batch.labels.tolist()) == ([[0, 1], [0, 5]], [1])
    assert (validation_batch.positions.tolist(), validation_batch.labels.tolist()) == ([[0, 1], [0, 3]], [0])
