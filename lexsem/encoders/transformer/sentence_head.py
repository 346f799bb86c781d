"""Token states to sentence vectors: the pooling and the later modules of a sentence-transformers model."""

from typing import Any, Self

import torch
from torch import nn
from torch.nn import functional

from lexsem.encoders.transformer.pretrained import PretrainedModel
from lexsem.encoders.transformer.sentence_settings import SentenceSettings, read_module_weights
from lexsem.errors import InputError


class SentenceHead(nn.Module):
    """The modules of `settings`, for states of width `input_dimension`. `dimension` is the width of the output."""

    def __init__(self, settings: SentenceSettings, input_dimension: int) -> None:
        super().__init__()
        self.settings = settings
        self.layers = nn.Sequential(*(_MODULE_CLASSES[config["type"]](config) for config in settings.modules))
        widths = [config["out_features"] for config in settings.modules if config["type"] == "Dense"]
        width = widths[-1] if widths else len(settings.pooling_modes) * input_dimension
        self.dimension: int = min(width, settings.max_dimension or width)

    @classmethod
    def from_pretrained(cls, source: PretrainedModel, settings: SentenceSettings, input_dimension: int) -> Self:
        """Returns the head with the weights in the module directories of `source`."""
        weights = read_module_weights(source, settings)
        try:
            with torch.random.fork_rng(devices=[]):  # Initializing a layer must not change a run's random numbers.
                head = cls(settings, input_dimension)
            head.layers.load_state_dict(weights)
        except (KeyError, RuntimeError) as error:
            raise InputError(f"{source.name} has a module whose config or weights are invalid: {error}") from error
        return head.eval()

    def forward(self, states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """Returns [texts, dimension].

        Args:
            states: [texts, tokens, input_dimension], padded on the right.
            mask: [texts, tokens], true for the tokens to pool.
        """
        pooled = torch.cat([_pool_states(states, mask, mode) for mode in self.settings.pooling_modes], dim=1)
        return self.layers(pooled)[:, : self.dimension]


def _pool_states(states: torch.Tensor, mask: torch.Tensor, mode: str) -> torch.Tensor:
    if mode == "max":
        return states.masked_fill(~mask[..., None], -torch.inf).amax(dim=1)
    positions = mask * torch.arange(1, mask.shape[1] + 1, device=mask.device)
    if mode in ("cls", "lasttoken"):
        indices = (mask.int() if mode == "cls" else positions).argmax(dim=1)
        return states[torch.arange(len(states), device=states.device), indices]
    weights = positions if mode == "weightedmean" else mask
    weight_sum = weights.sum(dim=1, keepdim=True).clamp(min=1)
    return (states * weights[..., None]).sum(dim=1) / (
        weight_sum.sqrt() if mode == "mean_sqrt_len_tokens" else weight_sum
    )


class _Dense(nn.Module):
    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        input_width, output_width = config["in_features"], config["out_features"]
        self.linear = nn.Linear(input_width, output_width, config.get("bias", True))
        name = config.get("activation_function", "torch.nn.Tanh")
        activation_class = getattr(nn, name.rpartition(".")[2], None)
        if not (name.startswith("torch.") and isinstance(activation_class, type)):
            raise InputError(f"The activation_function {name!r} of {config['path']} is not a class in torch.nn.")
        self.activation = activation_class()
        self.residual: nn.Module | None = None
        if config.get("use_residual"):
            self.residual = (
                nn.Identity() if input_width == output_width else nn.Linear(input_width, output_width, False)
            )

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        outputs = self.activation(self.linear(vectors))
        return outputs if self.residual is None else outputs + self.residual(vectors)


class _LayerNorm(nn.Module):
    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(config["dimension"])

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        return self.norm(vectors)


class _Normalize(nn.Module):
    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        return functional.normalize(vectors, dim=1)


_MODULE_CLASSES = {"Dense": _Dense, "LayerNorm": _LayerNorm, "Normalize": _Normalize}
