"""Teacher forcing and beam search for any `transformers` causal language model, with optional ADD marking."""

from collections.abc import Iterator
from inspect import signature
from typing import Any, NamedTuple

import torch
import transformers
from torch import nn

from lexsem.models.definitions.config import GenerationConfig
from lexsem.models.definitions.search import Constraint
from lexsem.models.language_models.config import DecoderMarking
from lexsem.processors.definitions import DEFINIENDUM_MARK, IGNORE_INDEX, DefinitionBatch, SourceBatch
from lexsem.runtime.batching import iterate_chunks

# For each beam, `generate` keeps the prompt's keys and values, and each step's scores of the whole vocabulary.
_MAX_GENERATED_ROWS = 64


class Reply(NamedTuple):
    """A generated sequence.

    Attributes:
        token_ids: Its tokens, without the end token.
        log_probability: Its mean token score, with the end token. None after greedy decoding.
    """

    token_ids: list[int]
    log_probability: float | None


class MarkedDecoder(nn.Module):
    """A decoder-only network that continues left-padded sources.

    Args:
        backbone: A `transformers` causal language model. Its generation defaults, such as sampling, are removed.
        marking: `add` adds one learned vector to the definiendum's embeddings, and another to the rest of the source.
            Both start at zero, so that the untrained network equals `backbone`.
        end_ids: The token ids that end a reply.
    """

    def __init__(self, backbone: Any, marking: DecoderMarking, end_ids: list[int]) -> None:
        super().__init__()
        self.backbone, self.marking, self.end_ids = backbone, marking, end_ids
        backbone.generation_config = transformers.GenerationConfig(eos_token_id=end_ids, pad_token_id=end_ids[0])
        self.markers = None
        if marking == "add":
            self.markers = nn.Embedding(2, backbone.get_input_embeddings().weight.shape[1])
            nn.init.zeros_(self.markers.weight)
        self._backbone_parameter_names = set(signature(backbone.forward).parameters)

    def forward(self, batch: DefinitionBatch) -> torch.Tensor:
        """Returns the logits of each gloss token given the preceding ones, [batch, gloss length, vocabulary]."""
        source, gloss_length = batch.source, batch.labels.shape[1]
        gloss_ids, gloss_mask = batch.labels[:, :-1].clamp(min=0), batch.labels[:, :-1] != IGNORE_INDEX
        mask = torch.cat([source.mask, gloss_mask], dim=1).long()
        inputs: dict[str, Any] = {"input_ids": torch.cat([source.ids, gloss_ids], dim=1)}
        if self.markers is not None:
            gloss_embeddings = self.backbone.get_input_embeddings()(gloss_ids)
            inputs = {"inputs_embeds": torch.cat([self._embed_source(source, self.markers), gloss_embeddings], dim=1)}
        # `logits_to_keep` skips the output projection at the source's positions.
        options = {"position_ids": (mask.cumsum(dim=1) - 1).clamp(min=0), "logits_to_keep": gloss_length}
        inputs |= {name: value for name, value in options.items() if name in self._backbone_parameter_names}
        return self.backbone(**inputs, attention_mask=mask, use_cache=False).logits[:, -gloss_length:]

    def generate_replies(
        self, source: SourceBatch, generation: GenerationConfig, constraint: Constraint | None = None
    ) -> Iterator[list[Reply]]:
        """Runs `generate` of `transformers`, with penalties and constraints that apply to the reply alone.

        Args:
            source: Left-padded prompts.
            generation: The settings of the search.
            constraint: Masks the scores of tokens.

        Yields:
            For each source, `generation.beams` replies, best first.
        """
        chunk_size = max(_MAX_GENERATED_ROWS // generation.beams, 1)
        for start in range(0, len(source.ids), chunk_size):
            chunk = SourceBatch(*(tensor[start : start + chunk_size] for tensor in source))
            process_logits = _ReplyLogitsProcessor(source.ids.shape[1], start, generation, constraint)
            yield from iterate_chunks(self._generate_chunk(chunk, generation, process_logits), generation.beams)

    def _generate_chunk(
        self, source: SourceBatch, generation: GenerationConfig, process_logits: transformers.LogitsProcessor
    ) -> Iterator[Reply]:
        options: dict[str, Any] = {}
        if generation.beams > 1:
            options = {"length_penalty": generation.length_penalty, "early_stopping": True, "output_scores": True}
        if self.markers is not None:
            options["inputs_embeds"] = self._embed_source(source, self.markers)
        output = self.backbone.generate(
            input_ids=source.ids,
            attention_mask=source.mask.long(),
            do_sample=False,
            num_beams=generation.beams,
            num_return_sequences=generation.beams,
            max_new_tokens=generation.max_tokens,
            logits_processor=[process_logits],
            use_cache=True,
            return_dict_in_generate=True,
            **options,
        )
        for row, token_ids in enumerate(output.sequences[:, source.ids.shape[1] :].tolist()):
            end_index = next((index for index, token in enumerate(token_ids) if token in self.end_ids), len(token_ids))
            log_probability = None
            if generation.beams > 1:
                length = min(end_index + 1, len(token_ids))
                log_probability = output.sequences_scores[row].item() * length ** (generation.length_penalty - 1)
            yield Reply(token_ids[:end_index], log_probability)

    def _embed_source(self, source: SourceBatch, markers: nn.Embedding) -> torch.Tensor:
        marker_ids = (source.marks == ord(DEFINIENDUM_MARK)).long()
        return self.backbone.get_input_embeddings()(source.ids) + markers(marker_ids)


class _ReplyLogitsProcessor(transformers.LogitsProcessor):
    """Applies the penalties to the generated tokens. `generate` would also count the prompt and its padding."""

    def __init__(
        self, prompt_length: int, first_source_index: int, generation: GenerationConfig, constraint: Constraint | None
    ) -> None:
        self.prompt_length, self.beam_count, self.constraint = prompt_length, generation.beams, constraint
        self.first_source_index = first_source_index
        self.penalties = transformers.LogitsProcessorList()
        if generation.repetition_penalty != 1:
            self.penalties.append(transformers.RepetitionPenaltyLogitsProcessor(float(generation.repetition_penalty)))
        if generation.no_repeat_ngram:
            self.penalties.append(transformers.NoRepeatNGramLogitsProcessor(generation.no_repeat_ngram))

    def __call__(self, input_ids: Any, scores: Any) -> Any:
        reply_ids = input_ids[:, self.prompt_length :]
        if not reply_ids.shape[1]:
            return scores
        scores = self.penalties(reply_ids, scores)
        if self.constraint:
            source_indices = [self.first_source_index + row // self.beam_count for row in range(len(scores))]
            scores = self.constraint(source_indices, reply_ids, scores)
        return scores
