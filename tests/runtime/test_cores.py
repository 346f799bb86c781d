import pytest

from lexsem.runtime.cores import count_available_cores


@pytest.mark.parametrize(("omp_threads", "expected"), [("3", 3), ("0", 5), ("", 5), ("4,2", 5)])
def test_count_available_cores_prefers_a_valid_omp_setting_to_slurm(monkeypatch, omp_threads, expected):
    monkeypatch.setenv("OMP_NUM_THREADS", omp_threads)
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "5")
    assert count_available_cores() == expected
