"""Times each experiment, cold and warm: python benchmarks/experiments.py small|large DIRECTORY [NAME ...]

Small is the tests' files of a few hundred synthetic rows, with BERT base or Flan-T5 base and five training steps. Large
is the default run. The cold runs stay in DIRECTORY, where `lexsem results` and `benchmarks/commands.py` can read them.
"""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path

from processes import LEXSEM_COMMAND, measure_cold_and_warm

from lexsem.cli.experiments import list_experiments

sys.path.append(str(Path(__file__).parents[1]))
from tests import small_settings, tiny_runs

MODELS = {
    "bert": "google-bert/bert-base-uncased",
    "t5": "google/flan-t5-base",
    "chat": "HuggingFaceTB/SmolLM2-135M-Instruct",
    "model2vec": "minishlab/potion-multilingual-128M",
}
CHECKPOINT_EXPERIMENTS = {"reverse": "revdict_en", "pretrained": "defmod_pretrained", "electra": "vectors_electra"}
LARGE_OVERRIDES = {"lookup": "ckpt={reverse}", "senses": "ckpt={pretrained}"}
EXPERIMENTS_WITHOUT_PUBLIC_DATA = ("probe", "codwoe_score", "substitution_answers")
EXPERIMENTS_WITH_SERVER = {"defmod_endpoint"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", choices=["small", "large"])
    parser.add_argument("directory", type=lambda name: Path(name).absolute())
    parser.add_argument("names", nargs="*")
    options, experiments = parser.parse_args(), list_experiments()
    is_small = options.size == "small"
    checkpoints = {
        kind: shlex.quote(f"{options.directory}/{name}/checkpoints/best.ckpt")
        for kind, name in CHECKPOINT_EXPERIMENTS.items()
    }
    names = options.names or [
        name
        for name in experiments.keys() - EXPERIMENTS_WITH_SERVER
        if is_small or name not in EXPERIMENTS_WITHOUT_PUBLIC_DATA
    ]

    print("| Experiment | Cold | Warm |\n|---|--:|--:|")
    # Training first, since some studies read its checkpoints.
    for name in sorted(names, key=lambda name: (experiments[name].command != "train", name)):
        overrides = (small_settings.BY_NAME[name] if is_small else LARGE_OVERRIDES.get(name, "")).format(
            **MODELS, **checkpoints
        )
        overrides += " trainer.max_steps=5" * (is_small and experiments[name].command == "train")
        command = f"{LEXSEM_COMMAND} {experiments[name].command} experiment={name} {overrides} hydra.run.dir="
        with tempfile.TemporaryDirectory() as input_directory:
            tiny_runs.write_files(Path(input_directory))
            run_directory = (
                "cold"
                if is_small and name not in CHECKPOINT_EXPERIMENTS.values()
                else shlex.quote(str(options.directory / name))
            )
            cells = measure_cold_and_warm(command + run_directory, command + "warm", Path(input_directory))
            print(f"| `{name}` | {cells} |", flush=True)


if __name__ == "__main__":
    main()
