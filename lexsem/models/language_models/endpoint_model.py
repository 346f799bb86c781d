"""A definition model whose network runs on an OpenAI-compatible server."""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from itertools import batched
from typing import Any, Self

import torch

from lexsem.checkpoints.trained_model import TrainedModel
from lexsem.errors import InputError, validate_choice
from lexsem.models.definitions.drafts import DraftingMixin, Hypothesis
from lexsem.models.language_models.endpoint_client import EndpointClient
from lexsem.models.language_models.endpoint_config import EndpointGenerationConfig
from lexsem.processors.chat_prompts import ChatPrompter, clean_reply
from lexsem.records import Usage

_NO_SAMPLING_WARNING = (
    "Warning: every sampled reply equals the greedy one, so the confidences are uninformative. The server may ignore "
    "the temperature. For transformers serve, set model.generation.extra_body.generation_config to the string "
    '{"do_sample": true}.'
)


class EndpointDefinitionModel(DraftingMixin, TrainedModel):
    """Defines words by prompting a server. It has no weights, and its checkpoint has nothing of `client`.

    Args:
        name: The model's name on the server.
        prompter: Builds the messages, with the dictionary from which shots are retrieved.
        client: The connection to the server.
        generation: The decoding settings. None selects the defaults.
    """

    def __init__(
        self,
        name: str,
        prompter: ChatPrompter,
        client: EndpointClient,
        generation: EndpointGenerationConfig | None = None,
    ) -> None:
        super().__init__()
        if not name.strip():
            raise InputError("model.name is empty. Give the model's name on the server.")
        self.name, self.prompter, self.client = name, prompter, client
        self.generation = generation or EndpointGenerationConfig()
        self.language = prompter.language
        self._reply_counts = Counter(replies=0, replies_truncated=0, replies_empty=0)

    def get_config(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "language": self.language,
            "prompter": self.prompter.get_config(),
            "generation": asdict(self.generation),
        }

    @classmethod
    def from_config(
        cls,
        config: dict[str, Any],
        weights: dict[str, torch.Tensor],
        name: str | None = None,
        generation: Mapping[str, Any] | None = None,
        **client_settings: Any,
    ) -> Self:
        """Builds the model for the server that the caller names, by `url` or by `LEXSEM_ENDPOINT_URL`.

        Args:
            config: The result of `get_config`.
            weights: Unused.
            name: Replaces the stored name of the model.
            generation: Replaces stored fields of `EndpointGenerationConfig`.
            **client_settings: The arguments of `EndpointClient`.
        """
        for key in generation or {}:
            validate_choice("generation setting", key, [setting.name for setting in fields(EndpointGenerationConfig)])
        return cls(
            name or config["name"],
            ChatPrompter.from_config(config["prompter"]),
            EndpointClient(**client_settings),
            EndpointGenerationConfig(**config["generation"] | dict(generation or {})),
        )

    def define(self, usages: Sequence[Usage | str]) -> list[str]:
        """Returns the greedy gloss of each usage, or of each word without context. An empty reply gives ""."""
        if isinstance(usages, str):
            raise InputError(f"usages must be a list of words or usages, as in [{usages!r}].")
        inputs = [Usage.whole(usage) if isinstance(usage, str) else usage for usage in usages]
        return [hypotheses[0].gloss for hypotheses in self.generate_hypotheses(inputs, 1)]

    def generate_hypotheses(self, usages: Sequence[Usage], count: int) -> list[list[Hypothesis]]:
        """Returns each usage's greedy gloss and `count - 1` samples, without probabilities.

        Each is a separate request, since not every server supports the fields `n` and `logprobs`.
        """
        bodies = [
            {"model": self.name, "messages": prompt.messages} | self.generation.build_request_fields(sample_index)
            for prompt in self.prompter.build_prompts(usages)
            for sample_index in range(count)
        ]
        replies = self.client.fetch_replies(bodies)
        glosses = [clean_reply(reply.text, usages[index // count].headword) for index, reply in enumerate(replies)]
        self._record_counts(len(replies), sum(reply.is_truncated for reply in replies), glosses.count(""))
        if replies and count > 1 and all(len(set(samples)) == 1 for samples in batched(replies, count, strict=True)):
            print(_NO_SAMPLING_WARNING, file=sys.stderr)
        return [list(map(Hypothesis, usage_glosses)) for usage_glosses in batched(glosses, count, strict=True)]

    def get_reply_counts(self) -> dict[str, int]:
        """Returns `replies`, `replies_truncated` and `replies_empty`, which include the replies from the cache."""
        return dict(self._reply_counts)

    def _record_counts(self, reply_count: int, truncated_count: int, empty_count: int) -> None:
        self._reply_counts.update(replies=reply_count, replies_truncated=truncated_count, replies_empty=empty_count)
        if truncated_count or empty_count:
            print(
                f"Warning: of {reply_count:,} replies, {truncated_count:,} reached the token limit "
                f"(model.generation.max_tokens), and {empty_count:,} had no gloss.",
                file=sys.stderr,
            )
