from itertools import product

import numpy as np
import pytest

from lexsem import Encoder, Usage
from lexsem.corpora.dictionaries.wordnet_graph import WordNetGraph, read_wordnet_graph
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.resources import StudyData
from lexsem.errors import InputError
from lexsem.records import Entry, Text
from lexsem.studies.topography.definitions import measure_definition_topography
from lexsem.studies.topography.grid import Grid
from lexsem.studies.topography.sentences import measure_sentence_topography

MEANINGS = list(product((0, 1), repeat=4))
WORDS = [("red", "blue"), ("wet", "dry"), ("old", "young"), ("cat", "dog")]


def make_gloss(meaning):
    return " ".join(pair[value] for pair, value in zip(WORDS, meaning, strict=True))


@pytest.fixture
def encoder(make_encoder):
    return make_encoder({f"w{index}": [meaning] for index, meaning in enumerate(MEANINGS)})


def run_study(encoder, glosses, **grid):
    data = StudyData([Entry(f"w{index % 16}", text) for index, text in enumerate(glosses)], language="en")
    return measure_definition_topography(encoder, data, Grid(["hamming"], ["levenshtein"], permutations=99, **grid))


def test_each_control_removes_only_its_confound(encoder, monkeypatch):
    graph = WordNetGraph({"crimson": [("adj", "1")]}, {("adj", "1"): "red"}, {})
    monkeypatch.setattr(StudyData, "get_wordnet", lambda _: graph)
    plain, controls = list(map(make_gloss, MEANINGS)), ["stop_words", "synonyms"]
    padded = [text + " of the" * (index % 3) for index, text in enumerate(plain)]
    varied = [text.replace("red", "crimson") if index % 2 else text for index, text in enumerate(plain)]
    for glosses, matching_control, other in ((padded, *controls), (varied, *controls[::-1])):
        metrics = run_study(encoder, glosses, controls=controls).get_metrics()
        assert metrics[f"r_hamming_levenshtein_{matching_control}"] == pytest.approx(1)
        assert metrics["score"] == pytest.approx(metrics[f"r_hamming_levenshtein_{other}"])
        assert (metrics["score"] < 0.97, metrics["p_hamming_levenshtein"]) == (True, 0.01)


def test_mismatches_are_sorted_by_rank_difference(encoder):
    glosses = list(map(make_gloss, MEANINGS))
    glosses[15] = glosses[0]
    tables = {table.title: table.rows for table in run_study(encoder, glosses).tables}
    top = tables["Far in meaning, close in form"][0]
    assert {top["first"], top["second"]} == {f"w0: {glosses[0]}", f"w15: {glosses[0]}"}
    assert top["form rank"] == pytest.approx(1 / 120) and top["meaning rank"] > 0.9


def test_only_the_control_on_paraphrases_repeats_a_word(encoder, monkeypatch):
    distinct, add_sample = {}, Grid.add_sample

    def record_sample(grid, vectors, texts, control):
        distinct.setdefault(control, set()).add(len(np.unique(vectors[""], axis=0)))
        add_sample(grid, vectors, texts, control)

    monkeypatch.setattr(Grid, "add_sample", record_sample)
    run_study(
        encoder, [f"{make_gloss(meaning)} {copy}" for copy in "xyz" for meaning in MEANINGS], controls=["paraphrases"]
    )
    assert distinct[""] == {16}
    assert max(distinct["paraphrases"]) < 16


@pytest.mark.parametrize(("band", "expected"), [("common", "the of and to"), ("rare", "zq0 zq1 zq2 zq3 zq4")])
def test_frequency_band_selects_words(make_encoder, monkeypatch, band, expected):
    words = [
        "the",
        "of",
        "and",
        "to",
        "cat",
        "dog",
        "ant",
        "tree",
        "sun",
        "moon",
        *(f"zq{index}" for index in range(10)),
    ]
    encoder, fitted_words = make_encoder({word: [[index, 1]] for index, word in enumerate(words)}), set()
    monkeypatch.setattr(encoder, "fit", lambda usages: fitted_words.update(usage.word for usage in usages))
    data = StudyData([Entry(word, make_gloss(MEANINGS[index % 16])) for index, word in enumerate(words)], language="en")
    measure_definition_topography(encoder, data, Grid(permutations=0), band)
    assert set(expected.split()) <= fitted_words
    assert len(fitted_words) == {"common": 4, "rare": 10}[band]


def test_tree_distances_use_the_parse_table(encoder, tmp_path):
    glosses, path = list(map(make_gloss, MEANINGS)), tmp_path / "parses.csv"
    path.write_text("\n".join(["text,parse", *(f"{text},(NP {text})" for text in glosses)]))
    grid = Grid(["hamming"], ["tree"], parses=str(path))
    entries = [Entry(f"w{index}", text) for index, text in enumerate(glosses)]
    assert measure_definition_topography(encoder, StudyData(entries), grid).get_metrics()["score"] == pytest.approx(1)
    with pytest.raises(InputError, match="has no parse of 'new'"):
        measure_definition_topography(encoder, StudyData([Entry("w0", "new"), *entries[1:]]), grid)


def test_sentence_topography_compares_with_an_untrained_clone(tiny_model):
    encoder, usages = Encoder(tiny_model(), scope="sentence"), [Usage.whole("the river bank")]
    trained = encoder.embed(usages)
    same, again, other = (encoder.create_untrained(seed).embed(usages) for seed in (0, 0, 1))
    assert np.array_equal(same, again)
    assert not np.allclose(same, other, atol=0.1)
    assert not np.allclose(same, trained, atol=0.1)
    assert np.array_equal(encoder.embed(usages), trained)

    texts = [" ".join(words) for words in product(["the", "river", "bank", "ice"], repeat=3)] + ["the river " * 50]
    result = measure_sentence_topography(encoder, StudyData([Text("a", texts)]), Grid(permutations=99), size=32)
    clone_result = measure_sentence_topography(
        encoder.create_untrained(0), StudyData([Text("a", texts)]), Grid(permutations=0), size=32
    )
    expected = clone_result.get_metrics()["r_cosine_jaccard"]
    assert result.get_metrics()["r_cosine_jaccard_untrained"] == pytest.approx(expected)
    assert {row["samples"] for row in result.predictions} == {2}
    assert result.get_metrics()["p_cosine_jaccard_untrained"] == 0.01  # Shared words alone bring vectors closer.


def test_wordnet_graph_gives_synonyms_and_hypernyms(public_data):
    [graph] = read_wordnet_graph(public_data("wordnet-graph"), Ledger())
    assert list(map(graph.get_primary_synonym, ["automobiles", "sofa", "xqz"])) == ["car", "sofa", "xqz"]
    assert {"fruit", "entity"} <= {graph.first_lemmas[synset] for synset in graph.get_ancestors("pear")}
