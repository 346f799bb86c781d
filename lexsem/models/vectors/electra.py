"""ELECTRA (Clark, Luong, Le and Manning 2020): a discriminator detects the tokens that a small generator replaced."""

from typing import Any, NamedTuple, Self

import torch
import transformers
from tokenizers import Tokenizer
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.encoders.transformer.fine_tuned import serialize_model_files
from lexsem.models.vectors.module import TextModule
from lexsem.processors.text import MASK_TOKEN, ElectraProcessor
from lexsem.processors.vocabularies import PAD, SPECIAL_TOKENS


class ElectraOutput[Value: (torch.Tensor, float)](NamedTuple):
    """Sums over the tokens of each text. The field names are keys of `predictions.jsonl`.

    Attributes:
        generator_loss: The generator's cross-entropy on the masked tokens.
        masked: The number of masked tokens.
        discriminator_loss: The discriminator's binary cross-entropy.
        tokens: The number of tokens, excluding special ones.
        replaced: The number of masked tokens for which the generator sampled another token.
        flagged: The number of tokens that the discriminator predicted to be replaced.
        caught: The number of true positives: tokens that are both replaced and flagged.
    """

    generator_loss: Value
    masked: Value
    discriminator_loss: Value
    tokens: Value
    replaced: Value
    flagged: Value
    caught: Value


class Electra(TrainedModel):
    """A generator and a discriminator that share their embeddings. `ElectraModuleConfig` describes the arguments.

    Attributes:
        backbone: The discriminator without its head, which `Encoder` loads from a checkpoint.
    """

    def __init__(
        self,
        processor: ElectraProcessor,
        sizes: dict[str, Any],
        generator_ratio: float = 0.25,
        masking: float = 0.15,
        discriminator_weight: float = 50.0,
    ) -> None:
        super().__init__()
        self.processor, self.sizes, self.generator_ratio = processor, sizes, generator_ratio
        self.masking, self.discriminator_weight = masking, discriminator_weight

        vocabulary_size = processor.tokenizer.get_vocab_size()
        shared_settings: dict[str, Any] = {"vocab_size": vocabulary_size, "pad_token_id": PAD, "type_vocab_size": 1}
        config = transformers.ElectraConfig(**sizes, **shared_settings)
        head_count = max(round(config.num_attention_heads * generator_ratio), 1)
        width = head_count * config.hidden_size // config.num_attention_heads
        generator_sizes: dict[str, Any] = sizes | {
            "num_attention_heads": head_count,
            "hidden_size": width,
            "intermediate_size": 4 * width,
        }
        self.generator = transformers.ElectraForMaskedLM(
            transformers.ElectraConfig(**generator_sizes, **shared_settings)
        )
        discriminator = transformers.ElectraForPreTraining(config)
        self.backbone, self.head = discriminator.electra, discriminator.discriminator_predictions
        self.backbone.embeddings = self.generator.electra.embeddings

    def get_config(self) -> dict[str, Any]:
        tokenizer = transformers.PreTrainedTokenizerFast(
            tokenizer_object=self.processor.tokenizer, pad_token=SPECIAL_TOKENS[PAD], mask_token=MASK_TOKEN
        )
        settings = {
            "sizes": self.sizes,
            "generator_ratio": self.generator_ratio,
            "masking": self.masking,
            "discriminator_weight": self.discriminator_weight,
        }
        return {"files": serialize_model_files(self.backbone.config, tokenizer), "settings": settings}

    @classmethod
    def from_config(cls, config: dict[str, Any], weights: dict[str, torch.Tensor]) -> Self:
        tokenizer, settings = Tokenizer.from_str(config["files"]["tokenizer.json"]), config["settings"]
        model = cls(build_electra_processor(tokenizer, settings["sizes"]), **settings)
        model.load_state_dict(weights)
        return model

    def forward(self, token_ids: torch.Tensor) -> ElectraOutput[torch.Tensor]:
        """Corrupts padded `token_ids` [texts, tokens] at random, and returns the sums [texts] of both networks."""
        attention_mask, is_subword = token_ids != PAD, token_ids >= len(SPECIAL_TOKENS)
        is_masked = is_subword & (torch.rand(token_ids.shape, device=token_ids.device) < self.masking)
        masked_ids = token_ids.masked_fill(is_masked, self.processor.mask_id)
        states = self.generator.electra(masked_ids, attention_mask=attention_mask)[0]
        # The output layer costs more than the rest of the generator, so it is applied only to the masked positions.
        generator_logits = self.generator.generator_lm_head(self.generator.generator_predictions(states[is_masked]))
        generator_logits = generator_logits.float()
        generator_losses = cross_entropy(generator_logits, token_ids[is_masked], reduction="none")

        corrupted_ids = token_ids.masked_scatter(is_masked, sample_tokens(generator_logits.detach()))
        is_replaced = corrupted_ids != token_ids
        logits = self.head(self.backbone(corrupted_ids, attention_mask=attention_mask)[0]).float()
        discriminator_losses = binary_cross_entropy_with_logits(logits, is_replaced.float(), reduction="none")
        is_flagged = is_subword & (logits > 0)
        return ElectraOutput(
            generator_loss=torch.zeros_like(logits).masked_scatter(is_masked, generator_losses).sum(dim=1),
            masked=is_masked.sum(dim=1),
            discriminator_loss=(discriminator_losses * is_subword).sum(dim=1),
            tokens=is_subword.sum(dim=1),
            replaced=is_replaced.sum(dim=1),
            flagged=is_flagged.sum(dim=1),
            caught=(is_flagged & is_replaced).sum(dim=1),
        )

    def combine_losses[Value: (torch.Tensor, float)](self, output: ElectraOutput[Value]) -> Value:
        """Returns the total loss, whose expected generator term is that of masking every token."""
        return output.generator_loss / self.masking + self.discriminator_weight * output.discriminator_loss


class ElectraModule(TextModule[Electra]):
    """Trains the generator and the discriminator jointly."""

    def compute_losses(self, token_ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        output = self.model(token_ids)
        return self.model.combine_losses(output), output.tokens


def build_electra_processor(tokenizer: Tokenizer, sizes: dict[str, Any]) -> ElectraProcessor:
    """Returns the processor that truncates sentences to the `max_position_embeddings` of a model with `sizes`."""
    return ElectraProcessor(tokenizer, transformers.ElectraConfig(**sizes).max_position_embeddings)


def sample_tokens(logits: torch.Tensor) -> torch.Tensor:
    """Samples one token id for each row of `logits` [rows, vocabulary].

    It inverts the cumulative distribution, since `torch.multinomial` draws a random number for each vocabulary entry.
    """
    cumulative_probabilities = logits.softmax(dim=1).cumsum(dim=1)
    totals = cumulative_probabilities[:, -1:]
    return torch.searchsorted(cumulative_probabilities, torch.rand_like(totals) * totals)[:, 0]
