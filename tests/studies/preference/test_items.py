"""The selection of pairs and contexts, and the studies that build items from running text."""

import numpy as np
import openpyxl

from lexsem.corpora.blanks import read_answers
from lexsem.corpora.dictionaries.wordnet_graph import WordNetGraph
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.resources import StudyData
from lexsem.records import Choice, Text
from lexsem.studies.preference import extreme_contexts, scorers
from lexsem.studies.preference.contexts import ContextIndex
from lexsem.studies.preference.ngrams import NgramModel
from lexsem.studies.preference.pairs import PairSelector
from lexsem.studies.preference.success import evaluate_substitution

WORDS = ["cat", "cats", "dog", "oak", "elm"]
SENTENCES = [f"we see a {word} at {hour}" for word in WORDS for hour in range(3)]


def test_sample_contexts_requires_one_target_and_no_form_of_either_word():
    sentences = ["to walk is to go slowly", "we walk and they are running", "I walk as he ran home", "walk on"]
    sentences += ["we walk and walk all day", "we walk as he walked there", "a cake-walk is no hard thing"]
    choice = ContextIndex(sentences, "en").sample_contexts(Choice("walk", "run", ""), 9)
    assert choice.contexts == ("to _____ is to go slowly",)


def test_build_choices_returns_each_kind_in_both_directions(make_encoder, monkeypatch):
    senses = {word: [("noun", word)] for word in WORDS} | {"cats": []}
    parents = {"cat": "pet", "dog": "pet", "oak": "tree", "elm": "tree"}
    hypernyms = {
        ("noun", word): [("noun", parents[word])] if word in parents else [] for word in [*WORDS, "pet", "tree"]
    }
    monkeypatch.setattr(StudyData, "get_wordnet", lambda _: WordNetGraph(senses, {}, hypernyms))
    encoder = make_encoder({"cat": [[1, 0]], "cats": [[1, 0]], "dog": [[0, 1]], "oak": [[0.1, 1]], "elm": [[-1, 0]]})
    selector = PairSelector(lists={"en": [["elm", "cat", "absent"]]})
    choices = selector.build_choices(StudyData([], language="en"), ContextIndex(SENTENCES, "en"), 2, 2, encoder)
    expected = {"vectors": ["dog oak"], "wordnet": ["cat dog", "oak elm"], "lists": ["elm cat"]}
    assert {(choice.kind, choice.target, choice.distractor) for choice in choices} == {
        (kind, *pair.split()[::step]) for kind in expected for pair in expected[kind] for step in (1, -1)
    }
    assert {len(choice.contexts) for choice in choices} == {2}


def test_evaluate_substitution_holds_out_contexts_and_sums_margins(monkeypatch):
    training_sentences = []

    def train_ngram_model(sentences):
        training_sentences.extend(sentences)
        return NgramModel(training_sentences)

    def score_by_length(usages):
        return [len(usage.word) for usage in usages]

    monkeypatch.setattr(scorers, "NgramModel", train_ngram_model)
    monkeypatch.setattr(scorers, "build_encoder_scorers", lambda _: {"length": score_by_length})
    sentences = [f"{clause} on day {day}" for clause in ("we drink hot tea", "they grind coffee") for day in range(100)]
    data, selector = StudyData([Text("a", sentences)]), PairSelector(words=["tea", "coffee"])
    result = evaluate_substitution(None, data, scorers.ScorerConfig(), selector)
    rows = result.predictions
    test_sentences = {context.replace("_____", row["target"]) for row in rows for context in row["contexts"]}
    assert len(test_sentences) == 10
    assert test_sentences.isdisjoint(training_sentences)
    assert [row["margins"]["length"] for row in rows] == [-15, 15]
    assert [result.get_metrics()[f"success_{name}"] for name in ("length", "bigram", "unigram")] == [0.5, 1, 0.5]


def test_select_extreme_contexts_writes_a_table_that_read_answers_accepts(monkeypatch, tmp_path):
    def score_by_last_number(usages):
        return np.array([int(usage.text.split()[-1]) * (usage.word == "cat") for usage in usages], float)

    monkeypatch.setattr(extreme_contexts, "build_encoder_scorers", lambda _: {"": score_by_last_number})
    data = StudyData([Text("a", [f"= we see a cat at {hour}" for hour in range(10)])])
    result = extreme_contexts.select_extreme_contexts(None, data, PairSelector(words=["cat", "dog", "elm"]), count=2)
    rows = [(row["distractor"], row["effect"], row["margin"]) for row in result.predictions]
    assert rows[:4] == [("dog", "helps", 9), ("dog", "helps", 8), ("dog", "misleads", 0), ("dog", "misleads", 1)]
    assert [margin for *_, margin in rows[4:]] == [7, 6, 2, 3]

    result.files["items.xlsx"](path := tmp_path / "items.xlsx")
    workbook = openpyxl.load_workbook(path)
    assert workbook.active["A2"].data_type == "s"  # A context that starts with "=" is not a formula.
    workbook.active["C2"], workbook.active["D2"] = "Yes", 3.5
    workbook.save(path)
    [answer] = read_answers(path, ledger := Ledger())
    assert (answer.correct, answer.seconds, answer.choice.contexts[0][:16]) == (True, 3.5, "= we see a _____")
    assert ledger.dropped == {"without an answer": 7}
