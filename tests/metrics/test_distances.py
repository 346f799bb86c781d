import numpy as np
import pytest
from apted import APTED
from apted.helpers import Tree
from hypothesis import given
from hypothesis import strategies as st
from nltk import edit_distance
from scipy.spatial.distance import pdist, squareform

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.parses import read_parses
from lexsem.errors import InputError
from lexsem.metrics.distances import (
    FORM_DISTANCES,
    TREE_DISTANCES,
    compute_form_distances,
    compute_meaning_distances,
    compute_tree_distances,
)


@pytest.mark.parametrize(("kind", "scale"), [("cosine", 1), ("euclidean", 1), ("hamming", 4)])
def test_meaning_distances_match_scipy(kind, scale):
    vectors = np.random.default_rng(0).integers(1, 4, (600, 4)).astype(np.float32)
    assert np.allclose(compute_meaning_distances(vectors, kind), scale * squareform(pdist(vectors, kind)), atol=1e-5)


@given(st.lists(st.lists(st.sampled_from(["a", "cat", "dog", ","]), max_size=6), min_size=2, max_size=5))
def test_form_distances_operate_on_words(texts):
    distances = compute_form_distances(texts, FORM_DISTANCES)
    for row, column in np.ndindex(len(texts), len(texts)):
        first, second = texts[row], texts[column]
        edits, union = edit_distance(first, second), {*first, *second}
        expected = [edits, edits / max(len(first), len(second), 1), len({*first} ^ {*second}) / max(len(union), 1)]
        assert [distances[kind][row, column] for kind in FORM_DISTANCES] == pytest.approx(expected)


PARSES = ["(NP (DT a) (NN cat))", "(NP (NN dog))", "(S (NP (DT a) (NN dog)) (VP (V barks) (RB now)))", "(X y)"]


def read_trees(tmp_path, parses):
    rows = (f"t{index},{parse}" for index, parse in enumerate(parses))
    (tmp_path / "parses.csv").write_text("\n".join(["text,parse", *rows]))
    return [tree for _, tree in read_parses(tmp_path / "parses.csv", Ledger())]


def test_tree_distances_match_apted(tmp_path):
    trees = read_trees(tmp_path, PARSES)

    def convert_tree(tree, node_index=0):
        return Tree(tree.labels[node_index], *(convert_tree(tree, child) for child in tree.children[node_index]))

    distances = compute_tree_distances(trees, TREE_DISTANCES)
    expected = [
        [APTED(convert_tree(first), convert_tree(second)).compute_edit_distance() for second in trees]
        for first in trees
    ]
    assert distances["tree"].tolist() == expected
    # Two deletions and a substitution, between trees of 5 and 3 nodes that both have height 3.
    assert distances["tree_normalised"][0, 1] == pytest.approx(3 / (5 + 3 - 3))


def test_read_parses_reports_line_of_invalid_parse(tmp_path):
    with pytest.raises(InputError, match="line 3: parse is"):
        read_trees(tmp_path, ["(X y)", "(NP (DT a)"])
