"""Diachronic word usage graphs: pairs of usages, with each annotator's rating from 1 to 4."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import decode_lines, locate_errors, parse_index, parse_score, require_columns
from lexsem.corpora.targets import resolve_target
from lexsem.errors import InputError
from lexsem.records import Usage, UsagePair

_JUDGMENT_COLUMNS = ("identifier1", "identifier2", "annotator", "judgment")


class _Judgment(NamedTuple):
    location: str  # The file and line, for error messages.
    first_id: str
    second_id: str
    annotator: str
    rating: str


class _Use(NamedTuple):
    word: str  # The lemma with its part of speech, as in `bank_nn`.
    usage: Usage | None  # None if the row has no usable target.
    period: str | None


def read_dwug(path: Path, ledger: Ledger, language: str | None = None, encoding: str = "utf-8") -> Iterator[UsagePair]:
    """Yields the judged pairs of usages, labelled with their mean rating.

    Args:
        path: The directory that is searched recursively for `uses.csv` or `uses.tsv`. A directory that also has
            `instances.tsv` is in the standardised layout, and any other is in DWUG's native layout.
        ledger: Counts the judgments.
        language: The normalised code of the language in which targets are checked against their lemma.
        encoding: The encoding of the files.
    """
    files = [path / "uses.tsv"] if (path / "uses.tsv").exists() else sorted(path.rglob("uses.[ct]sv"))
    if not files:
        raise InputError(f"{path} has no uses.csv or uses.tsv, nor a directory with one.")
    # A directory that has both files is read once.
    for file in {file.parent: file for file in files}.values():
        is_native = not file.with_name("instances.tsv").exists()
        uses = _read_uses(file, is_native, ledger, language, encoding)
        ratings = _collect_ratings(_read_judgments(file, is_native, encoding), uses, ledger)
        judged_ids = {identifier for pair in ratings for identifier in pair}
        ledger.note("uses without a usable target", sum(use.usage is None for use in uses.values()))
        ledger.note("uses in no judged pair", sum(key not in judged_ids for key, use in uses.items() if use.usage))
        for (first_id, second_id), pair_ratings in ratings.items():
            first, second = uses[first_id], uses[second_id]
            assert first.usage and second.usage
            yield UsagePair(
                first.usage,
                second.usage,
                fmean(pair_ratings.values()),
                f"{first.word} {first_id} {second_id}",
                ratings=tuple(pair_ratings.items()),
                groups=(first.period, second.period),
            )


def _collect_ratings(
    judgments: Iterator[_Judgment], uses: dict[str, _Use], ledger: Ledger
) -> dict[tuple[str, str], dict[str, float]]:
    """Returns each annotator's last rating of each pair of usable uses."""
    ratings: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for location, first_id, second_id, annotator, rating in judgments:
        ledger.read += 1
        with locate_errors(location):
            if rating.strip() == "-" or not parse_score(rating):
                ledger.drop("undecided")
            elif unknown_ids := [key for key in (first_id, second_id) if key not in uses]:
                raise InputError(f"No use has the identifier {unknown_ids[0]!r}.")
            elif not (uses[first_id].usage and uses[second_id].usage):
                ledger.drop("judgments of a use without a usable target")
            else:
                pair_ratings = ratings[min(first_id, second_id), max(first_id, second_id)]
                ledger.drop("replaced by the annotator's later judgment", annotator in pair_ratings)
                pair_ratings[annotator] = parse_score(rating)
    return ratings


def _read_rows(
    file: Path, columns: tuple[str, ...], is_native: bool, encoding: str
) -> Iterator[tuple[str, dict[str, str]]]:
    """Yields each row's file and line, and its cells. Only the standardised layout quotes its cells."""
    lines = decode_lines(file, encoding, newline="")
    reader = csv.DictReader(
        lines, delimiter="\t", quoting=csv.QUOTE_NONE if is_native else csv.QUOTE_MINIMAL, restval=""
    )
    try:
        header = reader.fieldnames or ()
        with locate_errors(f"{file}, line 1"):
            require_columns(header, columns)
        for row in reader:
            yield f"{file}, line {reader.line_num}", row
    except csv.Error as error:
        raise InputError(f"{file}, line {reader.line_num + 1}: {error}.") from error


def _read_uses(file: Path, is_native: bool, ledger: Ledger, language: str | None, encoding: str) -> dict[str, _Use]:
    id_column, span_column = ("identifier", "indexes_target_token") if is_native else ("dataID", "indices_target_token")
    uses: dict[str, _Use] = {}
    for location, row in _read_rows(file, (id_column, span_column, "lemma", "context"), is_native, encoding):
        with locate_errors(location):
            start, _, end = (row[span_column].strip() or "0:0").partition(":")
            span = parse_index(start), parse_index(end)
            usage = resolve_target(row["context"], [span], row["lemma"].partition("_")[0], ledger, language)
        ledger.note("uses replaced by a later use with the same identifier", row[id_column] in uses)
        uses[row[id_column]] = _Use(row["lemma"], usage, row.get("grouping") or _infer_period(row[id_column]))
    return uses


def _infer_period(identifier: str) -> str | None:
    """Returns the period of the year in an id of DWUG EN, for files without the `grouping` column."""
    year = re.match(r"[a-z]+_(\d{4})_", identifier)
    return ("1810-1860" if int(year[1]) < 1900 else "1960-2010") if year else None


def _read_judgments(uses_file: Path, is_native: bool, encoding: str) -> Iterator[_Judgment]:
    file = uses_file.with_stem("judgments")
    if is_native:
        for location, row in _read_rows(file, _JUDGMENT_COLUMNS, is_native, encoding):
            yield _Judgment(location, *(row[column] for column in _JUDGMENT_COLUMNS))
        return
    instances = _read_rows(file.with_stem("instances"), ("instanceID", "dataIDs"), is_native, encoding)
    pairs = {row["instanceID"]: row["dataIDs"].partition(",")[::2] for _, row in instances}
    for location, row in _read_rows(file, ("instanceID", "annotator", "label"), is_native, encoding):
        if row["instanceID"] not in pairs:
            raise InputError(f"{location}: instances.tsv has no instanceID {row['instanceID']!r}.")
        yield _Judgment(location, *pairs[row["instanceID"]], row["annotator"], row["label"])
