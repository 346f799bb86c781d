import json

import pytest
import sacrebleu

from lexsem.checkpoints.stored_runs import StoredRun
from lexsem.reporting.comparison import Comparison

GLOSSES = {"cat": "a small pet that purrs", "dog": "a pet that barks", "ox": "a large bull"}
PREDICTIONS = ["a small pet", "", "a bull"]
DATA = ("data=directory", "data.path=benchmark")


@pytest.fixture
def run_score(lexsem, no_minimum_test_size, tmp_path, monkeypatch):
    """Returns a function that writes `content` to the file `name`, scores it, and returns the run."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "benchmark").mkdir()
    (tmp_path / "benchmark/test.src").write_text("\n".join(f"{word} [SEP] my {word}" for word in GLOSSES))
    (tmp_path / "benchmark/test.tgt").write_text("\n".join(GLOSSES.values()))

    def score_file(name, content, *arguments):
        (tmp_path / name).write_text(content, encoding="utf-8")
        lexsem("score", f"predictions={name}", *arguments, "evaluation.judge=null", "logger.mode=disabled")
        return max(StoredRun.find_in_directory(tmp_path / "runs/score"), key=lambda run: run.modification_time)

    return score_file


def test_score_gives_equal_paired_runs_for_each_input_form(run_score):
    rows = map(",".join, zip(GLOSSES, GLOSSES.values(), PREDICTIONS, strict=True))
    runs = [
        run_score("table.csv", "\n".join(["word,gloss,prediction", *rows])),
        run_score("lines.txt", "\n".join(PREDICTIONS) + "\n\n", *DATA),
        run_score(
            "ids.csv", "id,output\ntest-3,a bull\ntest-1,a small pet\ntest-2,", *DATA, "columns.prediction=output"
        ),
    ]
    expected = sacrebleu.corpus_chrf(PREDICTIONS, [list(GLOSSES.values())]).score
    assert [run.metrics["chrf"] for run in runs] == pytest.approx([expected] * 3)
    assert runs[0].record["data"]["notes"]["empty predictions, which are scored as such"] == 1
    assert "gloss_in_training" not in runs[0].metrics
    test_rows = Comparison.from_runs(runs, ["chrf"]).tables[1].rows
    assert [(row["difference"], row["p"]) for row in test_rows] == [(0, 1)] * 2


def test_score_reproduces_the_metrics_of_a_training_run(run_score, tiny_run, kinds):
    training_run = StoredRun.read(tiny_run("pretrained"))
    content = (training_run.directory / "predictions.jsonl").read_text(encoding="utf-8")
    data_settings = [text for text in kinds["pretrained"] if text.startswith(("experiment=", "data"))]
    for arguments in (["language=en"], data_settings):
        run = run_score("predictions.jsonl", content, *arguments)
        comparison = Comparison.from_runs([training_run, run], ["score", "chrf", "self_reference"])
        # `score` is perplexity in one run and chrF in the other.
        test_rows = [(row["metric"], row["difference"], row["p"]) for row in comparison.tables[1].rows]
        assert test_rows == [("chrf", 0, 1), ("self_reference", 0, 1)]


def test_score_runs_of_one_system_are_compared_as_seeds(run_score):
    runs = [
        run_score(f"{seed}.txt", f"a pet\na pet\n{gloss}", *DATA, "system=mine", f"seed={seed}")
        for seed, gloss in enumerate(["a bull", "an ox"])
    ]
    assert [row["runs"] for row in Comparison.from_runs(runs, ["chrf"]).tables[0].rows] == [2]


def format_json_lines(*ids):
    return "\n".join(json.dumps({"id": row_id, "prediction": "a pet"}) for row_id in ids)


@pytest.mark.parametrize(
    ("name", "content", "arguments", "message"),
    [
        ("a.txt", "a\nb", DATA, "2 predictions for 3 items: 1 missing"),
        ("a.txt", "a\nb\nc\nd", DATA, "4 predictions for 3 items: 1 surplus"),
        ("a.csv", "word,prediction\ncat,a\nox,b\ndog,c", DATA, "Prediction 2 has the word 'ox', but item 2 has 'dog'"),
        ("a.jsonl", format_json_lines("test-1", "test-2"), DATA, r"without a prediction: 1 \('test-3'\)"),
        ("a.jsonl", format_json_lines("test-1", "test-2", "test-3", 7), DATA, r"no item has: 1 \('7'\)"),
        ("a.jsonl", format_json_lines("test-1", "test-2", "test-3", "test-1"), DATA, "several predictions: 1"),
        ("a.txt", "a", (*DATA, "evaluation.split=validation"), "must be matched by id"),
        ("a.txt", "a", (*DATA, "match=word"), "match 'word' is not one of: id, order"),
        ("a.txt", "a", ("data=unknown",), "data/unknown"),
        ("a.txt", "a", ("trainer.max_steps=1",), "has no setting trainer.max_steps"),
        ("a.txt", "a", ("datamodule.limit=1",), "no effect without data=NAME"),
        ("a.csv", "word,gloss,prediction\ncat,,a", (), "line 2: gloss is empty"),
        ("a.csv", "word,prediction\ncat,a", (), r"no column 'gloss'.* with columns\.gloss=NAME.*data=NAME"),
    ],
)
def test_score_rejects_invalid_input(run_score, tmp_path, name, content, arguments, message):
    with pytest.raises(SystemExit, match=message):
        run_score(name, content, *arguments)
    assert not (tmp_path / "runs").exists()
