import csv
import json
import os
import subprocess
import sys

import numpy as np
import pytest

from lexsem import Encoder, PrecomputedEncoder, Usage, load


@pytest.fixture
def predict(lexsem, tiny_run, capsys):
    def run(kind, *arguments):
        checkpoint = tiny_run(kind) / "checkpoints/best.ckpt"
        capsys.readouterr()
        lexsem("predict", f"ckpt={checkpoint}", *arguments)
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()], load(checkpoint)

    return run


@pytest.mark.parametrize("kind", ["definitions", "pretrained"])
def test_predict_takes_arguments_as_plain_text(predict, kind):
    assert predict(kind, "word=я", f"example={'я ' * 150}")[0][0]["word"] == "я"
    with pytest.raises(SystemExit, match="no device 'gpu'"):
        predict(kind, "word=a", "device=gpu")
    [line], model = predict(kind, "word=été", "example=l'[[été]], à 2=2 ${x}")
    assert line["definition"] == model.define([Usage("l'été, à 2=2 ${x}", 2, 5, "été")])[0]


def test_predict_keeps_row_order_and_escapes_formulas(predict, tmp_path):
    (tmp_path / "in.csv").write_text(
        "Mots\n\nID;Lemme;Example\n1;=bamoette;\n2;;x\n3;null;Voici le null\n4;eur;autre\n"
    )
    _, model = predict("definitions", f"input={tmp_path}/in.csv", f"output={tmp_path}/out.csv", "columns.word=Lemme")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["id"], row["word"]) for row in rows] == [("1", "'=bamoette"), ("2", ""), ("3", "null"), ("4", "eur")]
    assert list(rows[0]) == ["ID", "Lemme", "Example", "id", "word", "example", "definition", "status"]
    assert rows.pop(1)["status"] == "empty word"
    assert [row["definition"] for row in rows] == model.define(["=bamoette", Usage("Voici le null", 9, 13), "eur"])


def test_predict_rejects_bad_input_without_writing(predict, tmp_path):
    with pytest.raises(SystemExit, match="requires word, and optionally takes example"):
        predict("definitions", "word=a", "exemple=b")
    (tmp_path / "in.csv").write_text("text1,text2\n[[a]],[[b]]\n[[a]],b\n")
    with pytest.raises(SystemExit, match="line 3: text2 has no target"):
        predict("pairs", f"input={tmp_path}/in.csv", f"output={tmp_path}/out.xlsx")
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_predict_matches_the_python_api(predict, tiny_model):
    [line], model = predict("reverse", "description=the river", "k=3")
    assert line["words"] == [match.word for match in model.lookup(["the river"], 3)[0]]
    first, second = "the [[bank]]", "the river [[bank]]"
    [line], model = predict("pairs", f"text1={first}", f"text2={second}")
    assert (line["label"], line["score"]) == model.compare([tuple(map(Usage.from_marks, (first, second)))])[0]
    [line], model = predict("probes", "text=the river bank", "word=the")
    assert [line["label"]] in model.classify(Encoder(tiny_model()), [Usage("the river bank", 0, 3)]).values()
    [line], model = predict("characters", "text=river")
    assert line["vector"] == pytest.approx(model.embed([Usage.whole("river")])[0, 0], abs=1e-5)


def test_predicting_needs_neither_lightning_nor_the_training_data(tiny_run, files):
    code = "import sys; from lexsem import cli; cli.main(); print(*{'pytorch_lightning'} & {*sys.modules})"
    command = [sys.executable, "-c", code, "predict", f"ckpt={tiny_run('pretrained')}/checkpoints/best.ckpt", "word=a"]
    moved_path = (files / "english.csv").rename(files / "moved")
    try:
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    finally:
        moved_path.rename(files / "english.csv")
    assert (json.loads(lines[0])["word"], lines[1]) == ("a", "")


def test_embed_writes_every_occurrence_for_the_precomputed_encoder(lexsem, tiny_model, tmp_path, capsys):
    (tmp_path / "text.txt").write_text("the bank is near the Banks\nno river\nthe bank is near the Banks\n")
    source = [f"corpus={tmp_path}/text.txt", "words=bank,ice", "language=en", f"encoder={tiny_model()}"]
    lexsem("embed", *source, "layers=1,3", "precision=32", f"output={tmp_path}/out.npz")
    usages = Usage.from_all_marks("the [[bank]] is near the [[Banks]]") * 2
    expected = Encoder(tiny_model(), precision=32).embed(usages, [1, 3])
    with np.load(tmp_path / "out.npz") as file:
        assert (file["start"].tolist(), file["lemma"].tolist()) == ([4, 21, 4, 21], ["bank"] * 4)
        assert (file["line"].tolist(), set(file["file"])) == ([1, 1, 3, 3], {f"{tmp_path}/text.txt"})
        assert np.allclose(file["vectors"], expected, atol=1e-5)
    assert np.allclose(PrecomputedEncoder(tmp_path / "out.npz").embed(usages, "all"), expected, atol=1e-5)
    assert "does not occur: ice" in capsys.readouterr().err


def test_predict_prints_utf_8_in_any_locale(tiny_run):
    command = [
        sys.executable,
        "-c",
        "from lexsem.cli import run_process; run_process()",
        "predict",
        "description=я\xa0river",
    ]
    command.append(f"ckpt={tiny_run('reverse')}/checkpoints/best.ckpt")
    completed = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert json.loads(completed.stdout)["description"] == "я\xa0river"
