"""The settings of a definition model on an OpenAI-compatible server. Only `build_model` imports torch."""

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from lexsem.bounds import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, Seed
from lexsem.errors import InputError
from lexsem.models.builder import ModelBuilder
from lexsem.models.language_models.endpoint_client import EndpointClient
from lexsem.processors.chat_prompts import ChatPromptConfig
from lexsem.splits.definitions import DefinitionSplits

if TYPE_CHECKING:
    from lexsem.models.language_models.endpoint_model import EndpointDefinitionModel

_RESERVED_FIELDS = {"model", "messages", "stream", "n"}


@dataclass(frozen=True)
class EndpointGenerationConfig:
    """The decoding settings of a request.

    Attributes:
        max_tokens: The maximum length of a reply.
        sampling_temperature: The temperature of the samples that `generate_candidates` adds to the greedy gloss.
        seed: The seed of a usage's first sample. Each further sample has the next integer.
        extra_body: Fields that are added to each request, or replace lexsem's. A value of None removes the field.
    """

    max_tokens: PositiveInt = 40
    sampling_temperature: NonNegativeFloat = 0.7
    seed: Seed = 0
    extra_body: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.max_tokens < 1 or self.sampling_temperature < 0:
            raise InputError("model.generation.max_tokens must be at least 1, and sampling_temperature at least 0.")
        if reserved_fields := _RESERVED_FIELDS & self.extra_body.keys():
            raise InputError(f"model.generation.extra_body cannot set {min(reserved_fields)}, which lexsem controls.")
        try:
            json.dumps(self.extra_body, allow_nan=False)
        except (TypeError, ValueError) as error:
            raise InputError(f"model.generation.extra_body is not valid JSON: {error}.") from None

    def build_request_fields(self, sample_index: int) -> dict[str, Any]:
        """Returns the decoding fields of a usage's request number `sample_index`. Number 0 is greedy."""
        fields: dict[str, Any] = {"max_tokens": self.max_tokens, "temperature": 0}
        if sample_index:
            fields |= {"temperature": self.sampling_temperature, "seed": self.seed + sample_index - 1}
        return {name: value for name, value in (fields | self.extra_body).items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class EndpointDefinitionConfig(ModelBuilder[DefinitionSplits]):
    """A prompted model on a server. `EndpointClient` describes `url`, `concurrency`, `timeout`, `retries` and `cache`.

    Attributes:
        name: The model's name on the server.
        prompt: The wording of the prompt, and the number of shots.
        generation: The decoding settings.
    """

    unstored_settings = ("url",)

    name: str
    url: str | None = None
    concurrency: PositiveInt = 8
    timeout: PositiveFloat = 120
    retries: NonNegativeInt = 4
    cache: bool = True
    prompt: ChatPromptConfig = field(default_factory=ChatPromptConfig)
    generation: EndpointGenerationConfig = field(default_factory=EndpointGenerationConfig)

    def __post_init__(self) -> None:
        self._build_client()  # Rejects a URL with credentials before a run stores its config.

    @property
    def stores_training_items(self) -> bool:
        return self.prompt.shots > 0

    def build_model(self, splits: DefinitionSplits) -> EndpointDefinitionModel:
        from lexsem.models.language_models.endpoint_model import EndpointDefinitionModel

        prompter = self.prompt.build_prompter(splits)
        return EndpointDefinitionModel(self.name, prompter, self._build_client(), self.generation)

    def _build_client(self) -> EndpointClient:
        return EndpointClient(self.url, self.concurrency, self.timeout, self.retries, self.cache)
