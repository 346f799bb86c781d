import numpy as np
import pytest

from lexsem import Encoder, InputError, Usage, order
from lexsem.corpora.resources import StudyData
from lexsem.records import AnnotatedUsage, Scale, Text
from lexsem.studies.scalar.contexts import insert_word
from lexsem.studies.scalar.identification import evaluate_scalar_identification
from lexsem.studies.scalar.indirect import compute_macro_f
from lexsem.studies.scalar.ranking import evaluate_scalar_ranking
from lexsem.studies.scalar.sentences import collect_contexts, matches_hearst_pattern

# Intensity and formality. The encoder appends a constant third component.
VECTORS = {"good": (0, 0), "awesome": (2, 0), "warm": (0, 1), "hot": (1, 0), "scalding": (3, 9), "fine": (0, 2)}


@pytest.fixture
def encoder(make_encoder):
    return make_encoder({word: [[*vector, 20]] for word, vector in VECTORS.items()})


def make_scale(words, set_name):
    return Scale(tuple((word,) for word in words.split()), set_name)


def test_order_follows_seed_direction(encoder):
    words = ["warm", "scalding", "hot"]
    assert order(words, encoder) == ["warm", "hot", "scalding"]
    assert order(words, encoder, seeds=[("good", "fine")]) == ["hot", "warm", "scalding"]
    with pytest.raises(InputError, match=r"no vector for: .*tepid"):
        order(["tepid", "hot"], encoder)
    with pytest.raises(InputError, match="seeds="):
        order(words, encoder, seeds=("good", "fine"))


@pytest.mark.parametrize(
    ("word", "context", "language", "expected"),
    [
        ("awful", "A [[bad]] idea", "en", "An [[awful]] idea"),
        ("bad", "such an [[awful]] idea", "en", "such a [[bad]] idea"),
        ("énorme", "il a [[chaud]]", "fr", "il a [[énorme]]"),
    ],
)
def test_insert_word_adjusts_english_article(word, context, language, expected):
    assert insert_word(word, Usage.from_marks(context), language).to_marked_text() == expected


def test_ranking_excludes_source_scales_that_overlap_tested_set(encoder):
    scales = [
        make_scale("warm hot scalding", "crowd"),
        make_scale("good awesome", "demelo"),
        make_scale("scalding fine", "demelo"),
        make_scale("cool icy", "crowd"),
    ]
    result = evaluate_scalar_ranking(encoder, StudyData(scales))
    assert (result.figures[0].key, result.figures[0].estimate.value) == ("crowd_diffvec-dm", 1)
    assert [row["prediction"] for row in result.predictions] == ["warm < hot < scalding"]


def test_ranking_excludes_scales_that_contain_seed_pair(encoder):
    data = StudyData([make_scale("good fine awesome", "custom"), make_scale("warm hot", "custom")])
    result = evaluate_scalar_ranking(encoder, data, seeds=[("good", "awesome")], tie=0.5)
    assert [row["prediction"] for row in result.predictions] == ["warm = hot"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("viruses and other [[deceptive]] software", True),
        ("[[hot]] drinks such as tea", True),
        ("such [[hot]] drinks as tea", True),
        ("[[hot]] drinks, including tea", True),
        ("it was such [[hot]] weather", False),
        ("the tea is [[hot]].", False),
    ],
)
def test_matches_hearst_pattern_detects_each_pattern(text, expected):
    assert matches_hearst_pattern(Usage.from_marks(text)) is expected


def test_collect_contexts_selects_scale_words_outside_hearst_patterns(tiny_model):
    sentences = ("the ice is near", "ice banks such as la", "un cream", "the river")
    texts = [Text("corpus", [sentence]) for sentence in sentences]
    scales = collect_contexts([make_scale("ice cream", "a"), make_scale("x y", "a")], texts, Encoder(tiny_model()))
    assert [{usage.to_marked_text() for usage in scale.contexts} for scale in scales] == [
        {"the [[ice]] is near", "un [[cream]]"},
        set(),
    ]


def test_macro_f_combines_mean_precision_and_mean_recall():
    precision, recall = (2 / 3 + 1) / 2, (1 + 1 / 2) / 2
    expected = 2 * precision * recall / (precision + recall)
    assert compute_macro_f(np.array([1, 1, 1, 0]), np.array([1, 1, 0, 0])) == pytest.approx(expected)


def test_identification_selects_layer_that_separates_labels(make_encoder):
    noise = np.random.default_rng(0).normal(size=(200, 2, 2))
    encoder = make_encoder({f"w{index}": noise[index] + np.diag([0, 20 * (index % 2)]) for index in range(200)})
    items = [AnnotatedUsage(Usage.whole(f"w{index}"), label="ab"[index % 2]) for index in range(200)]
    metric = evaluate_scalar_identification(encoder, StudyData(items)).figures[0]
    assert metric.estimate.value == 1 and "layer 1," in metric.label
