import pytest

from lexsem import InputError, Usage
from lexsem.corpora.resources import StudyData
from lexsem.records import UsagePair
from lexsem.studies.transformations import evaluate_transformations, infer_transformation_kind


@pytest.mark.parametrize(
    ("transformed", "expected"),
    [
        ("A cat is not chasing a ball", "negation"),
        ("There is no cat chasing a ball", "opposite determiner"),
        ("A ball is being chased by a cat", "passive voice"),
        ("A ball is chasing a cat", "word order"),
        ("The cat is chasing a ball", "determiner"),
        ("A grey cat is chasing a ball", "one word added"),
        ("A cat is chasing a mouse", "one word replaced"),
        ("Two dogs sleep", None),
    ],
)
def test_infer_transformation_kind_matches_rule_in_both_directions(transformed, expected):
    original = "A cat is chasing a ball"
    assert infer_transformation_kind(original, transformed) == expected
    assert infer_transformation_kind(transformed, original) == expected


def test_transformations_compares_only_unique_shared_content_words(make_encoder):
    texts = [("the cat saw a dog, a dog", "the Cat met a dog"), ("rain", "snow")]
    pairs = [UsagePair(Usage.whole(first), Usage.whole(second), 0, kind="custom") for first, second in texts]
    encoder, data = make_encoder({"cat": [[1, 0]], "Cat": [[3, 4]]}), StudyData(pairs, language="en")
    result = evaluate_transformations(encoder, data)
    assert [row["cosine"] for row in result.predictions] == pytest.approx([0.6])
    assert data.ledger.dropped == {"without a shared word": 1}
    with pytest.raises(InputError, match="Add a kind column"):
        evaluate_transformations(encoder, StudyData([UsagePair(pairs[0].first, pairs[0].second, 0)], language="fr"))
