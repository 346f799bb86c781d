from itertools import permutations

import numpy as np
from gensim.models import KeyedVectors

from lexsem.records import Analogy
from lexsem.studies.analogy import evaluate_analogies, solve_analogies


def test_solve_analogies_matches_gensim():
    vectors = np.random.default_rng(0).normal(size=(40, 6)).astype(np.float32)
    model = KeyedVectors(6)
    model.add_vectors(list(map(str, range(40))), vectors)
    query_rows = list(permutations(range(12), 3))
    expected = [int(model.most_similar([str(b), str(c)], [str(a)], topn=1)[0][0]) for a, b, c in query_rows]
    assert solve_analogies(vectors, np.array(query_rows)).tolist() == expected


def test_evaluate_analogies_accepts_any_answer_and_excludes_uncovered_questions(make_encoder):
    encoder = make_encoder(
        {
            "man": [[1, 0, 0]],
            "woman": [[1, 1, 0]],
            "king": [[0, 0, 1]],
            "queen": [[0, 1, 1]],
            "cat": [[-1, -1, 0]],
        }
    )
    questions = [
        Analogy("man", "woman", "king", ("empress", "queen"), "gender"),
        Analogy("Man", "woman", "king", ("cat",), "other"),
        Analogy("man", "woman", "duke", ("queen",), "gender"),
    ]
    result = evaluate_analogies(encoder, questions)
    assert [(row["prediction"], row["correct"]) for row in result.predictions] == [
        ("queen", True),
        ("queen", False),
        (None, None),
    ]
    assert (result.get_metrics()["score"], result.get_metrics()["coverage"]) == (0.5, 2 / 3)
