import numpy as np
import pytest

from lexsem import InputError, Usage
from lexsem.models.protocols import SenseScorer
from tests import toy

USAGES = [Usage("Voici le bamoette du jour", 9, 17), Usage.whole("fer"), Usage.whole("lilieur")]


def test_score_senses_returns_log_likelihood_per_token(build_module):
    model = build_module().model
    candidates = [list(toy.GLOSSES.values()), [], ["Un métal.", "Celui qui chante."]]
    assert isinstance(model, SenseScorer)
    scores = model.score_senses(USAGES, candidates)
    assert [usage_scores.shape for usage_scores in scores] == [(3,), (0,), (2,)]
    for usage, glosses, usage_scores in zip(USAGES, candidates, scores, strict=True):
        for gloss, score in zip(glosses, usage_scores, strict=True):
            [nats], [token_count] = model.compute_surprisal([usage], [gloss])
            assert score == pytest.approx(-nats / token_count, rel=1e-5)


def test_score_senses_accepts_empty_input(build_module):
    model = build_module().model
    assert model.score_senses([], []) == []
    np.testing.assert_array_equal(model.score_senses(USAGES[:1], [[]]), np.empty((1, 0)))


def test_define_rejects_single_string(build_module):
    with pytest.raises(InputError, match=r"as in \['fer'\]"):
        build_module().model.define("fer")
