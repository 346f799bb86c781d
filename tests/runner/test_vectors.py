"""Training runs of the models that learn from running text."""

import json
import random
from functools import cache

import numpy as np
import pytest
from gensim.models import KeyedVectors

from lexsem import Usage, load, open_encoder
from lexsem.runner import running
from lexsem.runner.job import Job

ANIMALS = ["cat", "dog", "cow", "hen", "pig", "fox"]
COLOURS = ["red", "blue", "green", "pink", "grey", "gold"]
TRAINER = ["trainer.accelerator=cpu", "trainer.val_check_interval=40", "model.optimization.warmup_steps=5"]
OVERRIDES = {
    "word2vec": ["model.dimension=8", "model.sample=0", "model.workers=1"],
    "fasttext": ["model.dimension=8", "model.sample=0", "model.bucket=500", "model.architecture=cbow"],
    "context2vec": [*TRAINER, "trainer.max_steps=120", "model.dimension=16", "model.optimization.lr=0.01"],
    "char": [*TRAINER, "trainer.max_steps=40", "model.dimension=16", "datamodule.fractions=[2,1,1]"],
    "electra": [*TRAINER, "trainer.max_steps=10", "model.sizes.hidden_size=16", "model.vocabulary_size=300"],
}


def read_metrics(run_directory):
    return json.loads((run_directory / "metrics.json").read_text())


@pytest.fixture(scope="module")
def data_overrides(tmp_path_factory):
    """Selects a text in which each sentence has only animals or only colours."""
    path, rng = tmp_path_factory.mktemp("topics") / "text.txt", random.Random(0)
    path.write_text("".join(" ".join(rng.choices(rng.choice([ANIMALS, COLOURS]), k=6)) + "\n" for _ in range(1500)))
    return ["data=text", f"data.path={path}", "logger.mode=disabled"]


@pytest.fixture(scope="module")
def train_vectors(lexsem, data_overrides, tmp_path_factory):
    """Returns a function from a key of `OVERRIDES` and further overrides to the directory of a cached run."""

    @cache
    def train_model(name, *overrides):
        directory = tmp_path_factory.mktemp(name)
        arguments = [*data_overrides, *OVERRIDES[name], *overrides, f"hydra.run.dir={directory}"]
        lexsem("train", f"experiment=vectors_{name}", *arguments)
        return directory

    return train_model


@pytest.mark.parametrize("name", OVERRIDES)
def test_checkpoint_reproduces_metrics_and_is_an_encoder(lexsem, train_vectors, data_overrides, tmp_path, name):
    directory = train_vectors(name)
    metrics, checkpoint_path = read_metrics(directory), directory / "checkpoints/best.ckpt"
    lexsem("evaluate", f"ckpt={checkpoint_path}", *data_overrides, f"hydra.run.dir={tmp_path}/evaluation")
    assert read_metrics(tmp_path / "evaluation")["score"] == pytest.approx(metrics["score"])
    record = json.loads((directory / "run.json").read_text())
    objective = running.run_job("train", Job(record["config"], directory, record["command"], resuming=True))
    assert objective == metrics.get("validation_accuracy", metrics.get("validation_loss"))

    (tmp_path / "pairs.csv").write_text("text1,text2,label\n[[cat]] hen,[[dog]] cow,2\n[[cat]] pig,[[red]] gold,1\n")
    arguments = [f"encoder.name={checkpoint_path}", "data=pairs", f"data.path={tmp_path}/pairs.csv"]
    for study in ("usim", "sentence_similarity"):
        lexsem(
            "evaluate", f"experiment={study}", *arguments, "logger.mode=disabled", f"hydra.run.dir={tmp_path}/{study}"
        )
        assert read_metrics(tmp_path / study)["coverage"] == 1


@pytest.mark.parametrize("name", ["word2vec", "fasttext", "context2vec"])
def test_training_clusters_words_by_topic(train_vectors, name):
    directory = train_vectors(name)
    encoder = open_encoder(directory / "checkpoints/best.ckpt")
    cat, dog, red = encoder.embed(map(Usage.whole, ["cat", "dog", "red"]), 0)[:, 0]
    assert np.linalg.norm(cat - dog) < np.linalg.norm(cat - red)
    # Half of the distractors are from the same topic, and accuracy against those is at chance level.
    assert read_metrics(directory)["gap_accuracy"] == pytest.approx(0.75, abs=0.08)
    assert read_metrics(directory)["words"] == len(ANIMALS + COLOURS)


def test_fasttext_exports_vectors_and_embeds_unseen_words(train_vectors):
    directory = train_vectors("fasttext")
    exported_vectors = KeyedVectors.load_word2vec_format(directory / "vectors.bin", binary=True)
    model = load(directory / "checkpoints/best.ckpt")
    cat, cats, uppercase_cats = model.embed(map(Usage.whole, ["cat", "cats", "CATS"]))[:, 0]
    np.testing.assert_array_equal(exported_vectors["cat"], cat)
    assert np.isfinite(cats).all() and cats.any()
    np.testing.assert_array_equal(cats, uppercase_cats)


def test_word2vec_splits_analogies_between_validation_and_test(train_vectors, tmp_path):
    questions = [f"cat red {animal} {colour}" for animal in ANIMALS[1:] for colour in COLOURS[1:]]
    (tmp_path / "questions.txt").write_text("\n".join([": colours", *questions]))
    metrics = read_metrics(train_vectors("word2vec", f"datamodule.analogies={tmp_path}/questions.txt"))
    assert metrics["score"] == metrics["analogy_accuracy"]
    # An animal's five questions are in one split and get the same prediction, so at most one is correct.
    assert metrics["test_items"] in (5, 10, 15, 20)
    assert 0 < metrics["validation_accuracy"] <= 0.2
