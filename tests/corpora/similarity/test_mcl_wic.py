import json
from collections import Counter
from zipfile import ZipFile

import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.similarity.mcl_wic import LANGUAGES, read_mcl_wic
from lexsem.errors import InputError
from lexsem.records import Usage, UsagePair

CROSSLINGUAL = {"id": "x", "lemma": "fear", "sentence1": "I fear it", "sentence2": "Il a très peur"}


def write_archives(directory, data, gold):
    for name, members in (("all-datasets", data), ("test-gold-data", gold)):
        with ZipFile(directory / f"SemEval-2021_MCL-WiC_{name}.zip", "w") as archive:
            for member, rows in members.items():
                archive.writestr(member, json.dumps(rows))


def test_read_mcl_wic_joins_labels_by_id_from_both_archives(tmp_path):
    row = {"lemma": "thé", "sentence1": "Du thé", "sentence2": "Thés verts"}
    row |= {"start1": "3", "end1": "6", "start2": "0", "end2": "4"}
    write_archives(
        tmp_path,
        {
            "dev/dev.fr-fr.data": [row | {"id": "a"}, row | {"id": "b"}],
            "dev/dev.fr-fr.gold": [{"id": "b", "tag": "T"}, {"id": "a", "tag": "F"}],
            "test/test.fr-fr.data": [row | {"id": "c"}],
        },
        {"test.fr-fr.gold": [{"id": "c", "tag": "T"}]},
    )
    usages = Usage("Du thé", 3, 6, "thé"), Usage("Thés verts", 0, 4, "thé")
    assert list(read_mcl_wic(tmp_path, Ledger(), "fr")) == [
        UsagePair(*usages, 0, "a", "validation"),
        UsagePair(*usages, 1, "b", "validation"),
        UsagePair(*usages, 1, "c", "test"),
    ]


def test_read_mcl_wic_merges_and_trims_ranges(tmp_path):
    rows = [CROSSLINGUAL | {"ranges1": "1-7", "ranges2": "3-4,10-14"}]
    write_archives(tmp_path, {"test.en-fr.data": rows}, {"test.en-fr.gold": [{"id": "x", "tag": "T"}]})
    ledger = Ledger()
    (pair,) = read_mcl_wic(tmp_path, ledger, "en-fr")
    assert (pair.first.word, pair.first.lemma) == ("fear", "fear")
    assert (pair.second.word, pair.second.lemma) == ("a très peur", None)
    assert (ledger.read, ledger.notes.total()) == (1, 1)


@pytest.mark.parametrize(
    ("language", "gold_id", "message"),
    [
        ("de", "x", "'de' is not one of: ar, en, fr"),
        ("ru", "x", r"has no dev\.ru-ru\.data"),
        ("en-fr", "y", "record 1: .* has no label for x"),
        ("en-fr", "x", "record 1: The field 'start1' is missing"),
    ],
)
def test_read_mcl_wic_reports_the_cause_of_an_error(tmp_path, language, gold_id, message):
    gold = [{"id": gold_id, "tag": "T"}]
    write_archives(tmp_path, {"test.en-fr.data": [CROSSLINGUAL]}, {"test.en-fr.gold": gold})
    with pytest.raises(InputError, match=message):
        list(read_mcl_wic(tmp_path, Ledger(), language))


def test_read_mcl_wic_matches_published_counts(public_data):
    directory = public_data("mcl-wic")
    counts = Counter(pair.split for code in LANGUAGES for pair in read_mcl_wic(directory, Ledger(), code))
    assert counts == {"train": 8_000, "validation": 5_000, "test": 9_000}
