"""The settings of a pretrained encoder-decoder. Torch is imported only by the methods that build objects."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexsem.bounds import NonNegativeInt, Probability
from lexsem.errors import validate_choice
from lexsem.models.definitions.config import DefinitionModuleConfig, Marking
from lexsem.splits.definitions import DefinitionSplits

if TYPE_CHECKING:
    from tokenizers import Tokenizer

    from lexsem.encoders.transformer.pretrained import PretrainedModel
    from lexsem.models.definitions.model import DefinitionModel
    from lexsem.processors.hints import HintIndex
    from lexsem.processors.prompts import PromptProcessor


@dataclass(frozen=True, kw_only=True)
class PretrainedDefinitionConfig(DefinitionModuleConfig[DefinitionSplits, "PromptProcessor"]):
    """A pretrained encoder-decoder that reads a text prompt.

    Attributes:
        name: A model on the Hugging Face Hub, or a directory.
        marking: How the model is told which source tokens to define, in addition to the prompt.
        prompt: A format string with the field `{word}`, and optionally `{example}`.
        window: The number of an example's words that are kept on each side of its target.
        lora_rank: The rank of the LoRA adapters on all linear layers. None or 0 trains and stores all weights.
        dropout: Replaces each dropout rate of the pretrained config.
        related_words: The number of hints in a source.
        meaning_encoder: A Model2Vec model, by which hints are retrieved and candidates are reranked. None retrieves
            by spelling alone, and does not rerank. It is unused without hints.
    """

    splits_type = DefinitionSplits
    name: str
    marking: Marking = "none"
    prompt: str = "{example} Define {word}:"
    window: NonNegativeInt = 16
    lora_rank: NonNegativeInt | None = 16
    dropout: Probability = 0.0
    related_words: NonNegativeInt = 0
    meaning_encoder: str | None = None

    def __post_init__(self) -> None:
        validate_choice("model.marking", self.marking, Marking)

    def build_processor(self, splits: DefinitionSplits) -> PromptProcessor:
        """Returns the processor, whose tokenizer also has the characters of the prompt and the training split."""
        from lexsem.encoders.transformer.inputs import get_backend_tokenizer
        from lexsem.models.definitions.pretrained import open_encoder_decoder
        from lexsem.processors.added_characters import add_unknown_characters
        from lexsem.processors.hints import build_hint_index

        pretrained_tokenizer = get_backend_tokenizer(open_encoder_decoder(self.name).load_tokenizer())
        texts = [text for item in splits["train"] for text in (item.gloss, item.headword, item.usage.text)]
        prompt_text = self.prompt.replace("{word}", "").replace("{example}", "")
        tokenizer = add_unknown_characters(pretrained_tokenizer, [prompt_text, *texts])
        added_token_count = tokenizer.get_vocab_size() - pretrained_tokenizer.get_vocab_size()
        hint_index = build_hint_index(splits, self.related_words, self.meaning_encoder)
        return self._build_prompt_processor(splits, tokenizer, added_token_count, hint_index)

    def restore_processor(self, splits: DefinitionSplits, model_config: dict[str, Any]) -> PromptProcessor:
        """Returns the processor with the checkpoint's tokenizer and hints, in case a pretrained model has changed."""
        from lexsem.processors.prompts import PromptProcessor

        stored_processor = PromptProcessor.from_config(model_config["processor"])
        return self._build_prompt_processor(
            splits, stored_processor.gloss_tokenizer, stored_processor.added_token_count, stored_processor.related_words
        )

    def build_model(self, splits: DefinitionSplits, processor: PromptProcessor) -> DefinitionModel:
        from lexsem.encoders.transformer.pretrained import PretrainedModel

        model = self._load_model(PretrainedModel(self.name), processor, splits.language, bool(self.lora_rank))
        model.fit_reranker(splits["train"])
        return model

    def restore_model(
        self, splits: DefinitionSplits, processor: PromptProcessor, model_config: dict[str, Any]
    ) -> DefinitionModel:
        """Returns the model on the checkpoint's version of the base model. A run that stored all weights still does."""
        from lexsem.encoders.model_reference import ModelReference
        from lexsem.encoders.transformer.pretrained import PretrainedModel

        reference = model_config.get("base_model")
        source = ModelReference(**reference).open_source(PretrainedModel) if reference else PretrainedModel(self.name)
        return self._load_model(source, processor, splits.language, bool(reference))

    def _build_prompt_processor(
        self, splits: DefinitionSplits, tokenizer: Tokenizer, added_token_count: int, hint_index: HintIndex | None
    ) -> PromptProcessor:
        from lexsem.processors.added_characters import count_texts_with_unknown_characters
        from lexsem.processors.prompts import PromptProcessor

        held_out_glosses = [item.gloss for split, items in splits.items.items() if split != "train" for item in items]
        splits.ledger.note("characters added to the tokenizer", added_token_count)
        splits.ledger.note(
            "held-out glosses with a character that the tokenizer lacks",
            count_texts_with_unknown_characters(tokenizer, held_out_glosses),
        )
        return PromptProcessor(
            tokenizer,
            source_tokenizer=tokenizer,
            related_words=hint_index,
            prompt=self.prompt,
            window=self.window,
            added_token_count=added_token_count,
        )

    def _load_model(
        self, source: PretrainedModel, processor: PromptProcessor, language: str | None, omits_base_weights: bool
    ) -> DefinitionModel:
        from lexsem.encoders.model_reference import ModelReference
        from lexsem.models.definitions.adapters import add_adapters
        from lexsem.models.definitions.added_embeddings import initialize_added_embeddings
        from lexsem.models.definitions.model import DefinitionModel
        from lexsem.models.definitions.pretrained import load_encoder_decoder

        backbone = load_encoder_decoder(source, self.dropout)
        initialize_added_embeddings(backbone, processor.gloss_tokenizer, processor.added_token_ids)
        backbone_config = json.loads(backbone.config.to_json_string(use_diff=False))
        if self.lora_rank:
            add_adapters(backbone, self.lora_rank, processor.added_token_ids)
        else:
            backbone.requires_grad_(True)
        return DefinitionModel(
            processor,
            backbone_config,
            self.marking,
            self.generation,
            language,
            pretrained_backbone=backbone,
            base_model=ModelReference.from_source(source) if omits_base_weights else None,
        )
