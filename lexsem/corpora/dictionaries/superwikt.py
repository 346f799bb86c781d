"""SuperWikt-fr: noun senses of the French Wiktionary, in an Excel workbook."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from zipfile import BadZipFile

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import locate_errors, require_columns, require_file
from lexsem.errors import InputError, validate_choice
from lexsem.records import Entry, Split

_WORKBOOK_NAME = "donnees_stage_wiktionnaire_supersenses.xlsx"
_SPLITS: dict[str, Split] = {"train": "train", "dev": "validation", "test": "test"}
_PLACEHOLDER = "Définition manquante ou à compléter"
# Some examples contain fragments of their wiki template.
_TEMPLATE_FRAGMENT = re.compile(r"^\{\{exemple\s*(\|lang=fr)?\|?|(\{\{source|\|\s*(source|lang)\s*=|<br).*")


def read_superwikt(path: Path, ledger: Ledger) -> Iterator[Entry]:
    """Yields the senses, in the authors' split by lemma. Their three dev sets are merged, as are their test sets."""
    file = require_file(path / _WORKBOOK_NAME)
    for row_number, row in _read_sheet(file):
        ledger.read += 1
        gloss = row["definition"]
        if not row["lemma"]:
            ledger.drop("no headword")
        elif not _has_words(gloss) or _PLACEHOLDER in gloss:
            ledger.drop("no definition")
        else:
            with locate_errors(f"{file}, row {row_number}"):
                split = _SPLITS[validate_choice("set", row["set"].rpartition("-")[2], _SPLITS)]
            yield Entry(row["lemma"].replace("_", " "), gloss, _parse_examples(row), "noun", split)


def _read_sheet(file: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Yields the number and the cells by column name of each non-empty row of the first sheet."""
    import openpyxl

    try:
        workbook = openpyxl.load_workbook(file, read_only=True)
    except (BadZipFile, KeyError) as error:
        raise InputError(f"{file} is not an Excel workbook.") from error
    with closing(workbook):
        sheet = workbook.worksheets[0].iter_rows(values_only=True)
        rows = (["" if cell is None else str(cell).strip() for cell in cells] for cells in sheet)
        header = next(rows, [])
        with locate_errors(f"{file}, row 1"):
            require_columns(header, ["lemma", "definition", "set"])
        for row_number, cells in enumerate(rows, start=2):
            if any(cells):
                yield row_number, dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))


def _parse_examples(row: dict[str, str]) -> tuple[str, ...]:
    cells = (cell for column, cell in row.items() if column.startswith("example_"))
    return tuple(filter(_has_words, (_TEMPLATE_FRAGMENT.sub("", cell).strip() for cell in cells)))


def _has_words(text: str) -> bool:
    return any(character.isalnum() for character in text)
