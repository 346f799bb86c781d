"""The settings of a reverse dictionary. Torch is imported only by the methods that build objects."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, cast, get_args

from lexsem.bounds import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, Probability
from lexsem.errors import InputError
from lexsem.models.config import ModuleConfig
from lexsem.splits.gloss_vectors import GlossVectorSplits

if TYPE_CHECKING:
    from lexsem.models.reverse.gloss_encoders import GlossEncoder
    from lexsem.models.reverse.module import ReverseModule
    from lexsem.processors.reverse import GlossProcessor, PretrainedGlossProcessor

type ScratchArchitecture = Literal["transformer", "bilstm"]


@dataclass(frozen=True)
class LossConfig:
    """The weight of each loss. All are scaled by the spread of the targets, so they suit any norm and anisotropy.

    Attributes:
        mse: The weight of the mean squared error.
        cosine: The weight of the cosine distance.
        contrastive: The weight of the cross-entropy of selecting the target among other words' vectors.
        temperature: Divides the cosines of the contrastive loss.
        negatives: The number of vectors that the contrastive loss samples at each step.
    """

    mse: NonNegativeFloat = 0.0
    cosine: NonNegativeFloat = 0.0
    contrastive: NonNegativeFloat = 1.0
    temperature: PositiveFloat = 0.1
    negatives: PositiveInt = 4096

    def __post_init__(self) -> None:
        weights = (self.mse, self.cosine, self.contrastive)
        if min(weights) < 0 or not any(weights):
            raise InputError(
                f"model.losses has mse={self.mse}, cosine={self.cosine} and contrastive={self.contrastive}: "
                "it needs a weight above 0, and none below 0."
            )
        if self.temperature <= 0 or self.negatives < 1:
            raise InputError(
                f"model.losses has temperature={self.temperature} and negatives={self.negatives}: both must be above 0."
            )


@dataclass(frozen=True, kw_only=True)
class ReverseModuleConfig(ModuleConfig[GlossVectorSplits, "GlossProcessor"]):
    """A new reverse dictionary. A pretrained gloss encoder ignores the settings from `vocabulary_size` onwards.

    Attributes:
        gloss_encoder: `transformer` or `bilstm`, which are trained from scratch, or a pretrained model: a name on the
            Hugging Face Hub, a directory, or a checkpoint.
        losses: The weights of the losses.
        standardize: Whether the output starts at the mean target, and is learned in units of the targets' deviation.
        max_tokens: The length at which a gloss is truncated.
        frozen_layers: The number of pretrained layers that are frozen along with the embeddings. None trains all.
        vocabulary_size: The maximum number of subwords.
        width: The size of the embeddings and hidden states.
        layers: The number of Transformer or LSTM layers.
        heads: The number of attention heads of a Transformer.
        dropout: Applies within Transformer layers, and between LSTM layers.
        token_dropout: The probability of zeroing a token's embedding.
    """

    splits_type = GlossVectorSplits
    gloss_encoder: str = "transformer"
    losses: LossConfig = field(default_factory=LossConfig)
    standardize: bool = True
    max_tokens: PositiveInt = 64
    frozen_layers: NonNegativeInt | None = None
    vocabulary_size: NonNegativeInt = 8000
    width: PositiveInt = 256
    layers: PositiveInt = 1
    heads: PositiveInt = 4
    dropout: Probability = 0.0
    token_dropout: Probability = 0.0

    def __post_init__(self) -> None:
        if not self.is_pretrained:
            check_width(self.gloss_encoder, self.width, self.heads)

    @property
    def is_pretrained(self) -> bool:
        """Whether `gloss_encoder` names a pretrained model."""
        return self.gloss_encoder not in get_args(ScratchArchitecture.__value__)

    def build_processor(self, splits: GlossVectorSplits) -> GlossProcessor:
        if len(splits.dimensions) > 1:
            raise InputError(
                "A reverse dictionary predicts one kind of vector. Choose it, or sweep: "
                f"-m datamodule.vectors={','.join(splits.dimensions)}"
            )
        return self.build_processor_for(item.gloss or "" for item in splits["train"])

    def build_processor_for(self, glosses: Iterable[str]) -> GlossProcessor:
        """Returns the processor of the pretrained model, or one whose subwords are learned from `glosses`."""
        from lexsem.encoders.transformer.fine_tuned import open_model
        from lexsem.encoders.transformer.sentence_settings import read_sentence_settings
        from lexsem.processors.reverse import PretrainedGlossProcessor, ScratchGlossProcessor

        if not self.is_pretrained:
            return ScratchGlossProcessor.from_glosses(glosses, self.vocabulary_size, self.max_tokens)
        source = open_model(self.gloss_encoder)
        return PretrainedGlossProcessor(source, self.max_tokens, read_sentence_settings(source))

    def restore_processor(self, splits: GlossVectorSplits, model_config: dict[str, Any]) -> GlossProcessor:
        from lexsem.models.reverse.gloss_encoders import restore_scratch_processor

        if self.is_pretrained:
            return self.build_processor(splits)
        return restore_scratch_processor(model_config["gloss_encoder"])

    def build_gloss_encoder(self, processor: GlossProcessor) -> GlossEncoder:
        """Returns a new gloss encoder that reads the tokens of `processor`, a result of `build_processor`."""
        from lexsem.encoders.transformer.fine_tuned import open_model
        from lexsem.models.freezing import freeze_layers
        from lexsem.models.reverse.gloss_encoders import PretrainedGlossEncoder, ScratchGlossEncoder
        from lexsem.processors.reverse import ScratchGlossProcessor

        if isinstance(processor, ScratchGlossProcessor):
            architecture = cast(ScratchArchitecture, self.gloss_encoder)
            return ScratchGlossEncoder(
                processor, architecture, self.width, self.layers, self.heads, self.dropout, self.token_dropout
            )
        source = open_model(self.gloss_encoder)
        gloss_encoder = PretrainedGlossEncoder.from_pretrained(source, cast("PretrainedGlossProcessor", processor))
        freeze_layers(gloss_encoder.backbone, self.frozen_layers)
        return gloss_encoder

    def build_module(self, splits: GlossVectorSplits, processor: GlossProcessor) -> ReverseModule:
        from lexsem.models.reverse.module import ReverseModule

        return ReverseModule.from_splits(splits, self.build_gloss_encoder(processor), self)


def check_width(architecture: str, width: int, heads: int) -> None:
    """Raises `InputError` unless `width` divides evenly among a Transformer's heads or a BiLSTM's two directions."""
    if architecture == "bilstm" and width % 2:
        raise InputError(f"model.width is {width}: it must be a multiple of 2, the number of directions.")
    if architecture == "transformer" and width % heads:
        raise InputError(f"model.width is {width}: it must be a multiple of heads={heads}.")
