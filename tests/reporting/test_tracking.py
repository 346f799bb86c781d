import os

import pytest

from lexsem import InputError
from lexsem.reporting.tracking import log_result, start_tracking
from lexsem.results import Figure, Result, Table


@pytest.mark.parametrize("mode", ["offline", "disabled"])
def test_start_tracking_propagates_input_error_without_traceback(tmp_path, capsys, mode):
    with pytest.raises(InputError, match="mine"), start_tracking(tmp_path, {}, mode=mode):
        raise InputError("mine")
    assert "Traceback" not in capsys.readouterr().err


def test_offline_run_resumes_and_stages_tables_in_run_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("WANDB_DATA_DIR", str(tmp_path / "elsewhere"))
    result = Result([Figure.count("rows", "Rows", 1)], [], tables=[Table('Is "a: b*" a/b?', [{"word": "bank"}])])
    with start_tracking(tmp_path, {}, mode="offline", id="abc", resume="allow") as run:
        assert run.settings.resume == "allow"
        log_result(run, result)
    assert any(tmp_path.glob("wandb/artifacts/staging/*"))
    assert len(list(tmp_path.glob("wandb/offline-run-*/files/media/table/Is _a_ b__ a_b__*.table.json"))) == 1
    assert not (tmp_path / "elsewhere").exists()
    assert os.environ["WANDB_DATA_DIR"] == str(tmp_path / "elsewhere")
