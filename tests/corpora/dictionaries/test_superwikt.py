from collections import Counter

import openpyxl
import pytest

from lexsem.corpora.dictionaries.superwikt import read_superwikt
from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError
from lexsem.records import Entry

WORKBOOK_NAME = "donnees_stage_wiktionnaire_supersenses.xlsx"
HEADER = ["lemma", "set", "definition", "example_1", "example_2"]


def write_workbook(directory, *rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(directory / WORKBOOK_NAME)


def test_read_superwikt_cleans_senses_and_drops_placeholders(tmp_path):
    write_workbook(
        tmp_path,
        HEADER,
        ["sac_à_dos", "freq-dev", "Sac à bretelles.", None, "{{exemple|lang=fr|Mon sac à dos pèse.<br"],
        [1900, "rand-test", "Style ancien.", "{{exemple"],
        ["seau", "train", None],
        ["seau", "train", "…"],
        ["seau", "train", "Définition manquante ou à compléter."],
    )
    ledger = Ledger()
    assert list(read_superwikt(tmp_path, ledger)) == [
        Entry("sac à dos", "Sac à bretelles.", ("Mon sac à dos pèse.",), "noun", "validation"),
        Entry("1900", "Style ancien.", (), "noun", "test"),
    ]
    assert (ledger.read, ledger.dropped) == (5, {"no definition": 3})


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["lemma", "set"]], "row 1: The header lacks the columns definition"),
        ([HEADER, ["seau", "other", "Récipient."]], "row 2: The set 'other' is not one of: train, dev, test"),
    ],
)
def test_read_superwikt_reports_the_malformed_row(tmp_path, rows, message):
    write_workbook(tmp_path, *rows)
    with pytest.raises(InputError, match=message):
        list(read_superwikt(tmp_path, Ledger()))


def test_read_superwikt_rejects_a_file_that_is_not_a_workbook(tmp_path):
    (tmp_path / WORKBOOK_NAME).write_text("lemma,set")
    with pytest.raises(InputError, match="not an Excel workbook"):
        list(read_superwikt(tmp_path, Ledger()))


def test_read_superwikt_matches_published_counts(public_data):
    ledger = Ledger()
    counts = Counter(entry.split for entry in read_superwikt(public_data("superwikt-fr"), ledger))
    assert counts == {"train": 10_609, "validation": 3_381, "test": 3_178}
    assert (ledger.read, ledger.dropped) == (17_217, {"no definition": 49})
