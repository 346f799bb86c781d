"""Beam search that gives the results of `generate` in `transformers`, in a fraction of its time.

Gloss lengths vary by a factor of ten, and `generate` decodes a whole batch until its longest sequence ends. This
search removes each source from the batch when it is finished.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
import transformers
from transformers import DynamicCache, EncoderDecoderCache

from lexsem.models.definitions.config import GenerationConfig
from lexsem.models.definitions.marking import MarkedSeq2Seq, Memory

# Maps each hypothesis's source index, its token ids and its next-token scores to the masked scores.
type Constraint = Callable[[list[int], torch.Tensor, torch.Tensor], torch.Tensor]


class TokenHypothesis(NamedTuple):
    """A finished hypothesis of the beam search.

    Attributes:
        score: Its summed token scores, divided by its length to the power `length_penalty`.
        log_probability: Its mean token score, with any repetition penalty. None if `beams` is 1, which scores logits.
        token_ids: Its tokens, without the start token.
    """

    score: float
    log_probability: float | None
    token_ids: list[int]


def run_beam_search(
    network: MarkedSeq2Seq, memory: Memory, generation: GenerationConfig, constraint: Constraint | None = None
) -> list[list[int]]:
    """Returns the token ids of the best hypothesis for each source of `memory`, without the start token."""
    return [hypotheses[0].token_ids for hypotheses in search_hypotheses(network, memory, generation, constraint)]


def search_hypotheses(
    network: MarkedSeq2Seq, memory: Memory, generation: GenerationConfig, constraint: Constraint | None = None
) -> list[list[TokenHypothesis]]:
    """Returns from 1 to `generation.beams` hypotheses for each source of `memory`, by decreasing `score`."""
    config, device, beam_count = network.backbone.config, memory.states.device, generation.beams
    process_logits = _build_logits_processors(generation, config.eos_token_id, device)
    finished: list[list[TokenHypothesis]] = [[] for _ in memory.states]
    sources, hypotheses_per_source = list(range(len(finished))), 1
    token_ids = torch.full((len(sources), 1), config.decoder_start_token_id, device=device)
    beam_scores, cache = torch.zeros(len(sources), device=device), EncoderDecoderCache(DynamicCache(), DynamicCache())
    for length in range(1, generation.max_tokens + 1):
        logits = network.decode(memory, token_ids[:, -1:], cache)[:, -1].float()
        scores = process_logits(token_ids, logits.log_softmax(dim=1) if beam_count > 1 else logits)
        if constraint:
            scores = constraint([source for source in sources for _ in range(hypotheses_per_source)], token_ids, scores)

        # Each hypothesis has at most one ending, so at least `beam_count` of these candidates continue.
        candidate_count = min(2 * beam_count, scores.shape[1])
        token_scores, next_ids = scores.topk(candidate_count, dim=1)
        all_scores = (token_scores + beam_scores[:, None]).view(len(sources), -1)
        candidate_scores, candidate_indices = all_scores.topk(candidate_count, dim=1)
        first_rows = hypotheses_per_source * torch.arange(len(sources), device=device)
        parent_rows = candidate_indices // candidate_count + first_rows[:, None]
        next_ids = next_ids.view(len(sources), -1).gather(1, candidate_indices)

        is_complete = (next_ids == config.eos_token_id) | (length == generation.max_tokens)
        for index, rank in is_complete[:, :beam_count].nonzero().tolist():
            total_score = candidate_scores[index, rank].item()
            score = total_score / length**generation.length_penalty
            if score > -math.inf or not finished[sources[index]]:
                ids = [*token_ids[parent_rows[index, rank], 1:].tolist(), int(next_ids[index, rank])]
                log_probability = total_score / length if beam_count > 1 else None
                finished[sources[index]].append(TokenHypothesis(score, log_probability, ids))

        active_indices = [index for index, source in enumerate(sources) if len(finished[source]) < beam_count]
        if not active_indices:
            break
        beam_scores, ranks = candidate_scores.masked_fill(is_complete, -math.inf)[active_indices].topk(beam_count, 1)
        parent_rows = parent_rows[active_indices].gather(1, ranks).flatten()
        next_ids = next_ids[active_indices].gather(1, ranks).flatten()
        token_ids, beam_scores = torch.column_stack([token_ids[parent_rows], next_ids]), beam_scores.flatten()
        cache.self_attention_cache.reorder_cache(parent_rows)
        # The beams of one source attend to the same memory, so it is reordered only when the batch changes.
        if len(parent_rows) != len(memory.states) or len(active_indices) != len(sources):
            cache.cross_attention_cache.reorder_cache(parent_rows)
            memory = Memory(*(tensor[parent_rows] for tensor in memory))
        sources, hypotheses_per_source = [sources[index] for index in active_indices], beam_count
    return [sorted(hypotheses, key=lambda hypothesis: -hypothesis.score)[:beam_count] for hypotheses in finished]


def _build_logits_processors(generation: GenerationConfig, end_id: int, device: torch.device) -> Any:
    processors: list[Any] = [transformers.MinNewTokensLengthLogitsProcessor(1, 1, end_id, str(device))]
    if generation.repetition_penalty != 1:
        processors.append(transformers.RepetitionPenaltyLogitsProcessor(float(generation.repetition_penalty)))
    if generation.no_repeat_ngram:
        processors.append(transformers.NoRepeatNGramLogitsProcessor(generation.no_repeat_ngram))
    return transformers.LogitsProcessorList(processors)
