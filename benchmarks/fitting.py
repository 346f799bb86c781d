"""One epoch of an experiment, with lexsem and with transformers' Trainer."""

import argparse
import copy
import random
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from hydra import compose, initialize_config_dir
from pytorch_lightning import Trainer
from timing import describe_device, measure_interleaved, print_throughput
from transformers import PrinterCallback

from lexsem.cli.config_sources import CONFIG_DIRECTORY
from lexsem.runner.instantiation import instantiate_node
from lexsem.runner.settings import resolve_config
from lexsem.runtime.devices import has_native_bf16, select_device, select_training_precision
from lexsem.runtime.memory import configure_memory_allocation

_NO_OUTPUT_OPTIONS = {
    "logger": False,
    "enable_checkpointing": False,
    "enable_progress_bar": False,
    "enable_model_summary": False,
}


class TrainingBenchmark:
    """The experiment's `module` and `datamodule`, with a random sample of its training `items`."""

    def __init__(
        self, description: str | None, experiment: str, item_count: int, overrides: Sequence[str] = ()
    ) -> None:
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("--items", type=int, default=item_count)
        parser.add_argument("--rounds", type=int, default=3)
        parser.add_argument("overrides", nargs="*", help="as for train.py")
        options = parser.parse_args()
        with initialize_config_dir(str(CONFIG_DIRECTORY)):
            # The default of `logger.group` needs a resolver that only the command registers.
            composed = compose(
                "train", [f"experiment={experiment}", "logger.group=null", *overrides, *options.overrides]
            )
        config = resolve_config(composed)
        corpus, data_config = instantiate_node(config["data"]), instantiate_node(config["datamodule"])
        module_config = instantiate_node(config["model"])
        splits = data_config.split_records(corpus.read(), corpus.ledger, corpus.language)
        processor = module_config.build_processor(splits)
        self.module = module_config.build_module(splits, processor)
        training_count = len(splits["train"])
        indices = random.Random(0).sample(range(training_count), min(options.items, training_count))
        sampled_splits = splits.select_items("train", indices)
        self.items = sampled_splits["train"]
        # Without validation items, `setup` tokenizes only the sample.
        self.datamodule = data_config.build_datamodule(sampled_splits.select_items("validation", []), processor)
        self.rounds, self.precision = options.rounds, select_training_precision(select_device(), self.module)

    def compare_trainers(
        self, trainer_class: type, arguments_class: type, model: Any, collator: Callable[..., Any], rows: list[Any]
    ) -> None:
        """Prints the throughput of lexsem, and of `trainer_class` training `model` on `rows`, the tokenized `items`."""

        def train_baseline(**options: Any) -> None:
            with tempfile.TemporaryDirectory() as directory:
                arguments = arguments_class(
                    directory, num_train_epochs=1, save_strategy="no", disable_tqdm=True, **options
                )
                trainer = trainer_class(copy.deepcopy(model), arguments, collator, rows)
                trainer.remove_callback(PrinterCallback)
                trainer.train()

        configure_memory_allocation()  # Process-wide, so it also applies to the baselines.
        self.datamodule.setup()
        batch_size = round(len(rows) / len(self.datamodule.train_dataloader()))
        train_grouped = partial(
            train_baseline, per_device_train_batch_size=batch_size, train_sampling_strategy="group_by_length"
        )
        label = f"{trainer_class.__name__}, batches of {batch_size} grouped by length"
        systems = {"lexsem": self._train_with_lexsem, f"{trainer_class.__name__}, defaults": train_baseline}
        if self.precision == "32-true":
            systems[f"{label}, fp32"] = train_grouped
        if has_native_bf16(select_device()):
            systems[f"{label}, bf16"] = partial(train_grouped, bf16=True, use_cpu=not torch.cuda.is_available())
        seconds = measure_interleaved(systems, self.rounds)
        print(describe_device(select_device()))
        sequences = (row[key] for row in rows for key in ("input_ids", "labels") if isinstance(row[key], list))
        print_throughput(seconds, sum(map(len, sequences)))

    def _train_with_lexsem(self) -> None:
        trainer = Trainer(
            max_epochs=1,
            limit_val_batches=0,
            gradient_clip_val=1,
            precision=self.precision,
            devices=1,
            **_NO_OUTPUT_OPTIONS,
        )
        trainer.fit(copy.deepcopy(self.module), datamodule=self.datamodule)
