"""Runs from a dictionary and its vectors to CoDWoE's files, both tracks, their scores, and lookups."""

import json
import shutil
from itertools import product

import numpy as np
import pytest

from lexsem import Encoder, load
from tests.named_runs import NamedRuns

SIZES = ["big", "small", "tiny", "huge"]
COLOURS = ["red", "blue", "green", "pink", "grey", "gold"]
ANIMALS = ["cat", "dog", "cow", "hen", "pig", "fox"]
FEATURE_SETS = list(product(SIZES, COLOURS, ANIMALS))

ENCODER_SETTINGS = ["model.width=32", "model.vocabulary_size=330", "model.optimization.lr=0.01", "epochs=20"]
DECODER_SETTINGS = ["model.backbone.d_model=32", "model.backbone.decoder_ffn_dim=64", "model.vocabulary_size=330"]
DATA_SETTINGS = ["data=dictionary", "data.path=dictionary.csv"]
TRAIN_ARGUMENTS = [
    "train",
    "experiment=revdict_en",
    *DATA_SETTINGS,
    "encoder.name=vectors.txt",
    "datamodule.fractions=[6,2,2]",
]


def build_vector(features):
    """Returns a vector with 1 for each of `features`, which are the words of a gloss, and 0 for the others."""
    return np.isin(SIZES + COLOURS + ANIMALS, features).astype(float)


def train_from_scratch(runs, architecture):
    return runs.get_metrics(architecture, *TRAIN_ARGUMENTS, f"model=reverse_{architecture}", *ENCODER_SETTINGS)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    directory = tmp_path_factory.mktemp("reverse")
    rows = [f"{''.join(features)},a {' '.join(features)}" for features in FEATURE_SETS]
    (directory / "dictionary.csv").write_text("\n".join(["word,gloss", *rows, "vectorless,a quite unheard of thing"]))
    vector_lines = [" ".join(["".join(features), *map(str, build_vector(features))]) for features in FEATURE_SETS]
    (directory / "vectors.txt").write_text("\n".join(vector_lines))
    return NamedRuns(directory)


@pytest.fixture(scope="module")
def release_directory(runs):
    encoders = ["datamodule.encoders.sgns=vectors.txt", "+datamodule.encoders.char=random"]
    runs.get_metrics("release", "evaluate", "experiment=codwoe_build", *DATA_SETTINGS, *encoders)
    return runs.directory / "release/codwoe"


@pytest.mark.parametrize("architecture", ["transformer", "bilstm"])
def test_reverse_dictionary_beats_the_mean_vector_on_unseen_words(runs, architecture):
    metrics = train_from_scratch(runs, architecture)
    assert metrics["score"] == metrics["rank"] < 0.03
    assert metrics["rank_mean_vector"] > 0.4
    assert metrics["accuracy_at_10"] > 0.9
    assert metrics["vocabulary"] == len(FEATURE_SETS)


def test_checkpoint_looks_up_words_and_evaluates_from_another_directory(runs, tmp_path):
    expected_score = train_from_scratch(runs, "transformer")["score"]
    best_path = runs.get_checkpoint_path("transformer")
    model = load(best_path)
    assert len(model.lexicon.gloss_vectors) == len(FEATURE_SETS) + 1
    top_words = [matches[0].word for matches in model.lookup(["a big red cat", "a quite unheard of thing"])]
    assert top_words == ["bigredcat", "vectorless"]
    assert load(best_path.with_name("last.ckpt")).lookup(["a tiny blue fox"], k=1)[0][0].word == "tinybluefox"
    assert NamedRuns(tmp_path).get_metrics("evaluation", "evaluate", f"ckpt={best_path}")["score"] == expected_score


def test_lookup_study_compares_systems_on_new_descriptions_only(runs, tiny_model):
    train_from_scratch(runs, "transformer")
    rows = ["bigredcat,cat red big", "TinyBlueFox,blue tiny fox", "bigredcat,A big red cat.", "unknown,a thing"]
    (runs.directory / "descriptions.csv").write_text("\n".join(["word,gloss", *rows]))
    checkpoint_path = runs.get_checkpoint_path("transformer")
    settings = [f"ckpt={checkpoint_path}", f"study.sentence_encoder={tiny_model()}", "data.path=descriptions.csv"]
    metrics = runs.get_metrics("lookup", "evaluate", "experiment=lookup", "data=dictionary", *settings)
    assert (metrics["test_items"], metrics["score"], metrics["accuracy_at_1_bm25"]) == (2, 1, 1)

    encoder, glosses = Encoder(tiny_model(), cache=False), load(checkpoint_path).lexicon.glosses
    gloss_vectors = encoder.embed_sentences(glosses)
    scores = encoder.embed_sentences(["cat red big", "blue tiny fox"]) @ gloss_vectors.T
    scores /= np.linalg.norm(gloss_vectors, axis=1)
    gold_scores = scores[[0, 1], [glosses.index("a big red cat"), glosses.index("a tiny blue fox")]][:, None]
    # The tiny vocabulary maps many glosses to the same tokens, so rounding orders the words that tie.
    best_positions = 1 + (scores > gold_scores + 1e-3).sum(axis=1)
    worst_positions = (scores > gold_scores - 1e-3).sum(axis=1)
    assert best_positions.mean() <= metrics["median_rank_sentence_encoder"] <= worst_positions.mean()


def test_pretrained_gloss_encoder_beats_the_mean_vector_on_transformer_targets(runs, tiny_model):
    encoders = [f"model.gloss_encoder={tiny_model()}", f"encoder.name={tiny_model('roberta')}"]
    metrics = runs.get_metrics("pretrained", *TRAIN_ARGUMENTS, *encoders)
    assert metrics["mse"] < metrics["mse_mean_vector"]


def test_codwoe_build_writes_the_official_layout(release_directory):
    defmod_items, complete_items, revdict_items = (
        json.loads((release_directory / f"en.test.{name}.json").read_bytes())
        for name in ("defmod", "defmod.complete", "revdict")
    )
    expected_ids = [f"en.defmod.{number}" for number in range(1, len(complete_items) + 1)]
    assert [item["id"] for item in defmod_items] == expected_ids
    assert set(defmod_items[0]) == {"id", "sgns", "char"}
    assert set(complete_items[0]) == {"id", "gloss", "word", "sgns", "char"}
    assert set(revdict_items[0]) == {"id", "gloss"}
    assert all(item["sgns"] == build_vector(item["gloss"].split()).tolist() for item in complete_items)


@pytest.mark.parametrize(
    ("track", "settings", "metric_key"),
    [
        ("revdict", ENCODER_SETTINGS, "rank_official"),
        ("defmod", [*DECODER_SETTINGS, "evaluation.mover_model=null"], "sense_bleu"),
    ],
)
def test_submission_without_gold_answers_scores_as_the_checkpoint_does(
    runs, release_directory, track, settings, metric_key
):
    public_directory = runs.directory / f"public-{track}"
    shutil.copytree(release_directory, public_directory, ignore=shutil.ignore_patterns("*complete*"))
    runs.get_metrics(track, "train", f"experiment=codwoe_{track}", f"data.path={public_directory}", *settings)
    assert "on validation data" in runs.read_report(track)
    gold_data = ["data=codwoe", f"data.path={release_directory}"]
    expected = runs.get_metrics(f"{track}-gold", "evaluate", f"ckpt={runs.get_checkpoint_path(track)}", *gold_data)
    study_settings = [f"study.submission={track}/submission.json", "study.mover_model=null", *gold_data]
    metrics = runs.get_metrics(f"{track}-submission", "evaluate", "experiment=codwoe_score", *study_settings)
    assert metrics["score"] == pytest.approx(expected[metric_key])


def test_defmod_vectors_has_lower_perplexity_with_real_vectors_than_with_random_ones(runs):
    arguments = ["train", "experiment=defmod_vectors", *DATA_SETTINGS, "datamodule.encoders.sgns=vectors.txt"]
    arguments += [*DECODER_SETTINGS, "trainer.max_epochs=30", "model.optimization.lr=0.01"]
    assert runs.get_metrics("define-sgns", *arguments, "datamodule.vectors=sgns")["score"] < 1.2
    assert runs.get_metrics("define-random", *arguments, "datamodule.vectors=random")["score"] > 1.8
    model = load(runs.get_checkpoint_path("define-sgns"))
    assert model.define({"sgns": build_vector(["big", "red", "cat"])[None]}) == ["a big red cat"]
