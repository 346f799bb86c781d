"""The base class of a run's `model` section, and the optimizer's settings. Importing it does not import torch."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from annotated_types import Interval

from lexsem.bounds import NonNegativeFloat, NonNegativeInt
from lexsem.errors import InputError, validate_choice
from lexsem.splits.base import Splits

if TYPE_CHECKING:
    from lexsem.models.module import TrainingModule

type Schedule = Literal["cosine", "noam"]
type Beta = Annotated[float, Interval(ge=0, lt=1)]


@dataclass(frozen=True)
class OptimizationConfig:
    """The settings of AdamW and its learning rate schedule.

    Attributes:
        lr: The peak learning rate. OpenNMT's Noam factor `f` equals `lr = f / sqrt(d_model * warmup_steps)`.
        schedule: The decay after the warm-up: `cosine` to zero, or `noam`, the inverse square root of the step.
        warmup_steps: The length of the linear warm-up. With `cosine`, it is at most a quarter of the training.
        betas: AdamW's decay rates of the first and second moments.
        weight_decay: Applies to matrices, and not to biases or normalization weights.
    """

    lr: NonNegativeFloat = 1e-3
    schedule: Schedule = "cosine"
    warmup_steps: NonNegativeInt = 200
    betas: tuple[Beta, Beta] = (0.9, 0.98)
    weight_decay: NonNegativeFloat = 0.0

    def __post_init__(self) -> None:
        validate_choice("model.optimization.schedule", self.schedule, Schedule)

    def compute_lr_factor(self, step: int, total_steps: float) -> float:
        """Returns the fraction of `lr` at `step`, which counts from 0."""
        warmup_steps = max(self.warmup_steps, 1)
        if self.schedule == "noam":
            return min((step + 1) / warmup_steps, math.sqrt(warmup_steps / (step + 1)))
        if math.isinf(total_steps):
            raise InputError("The cosine schedule needs a last step: set trainer.max_steps or trainer.max_epochs.")
        warmup_steps = min(warmup_steps, math.ceil(total_steps / 4))
        if step < warmup_steps:
            return (step + 1) / warmup_steps
        return (1 + math.cos(math.pi * (step - warmup_steps) / max(total_steps - warmup_steps, 1))) / 2


@dataclass(frozen=True, kw_only=True)
class ModuleConfig[SplitsType: Splits[Any], ProcessorType](ABC):
    """The settings of a model. A run builds the processor first, and passes it to the DataModule and the module.

    Attributes:
        splits_type: The class of splits that this model trains on.
        optimization: The optimizer's settings.
    """

    splits_type: ClassVar[type[Splits[Any]]] = Splits
    optimization: OptimizationConfig = field(default_factory=OptimizationConfig)

    @property
    def stores_training_items(self) -> bool:
        """Whether the model depends on the training split before any training step, as through its vocabulary."""
        return True

    @abstractmethod
    def build_processor(self, splits: SplitsType) -> ProcessorType:
        """Returns the processor, with a pretrained tokenizer or one that is trained on the training split."""

    @abstractmethod
    def build_module(self, splits: SplitsType, processor: ProcessorType) -> TrainingModule[Any, Any, Any]:
        """Returns a new model that reads the batches of `processor`, in the LightningModule that trains it."""

    def restore_processor(self, splits: SplitsType, model_config: dict[str, Any]) -> ProcessorType:
        """Returns the processor of a run that resumes. `model_config` is its checkpoint's result of `get_config`."""
        return self.build_processor(splits)

    def restore_module(
        self, splits: SplitsType, processor: ProcessorType, model_config: dict[str, Any]
    ) -> TrainingModule[Any, Any, Any]:
        """Returns the module of a run that resumes, into which Lightning then loads the checkpoint's weights."""
        return self.build_module(splits, processor)
