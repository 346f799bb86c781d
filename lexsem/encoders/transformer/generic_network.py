"""Hidden states of any architecture, from the model's `forward` method."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from types import EllipsisType
from typing import Any

import torch
from torch import nn

from lexsem.encoders.transformer.inputs import ModelInput
from lexsem.runtime.batching import pad_sequences


class _StopForward(Exception):
    """Ends a forward pass after the deepest requested layer."""


def pad_inputs(model: Any, inputs: Sequence[ModelInput]) -> dict[str, torch.Tensor]:
    """Returns the keyword arguments of a `transformers` model, each [inputs, tokens] on the model's device.

    Padding is on the right, so that it changes no token's position.
    """
    arrays = {
        "input_ids": pad_sequences([item.ids for item in inputs], getattr(model.config, "pad_token_id", None) or 0),
        "attention_mask": pad_sequences([[1] * len(item.ids) for item in inputs], 0),
    }
    if getattr(model.config, "type_vocab_size", 0) > 1:
        arrays["token_type_ids"] = pad_sequences([item.types for item in inputs], 0)
    return {name: torch.from_numpy(array).to(model.device) for name, array in arrays.items()}


def find_blocks(model: nn.Module, depth: int) -> nn.ModuleList | None:
    """Returns the model's Transformer blocks, which are its first `ModuleList` of length `depth`, or None."""
    module_lists = (module for module in model.modules() if isinstance(module, nn.ModuleList))
    return next((blocks for blocks in module_lists if len(blocks) == depth), None)


class GenericNetwork:
    """A network that records each block's input with a hook, and stops at the deepest requested layer."""

    def __init__(self, model: Any, depth: int, bf16: bool) -> None:
        self.model, self.depth, self.bf16 = model, depth, bf16
        if hasattr(model.config, "use_cache"):
            model.config.use_cache = False
        for module in list(model.modules()):
            if getattr(module, "project_out", None) is not None:
                module.project_out = None  # OPT's projection would make the last layer narrower than the others.
        self.blocks = find_blocks(model, depth)
        if self.blocks is not None and not self._check_block_inputs(self.blocks):
            self.blocks = None

    def __call__(self, inputs: Sequence[ModelInput], rows: torch.Tensor, layers: Sequence[int]) -> torch.Tensor:
        """Returns [rows, layers, dimension]. `rows` are indices into the concatenated tokens of `inputs`."""
        arguments = pad_inputs(self.model, inputs)
        token_indices = arguments["attention_mask"].nonzero()[rows].unbind(dim=1)
        with torch.autocast(self.model.device.type, torch.bfloat16, enabled=self.bf16):
            if self.blocks is None:
                states = self.model(**arguments, output_hidden_states=True).hidden_states
                states_by_layer = {layer: states[layer][token_indices] for layer in layers}
            else:
                states_by_layer = self._run_blocks(self.blocks, arguments, token_indices, set(layers))
        return torch.stack([states_by_layer[layer].float() for layer in layers], dim=1)

    def _run_blocks(
        self,
        blocks: nn.ModuleList,
        arguments: dict[str, torch.Tensor],
        token_indices: tuple[torch.Tensor, ...] | EllipsisType,
        layers: set[int],
    ) -> dict[int, torch.Tensor]:
        states_by_layer = {}

        def record_input(layer: int, _: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
            states_by_layer[layer] = (args[0] if args else kwargs["hidden_states"])[token_indices]
            if layer == max(layers):
                raise _StopForward

        with ExitStack() as hooks, suppress(_StopForward):
            for layer in layers - {self.depth}:
                hook = partial(record_input, layer)
                hooks.enter_context(blocks[layer].register_forward_pre_hook(hook, with_kwargs=True))
            states_by_layer[self.depth] = self.model(**arguments)[0][token_indices]
        return states_by_layer

    def _check_block_inputs(self, blocks: nn.ModuleList) -> bool:
        """Returns whether the inputs of `blocks` equal the model's `hidden_states`.

        They differ in architectures that transpose their states or share their blocks. Those always run all layers.
        """
        arguments = pad_inputs(self.model, [ModelInput((5, 6, 7), (0, 0, 0)), ModelInput((8, 9, 5), (0, 0, 0))])
        expected = self.model(**arguments, output_hidden_states=True).hidden_states
        actual = self._run_blocks(blocks, arguments, ..., set(range(self.depth + 1)))
        return len(actual) == len(expected) and all(torch.equal(actual[layer], expected[layer]) for layer in actual)
