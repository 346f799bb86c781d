"""The settings of all definition models, and of those trained from scratch. Importing it does not import torch."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

from lexsem.bounds import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, Probability
from lexsem.errors import InputError, validate_choice
from lexsem.models.config import ModuleConfig
from lexsem.splits.base import Splits
from lexsem.splits.definitions import DefinitionSplits
from lexsem.splits.gloss_vectors import GlossVectorSplits

if TYPE_CHECKING:
    from lexsem.checkpoints.trained_model import TrainedModel
    from lexsem.models.definitions.model import DefinitionModel
    from lexsem.models.definitions.module import DefinitionModule
    from lexsem.models.definitions.vector_model import VectorDefinitionModel
    from lexsem.processors.definitions import DefinitionProcessor
    from lexsem.processors.hints import HintIndex
    from lexsem.processors.vector_definitions import VectorDefinitionProcessor

type Marking = Literal["add", "select", "none"]
type Initialization = Literal["copying", "glorot", "backbone"]


@dataclass(frozen=True)
class GenerationConfig:
    """The settings of the beam search.

    Attributes:
        beams: The beam width. 1 is greedy decoding.
        max_tokens: The maximum length of a gloss.
        length_penalty: A hypothesis's log-likelihood is divided by its length to this power, as in `transformers`.
        repetition_penalty: Above 1, it lowers the scores of tokens that a hypothesis has, as in `transformers`.
        no_repeat_ngram: The size of the token n-grams that may occur only once in a gloss. 0 allows any repetition.
        block_self_reference: Whether the headword and its inflections are blocked in its gloss.
        meaning_weight: For a model with a `MeaningReranker`, the weight of a candidate's cosine relative to its mean
            log-probability. 0, or one beam, disables reranking.
    """

    beams: PositiveInt = 4
    max_tokens: PositiveInt = 40
    length_penalty: float = 1.0
    repetition_penalty: PositiveFloat = 1.0
    no_repeat_ngram: NonNegativeInt = 3
    block_self_reference: bool = True
    meaning_weight: NonNegativeFloat = 7.0

    def __post_init__(self) -> None:
        if self.beams < 1 or self.max_tokens < 1:
            raise InputError("model.generation.beams and model.generation.max_tokens must be at least 1.")


@dataclass(frozen=True, kw_only=True)
class DefinitionModuleConfig[SplitsType: Splits[Any], ProcessorType](ModuleConfig[SplitsType, ProcessorType]):
    """The settings of any model that a `DefinitionModule` trains.

    Attributes:
        generation: The settings of the beam search, which the checkpoint stores.
        label_smoothing: Applies to the training loss, and never to a reported perplexity.
    """

    generation: GenerationConfig = field(default_factory=GenerationConfig)
    label_smoothing: Probability = 0.0

    @abstractmethod
    def build_model(self, splits: SplitsType, processor: ProcessorType) -> TrainedModel:
        """Returns a new model whose `forward` maps a batch of `processor` to the logits of its labels."""

    def restore_model(self, splits: SplitsType, processor: ProcessorType, model_config: dict[str, Any]) -> TrainedModel:
        """Returns the model of a run that resumes, before the weights of its checkpoint are loaded.

        Args:
            splits: The run's data.
            processor: The result of `restore_processor`.
            model_config: The checkpoint's result of `get_config`, which may name a version of a base model.
        """
        return self.build_model(splits, processor)

    def build_module(self, splits: SplitsType, processor: ProcessorType) -> DefinitionModule[Any]:
        return self._wrap_model(self.build_model(splits, processor))

    def restore_module(
        self, splits: SplitsType, processor: ProcessorType, model_config: dict[str, Any]
    ) -> DefinitionModule[Any]:
        """Returns the result of `restore_model` in the module that trains it."""
        return self._wrap_model(self.restore_model(splits, processor, model_config))

    def _wrap_model(self, model: TrainedModel) -> DefinitionModule[Any]:
        from lexsem.models.definitions.module import DefinitionModule

        return DefinitionModule(model, self.optimization, self.label_smoothing)


@dataclass(frozen=True, kw_only=True)
class ScratchDefinitionConfig(DefinitionModuleConfig[DefinitionSplits, "DefinitionProcessor"]):
    """An encoder-decoder with random weights, and a subword vocabulary that is trained on the training split.

    Attributes:
        backbone: The `model_type` and the arguments of a `transformers` encoder-decoder's config.
        marking: How the model is told which source tokens to define. `none` also omits the example.
        prefix: Whether a source starts with `[DDUM] word [CTXT]`.
        vocabulary_size: The maximum number of subwords.
        max_example_tokens: A longer example is truncated around its target.
        source_vectors: A vector file or "random", for frozen word embeddings. None uses the glosses' subwords.
        extra_vectors: How many of the vector file's first words are stored in addition to the dictionary's.
        init: The initialization of the backbone's weights.
        related_words: The number of hints in a source. None is 2 with `meaning_encoder`, 1 without it, and 0 with
            `source_vectors`.
        meaning_encoder: A Model2Vec model, by which hints are retrieved and candidates are reranked. None retrieves
            by spelling alone, and does not rerank. It is unused without hints.
        max_hint_tokens: A longer hint is truncated.
        pointer: Whether the decoder can copy source tokens. None is true, or false with `source_vectors`, whose
            words are not in the decoder's vocabulary.
    """

    splits_type = DefinitionSplits
    backbone: dict[str, Any]
    marking: Marking = "add"
    prefix: bool = True
    vocabulary_size: NonNegativeInt = 4000
    max_example_tokens: NonNegativeInt = 32
    source_vectors: str | None = None
    extra_vectors: NonNegativeInt = 100_000
    init: Initialization = "copying"
    related_words: NonNegativeInt | None = None
    meaning_encoder: str | None = None
    max_hint_tokens: NonNegativeInt = 20
    pointer: bool | None = None

    def __post_init__(self) -> None:
        validate_choice("model.marking", self.marking, Marking)
        validate_choice("model.init", self.init, Initialization)
        if self.source_vectors and (self.pointer or self.related_words):
            raise InputError("model.source_vectors needs model.pointer=false and model.related_words=0.")

    def build_processor(self, splits: DefinitionSplits) -> DefinitionProcessor:
        from lexsem.processors.hints import build_hint_index

        return self._build_processor(splits, build_hint_index(splits, self._get_hint_count(), self.meaning_encoder))

    def _build_processor(self, splits: DefinitionSplits, hint_index: HintIndex | None) -> DefinitionProcessor:
        from lexsem.models.definitions.frozen_embedding import load_source_vectors
        from lexsem.processors.definitions import DefinitionProcessor
        from lexsem.processors.vocabularies import train_subword_tokenizer

        # The texts do not depend on `marking`, so that perplexities are comparable between markings.
        texts = [text for item in splits["train"] for text in (item.gloss, item.headword)]
        source_tokenizer = gloss_tokenizer = train_subword_tokenizer(texts, self.vocabulary_size)
        source_vectors = None
        if self.source_vectors:
            usages = (item.usage for items in splits.items.values() for item in items)
            source_texts = {text for usage in usages for text in (usage.headword, usage.text)}
            source_tokenizer, source_vectors = load_source_vectors(
                self.source_vectors, source_texts, self.extra_vectors, splits.seed, splits.ledger
            )
        return DefinitionProcessor(
            gloss_tokenizer,
            source_tokenizer=source_tokenizer,
            source_vectors=source_vectors,
            includes_example=self.marking != "none",
            prefix=self.prefix,
            max_example_tokens=self.max_example_tokens,
            related_words=hint_index,
            max_hint_tokens=self.max_hint_tokens,
        )

    def restore_processor(self, splits: DefinitionSplits, model_config: dict[str, Any]) -> DefinitionProcessor:
        """Returns the processor with the checkpoint's subwords and hints, which may differ between releases."""
        from tokenizers import Tokenizer

        from lexsem.processors.hints import restore_hint_index

        processor = self._build_processor(splits, restore_hint_index(model_config["processor"]["related_words"]))
        tokenizer = Tokenizer.from_str(model_config["processor"]["gloss_tokenizer"])
        is_shared = processor.source_tokenizer is processor.gloss_tokenizer
        source_tokenizer = tokenizer if is_shared else processor.source_tokenizer
        return replace(processor, gloss_tokenizer=tokenizer, source_tokenizer=source_tokenizer)

    def build_model(self, splits: DefinitionSplits, processor: DefinitionProcessor) -> DefinitionModel:
        from lexsem.models.definitions.model import DefinitionModel
        from lexsem.models.definitions.scratch import initialize_weights

        has_pointer = not self.source_vectors if self.pointer is None else self.pointer
        model = DefinitionModel(processor, self.backbone, self.marking, self.generation, splits.language, has_pointer)
        initialize_weights(model.network.backbone, self.init)
        model.fit_reranker(splits["train"])
        return model

    def _get_hint_count(self) -> int:
        if self.related_words is not None:
            return self.related_words
        return 0 if self.source_vectors else 2 if self.meaning_encoder else 1


@dataclass(frozen=True, kw_only=True)
class VectorDefinitionConfig(DefinitionModuleConfig[GlossVectorSplits, "VectorDefinitionProcessor"]):
    """A decoder with random weights that reads vectors, and a subword vocabulary of the training glosses.

    Attributes:
        backbone: The `model_type` and the arguments of a `transformers` encoder-decoder's config.
        vocabulary_size: The maximum number of subwords.
    """

    splits_type = GlossVectorSplits
    backbone: dict[str, Any]
    vocabulary_size: NonNegativeInt = 4000

    def build_processor(self, splits: GlossVectorSplits) -> VectorDefinitionProcessor:
        from lexsem.processors.vector_definitions import VectorDefinitionProcessor
        from lexsem.processors.vocabularies import train_subword_tokenizer

        tokenizer = train_subword_tokenizer((item.gloss or "" for item in splits["train"]), self.vocabulary_size)
        return VectorDefinitionProcessor(tokenizer, splits.dimensions)

    def restore_processor(self, splits: GlossVectorSplits, model_config: dict[str, Any]) -> VectorDefinitionProcessor:
        """Returns the processor with the checkpoint's subwords, whose ids may differ between releases."""
        from tokenizers import Tokenizer

        from lexsem.processors.vector_definitions import VectorDefinitionProcessor

        return VectorDefinitionProcessor(Tokenizer.from_str(model_config["tokenizer"]), splits.dimensions)

    def build_model(self, splits: GlossVectorSplits, processor: VectorDefinitionProcessor) -> VectorDefinitionModel:
        from lexsem.models.definitions.vector_model import VectorDefinitionModel

        model = VectorDefinitionModel(processor, self.backbone, self.generation)
        model.fit_standardization(splits.stack_vectors(splits["train"]))
        return model
