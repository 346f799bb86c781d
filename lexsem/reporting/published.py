"""The metrics that the theses and later papers publish, and the runs that are comparable with them."""

import shlex
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from lexsem.checkpoints.stored_runs import get_tested_split

SOURCES = {"M": "Mickus 2022", "G": "Garí Soler 2021", "LTG": "Giulianelli et al. 2023"}


@dataclass(frozen=True)
class PublishedResult:
    """Metrics of one table of a thesis, by their keys in `metrics.json`. `published.yaml` describes the fields."""

    source: str
    run: str
    data: str | None
    metrics: dict[str, str]
    model: str = ""
    differences: str = ""
    other_experiments: list[str] = field(default_factory=list)
    required_settings: dict[str, str] = field(default_factory=dict)

    @property
    def citation(self) -> str:
        source_key, _, section = self.source.partition(" ")
        return f"{SOURCES[source_key]}, {section}"

    @property
    def command(self) -> str:
        command, experiment, *settings = shlex.split(self.run)
        return shlex.join(["lexsem", command, f"experiment={experiment}", *settings])

    def applies_to(self, config: dict[str, Any]) -> bool:
        """Returns whether `config` runs the same experiment on all of the same public test data, with any model."""
        data = config.get("data", {})
        return (
            config["name"] in (self.run.split()[1], *self.other_experiments)
            and not data.get("path")
            and self.data in (None, f"{data.get('dataset')} {data.get('language')}")
            and not _get_setting(config, "datamodule.limit")
            and not _get_setting(config, "datamodule.most_held_out")
            and not _get_setting(config, "study.limit")
            and get_tested_split(config) == "test"
            and all(_get_setting(config, key) == value for key, value in self.required_settings.items())
        )

    def describe_differences(self, config: dict[str, Any]) -> str:
        """Returns how the model and data of the thesis differ from those of a run with `config`."""
        run_model = Path(_get_setting(config, "encoder.name") or _get_setting(config, "model.name") or "").name
        model_difference = (
            f"The thesis has {self.model}, not {run_model}."
            if self.model and run_model and run_model != self.model
            else ""
        )
        return f"{model_difference} {self.differences}".strip()


@cache
def load_published_results() -> list[PublishedResult]:
    """Returns the entries of `published.yaml`."""
    # BaseLoader parses every value as a string, which preserves the published number of digits.
    entries = yaml.load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"), yaml.BaseLoader)
    return [PublishedResult(**{"data": None} | entry) for entry in entries]


def _get_setting(config: Any, key: str) -> Any:
    for name in key.split("."):
        config = (config or {}).get(name)
    return config
