from lexsem.corpora.adjectives.indirect_answers import read_indirect_answers
from lexsem.corpora.ledger import Ledger


def test_read_indirect_answers_strips_a_negating_prefix_and_counts_other_dialogues(tmp_path):
    rows = [
        "Id,Classification,Question,Answer,AdjectiveA,AdjectiveB,Negation,TriDominantAnswer,Answer",
        "1,adjectives_x,A: Is it fair?,B: It is unfair.,fair/JJ,fair/JJ,un,no,other",
        "2,numerical,A: Is it old?,B: It is ten.,old/JJ,,,no,other",
    ]
    (tmp_path / "indirect-answers.combined.imdb-predictions.csv").write_text("\n".join(rows))
    ledger = Ledger()
    [pair] = read_indirect_answers(tmp_path, ledger)
    assert (pair.second.to_marked_text(), pair.label, pair.kind) == ("It is [[fair]].", 0, "negated")
    assert ledger.dropped == {"without two adjectives to compare": 1}
