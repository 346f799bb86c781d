from lexsem.corpora.dictionaries.mf_correl import read_mf_correl
from lexsem.corpora.ledger import Ledger
from lexsem.records import Entry, EntrySample


def test_read_mf_correl_yields_a_sample_per_file(tmp_path):
    for name, content in {"base": 'mop,"a tool, for floors"\n', "paraphrase": "urn,a vase\nurn,a pot\n"}.items():
        (tmp_path / "exp2/csv" / name).mkdir(parents=True)
        (tmp_path / "exp2/csv" / name / "run-1.csv").write_text(content)
    ledger = Ledger()
    assert list(read_mf_correl(tmp_path, ledger)) == [
        EntrySample((Entry("mop", "a tool, for floors"),), paraphrases=False),
        EntrySample((Entry("urn", "a vase"), Entry("urn", "a pot")), paraphrases=True),
    ]
    assert ledger.read == 3
