import pytest

from lexsem.models.config import OptimizationConfig


@pytest.mark.parametrize("step", [1, 500, 2000, 50_000])
def test_noam_matches_vaswani_et_al(step):
    schedule = OptimizationConfig(lr=2 / (300 * 2000) ** 0.5, schedule="noam", warmup_steps=2000)
    expected = 2 * 300**-0.5 * min(step**-0.5, step * 2000**-1.5)
    assert schedule.lr * schedule.compute_lr_factor(step - 1, float("inf")) == pytest.approx(expected)


def test_cosine_warms_up_and_ends_at_zero():
    schedule = OptimizationConfig(warmup_steps=10)
    assert [schedule.compute_lr_factor(step, 110) for step in (0, 9, 60, 110)] == pytest.approx([0.1, 1, 0.5, 0])


def test_short_run_reaches_the_peak_rate():
    assert max(OptimizationConfig(warmup_steps=1000).compute_lr_factor(step, 20) for step in range(20)) == 1
