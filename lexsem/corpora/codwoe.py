"""CoDWoE's JSON format: a list of objects, each with an `id` and a `gloss`, vectors or both."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import locate_errors, require_file
from lexsem.errors import InputError, validate_choice
from lexsem.records import EmbeddedGloss, Split
from lexsem.runtime.storage import write_atomically

type Track = Literal["defmod", "revdict"]
TRACKS: tuple[Track, ...] = get_args(Track.__value__)

_TEXT_FIELDS = ("id", "gloss", "word", "pos")


def read_codwoe(
    path: Path, ledger: Ledger, language: str = "en", track: Track | None = None
) -> Iterator[EmbeddedGloss]:
    """Yields the items of a CoDWoE file or release.

    Args:
        path: One JSON file, or a directory. A directory is searched recursively for the release's train, dev and
            test files, and if it has none, for the trial file.
        ledger: Counts the items.
        language: The prefix of the file names in a directory.
        track: The track whose test file is read. With None, both test files are read.
    """
    tracks = [validate_choice("track", track, Track)] if track else TRACKS
    for split, file in _find_split_files(path, language, tracks) if path.is_dir() else [(None, path)]:
        items = read_items(file, split)
        ledger.read += len(items)
        yield from items


def _find_split_files(directory: Path, language: str, tracks: Iterable[Track]) -> list[tuple[Split | None, Path]]:
    def find_file(*infixes: str) -> Path | None:
        """Returns the file `LANGUAGE.INFIX.json` for the first infix that has one."""
        matches = next(filter(None, (sorted(directory.rglob(f"{language}.{infix}.json")) for infix in infixes)), [])
        if len(matches) > 1:
            raise InputError(f"Both {matches[0]} and {matches[1]} match. Set data.path to a directory with only one.")
        return matches[0] if matches else None

    candidates: list[tuple[Split | None, Path | None]] = [
        ("train", find_file("train")),
        ("validation", find_file("dev")),
    ]
    candidates += [("test", find_file(f"test.{track}.complete", f"test.{track}")) for track in tracks]
    if split_files := [(split, file) for split, file in candidates if file]:
        return split_files
    if trial_file := find_file("trial.complete"):
        return [(None, trial_file)]
    raise InputError(
        f"{directory} has no {language}.train.json or {language}.trial.complete.json. Check data.language."
    )


def read_items(file: Path, split: Split | None = None) -> list[EmbeddedGloss]:
    """Returns the items of one JSON file, assigned to `split`. Every field that is a list of numbers is a vector.

    Raises:
        InputError: If an item is malformed, repeats an id, or differs from the first item in having a gloss or in
            the kinds and dimensions of its vectors.
    """
    with locate_errors(str(file)):
        objects = json.loads(require_file(file).read_bytes(), object_hook=_convert_lists_to_arrays)
        if not isinstance(objects, list) or not objects:
            raise InputError('Expected one JSON list of objects, as in [{"id": "en.defmod.1", "gloss": "..."}].')
    items_by_id: dict[str, EmbeddedGloss] = {}
    for item_number, fields in enumerate(objects, start=1):
        with locate_errors(f"{file}, item {item_number}"):
            item = _parse_item(fields, split)
            if item.id in items_by_id:
                raise InputError(f"The id {item.id!r} is a duplicate of an earlier item's.")
            first_item = next(iter(items_by_id.values()), item)
            if _format_schema(item) != _format_schema(first_item):
                raise InputError(f"It has {_format_schema(item)}, but the first item has {_format_schema(first_item)}.")
        items_by_id[item.id] = item
    return list(items_by_id.values())


def _convert_lists_to_arrays(fields: dict[str, Any]) -> dict[str, Any]:
    """Converts each object as soon as it is parsed, since lists of Python floats take eight times the memory."""
    for key, value in fields.items():
        if isinstance(value, list) and value:
            with suppress(ValueError, TypeError):
                fields[key] = np.array(value, np.float32)
    return fields


def _parse_item(json_value: object, split: Split | None) -> EmbeddedGloss:
    if not isinstance(json_value, dict):
        raise InputError("An item must be a JSON object.")
    fields = {key.strip().lower(): value for key, value in json_value.items()}
    for key in _TEXT_FIELDS:
        if not isinstance(fields.get(key), str | None):
            raise InputError(f"The {key} must be a string.")
    if not fields["id"]:
        raise InputError("The id is empty.")
    vectors = {key: value for key, value in fields.items() if isinstance(value, np.ndarray)}
    for kind, vector in vectors.items():
        if vector.ndim != 1 or not np.isfinite(vector).all():
            raise InputError(f"{kind} must be a flat list of finite numbers.")
    return EmbeddedGloss(fields["id"], fields.get("gloss"), vectors, fields.get("word"), fields.get("pos"), split)


def _format_schema(item: EmbeddedGloss) -> str:
    vector_descriptions = (f"{kind} of {len(vector)} numbers" for kind, vector in sorted(item.vectors.items()))
    return ", ".join(["no gloss" if item.gloss is None else "a gloss", *vector_descriptions])


def write_items(items: Iterable[EmbeddedGloss], file: Path) -> None:
    """Writes `items` atomically as CoDWoE JSON, omitting the fields that are None.

    The file is ASCII, since the official tools open it without specifying an encoding.
    """
    with write_atomically(file) as temporary_path, temporary_path.open("w", encoding="ascii") as output:
        output.write("[")
        for index, item in enumerate(items):
            texts = {"id": item.id, "gloss": item.gloss, "word": item.word, "pos": item.pos}
            fields = [f'"{key}": {json.dumps(text)}' for key, text in texts.items() if text is not None]
            fields += [f"{json.dumps(kind)}: [{_format_vector(vector)}]" for kind, vector in item.vectors.items()]
            output.write(f"{',' if index else ''}\n{{{', '.join(fields)}}}")
        output.write("\n]\n")


def _format_vector(vector: np.ndarray) -> str:
    # Nine significant digits round-trip a float32, in half as many characters as `json.dumps` writes.
    return ",".join(["%.9g"] * len(vector)) % tuple(vector.tolist())
