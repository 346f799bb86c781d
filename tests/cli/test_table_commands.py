"""`predict` and `embed` return one output row for each input row, and ignore no argument."""

import csv
import datetime
import json
import re
import shutil
from decimal import Decimal
from functools import cache
from types import SimpleNamespace

import datasets
import numpy as np
import openpyxl
import pyarrow as pa
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from lexsem import Encoder, InputError, PrecomputedEncoder, Usage, load
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tables import read_table
from lexsem.encoders import defaults

VECTOR = [0.5, 0.25, 1.0, 0.0]
# By kind of model: valid values of the required columns, and the first added column.
SCHEMAS = {
    "definitions": ({"word": ["bank", "-ing", "'tis", "word"]}, "definition"),
    "reverse": ({"description": ["the river", "=ice, cream"]}, "words"),
    "pairs": ({"text1": ["the [[bank]]"], "text2": ["[[ice]] is", "la [[bank]]"]}, "score"),
    "probes": ({"text": ["the [[bank]]", "[[ice]] is near"]}, "label"),
    "characters": ({"text": ["river", "the [[bank]]"]}, "vector"),
    "vectors": ({"sgns": [VECTOR, VECTOR[::-1]]}, "definition"),
}
FORMATS = ["csv", "tsv", "txt", "jsonl", "json", "parquet", "xlsx", "saved"]
FRAGMENTS = ["", " ", "x", "é銀", "=1+1", "-", "'", "'-", '"', ", ", "; ", "007", "NA", "x\ny"]
quick_settings = settings(
    max_examples=16, phases=[Phase.generate], suppress_health_check=[HealthCheck.function_scoped_fixture]
)


@pytest.fixture(scope="module")
def get_checkpoint(lexsem, tiny_run, files, tmp_path_factory):
    @cache
    def get(kind):
        if kind != "vectors":
            return tiny_run(kind) / "checkpoints/best.ckpt"
        directory = tmp_path_factory.mktemp(kind)
        overrides = f"data.path={files}/codwoe.json datamodule.fractions=[2,1,1] model.generation.max_tokens=3"
        overrides += f" evaluation.mover_model=null trainer.max_steps=2 logger.mode=disabled hydra.run.dir={directory}"
        lexsem("train", "experiment=codwoe_defmod", *overrides.split())
        return directory / "checkpoints/best.ckpt"

    return get


@pytest.fixture
def predict(lexsem, get_checkpoint, capsys):
    """Returns the printed rows and the summary."""

    def run(kind, *arguments):
        checkpoint = get_checkpoint(kind)
        capsys.readouterr()
        lexsem("predict", f"ckpt={checkpoint}", *arguments)
        captured = capsys.readouterr()
        return [json.loads(line) for line in captured.out.split("\n") if line], captured.err

    return run


def save_table(directory, table_format, records, extra_line_count=0):
    """Writes `records`, with `extra_line_count` lines that are not rows in the formats that allow them."""
    path, rows = (
        directory / f"input.{table_format}",
        [list(records[0]), *([row.get(name) for name in records[0]] for row in records)],
    )
    match table_format:
        case "csv" | "tsv" | "txt":
            with path.open("w", encoding="utf-8", newline="") as file:
                file.write("Title\n" * extra_line_count)
                csv.writer(file, "excel" if table_format == "csv" else "excel-tab").writerows(rows)
        case "jsonl":
            path.write_text("\n" * extra_line_count + "\n".join(map(json.dumps, records)))
        case "json":
            path.write_text(json.dumps(records))
        case "parquet":
            parquet.write_table(pa.Table.from_pylist(records), path)
        case "saved":
            datasets.Dataset.from_list(records).save_to_disk(path)
        case "xlsx":
            book = openpyxl.Workbook()
            for row in [["Title"]] * extra_line_count + rows:
                book.active.append(row)
            for cell in (cell for row in book.active.rows for cell in row if cell.data_type == "f"):
                cell.data_type = "s"
            book.save(path)
    return path, 0 if table_format in ("json", "parquet", "saved") else extra_line_count


def generate_records(required_values):
    texts = st.lists(st.sampled_from(FRAGMENTS), max_size=3).map("".join)
    columns = {name: st.sampled_from([None, *values]) for name, values in required_values.items()}
    rows = st.lists(st.fixed_dictionaries(columns | {"notes": texts, "-my status": texts}), min_size=1, max_size=6)
    return rows.map(lambda records: [{"id": f"r{index}"} | record for index, record in enumerate(records)])


def parse_counts(summary):
    read_count, dropped_count = re.search(r"Read (\d+) rows and dropped (\w+)", summary).groups()
    return int(read_count), 0 if dropped_count == "none" else int(dropped_count)


@pytest.mark.parametrize("kind", SCHEMAS)
@quick_settings
@given(data=st.data())
def test_predict_returns_every_row_in_order(predict, tmp_path_factory, kind, data):
    required_values, added_column = SCHEMAS[kind]
    records, directory = data.draw(generate_records(required_values)), tmp_path_factory.mktemp("predict")
    input_format = data.draw(st.sampled_from(FORMATS[3:6] if kind == "vectors" else FORMATS))
    path, extra_line_count = save_table(directory, input_format, records, data.draw(st.integers(0, 2)))
    output = directory / f"output.{data.draw(st.sampled_from(['csv', 'tsv', 'xlsx', 'jsonl']))}"
    _, summary = predict(kind, f"input={path}", f"output={output}", *["beams=1"] * (added_column == "definition"))
    text_columns = [name for name in records[0] if name != "sgns"]
    rows = list(read_table(output, Ledger(), required=[*text_columns, added_column, "status"]))
    assert [[row.get_raw_text(name) for name in text_columns] for row in rows] == [
        [record[name] or "" for name in text_columns] for record in records
    ]
    assert [row.get_text("status").startswith("empty") for row in rows] == [
        None in record.values() for record in records
    ]
    assert parse_counts(summary) == (len(rows) + extra_line_count, extra_line_count)


@quick_settings
@given(records=generate_records(SCHEMAS["probes"][0]), input_format=st.sampled_from(FORMATS), count=st.integers(0, 2))
def test_embed_returns_every_row_in_order(lexsem, tmp_path_factory, capsys, records, input_format, count):
    records = [*records, records[0] | {"id": "last", "text": "a [[river]]"}]
    directory = tmp_path_factory.mktemp("embed")
    path, extra_line_count = save_table(directory, input_format, records, count)
    lexsem("embed", f"input={path}", "encoder=random", f"output={directory}/output.npz")
    assert parse_counts(capsys.readouterr().err) == (len(records) + extra_line_count, extra_line_count)
    usages = [Usage.from_marks(record["text"]) for record in records if record["text"]]
    with np.load(directory / "output.npz") as file:
        assert file["id"].tolist() == [record["id"] for record in records]
        assert file["status"].tolist() == ["" if record["text"] else "empty text" for record in records]
        assert (np.diff(file["line"]) > 0).all()
        valid_mask = ~np.isnan(file["vectors"][:, 0, 0])
        assert valid_mask.tolist() == [bool(record["text"]) for record in records]
        assert np.array_equal(PrecomputedEncoder(directory / "output.npz").embed(usages), file["vectors"][valid_mask])


@quick_settings
@given(finite_mask=st.lists(st.booleans(), min_size=1, max_size=5))
def test_predict_returns_every_row_of_an_array(predict, get_checkpoint, tmp_path, finite_mask):
    np.save(tmp_path / "input.npy", [VECTOR if is_finite else [np.nan] * 4 for is_finite in finite_mask])
    rows, _ = predict("vectors", f"input={tmp_path}/input.npy")
    [definition] = load(get_checkpoint("vectors")).define(np.array([VECTOR]))
    assert [(row["id"], row["definition"], row["status"]) for row in rows] == [
        (index, definition, None) if is_finite else (index, None, "vector is not finite")
        for index, is_finite in enumerate(finite_mask)
    ]


def test_predict_keeps_the_keys_of_codwoe_items(predict, get_checkpoint, files):
    items = json.loads((files / "codwoe.json").read_text())
    definitions = load(get_checkpoint("vectors")).define(np.array([item["sgns"] for item in items]))
    expected = [item | {"definition": text, "status": None} for item, text in zip(items, definitions, strict=True)]
    assert predict("vectors", f"input={files}/codwoe.json")[0] == expected


def test_predict_keeps_repeated_empty_and_colliding_headers(predict, tmp_path):
    (tmp_path / "input.csv").write_text(",word,note,note,note_2,definition,status,\n0,oak,a,b,c,a tree,done,-1.5\n")
    [row], summary = predict("definitions", f"input={tmp_path}/input.csv")
    assert list(row.values())[:8] == ["0", "oak", "a", "b", "c", "a tree", "done", "-1.5"]
    assert list(row)[:8] == ["", "word", "note", "note_3", "note_2", "input_definition", "input_status", "_2"]
    assert "renamed from 'definition' to 'input_definition'" in summary
    predict("definitions", f"input={tmp_path}/input.csv", f"output={tmp_path}/output.csv")
    header, line = (tmp_path / "output.csv").read_text("utf-8-sig").splitlines()[:2]
    assert header == ",word,note,note,note_2,input_definition,input_status,,id,example,definition,status"
    assert line.startswith("0,oak,a,b,c,a tree,done,-1.5,")


def test_predict_keeps_ragged_keys_and_json_types(predict, tmp_path):
    records = [{"id": 2**70, "word": "oak"}, {}, {"tags": ["a; b", {"c": 1}], "word": "elm", "x": "\ud800"}]
    path, _ = save_table(tmp_path, "jsonl", records)
    rows, _ = predict("definitions", f"input={path}")
    assert [{key: row[key] for key in record} for row, record in zip(rows, records, strict=True)] == records
    assert [row["status"] for row in rows] == [None, "empty row", None]
    predict("definitions", f"input={path}", f"output={tmp_path}/output.csv")
    with (tmp_path / "output.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["tags"] for row in csv.DictReader(file)] == ["", "", '["a; b", {"c": 1}]']


def test_predict_keeps_dates_and_does_not_parse_annotations(predict, tmp_path):
    day, instant = datetime.date(2024, 9, 11), datetime.datetime(2024, 9, 11, 8, 30, tzinfo=datetime.UTC)
    record = {"text": "[[ice]]", "period": day, "seen": instant, "price": Decimal("1.50"), "split": "?", "label": "x"}
    path, _ = save_table(tmp_path, "parquet", [record])
    predict("probes", f"input={path}", f"output={tmp_path}/output.xlsx")
    assert openpyxl.load_workbook(tmp_path / "output.xlsx").active["B2"].value.date() == day
    [row], _ = predict("probes", f"input={tmp_path}/output.xlsx")
    assert list(row.values())[:6] == ["[[ice]]", "2024-09-11", "2024-09-11 08:30:00+00:00", 1.5, "?", "x"]


def test_predict_adds_the_split_of_a_data_set(predict, tmp_path):
    splits = {name: datasets.Dataset.from_dict({"word": [name]}) for name in ("train", "extra")}
    datasets.DatasetDict(splits).save_to_disk(tmp_path)
    rows, _ = predict("definitions", f"input={tmp_path}")
    assert [(row["word"], row["split"]) for row in rows] == [("train", "train"), ("extra", "extra")]


def test_predict_reads_a_plain_list_in_the_given_encoding(predict, tmp_path):
    (tmp_path / "list.txt").write_text("thé\n\nword\nzoo\n", encoding="utf-16")
    rows, summary = predict("definitions", f"input={tmp_path}/list.txt", "encoding=utf-16")
    assert [row["word"] for row in rows] == ["thé", "", "word", "zoo"]
    assert parse_counts(summary) == (4, 0)


@pytest.mark.parametrize(
    ("kind", "arguments", "message"),
    [
        ("characters", "text=a k=5", "k is for a reverse dictionary"),
        ("reverse", "description=a pool=false", "pool is for"),
        ("definitions", "word=a beams=0", "beams is 0"),
        ("reverse", "description=a k=0", "k is 0"),
        ("reverse", "description=a beams=2", "beams is for"),
        ("definitions", "word=a word=b", "word= is given more than once"),
        ("definitions", "word=a output=", "output= is empty"),
        ("definitions", "word=a overwrite=true", "needs output=FILE"),
        ("definitions", "word=a columns.word=b", "needs input=TABLE"),
        ("definitions", "word=a language=fr", "The command gives word, language"),
        ("definitions", "word=a encoding=cp1252", "Error: encoding=cp1252 applies only to text files"),
        ("definitions", "input={}/table.csv language=fr", "not language= as well"),
        ("definitions", "input={}/table.csv", r" with columns\.word=NAME"),
        ("definitions", "input={}/table.csv columns.gloss=a", r"Error: columns\.gloss is not read"),
        ("definitions", "input={}/absent.csv", r"Check input\."),
        ("definitions", "input={}/deep.json", "line 1: the JSON is nested too deeply"),
        ("definitions", "word=a output={}/table.csv/output.csv", "not a writable directory"),
        ("vectors", "word=a", "defines vectors"),
        ("vectors", "input={}/array.npy", r"row of 4 numbers .* shape \(2, 3\)"),
        ("vectors", "input={}/array.npy columns.id=a", "neither columns.NAME nor encoding"),
    ],
)
def test_predict_rejects_invalid_arguments(predict, tmp_path, kind, arguments, message):
    (tmp_path / "table.csv").write_text("Lemme,Sens\na,b\n")
    (tmp_path / "deep.json").write_text("[" * 1_000_000)
    np.save(tmp_path / "array.npy", np.zeros((2, 3)))
    with pytest.raises(SystemExit, match=message):
        predict(kind, *(argument.format(tmp_path) for argument in arguments.split()))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("corpus={} words=ice columns.text=a", "needs input=TABLE"),
        ("input={} words=,", "Give input=TABLE, or corpus"),
        ("input={} language=zzzz", "'zzzz' is unknown"),
        ("input={} precision=bf16", "precision=bf16 does not apply"),
        ("input={} marks=<t>,</t>", "so marks does not apply"),
        ("corpus={} words=ice encoding=utf-16-le", "line 1: this is not UTF-16-LE .* set encoding=NAME"),
    ],
)
def test_embed_rejects_invalid_arguments(lexsem, tmp_path, arguments, message):
    (path := tmp_path / "text.txt").write_bytes(b"[[ice]]")
    arguments = [argument.format(path) for argument in arguments.split()]
    with pytest.raises(SystemExit, match=message):
        lexsem("embed", "encoder=random", f"output={tmp_path}/output.npz", *arguments)


@pytest.mark.parametrize("free_bytes", [0, 10])
def test_embed_checks_free_space_before_encoding(lexsem, tmp_path, monkeypatch, free_bytes):
    (tmp_path / "text.txt").write_text("[[ice]]")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=100, free=free_bytes))
    with pytest.raises(SystemExit, match=r"The disk is full: .*output\.npz"):
        lexsem("embed", "encoder=random", f"input={tmp_path}/text.txt", f"output={tmp_path}/output.npz")


@pytest.mark.parametrize("marks", ["la,un", "[la,un]", "la un"])
def test_embed_applies_marks_and_the_default_encoder(lexsem, tiny_model, tmp_path, monkeypatch, marks):
    monkeypatch.setattr(defaults, "get_default_encoder", {"fr": str(tiny_model())}.get)
    (tmp_path / "text.txt").write_text("the [[bank]]")
    arguments = [f"input={tmp_path}/text.txt", "language=French", f"marks={marks}", "precision=32"]
    lexsem("embed", *arguments, f"output={tmp_path}/output.npz")
    expected = Encoder(tiny_model(), precision=32).embed([Usage.from_marks("the la [[bank]] un")])
    with np.load(tmp_path / "output.npz") as file:
        assert np.allclose(file["vectors"], expected, atol=1e-5)


def test_lookup_rejects_an_empty_description(get_checkpoint):
    with pytest.raises(InputError, match=r"descriptions\[1\] is ' '"):
        load(get_checkpoint("reverse")).lookup(["the river", " "])
