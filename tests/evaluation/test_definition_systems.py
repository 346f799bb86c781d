from dataclasses import replace

import pytest

from lexsem import InputError
from lexsem.corpora.corpus import Corpus
from lexsem.evaluation.definition_templates import mine_candidates
from lexsem.evaluation.definitions import DefinitionEvaluator, DefinitionPrediction
from lexsem.records import DefinedUsage, Entry, Usage
from lexsem.reporting.files import write_files
from lexsem.reporting.report import Report
from lexsem.reporting.terminal import print_summary
from lexsem.splits.definitions import DefinitionSplitConfig

TRAINING_ENTRIES = [
    *(Entry(f"noun{letter}", f"Sorte de petit objet {letter}.", split="train") for letter in "abcd"),
    Entry("homérique", "Qui a rapport à Homère.", split="train"),
]
VALIDATION_ENTRIES = [Entry(word, f"Qui a rapport à {word}.", split="validation") for word in ("Platon", "<b>")]
TEST_ENTRIES = [
    Entry("bank", "Sorte de petit objet river.", ("the river bank",), split="test"),
    Entry("bank", "Sorte de petit objet river.", ("the bank is near",), split="test"),
    Entry("bank", "la banque", ("the bank",), split="test"),
    Entry("cream", "Sorte de petit objet ice.", split="test"),
]
ENTRIES = TRAINING_ENTRIES + VALIDATION_ENTRIES + TEST_ENTRIES


def score_entries(entries, define, **settings):
    evaluator, splits = DefinitionEvaluator(**settings), DefinitionSplitConfig().split_records(entries)
    return evaluator.score_predictions([DefinitionPrediction(define(item)) for item in splits[evaluator.split]], splits)


@pytest.mark.parametrize(
    ("word", "gloss", "expected_template", "expected_constant"),
    [
        ("solaire", "Qui a rapport à l'astre du jour.", "Qui a rapport à {word}.", "Qui a rapport à."),
        ("solaire", "De l'astre du jour.", "De l'{word}.", "De l'astre du jour."),
        ("quickly", "in a {quick} manner", "in a {{word}} manner", "in a {quick} manner"),
        ("猫", "一种动物。", "一种{word}。", "一种。"),
        ("and", "&", "{word}", "&"),
    ],
)
def test_mine_candidates_finds_patterns_in_any_language(word, gloss, expected_template, expected_constant):
    candidates = mine_candidates([DefinedUsage(Usage.whole(word), gloss)])
    assert expected_template in map(str, candidates["template"])
    assert expected_constant in map(str, candidates["constant"])


def test_trivial_systems_are_selected_on_validation_items():
    result = score_entries(ENTRIES, lambda item: f"Qui a rapport à {item.headword}.")
    metrics = result.get_metrics()
    # "Sorte de petit objet {word}." would be better on the test items.
    assert metrics["chrf_template"] == metrics["chrf"]
    assert any(note.endswith('"Qui a rapport à {word}."') for note in result.tables[1].notes)
    assert "ties with the model on" in result.tables[1].verdict


def test_trivial_systems_are_not_selected_on_the_tested_split():
    table = score_entries(ENTRIES, lambda item: item.gloss, split="validation").tables[1]
    assert "on the train split" in table.notes[0]


def test_test_rows_alone_give_only_the_headword_system():
    result = score_entries([replace(TEST_ENTRIES[0], gloss="a bank")], lambda _: "")
    assert [row["system"] for row in result.tables[1].rows] == ["model", "headword"]
    assert result.get_metrics()["rouge_l_headword"] == pytest.approx(200 / 3)
    assert "The only trivial system" in result.tables[1].notes[0]


def test_sense_accuracy_of_trivial_systems_equals_chance(tiny_model):
    metrics = score_entries(ENTRIES, lambda item: item.gloss, judge=str(tiny_model())).get_metrics()
    assert (metrics["sense_accuracy"], metrics["sense_accuracy_items"]) == (1, 3)
    for name in ("headword", "template", "constant", "chance"):
        assert metrics[f"sense_accuracy_{name}"] == pytest.approx(0.5)


def test_sense_accuracy_is_omitted_without_several_senses(tiny_model):
    metrics = score_entries(TEST_ENTRIES[2:], lambda _: "", judge=str(tiny_model())).get_metrics()
    assert "sense_accuracy" not in metrics
    assert (metrics["sense_accuracy_items"], metrics["bertscore"]) == (0, 0)


def test_verdict_distinguishes_significant_leads():
    more_entries = [Entry(f"test{letter}", f"Un autre sens du mot {letter}.", split="test") for letter in "abcdefgh"]
    assert (
        score_entries(ENTRIES + more_entries, lambda item: item.gloss).tables[1].verdict.startswith("The model beats")
    )
    assert "not significant" in score_entries(ENTRIES, lambda item: item.gloss).tables[1].verdict  # two headwords
    result = score_entries(TEST_ENTRIES, lambda item: item.gloss if item.headword == "bank" else item.headword)
    assert result.tables[1].verdict.startswith("The model's lead over the trivial systems is not significant")


def test_report_and_summary_show_systems_and_verdict(tiny_model, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    result = score_entries(ENTRIES, lambda _: "", judge=str(tiny_model()))
    report = Report(result, Corpus(list, path=str(tmp_path)), {"name": "test"}, "lexsem")
    write_files(report, tmp_path)
    print_summary(report, tmp_path)
    for text in ((tmp_path / "report.html").read_text(encoding="utf-8"), capsys.readouterr().out):
        assert "A trivial system beats the model on" in text
        assert f"{result.get_metrics()['bertscore_template']:.3f}" in text
        assert "Qui a rapport" in text
        assert "chrF, the best template" not in text
        assert "…" not in text


@pytest.mark.parametrize(
    ("judge", "name", "is_rejected"),
    [
        ("owner/judge", "Owner/Judge", True),
        ("owner/judge", "judge", True),
        ("owner/judge", "clones/judge", True),
        ("owner/judge", "models--owner--judge/snapshots/abc", True),
        ("clones/judge", "./clones/../clones/judge/", True),
        ("clones/judge", "owner/judge", True),
        ("clones/judge", "judge", False),
        ("clones/judge", "clones", False),
        ("owner/judge", "owner/judge-v2", False),
        ("owner/judge", "~ define {word} " * 100, False),
        (None, "owner/judge", False),
    ],
)
def test_check_model_settings_rejects_the_judge(judge, name, is_rejected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for directory in ("clones/judge", "models--owner--judge/snapshots/abc"):
        (tmp_path / directory).mkdir(parents=True)
    evaluator, settings = DefinitionEvaluator(judge=judge), {"window": 3, "retrieval": {"encoders": [name]}}
    if is_rejected:
        with pytest.raises(InputError, match=r"model\.retrieval\.encoders\.0=.* is also evaluation\.judge"):
            evaluator.check_model_settings(settings)
    else:
        evaluator.check_model_settings(settings)
