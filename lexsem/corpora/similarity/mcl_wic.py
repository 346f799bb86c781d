"""MCL-WiC (SemEval-2021 Task 2): word-in-context pairs within five languages, and from English to four."""

import json
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import locate_errors, parse_index, require_file
from lexsem.corpora.similarity.wic import parse_label
from lexsem.corpora.targets import NO_TARGET, check_usage
from lexsem.errors import InputError, validate_choice
from lexsem.records import Split, Usage, UsagePair

LANGUAGES = ("ar", "en", "fr", "ru", "zh", "en-ar", "en-fr", "en-ru", "en-zh")

_DATA_ARCHIVE = "SemEval-2021_MCL-WiC_all-datasets.zip"
_TEST_GOLD_ARCHIVE = "SemEval-2021_MCL-WiC_test-gold-data.zip"

type _Row = dict[str, str]


def read_mcl_wic(path: Path, ledger: Ledger, language: str) -> Iterator[UsagePair]:
    """Yields pairs labelled 1 for the same sense and 0 for another.

    A discontinuous target, which some translations have, spans from its first segment to its last.

    Args:
        path: The directory of the two published zip files.
        ledger: Counts the pairs.
        language: One of `LANGUAGES`. Only `en` has a training split, and a cross-lingual set has only a test split.
    """
    validate_choice("language", language, LANGUAGES)
    is_crosslingual = "-" in language
    language_pair = language if is_crosslingual else f"{language}-{language}"
    for split, prefix in _get_split_prefixes(language).items():
        stem = f"{prefix}.{language_pair}"
        rows = _read_member(path / _DATA_ARCHIVE, f"{stem}.data")
        gold_archive = path / (_TEST_GOLD_ARCHIVE if split == "test" else _DATA_ARCHIVE)
        gold_rows = _read_member(gold_archive, f"{stem}.gold")
        with locate_errors(f"{gold_archive}, {stem}.gold"):
            labels = {row["id"]: parse_label(row["tag"]) for row in gold_rows}
        for record_number, row in enumerate(rows, start=1):
            ledger.read += 1
            with locate_errors(f"{path / _DATA_ARCHIVE}, {stem}.data, record {record_number}"):
                if row["id"] not in labels:
                    raise InputError(f"{stem}.gold has no label for {row['id']}.")
                first = check_usage(_parse_usage(row, 1, row["lemma"], ledger), ledger, language.partition("-")[0])
                # The lemma of a cross-lingual pair is that of its English sentence.
                second = check_usage(
                    _parse_usage(row, 2, None if is_crosslingual else row["lemma"], ledger), ledger, language
                )
            if first and second:
                yield UsagePair(first, second, labels[row["id"]], row["id"], split)
            else:
                ledger.drop(NO_TARGET)


def _get_split_prefixes(language: str) -> dict[Split, str]:
    if language == "en":
        return {"train": "training", "validation": "dev", "test": "test"}
    return {"test": "test"} if "-" in language else {"validation": "dev", "test": "test"}


def _read_member(file: Path, name: str) -> list[_Row]:
    """Returns the JSON objects in the member `name` of the zip archive `file`, with every value as a string."""
    try:
        with ZipFile(require_file(file)) as archive:
            members = [member for member in archive.namelist() if PurePosixPath(member).name == name]
            if not members:
                raise InputError(f"{file} has no {name}.")
            content = archive.read(members[0])
    except BadZipFile as error:
        raise InputError(f"{file} is not a valid zip archive.") from error
    with locate_errors(f"{file}, {name}"):
        rows = json.loads(content.decode("utf-8-sig"))
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise InputError("Expected a JSON list of objects.")
    return [{field: str(value) for field, value in row.items()} for row in rows]


def _parse_usage(row: _Row, sentence_number: int, lemma: str | None, ledger: Ledger) -> Usage:
    ranges = row.get(f"ranges{sentence_number}") or f"{row[f'start{sentence_number}']}-{row[f'end{sentence_number}']}"
    segments = [segment.partition("-") for segment in ranges.split(",")]
    if len(segments) > 1:
        ledger.note("discontinuous targets merged into one span")
    start = min(parse_index(start) for start, _, _ in segments)
    end = max(parse_index(end) for _, _, end in segments)
    usage = Usage(row[f"sentence{sentence_number}"], start, end, lemma)
    # A few published ranges include an adjacent space.
    word = usage.word.strip()
    start += usage.word.index(word)
    return Usage(usage.text, start, start + len(word), lemma)
