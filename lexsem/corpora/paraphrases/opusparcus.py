"""Opusparcus: paraphrases from subtitles, in six languages."""

from collections.abc import Iterator
from pathlib import Path

from lexsem.bounds import PositiveInt
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import parse_score, read_lines
from lexsem.records import Usage, UsagePair

_TRAINING_FIELD_COUNT = 7
_MIN_ANNOTATOR_RATING = 3


def read_opusparcus(
    path: Path, ledger: Ledger, quality: float = 15, most_rows: PositiveInt = 1_000_000, encoding: str = "utf-8"
) -> Iterator[UsagePair]:
    """Yields the paraphrases in one file, all labelled 1.

    Args:
        path: A training file, or an annotated file. Annotated rows need a rating of at least 3.
        ledger: Counts the lines.
        quality: The score that a row of a training file must exceed.
        most_rows: The maximum number of lines to use. A training file is sorted by descending score.
        encoding: The encoding of the file.
    """
    for line in read_lines(path, encoding, ledger):
        ledger.read += 1
        if line.number > most_rows:
            ledger.drop("beyond data.most_rows")
            continue
        pair_id, first, second, score_text = line.fields(4, ignore_extra=True)
        with line.located():
            score = parse_score(score_text)
            pair = UsagePair(Usage.whole(first), Usage.whole(second), 1.0, pair_id)
        is_training_row = line.text.count("\t") + 1 == _TRAINING_FIELD_COUNT
        if score > quality if is_training_row else score >= _MIN_ANNOTATOR_RATING:
            yield pair
        else:
            ledger.drop("score too low")
