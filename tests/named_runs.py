"""Runs of the command that several tests of one module read."""

import json
from contextlib import chdir

from tests.commands import run_command


class NamedRuns:
    """Runs the command in `directory`, once for each name, so that tests can share a run in any order."""

    def __init__(self, directory):
        self.directory = directory

    def get_metrics(self, name, *arguments):
        """Returns the metrics of the run in the subdirectory `name`, which `arguments` create if it is missing."""
        metrics_path = self.directory / name / "metrics.json"
        if not metrics_path.exists():
            with chdir(self.directory):
                run_command(*arguments, "logger.mode=disabled", f"hydra.run.dir={name}")
        return json.loads(metrics_path.read_bytes())

    def read_predictions(self, name):
        return list(map(json.loads, (self.directory / name / "predictions.jsonl").read_bytes().splitlines()))

    def read_report(self, name):
        return (self.directory / name / "report.html").read_text(encoding="utf-8")

    def get_checkpoint_path(self, name):
        return self.directory / name / "checkpoints/best.ckpt"
