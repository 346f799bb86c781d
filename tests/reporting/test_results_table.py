import json
import os
import shlex

import pytest
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from lexsem.checkpoints.migrations import FORMAT_VERSION
from lexsem.checkpoints.stored_runs import StoredRun
from lexsem.cli.config_sources import CONFIG_DIRECTORY
from lexsem.errors import InputError
from lexsem.reporting.published import load_published_results
from lexsem.reporting.results_table import END_MARKER, START_MARKER, build_results_table, replace_page_table

USIM = "lexsem evaluate experiment=usim"


def store_run(directory, spearman, command=USIM, encoder="google-bert/bert-base-uncased", modification_time=0, **data):
    directory.mkdir()
    config = {"name": "usim", "encoder": {"name": encoder}, "data": {"dataset": "usim", "language": "en"} | data}
    record = {"command": command, "config": config, "intervals": {"spearman": [0.4, 0.6]}, "seconds": 1}
    (directory / "run.json").write_text(json.dumps(record))
    (directory / "metrics.json").write_text(json.dumps({"spearman": spearman}))
    os.utime(directory / "run.json", (modification_time, modification_time))
    return StoredRun.read(directory)


def build_usim_rows(*runs):
    return [line for line in build_results_table(runs).splitlines() if line.startswith("| G Table 4.2 ")]


def test_build_results_table_uses_latest_run_of_each_command(tmp_path):
    roberta_run = store_run(tmp_path / "c", 0.3, f"{USIM} encoder.name=a/roberta", "a/roberta")
    model_note = "The thesis has bert-base-uncased, not roberta."
    row_prefix, note = "| G Table 4.2 | `spearman` | 0.518 |", "The thesis has 2,466 pairs, twice as many. |"
    assert build_usim_rows(
        store_run(tmp_path / "a", 0.5454, modification_time=2),
        store_run(tmp_path / "b", 0.1, modification_time=1),
        roberta_run,
    ) == [
        f"{row_prefix} 0.545 (0.400 to 0.600) | `{USIM}` {note}",
        f"{row_prefix} 0.300 (0.400 to 0.600) | `{roberta_run.command}` {model_note} {note}",
    ]


def test_build_results_table_ignores_run_on_other_data(tmp_path):
    assert build_usim_rows(store_run(tmp_path / "a", 0.9, path="mine")) == [f"| G Table 4.2 | | | not run | `{USIM}` |"]


def test_build_results_table_escapes_markdown(tmp_path):
    [row] = build_usim_rows(store_run(tmp_path / "a", 0.5, "a|`b`\n<i>", "<i>*x*|"))
    assert r"`` a\|`b` <i> ``" in row and r"not \<i\>\*x\*\|." in row


def test_replace_page_table_changes_only_the_table(tmp_path):
    page = tmp_path / "page.md"
    page.write_bytes(f"é\r\n{START_MARKER}\nold\n{END_MARKER}\r\nafter".encode())
    for _ in range(2):
        replace_page_table("| new |\n", page)
        assert page.read_bytes() == f"é\r\n{START_MARKER}\n\n| new |\n\n{END_MARKER}\r\nafter".encode()
    page.write_text(f"{END_MARKER}\n{START_MARKER}")
    with pytest.raises(InputError, match="must be a file with the lines"):
        replace_page_table("| new |\n", page)
    assert page.read_text() == f"{END_MARKER}\n{START_MARKER}"


@pytest.mark.parametrize("published", load_published_results(), ids=lambda entry: entry.run)
def test_published_command_composes_comparable_config(published):
    _, command, *overrides = shlex.split(published.command)
    with initialize_config_dir(str(CONFIG_DIRECTORY)):
        assert published.applies_to(OmegaConf.to_container(compose(command, overrides)))


@pytest.mark.parametrize("format_version", [2, 3, FORMAT_VERSION])
def test_build_results_table_is_independent_of_run_format(tmp_path, format_version):
    run = store_run(tmp_path / "a", 0.5)
    run.record["format"] = format_version
    [row] = build_usim_rows(run)
    assert "| `spearman` | 0.518 | 0.500 (0.400 to 0.600) |" in row
