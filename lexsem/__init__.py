"""Research on word meaning: definition modeling, words in context, and their analyses."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexsem.errors import InputError
from lexsem.records import Usage
from lexsem.registry import register_metric, register_model, register_reader, register_study

if TYPE_CHECKING:
    from lexsem.checkpoints.loading import load
    from lexsem.encoders.opening import open_encoder
    from lexsem.encoders.precomputed import PrecomputedEncoder
    from lexsem.encoders.static import SifEncoder, StaticEncoder
    from lexsem.encoders.transformer.encoder import Encoder
    from lexsem.studies.scalar.direction import order
    from lexsem.studies.substitution.proposals import propose

__all__ = [
    "Encoder",
    "InputError",
    "PrecomputedEncoder",
    "SifEncoder",
    "StaticEncoder",
    "Usage",
    "load",
    "open_encoder",
    "order",
    "propose",
    "register_metric",
    "register_model",
    "register_reader",
    "register_study",
]

# Imported on first use, since torch takes seconds.
_LAZY = {
    "Encoder": "lexsem.encoders.transformer.encoder",
    "PrecomputedEncoder": "lexsem.encoders.precomputed",
    "SifEncoder": "lexsem.encoders.static",
    "StaticEncoder": "lexsem.encoders.static",
    "load": "lexsem.checkpoints.loading",
    "open_encoder": "lexsem.encoders.opening",
    "order": "lexsem.studies.scalar.direction",
    "propose": "lexsem.studies.substitution.proposals",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'lexsem' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
