from dataclasses import replace

import numpy as np
import pytest
import torch
from pytorch_lightning import Callback, Trainer
from transformers import AutoModel, AutoTokenizer

from lexsem import Encoder, InputError, Usage
from lexsem.datamodules.configs import PairDataConfig
from lexsem.models.pairs.config import PairModuleConfig
from lexsem.models.pairs.model import PairModel
from tests import toy

PAIRS = list(toy.iterate_pairs())


@pytest.fixture
def build_module(tiny_model):
    def build_objects(architecture="bert", pairs=PAIRS, **options):
        data_config, config = PairDataConfig(), PairModuleConfig(name=str(tiny_model(architecture)), **options)
        splits = data_config.split_records(pairs)
        processor = config.build_processor(splits)
        return config.build_module(splits, processor), data_config.build_datamodule(splits, processor)

    return build_objects


def fit_module(module, datamodule, **options):
    trainer_options = {"logger": False, "enable_checkpointing": False, "enable_progress_bar": False}
    Trainer(accelerator="cpu", max_steps=2, **trainer_options, **options).fit(module, datamodule=datamodule)


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("architecture", ["bert", "roberta", "distilbert", "modernbert", "gpt2"])
def test_cosdist_scores_match_encoder_cosines(build_module, tiny_model, architecture, together):
    model = build_module(architecture, together=together)[0].model
    usages = [(pair.first, pair.second) for pair in PAIRS[:12]]
    vectors = Encoder(tiny_model(architecture), precision=32, cache=False).embed_pairs(usages, together=together)
    expected = torch.cosine_similarity(*torch.tensor(vectors[:, :, 0]).unbind(dim=1))
    for candidate in (model, PairModel.from_config(model.get_config(), model.state_dict())):
        np.testing.assert_allclose([comparison.score for comparison in candidate.compare(usages)], expected, atol=1e-5)


@pytest.mark.parametrize(
    ("options", "features"),
    [
        ({"head": "classif"}, lambda get_vector: [get_vector("first"), get_vector("second")]),
        (
            {"head": "symmetric"},
            lambda get_vector: [
                (get_vector("first") - get_vector("second")).abs(),
                get_vector("first") * get_vector("second"),
            ],
        ),
        ({"head": "cls"}, lambda get_vector: [get_vector("cls")]),
        ({"head": "tok", "tokens": "adjective"}, lambda get_vector: [get_vector("first"), get_vector("modifier")]),
        ({"head": "tok", "tokens": "noun"}, lambda get_vector: [get_vector("first"), get_vector("second")]),
        (
            {"head": "tok", "tokens": "sum"},
            lambda get_vector: [get_vector("first"), get_vector("second") + get_vector("modifier")],
        ),
    ],
)
def test_each_classifier_reads_its_tokens(build_module, tiny_model, options, features):
    model, pair = build_module(**options)[0].model, PAIRS[9]
    encoding = AutoTokenizer.from_pretrained(tiny_model())(pair.first.text, pair.second.text, return_tensors="pt")
    states = AutoModel.from_pretrained(tiny_model())(**encoding)[0][0]

    def get_vector(name):
        if name == "cls":
            return states[0]
        usage, text_index = getattr(pair, name), int(name != "first")
        rows = {encoding.char_to_token(0, offset, text_index) for offset in range(usage.start, usage.end)}
        return states[list(rows)].mean(dim=0)

    expected = model.head.linear(torch.cat(features(get_vector))).softmax(dim=0)
    comparison = model.compare(PAIRS[:12])[9]
    assert comparison == (expected.argmax(), pytest.approx(expected[1].item(), abs=1e-5))


def test_both_orders_averages_the_scores(build_module):
    pairs = [(pair.first, pair.second) for pair in PAIRS[:9]]
    plain, both = (build_module(both_orders=both_orders)[0].model for both_orders in (False, True))
    forward, backward = (
        [comparison.score for comparison in plain.compare([pair[::step] for pair in pairs])] for step in (1, -1)
    )
    assert not np.allclose(forward, backward, atol=1e-3)
    np.testing.assert_allclose(
        [comparison.score for comparison in both.compare(pairs)], np.mean([forward, backward], 0), atol=1e-5
    )


def test_mark_encloses_the_target(build_module):
    [marked] = build_module(mark="-")[0].model.compare([tuple(map(Usage.from_marks, ("the [[bank]] is", "[[ice]]")))])
    [written] = build_module()[0].model.compare([tuple(map(Usage.from_marks, ("the - [[bank]] - is", "- [[ice]] -")))])
    assert marked == written


def test_long_pair_is_truncated_around_its_targets(build_module):
    long = Usage.from_marks("the " * 300 + "[[bank]]" + " the" * 300)
    same, other = build_module()[0].model.compare([(long, long), (long, long.replaced("river"))])
    assert same.score != other.score


def test_dropout_is_enabled_after_validation(build_module):
    class DropoutRecorder(Callback):
        def on_train_batch_start(self, trainer, module, batch, index):
            differs.append(not torch.equal(module.model(batch), module.model(batch)))

    differs = []
    fit_module(*build_module(), callbacks=[DropoutRecorder()], val_check_interval=1)
    assert differs == [True, True]


@pytest.mark.parametrize("architecture", ["bert", "modernbert", "gpt2"])
def test_frozen_layers_do_not_change(build_module, tmp_path, tiny_model, architecture):
    module, datamodule = build_module(architecture, frozen_layers=2)
    fit_module(module, datamodule)
    module.model.export(tmp_path)
    before, after = (
        Encoder(directory, precision=32, cache=False).embed([PAIRS[0].first], "all")[0]
        for directory in (tiny_model(architecture), tmp_path)
    )
    assert (before == after).all(axis=1).tolist() == [True, True, True, False]
    with pytest.raises(InputError, match="is in use"):
        module.model.export(tmp_path)


def relabel_pairs(*labels):
    return [replace(pair, label=labels[index % len(labels)]) for index, pair in enumerate(PAIRS)]


def test_classif_takes_three_classes(build_module):
    module, datamodule = build_module(pairs=relabel_pairs(0, 1, 2), head="classif")
    fit_module(module, datamodule)
    assert module.model.head.linear.out_features == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pairs": relabel_pairs(0, 1, 2)}, "separates two classes, and the data has 3"),
        ({"pairs": relabel_pairs(0, 2.5)}, "label 2.5"),
        ({"pairs": relabel_pairs(1, 2)}, "from 0"),
        ({"pairs": relabel_pairs(0)}, "two or more"),
        ({"pairs": [replace(pair, modifier=None) for pair in PAIRS], "head": "tok"}, "needs the adjective"),
        ({"pairs": [pair for pair in PAIRS if pair.split != "train"]}, "train split is empty"),
        ({"head": "cls", "together": False}, "CLS head needs"),
        ({"head": "tok", "mark": "*"}, "takes neither"),
        ({"head": "other"}, "model.head .other. is not one of"),
        ({"frozen_layers": 3}, "from 0 to 2"),
        ({"architecture": "t5"}, "encoder-decoder"),
    ],
)
def test_invalid_settings_are_rejected_before_training(build_module, options, message):
    with pytest.raises(InputError, match=message):
        build_module(**options)
