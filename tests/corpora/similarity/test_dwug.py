import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.similarity.dwug import read_dwug


def test_read_dwug_merges_judgments_of_a_pair_in_either_order(tmp_path):
    directory = tmp_path / "data/bank_nn"
    directory.mkdir(parents=True)
    uses = ["lemma\tidentifier\tcontext\tindexes_target_token", 'bank_nn\ta\t"A bank\t3:7', "bank_nn\tb\tbanks\t0:5"]
    judgments = ["identifier1\tidentifier2\tannotator\tjudgment", "a\tb\tx\t4", "b\ta\ty\t1.0", "a\tb\tz\t0"]
    (directory / "uses.csv").write_text("\n".join(uses))
    (directory / "judgments.csv").write_text("\n".join(judgments))
    ledger = Ledger()
    [pair] = read_dwug(tmp_path, ledger)
    assert (pair.first.word, pair.second.word, pair.word) == ("bank", "banks", "bank_nn")
    assert (pair.label, pair.ratings, ledger.dropped) == (2.5, (("x", 4), ("y", 1)), {"undecided": 1})


@pytest.mark.parametrize("suffix", ["csv", "tsv"])
def test_read_dwug_repairs_or_counts_unusable_spans(tmp_path, suffix):
    uses = ["a\tAn old oven here\t5:9", "b\tTwo ovens\t4:9", "c\tNothing marked\t3:3", "d\tOne oven\t4:8"]
    header = "lemma\tidentifier\tcontext\tindexes_target_token\n"
    (tmp_path / f"uses.{suffix}").write_text(header + "".join(f"oven_nn\t{use}\n" for use in uses))
    (tmp_path / f"judgments.{suffix}").write_text(
        "identifier1\tidentifier2\tannotator\tjudgment\na\tb\tx\t4\na\tc\tx\t1"
    )
    ledger = Ledger()
    [pair] = read_dwug(tmp_path, ledger, "en")
    assert (pair.first.to_marked_text(), pair.second.to_marked_text()) == ("An old [[oven]] here", "Two [[ovens]]")
    assert (ledger.read, ledger.dropped) == (2, {"judgments of a use without a usable target": 1})
    assert ledger.notes == {
        "targets moved to a form of their lemma": 1,
        "uses without a usable target": 1,
        "uses in no judged pair": 1,
    }
