"""The settings of a decoder-only definition model. Torch is imported only by the methods that build objects."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from lexsem.bounds import NonNegativeInt
from lexsem.errors import InputError, validate_choice
from lexsem.models.definitions.config import DefinitionModuleConfig
from lexsem.processors.chat_prompts import ChatPromptConfig
from lexsem.splits.definitions import DefinitionSplits

if TYPE_CHECKING:
    from lexsem.encoders.transformer.pretrained import PretrainedModel
    from lexsem.models.language_models.model import DecoderDefinitionModel
    from lexsem.processors.chat import ChatProcessor

type DecoderMarking = Literal["add", "none"]


class PromptConfig(ChatPromptConfig):
    """The `_target_` of `model.prompt`. A config file may name classes of `lexsem.models`, but not of `processors`."""


@dataclass(frozen=True, kw_only=True)
class LanguageModelConfig(DefinitionModuleConfig[DefinitionSplits, "ChatProcessor"]):
    """A pretrained decoder-only model that answers a chat prompt with a gloss.

    Attributes:
        name: A model on the Hugging Face Hub, or a directory.
        prompt: The wording of the prompt, and its number of shots.
        marking: How the model is told which tokens to define, in addition to the prompt.
        lora_rank: The rank of the LoRA adapters on all linear layers. None or 0 trains all weights.
        gradient_checkpointing: Whether each layer's activations are recomputed in the backward pass to save memory.
    """

    splits_type = DefinitionSplits
    name: str
    prompt: ChatPromptConfig = field(default_factory=ChatPromptConfig)
    marking: DecoderMarking = "none"
    lora_rank: NonNegativeInt | None = 16
    gradient_checkpointing: bool = False

    def __post_init__(self) -> None:
        validate_choice("model.marking", self.marking, DecoderMarking)

    @property
    def stores_training_items(self) -> bool:
        return self.prompt.shots > 0

    def build_processor(self, splits: DefinitionSplits) -> ChatProcessor:
        from lexsem.encoders.transformer.pretrained import PretrainedModel
        from lexsem.models.language_models.loading import load_chat_processor

        return load_chat_processor(PretrainedModel(self.name), self.prompt.build_prompter(splits))

    def restore_processor(self, splits: DefinitionSplits, model_config: dict[str, Any]) -> ChatProcessor:
        """Returns the checkpoint's processor, in case the tokenizer or the template of `name` has changed."""
        from lexsem.processors.chat import ChatProcessor

        return ChatProcessor.from_config(model_config["processor"])

    def build_model(self, splits: DefinitionSplits, processor: ChatProcessor) -> DecoderDefinitionModel:
        from lexsem.encoders.transformer.pretrained import PretrainedModel

        return self._build_from_source(PretrainedModel(self.name), processor)

    def restore_model(
        self, splits: DefinitionSplits, processor: ChatProcessor, model_config: dict[str, Any]
    ) -> DecoderDefinitionModel:
        """Returns a new model on the revision of the base model that the checkpoint's adapters were trained on."""
        from lexsem.encoders.model_reference import ModelReference
        from lexsem.encoders.transformer.pretrained import PretrainedModel

        if not model_config["base_model"]:
            return self.build_model(splits, processor)
        return self._build_from_source(
            ModelReference(**model_config["base_model"]).open_source(PretrainedModel), processor
        )

    def _build_from_source(self, source: PretrainedModel, processor: ChatProcessor) -> DecoderDefinitionModel:
        from lexsem.encoders.model_reference import ModelReference
        from lexsem.models.definitions.adapters import add_adapters
        from lexsem.models.language_models.loading import load_decoder
        from lexsem.models.language_models.model import DecoderDefinitionModel

        backbone, base_model = load_decoder(source), None
        if self.lora_rank:
            add_adapters(backbone, self.lora_rank)
            base_model = ModelReference.from_source(source)
        else:
            backbone.requires_grad_(True)
        if self.gradient_checkpointing:
            if not backbone.supports_gradient_checkpointing:
                raise InputError(f"model.gradient_checkpointing is true, but {self.name} does not support it.")
            backbone.activation_checkpointing_enable({"use_reentrant": False})
        return DecoderDefinitionModel(processor, backbone, self.marking, self.generation, base_model)
