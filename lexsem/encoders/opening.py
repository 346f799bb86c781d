"""Selection of the encoder class for a model name or a file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, cast

from lexsem.bounds import NonNegativeFloat, NonNegativeInt, PositiveInt
from lexsem.encoders.base import BaseEncoder
from lexsem.encoders.gaussian import GaussianEncoder
from lexsem.encoders.options import Pooling, Precision
from lexsem.encoders.scope import Scope, ScopeKind
from lexsem.encoders.static import StaticEncoder
from lexsem.encoders.word_vectors import CATALOG_VECTORS
from lexsem.errors import InputError
from lexsem.registry import get_model_class
from lexsem.runtime.storage import get_cached_sha256


def open_encoder(
    name: str | Path,
    scope: ScopeKind = "target",
    window: PositiveInt = 3,
    *,
    pooling: Pooling = "mean",
    precision: Precision | Literal[32] = "auto",
    device: str | None = None,
    max_tokens: NonNegativeInt | None = None,
    batch_tokens: NonNegativeInt | None = None,
    cache: bool = True,
    cache_gigabytes: NonNegativeFloat = 10,
    terms: str | Sequence[str] | None = None,
    marks: str | Sequence[str] | None = None,
    raw_inputs: bool = False,
) -> BaseEncoder:
    """Returns the encoder for `name`. Only a Transformer or a checkpoint imports torch.

    Args:
        name: A Transformer's Hub name or directory, a checkpoint, a vector file, `word2vec-sample` or `random`.
            The other arguments are those of `Encoder`.

    Raises:
        InputError: If `name` is not a Transformer, and `pooling`, `terms`, `marks`, `max_tokens` or `precision` has a
            value that would change a Transformer's vectors.
    """
    encoder = _open_non_transformer(name, scope, window, device)
    if encoder is None:
        from lexsem.encoders.transformer.encoder import Encoder

        return Encoder(
            name,
            pooling=pooling,
            scope=scope,
            window=window,
            precision=precision,
            device=device,
            max_tokens=max_tokens,
            batch_tokens=batch_tokens,
            cache=cache,
            cache_gigabytes=cache_gigabytes,
            terms=terms,
            marks=marks,
            raw_inputs=raw_inputs,
        )
    is_set_by_option = {
        "pooling": pooling != "mean",
        "terms": terms is not None,
        "marks": marks is not None,
        "max_tokens": max_tokens is not None,
    }
    for option, is_set in is_set_by_option.items():
        if is_set:
            raise InputError(f"{name} is not a Transformer, so encoder.{option} does not apply to it.")
    if str(precision) not in ("auto", "32"):
        raise InputError(
            f"{name} is not a Transformer and returns float32, so encoder.precision={precision} does not apply."
        )
    return encoder


def _open_non_transformer(name: str | Path, scope: ScopeKind, window: int, device: str | None) -> BaseEncoder | None:
    """Returns None if `name` can only be a Transformer."""
    path = Path(name).expanduser()
    if name == "random":
        return GaussianEncoder(scope, window)
    if path.suffix == ".ckpt":
        return _load_trained_encoder(path, Scope(scope, window), device)
    if name in CATALOG_VECTORS or path.is_file():
        return StaticEncoder(name, scope, window)
    return None


def _load_trained_encoder(path: Path, scope: Scope, device: str | None) -> BaseEncoder | None:
    """Returns the model in the checkpoint at `path`, or None if its class is not an encoder."""
    from lexsem.checkpoints.files import Checkpoint
    from lexsem.checkpoints.loading import restore_model

    checkpoint = Checkpoint.read(path)
    if not issubclass(get_model_class(checkpoint.kind), BaseEncoder):
        return None
    encoder = cast(BaseEncoder, restore_model(checkpoint, device))
    encoder.name, encoder.identity, encoder.scope = str(path), get_cached_sha256(path), scope
    return encoder
