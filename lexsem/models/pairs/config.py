"""The settings of a model on pairs. Torch is imported only by the methods that build objects."""

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Literal

from lexsem.bounds import NonNegativeInt, PositiveInt, Probability
from lexsem.errors import InputError, validate_choice
from lexsem.models.config import ModuleConfig
from lexsem.splits.pairs import PairSplits

if TYPE_CHECKING:
    from lexsem.encoders.transformer.input_format import InputFormat
    from lexsem.encoders.transformer.pretrained import PretrainedModel
    from lexsem.models.pairs.module import PairModule
    from lexsem.processors.pairs import HeadInput, PairProcessor

type HeadName = Literal["cosdist", "classif", "symmetric", "cls", "tok"]
type TokenChoice = Literal["adjective", "noun", "sum"]

# The noun without the adjective is `first`. With the adjective it is `second`, and the adjective is `modifier`.
_TOK_INPUTS: dict[TokenChoice, tuple[HeadInput, ...]] = {
    "adjective": ("first", "modifier"),
    "noun": ("first", "second"),
    "sum": ("first", "second", "modifier"),
}


@dataclass(frozen=True, kw_only=True)
class PairModelConfig:
    """The head and the input format, which a checkpoint stores.

    Attributes:
        head: The kind of head.
        tokens: What the `tok` head compares with the bare noun.
        margin: The cosine below which the `cosdist` head no longer penalizes a pair of different senses.
        dropout: Applies before a classifier. The encoder keeps its own dropout.
        together: Whether both texts of a pair form one input.
        both_orders: Whether each pair is also read with its texts swapped, and the outputs averaged.
        mark: A string that is written on both sides of each target.
        max_tokens: The maximum length of an input. None uses the encoder's limit.
    """

    head: HeadName = "cosdist"
    tokens: TokenChoice = "adjective"
    margin: float = 0.0
    dropout: Probability = 0.1
    together: bool = True
    both_orders: bool = False
    mark: str | None = None
    max_tokens: PositiveInt | None = 128

    def __post_init__(self) -> None:
        validate_choice("model.head", self.head, HeadName)
        validate_choice("model.tokens", self.tokens, TokenChoice)

    @property
    def head_inputs(self) -> tuple[HeadInput, ...]:
        """The spans whose vectors the head reads."""
        if self.head == "tok":
            return _TOK_INPUTS[self.tokens]
        return ("cls",) if self.head == "cls" else ("first", "second")

    def build_processor_for(self, source: PretrainedModel) -> PairProcessor:
        """Returns the processor that uses the tokenizer of `source`."""
        from lexsem.encoders.transformer.inputs import InputBuilder
        from lexsem.processors.pairs import PairProcessor

        if source.has_decoder_stack:
            raise InputError(f"{source.name} is an encoder-decoder. Fine-tune an encoder, such as BERT.")
        builder = InputBuilder(source.load_tokenizer(), source.config, self.max_tokens, self.get_input_format(source))
        return PairProcessor(builder, self.head_inputs, self.together, self.both_orders)

    def get_input_format(self, source: PretrainedModel) -> InputFormat:
        """Returns the input format of `source`, with `mark` in place of its own marks."""
        from lexsem.encoders.transformer.input_format import InputFormat

        return InputFormat(source.input_format.raw, (self.mark, self.mark) if self.mark else ())


@dataclass(frozen=True, kw_only=True)
class PairModuleConfig(PairModelConfig, ModuleConfig[PairSplits, "PairProcessor"]):
    """A new head on a pretrained encoder.

    Attributes:
        name: The encoder: a model on the Hugging Face Hub, a directory, or a checkpoint.
        frozen_layers: The number of layers that are frozen along with the embeddings. None trains all weights.
    """

    splits_type = PairSplits
    name: str
    frozen_layers: NonNegativeInt | None = None

    def build_processor(self, splits: PairSplits) -> PairProcessor:
        from lexsem.encoders.transformer.fine_tuned import open_model

        processor = self.build_processor_for(open_model(self.name))
        processor.encode(splits["test"])  # An invalid test pair raises its error now, and not after training.
        return processor

    def build_module(self, splits: PairSplits, processor: PairProcessor) -> PairModule:
        from lexsem.encoders.transformer.fine_tuned import open_model
        from lexsem.models.freezing import freeze_layers
        from lexsem.models.pairs.model import PairModel
        from lexsem.models.pairs.module import PairModule

        config = PairModelConfig(**{field.name: getattr(self, field.name) for field in fields(PairModelConfig)})
        model = PairModel(open_model(self.name), processor, config, splits.count_classes())
        freeze_layers(model.backbone, self.frozen_layers)
        return PairModule(model, self.optimization)
