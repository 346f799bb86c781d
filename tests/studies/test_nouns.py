import numpy as np
from transformers import pipeline

from lexsem import Encoder, Usage
from lexsem.records import AnnotatedUsage, UsagePair
from lexsem.studies.nouns.cloze import evaluate_noun_cloze
from lexsem.studies.nouns.prototypicality import evaluate_prototypicality


def test_noun_cloze_matches_fill_mask_pipeline(tiny_model):
    fill_mask = pipeline("fill-mask", str(tiny_model()), top_k=3)
    expected = [prediction["token_str"] for prediction in fill_mask("ice is <mask> near")]
    usage = Usage.from_marks("ice is [[what]] near")
    queries = [AnnotatedUsage(usage, substitutes=(answer,), id=answer) for answer in (expected[2].upper(), "absent")]
    result = evaluate_noun_cloze(Encoder(tiny_model(), precision=32), queries)
    assert result.predictions[0]["prediction"][:3] == expected
    assert [row["place"] for row in result.predictions] == [3, None]
    assert (result.predictions[1]["id"], result.predictions[1]["noun"]) == ("absent", None)
    assert result.figures[0].estimate.value == 0.5


def test_prototypicality_classifies_adjectives_of_held_out_folds(make_encoder):
    noise = np.random.default_rng(0).normal(size=(60, 1, 3))
    encoder = make_encoder({f"a{index}": noise[index] + 9 * (index % 2) for index in range(60)} | {"n": [[1, 2, 3]]})
    pairs = [
        UsagePair(
            Usage.whole("n"),
            Usage.from_marks(f"a{index} [[n]]"),
            index % 2,
            modifier=Usage.from_marks(f"[[a{index}]] n"),
        )
        for index in range(60)
    ]
    result = evaluate_prototypicality(encoder, pairs)
    assert result.figures[0].estimate.value == 1
    assert 30 < len(result.predictions) < 60
