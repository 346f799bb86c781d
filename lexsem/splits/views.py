"""The input of each probe: a layer, or a sum of terms. All are computed from the features of one forward pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeGuard, cast

import numpy as np

from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.terms import TERM_COMBINATIONS, TERMS, get_term_indices
from lexsem.encoders.transformer.decomposition import can_decompose
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.encoders.transformer.inputs import LocatedSpan
from lexsem.errors import InputError
from lexsem.records import Usage


@dataclass(frozen=True)
class Views:
    """The views of a token's features. A view is a sum of components, which are layers or terms.

    Attributes:
        layers: Without `sums`, each of these layers is a component and a view.
        sums: Views such as `input+bias`. Their components are the four terms of the single layer in `layers`.
    """

    layers: list[int]
    sums: list[str]

    @classmethod
    def from_setting(cls, encoder: BaseEncoder, views: str | int | Sequence[int | str], layer: int = -1) -> Self:
        """Resolves the setting `datamodule.views` for `encoder`.

        Args:
            encoder: The source of the features.
            views: `layers`; `terms`, for all 15 sums; `auto`, which is `terms` if the encoder supports it and otherwise
                `layers`; or one or more layers or sums, as in `[8, 12]` or `["input+bias"]`.
            layer: The layer whose terms are summed.
        """
        if views == "auto":
            views = (
                "terms" if _outputs_hidden_states(encoder) and can_decompose(encoder.pretrained.config) else "layers"
            )
        if views == "layers":
            return cls(encoder.resolve_layers("all"), [])
        requested_views = TERM_COMBINATIONS if views == "terms" else [views] if isinstance(views, str | int) else views
        layers = [view for view in requested_views if isinstance(view, int)]
        sums = [view for view in requested_views if isinstance(view, str)]
        if layers and len(layers) == len(requested_views):
            return cls(list(dict.fromkeys(encoder.resolve_layers(layers))), [])
        if not (sums and len(sums) == len(requested_views) and _outputs_hidden_states(encoder)):
            raise InputError(
                f"datamodule.views is {views}: it takes layers or, for a Transformer without encoder.terms, "
                "sums of terms."
            )
        canonical_sums = ("+".join(TERMS[index] for index in get_term_indices(view)) for view in sums)
        return cls([encoder.resolve_layer(layer)], list(dict.fromkeys(canonical_sums)))

    @property
    def names(self) -> list[str]:
        """The name of each view, such as `layer 3` or `input+bias`."""
        return self.sums or [f"layer {layer}" for layer in self.layers]

    def compute_features(self, encoder: BaseEncoder, targets: Sequence[Usage | LocatedSpan]) -> np.ndarray:
        """Returns [targets, components, dim]. The targets are all usages or, for a Transformer, all located spans."""
        source = cast(Encoder, encoder).term_encoder if self.sums else encoder
        if targets and isinstance(targets[0], LocatedSpan):
            vectors = cast(Encoder, source).embed_located(cast(Sequence[LocatedSpan], targets), self.layers)
        else:
            vectors = source.embed(cast(Sequence[Usage], targets), self.layers)
        return vectors.reshape(len(targets), len(TERMS) if self.sums else len(self.layers), encoder.dimension)

    def build_mixing_matrix(self) -> np.ndarray:
        """Returns [views, components], with 1 where a view includes a component and 0 elsewhere."""
        if not self.sums:
            return np.eye(len(self.layers), dtype=np.float32)
        return np.array([[term in view.split("+") for term in TERMS] for view in self.sums], np.float32)


def _outputs_hidden_states(encoder: BaseEncoder) -> TypeGuard[Encoder]:
    """Returns whether `encoder` gives a Transformer's complete states, and not some terms or a sentence vector."""
    return isinstance(encoder, Encoder) and not encoder.terms and not encoder.uses_sentence_head
