"""The settings of probes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from lexsem.bounds import NonNegativeInt, Probability
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.errors import validate_choice
from lexsem.models.config import ModuleConfig
from lexsem.models.probes.probes import Probes
from lexsem.processors.probe_classes import ClassVocabulary, ControlTask
from lexsem.processors.probes import ProbeProcessor
from lexsem.splits.probes import ProbeSplits

if TYPE_CHECKING:
    from lexsem.models.probes.module import ProbeModule

type ProbeMetric = Literal["accuracy", "f1"]


@dataclass(frozen=True, kw_only=True)
class ProbeModuleConfig(ModuleConfig[ProbeSplits, ProbeProcessor]):
    """New probes, one for each view of the features.

    Attributes:
        hidden: The number of hidden units of an MLP. None gives a linear probe.
        dropout: Applies to the standardized inputs.
        control: The control task, which `ClassVocabulary` describes.
        score: The validation metric, which selects the best view. `f1` is macro-F1.
    """

    splits_type = ProbeSplits
    hidden: NonNegativeInt | None = None
    dropout: Probability = 0.0
    control: ControlTask = "auto"
    score: ProbeMetric = "accuracy"

    def __post_init__(self) -> None:
        validate_choice("model.control", self.control, ControlTask)
        validate_choice("model.score", self.score, ProbeMetric)

    def build_processor(self, splits: ProbeSplits) -> ProbeProcessor:
        splits.require_splits()
        return ProbeProcessor(ClassVocabulary.from_tokens(splits["train"], splits.by_lemma, self.control, splits.seed))

    def build_module(self, splits: ProbeSplits, processor: ProbeProcessor) -> ProbeModule:
        from lexsem.models.probes.module import ProbeModule

        encoder = splits.encoder
        model = Probes(
            splits.views,
            processor.classes,
            encoder.dimension,
            hidden_size=self.hidden,
            dropout=self.dropout,
            language=splits.language,
            encoder_identity=encoder.identity,
            raw_inputs=isinstance(encoder, Encoder) and encoder.raw_inputs,
        )
        model.initialize_from_data(splits.features["train"], processor.classes.encode_targets(splits["train"]))
        return ProbeModule(model, self.optimization, self.score)
