"""Runs of probes, and of the geometry studies, on sentences of four random words."""

import json
import random
from collections import Counter

import numpy as np
import pytest
from tokenizers import Tokenizer

from lexsem import Encoder, Usage, load
from lexsem.encoders.terms import TERMS
from lexsem.models.protocols import UsageClassifier
from tests.named_runs import NamedRuns

WORDS = ["the", "river", "bank", "is", "near", "ice", "cream", "in", "la", "un"]
TABLE_SETTINGS = ["experiment=probe", "data.path=usages.csv", "trainer.max_epochs=3"]
FULL_ENCODER, ATTENTION_ENCODER, RANDOM_ENCODER = "terms=null", "terms=[attention]", "name=random"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """A word's label is whether it starts its sentence, which its position embedding encodes."""
    directory, rng = tmp_path_factory.mktemp("probes"), random.Random(0)
    sentences = [rng.sample(WORDS, 4) for _ in range(200)]
    rows = [f"{' '.join(words)};{index};{'later' if index else 'first'}" for words in sentences for index in (0, 2)]
    (directory / "usages.csv").write_text("\n".join(["Text;index;Label", *rows]))
    blocks = ("".join(f"{word}\t{'O' if index else 'B'}\n" for index, word in enumerate(words)) for words in sentences)
    (directory / "tags.conll").write_text("\n".join(blocks) + "\n\u200b\tO\n", encoding="utf-8")
    (directory / "text.txt").write_text("\n".join(map(" ".join, sentences)))
    return NamedRuns(directory)


@pytest.fixture(scope="module")
def train_probes(runs, tiny_model):
    """Returns a function from a run's name and settings to its metrics."""
    defaults = [f"encoder.name={tiny_model()}", "encoder.precision=32", "model.optimization.lr=0.03"]
    return lambda name, *settings: runs.get_metrics(name, "train", *defaults, *settings)


@pytest.fixture(scope="module")
def subword_counts(runs, tiny_model):
    """The frequency of each of the tiny model's subwords in `text.txt`."""
    tokenizer = Tokenizer.from_file(str(tiny_model() / "tokenizer.json"))
    return Counter(tokenizer.encode((runs.directory / "text.txt").read_text(), add_special_tokens=False).tokens)


@pytest.fixture
def run_study(runs, tiny_model, tmp_path):
    """Returns a function from an experiment and an encoder setting to the metrics and predictions of a study."""

    def evaluate_text(experiment, encoder_setting):
        data = ["data=text", f"data.path={runs.directory / 'text.txt'}"]
        encoder = [f"encoder.name={tiny_model()}", "encoder.precision=32", f"encoder.{encoder_setting}"]
        study_runs = NamedRuns(tmp_path)
        metrics = study_runs.get_metrics(experiment, "evaluate", f"experiment={experiment}", *data, *encoder)
        assert "<img" in study_runs.read_report(experiment)
        return metrics, study_runs.read_predictions(experiment)

    return evaluate_text


def test_layer_probes_beat_the_baselines_and_reload_from_their_checkpoint(runs, train_probes, tiny_model):
    metrics = train_probes("table", *TABLE_SETTINGS)
    assert metrics["score"] > 0.9
    assert metrics["accuracy_majority"] < 0.6
    assert metrics["selectivity"] == pytest.approx(metrics["score"] - metrics["accuracy_control"])
    rows = runs.read_predictions("table")
    for layer in range(4):
        expected = np.mean([row["by_view"][f"layer {layer}"] == row["label"] for row in rows])
        assert metrics[f"accuracy_layer_{layer}"] == pytest.approx(expected)
    assert "Accuracy by layer" in runs.read_report("table")
    assert "Agreement" in runs.read_report("table")

    checkpoint_path = runs.get_checkpoint_path("table")
    assert runs.get_metrics("evaluation", "evaluate", f"ckpt={checkpoint_path}")["score"] == metrics["score"]
    model = load(checkpoint_path, expected_type=UsageClassifier)
    assert all(row["prediction"] == row["by_view"][model.get_best_view()] for row in rows)
    labels_by_view = model.classify(Encoder(tiny_model()), Usage.from_all_marks("[[ice]] is [[near]] the"))
    assert labels_by_view["layer 0"] == ["first", "later"]


@pytest.mark.parametrize("hidden_size", ["null", "8"])
@pytest.mark.parametrize("by_lemma", ["false", "true"])
def test_probe_learns_the_same_weights_alone_and_among_all_views(runs, train_probes, hidden_size, by_lemma):
    settings = [*TABLE_SETTINGS, f"model.hidden={hidden_size}", f"datamodule.by_lemma={by_lemma}"]
    joint_name, single_name = f"joint-{hidden_size}-{by_lemma}", f"single-{hidden_size}-{by_lemma}"
    joint_metrics = train_probes(joint_name, *settings, "datamodule.views=terms")
    single_metrics = train_probes(single_name, *settings, "datamodule.views=[feed_forward+input]")
    assert single_metrics["score"] == joint_metrics["accuracy_input+feed_forward"] > 0.75
    joint_model, single_model = (load(runs.get_checkpoint_path(name)) for name in (joint_name, single_name))
    view_axis = 1 if by_lemma == "true" else 0
    joint_weight = joint_model.output_weight.select(view_axis, joint_model.views.names.index("input+feed_forward"))
    single_weight = single_model.output_weight.select(view_axis, 0)
    assert (joint_weight - single_weight).abs().max() < 0.01 * joint_weight.abs().max()


def test_probes_evaluate_on_a_file_with_only_test_rows(runs, train_probes):
    train_probes("table", *TABLE_SETTINGS)
    rows = ["text,label,split", "[[ice]] in la un,first,test", "la un [[ice]] in,first,test"]
    (runs.directory / "test.csv").write_text("\n".join(rows))
    settings = [f"ckpt={runs.get_checkpoint_path('table')}", "data=usages", "data.path=test.csv"]
    metrics = runs.get_metrics("test-rows", "evaluate", *settings)
    # The probes trained on one of the two usages.
    assert (metrics["test_items"], metrics["overlap_items"], metrics["score_with_overlap"]) == (1, 1, 0.5)


def test_probes_on_a_sum_of_terms_beat_the_majority_label_on_unseen_words(train_probes):
    split_settings = ["datamodule.split_by=word", "data.language=en", "datamodule.fractions=[2,1,1]"]
    metrics = train_probes("terms", *TABLE_SETTINGS, "encoder.terms=[input,attention]", *split_settings)
    assert metrics["score"] > metrics["accuracy_majority"]


def test_probe_ner_reports_macro_f1_and_counts_an_invisible_token(runs, train_probes):
    metrics = train_probes("ner", "experiment=probe_ner", "data=conll", "data.path=tags.conll", "trainer.max_epochs=3")
    assert metrics["score"] == metrics["f1"] > 0.9
    # The majority label O has precision 3/4 and recall 1, and the label B has an F1 of 0.
    assert metrics["f1_majority"] == pytest.approx(6 / 7 / 2)
    assert json.loads((runs.directory / "ner/run.json").read_bytes())["data"]["dropped"]["without a vector"] == 1


def test_probe_mlm_reports_the_learned_and_the_pretrained_output_layer(runs, train_probes):
    """All sentences have the same prefix, so the position of a mask predicts its subword."""
    sentences = (runs.directory / "text.txt").read_text().splitlines()
    (runs.directory / "prefixed.txt").write_text(
        "\n".join(f"the bank is in la un the bank {text}" for text in sentences)
    )
    settings = ["data=text", "data.path=prefixed.txt", "datamodule.masking=0.5"]
    metrics = train_probes("mlm", "experiment=probe_mlm", *settings)
    pretrained_scores = [score for key, score in metrics.items() if key.startswith("accuracy_own_")]
    assert len(pretrained_scores) == 15
    # The tiny model's output layer has random weights, so it is worse than a trained probe.
    assert metrics["accuracy_input"] > max(metrics["accuracy_random"], *pretrained_scores)


def test_decomposition_gives_fractions_that_sum_to_one(run_study, subword_counts):
    metrics, _ = run_study("decomposition", FULL_ENCODER)
    assert sum(metrics[f"share_{term}"] for term in TERMS) == pytest.approx(1, abs=1e-4)
    assert metrics["tokens"] == subword_counts.total()


@pytest.mark.parametrize("encoder_setting", [FULL_ENCODER, ATTENTION_ENCODER, RANDOM_ENCODER])
def test_type_cohesion_averages_silhouettes_over_tokens(run_study, subword_counts, encoder_setting):
    metrics, rows = run_study("type_cohesion", encoder_setting)
    expected = np.average([row["silhouette"] for row in rows], weights=[row["tokens"] for row in rows])
    assert metrics["score"] == pytest.approx(expected, abs=1e-4)
    if encoder_setting == RANDOM_ENCODER:  # All tokens of a word have the same vector.
        assert metrics["score"] == pytest.approx(1, abs=1e-4)
    else:
        assert {row["type"]: row["tokens"] for row in rows} == subword_counts


@pytest.mark.parametrize("encoder_setting", [FULL_ENCODER, ATTENTION_ENCODER])
def test_segment_bias_finds_tokens_closer_to_the_centroid_of_their_segment(run_study, subword_counts, encoder_setting):
    metrics, rows = run_study("segment_bias", encoder_setting)
    assert {row["type"]: row["tokens"] for row in rows} == subword_counts
    assert all(row["mse_own"] < row["mse_other"] for row in rows)
    assert metrics["score"] < metrics["segments_d_control"] < 0


@pytest.mark.parametrize("encoder_setting", [FULL_ENCODER, ATTENTION_ENCODER, RANDOM_ENCODER])
def test_concentration_reports_the_spread_of_distances_in_all_dimensions(run_study, encoder_setting):
    metrics, rows = run_study("concentration", encoder_setting)
    assert metrics["score"] == pytest.approx(rows[-1]["distance_deviation"] / rows[-1]["distance_mean"], rel=1e-4)
    assert metrics["cosine_spread_gaussian"] == pytest.approx(len(rows) ** -0.5)


@pytest.mark.parametrize(
    ("experiment", "encoder_setting", "message"),
    [
        ("decomposition", ATTENTION_ENCODER, "a whole Transformer"),
        ("decomposition", RANDOM_ENCODER, "a whole Transformer"),
        ("segment_bias", RANDOM_ENCODER, "no bias to measure"),
    ],
)
def test_geometry_study_rejects_an_unsuitable_encoder(run_study, experiment, encoder_setting, message):
    with pytest.raises(SystemExit, match=message):
        run_study(experiment, encoder_setting)
