"""Collection of the usages to cluster, by word."""

import os
import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from lexsem.corpora.concordance import find_usages
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.queries import build_headword_schema, read_queries
from lexsem.corpora.resources import StudyData
from lexsem.corpora.wordforms import normalize_word
from lexsem.errors import InputError
from lexsem.records import AnnotatedUsage, Text, Usage, UsagePair, require_record_type
from lexsem.studies.clusters.clustering import MAX_USAGES, MIN_USAGES

_TABLE_PATH = re.compile(r"[/\\]|\.(txt|[ct]sv|(nd)?jsonl?|xlsx|parquet)$", re.IGNORECASE)
_FILE_SUFFIXES = re.compile(r"(?<=.)(\.[a-z]+)?(\.(gz|bz2|xz))?$", re.IGNORECASE)


@dataclass(frozen=True)
class GroupedUsage:
    """A usage with its group, and the id of its table row or the ids of the pairs that contain it."""

    usage: Usage
    group: str | None = None
    id: str | None = None
    pair_ids: list[str] = field(default_factory=list, compare=False)


def collect_usages(
    data: StudyData, words: str | Sequence[str] | None, max_usages: int, by_file: bool = False
) -> dict[str, list[GroupedUsage]]:
    """Returns a random sample of each word's usages, with their groups.

    Args:
        data: Running text, pairs, or a table of usages.
        words: A list of words, one word, or the path of a word list. None selects all words of pairs or of a table.
        max_usages: The maximum number of usages per word.
        by_file: Whether each file or subdirectory of running text is a group. Each group then contributes up to
            an equal fraction of `max_usages`.

    Raises:
        InputError: If an argument does not apply to the kind of data, or if pairs or a table lack one of `words`.
    """
    if not MIN_USAGES <= max_usages <= MAX_USAGES:
        raise InputError(f"study.most_usages must be from {MIN_USAGES} to {MAX_USAGES}, not {max_usages}.")
    words = [normalize_word(word) for word in _resolve_words(words, data.ledger)]
    if isinstance(data.records[0], Text):
        if not words:
            raise InputError("Name the words to find in the text, as in 'study.words=[bank,fire]' or study.words=FILE.")
        return _search_texts(data, words, max_usages, by_file)
    if by_file:
        raise InputError("study.by_file is for running text. In a table of usages, add a group column.")
    by_word = _collect_pair_usages(data) if isinstance(data.records[0], UsagePair) else _collect_table_usages(data)
    # A key can include the part of speech, as `coach.n` does. Its headword then selects it too.
    names = {word: {word, items[0].usage.headword} for word, items in by_word.items()}
    selected = {word: items for word, items in by_word.items() if not words or names[word] & set(words)}
    if missing_words := set(words).difference(*names.values()):
        raise InputError(f"The data has no usage of: {', '.join(sorted(missing_words))}.")
    unselected_count = sum(len(items) for word, items in by_word.items() if word not in selected)
    data.ledger.note("usages of other words", unselected_count)
    excess_count = sum(max(len(items) - max_usages, 0) for items in selected.values())
    data.ledger.note("usages beyond study.most_usages", excess_count)
    return {
        word: items if len(items) <= max_usages else random.Random(0).sample(items, max_usages)
        for word, items in selected.items()
    }


def _resolve_words(words: str | Sequence[str] | None, ledger: Ledger) -> list[str]:
    """Returns `study.words` as a list. A scalar that has a separator or a table's suffix is read as a file."""
    if not isinstance(words, str | int | float):
        return list(map(str, words or ()))
    if not _TABLE_PATH.search(text := str(words)):
        return [text]
    if not (path := Path(text).expanduser()).is_file():
        raise InputError(
            f"study.words={text} is not a file. Give a word list, or words as in 'study.words=[bank,fire]'."
        )
    queries = read_queries(path, Ledger(), build_headword_schema(None), {})
    listed_words = [query.item.headword for query in queries if query.item]
    ledger.note(f"words read from {path.name}", len(listed_words))
    return listed_words


def _search_texts(
    data: StudyData, words: Sequence[str], max_usages: int, by_file: bool
) -> dict[str, list[GroupedUsage]]:
    texts_by_group = _group_texts(data.records) if by_file else {None: data.records}
    max_usages_per_group = max(max_usages // len(texts_by_group), 1)
    by_word: dict[str, list[GroupedUsage]] = defaultdict(list)
    for group, texts in texts_by_group.items():
        for word, usages in find_usages(texts, words, max_usages_per_group, data.language).items():
            by_word[word] += [GroupedUsage(usage, group) for usage in usages]
    return by_word


def _group_texts(texts: Sequence[Text]) -> dict[str | None, Sequence[Text]]:
    """Groups by the first path component in which the texts differ: a directory, or a file without its suffixes."""
    paths = [PurePosixPath(text.name).parts for text in texts]
    depth = len(os.path.commonprefix([parts[:-1] for parts in paths]))  # noqa: RUF071 (compares whole components)
    groups: dict[str | None, list[Text]] = defaultdict(list)
    for text, parts in zip(texts, paths, strict=True):
        is_directory = len(parts) > depth + 1
        groups[parts[depth] if is_directory else _FILE_SUFFIXES.sub("", parts[depth], count=1)].append(text)
    if len(groups) == 1:
        # Names such as news.old and news.new differ only in their suffix.
        groups = {parts[depth]: [text] for text, parts in zip(texts, paths, strict=True)}
    if len(groups) == 1:
        raise InputError(
            f"study.by_file=true needs two or more files or subdirectories, and data.path has only {texts[0].name}."
        )
    return dict(groups)


def _collect_table_usages(data: StudyData) -> dict[str, list[GroupedUsage]]:
    require_record_type(data.records, AnnotatedUsage)
    items = dict.fromkeys(GroupedUsage(record.usage, record.group, record.id) for record in data.lemmatized_records)
    data.ledger.drop("repeated usage", len(data.records) - len(items))
    by_word = defaultdict(list)
    for item in items:
        by_word[item.usage.headword].append(item)
    return by_word


def _collect_pair_usages(data: StudyData) -> dict[str, list[GroupedUsage]]:
    by_word: dict[str, dict[Usage, GroupedUsage]] = defaultdict(dict)
    for pair in data.lemmatized_records:
        for usage, group in zip((pair.first, pair.second), pair.groups, strict=True):
            previous = by_word[pair.word].get(usage)
            pair_ids = previous.pair_ids if previous else []
            pair_ids += [pair.id] if pair.id else []
            by_word[pair.word][usage] = GroupedUsage(usage, group, pair_ids=pair_ids)
    return {word: list(items.values()) for word, items in by_word.items()}
