import gzip

import pytest

from lexsem import InputError
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.substitutes.coinco import read_coinco
from lexsem.records import AnnotatedUsage, Usage

XML = """<document><sent><tokens>
<token id="XXX" wordform="Two" lemma="two" posMASC="XXX"/>
<token id="1" wordform="cats" lemma="cat" posMASC="NNS" problematic="no">
  <substitutions><subst lemma="feline"/><subst lemma="house pet"/></substitutions>
</token>
<token id="2" wordform="purr" lemma="purr" posMASC="VB" problematic="yes"/>
</tokens></sent></document>"""


def read_xml(directory, text, ledger):
    (directory / "coinco_patched.xml.gz").write_bytes(gzip.compress(text.encode()))
    return list(read_coinco(directory, ledger))


def test_read_coinco_yields_targets_with_substitutes(tmp_path):
    ledger = Ledger()
    assert read_xml(tmp_path, XML, ledger) == [
        AnnotatedUsage(Usage("Two cats purr", 4, 8, "cat"), "NNS", ("feline", "house pet"), weights=(1, 1))
    ]
    assert (ledger.read, ledger.dropped) == (2, {"marked as problematic": 1})


def test_read_coinco_rejects_truncated_xml(tmp_path):
    with pytest.raises(InputError, match=r"not gzipped XML.*line 4"):
        read_xml(tmp_path, XML[:200], Ledger())


def test_read_coinco_matches_published_counts(public_data):
    ledger = Ledger()
    assert (len(list(read_coinco(public_data("coinco"), ledger))), ledger.read) == (15415, 15629)


@pytest.mark.parametrize("invalid_lemma", [",", "purr"])
def test_read_coinco_replaces_the_lemma_of_another_token(tmp_path, invalid_lemma):
    ledger = Ledger()
    [item] = read_xml(tmp_path, XML.replace('lemma="cat"', f'lemma="{invalid_lemma}"'), ledger)
    assert (item.usage, ledger.notes.total()) == (Usage("Two cats purr", 4, 8, "cat"), 1)
