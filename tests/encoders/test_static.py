import numpy as np
import pytest
from sklearn.decomposition import TruncatedSVD

from lexsem import InputError, PrecomputedEncoder, SifEncoder, StaticEncoder, Usage


@pytest.fixture
def glove_path(tmp_path):
    path = tmp_path / "glove.txt"
    path.write_text("the 1 0 0\nice 0 2 0\ncream 0 0 4\nbank 3 3 0\nriver_bank 9 9 9\n")
    return path


def test_static_encoder_embeds_words_and_phrases_and_counts_missing_ones(glove_path):
    encoder = StaticEncoder(glove_path)
    words = ["Bank", "river bank", "ice cream", "yacht", "ice yacht"]
    expected = [[3, 3, 0], [9, 9, 9], [0, 1, 2], [np.nan] * 3, [np.nan] * 3]
    np.testing.assert_array_equal(encoder.embed(map(Usage.whole, words))[:, 0], expected)
    assert encoder.missing == {"yacht": 1, "ice yacht": 1}


@pytest.mark.parametrize(
    ("scope", "expected"),
    [("sentence", [1, 1.25, 1]), ("window", [1 / 3, 2 / 3, 4 / 3]), ("window_without_target", [0.5, 0, 2])],
)
def test_static_encoder_averages_the_in_vocabulary_words_of_a_scope(glove_path, scope, expected):
    usage = Usage.from_marks("Oh, the [[ice]] cream, bank!")
    np.testing.assert_allclose(StaticEncoder(glove_path, scope, window=1).embed([usage])[0, 0], expected)


def test_sif_encoder_matches_the_published_algorithm(glove_path, tmp_path):
    (tmp_path / "counts.txt").write_text("the 90\nice 9\nbank 1\n")
    usages = [Usage.whole(text) for text in ("the ice", "ice cream", "the bank", "bank")]
    the, ice, cream, bank = np.array([[1, 0, 0], [0, 2, 0], [0, 0, 4], [3, 3, 0]]) * (
        0.1 / (0.1 + np.array([[0.9], [0.09], [0], [0.01]]))
    )
    means = np.array([(the + ice) / 2, (ice + cream) / 2, (the + bank) / 2, bank])
    direction = TruncatedSVD(1, random_state=0).fit(means).components_
    encoder = SifEncoder(glove_path, frequencies=tmp_path / "counts.txt", smoothing=0.1)
    with pytest.raises(InputError, match="call fit"):
        encoder.embed(usages)
    encoder.fit(usages)
    np.testing.assert_allclose(encoder.embed(usages)[:, 0], means - means @ direction.T @ direction, atol=1e-5)


def test_precomputed_encoder_looks_up_text_and_span(tmp_path):
    vectors = np.arange(12).reshape(2, 3, 2)
    np.savez(tmp_path / "elmo.npz", text=["bank bank"] * 2, start=[0, 5], end=[4, 9], vectors=vectors)
    encoder = PrecomputedEncoder(tmp_path / "elmo.npz")
    actual = encoder.embed([Usage("bank bank", 5, 9, "lemma"), Usage.whole("bank")], [0, -1])
    np.testing.assert_array_equal(actual, [vectors[1, [0, 2]], np.full((2, 2), np.nan)])
    assert encoder.missing == {"bank": 1}


def test_precomputed_encoder_rejects_missing_arrays(tmp_path):
    np.savez(tmp_path / "elmo.npz", vectors=np.ones((2, 3)))
    with pytest.raises(InputError, match="text, start, end, vectors"):
        PrecomputedEncoder(tmp_path / "elmo.npz")
