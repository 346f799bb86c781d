"""Conversion of the errors of `transformers` and the Hub client to `InputError`s that name the cause."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

import transformers
from huggingface_hub.errors import GatedRepoError, HfHubHTTPError
from safetensors import SafetensorError

from lexsem.errors import InputError, find_input_error

_MAX_DETAIL_CHARACTERS = 700  # Some messages list every model type.


@contextmanager
def report_loading_errors(name: str) -> Iterator[None]:
    """Converts errors in loading the model `name`, and hides short progress bars and reports of unused weights."""
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()
    previous_hook = transformers.logging.set_tqdm_hook(
        lambda bar, arguments, options: bar(*arguments, **options | {"delay": 2})
    )
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, ImportError, SafetensorError) as error:
        raise _convert_error(name, error) from error
    finally:
        transformers.logging.set_verbosity(verbosity)
        transformers.logging.set_tqdm_hook(previous_hook)


def _convert_error(name: str, error: BaseException) -> InputError:
    detail = textwrap.shorten(str(error), _MAX_DETAIL_CHARACTERS)
    cause: BaseException | None = error
    while cause is not None:
        if isinstance(cause, GatedRepoError):
            return InputError(
                f"{name} is a gated model. Request access on its Hub page, then run `hf auth login` or set HF_TOKEN. "
                f"The Hub's response: {' '.join(str(cause).split())}"
            )
        if isinstance(cause, OSError) and cause.errno and cause.filename:
            input_error = find_input_error(cause) or InputError(cause)
            return type(input_error)(
                f"{name} could not be loaded: {input_error} HF_HOME sets the Hub's cache directory."
            )
        if isinstance(cause, HfHubHTTPError):  # Its message has the status and the server's explanation.
            detail = textwrap.shorten(str(cause), _MAX_DETAIL_CHARACTERS)
        cause = cause.__cause__
    if isinstance(error, ImportError):
        return InputError(f"{name} needs a package that is not installed: {detail}")
    if isinstance(error, SafetensorError):
        return InputError(f"{name} has a truncated or corrupted weights file: {detail}")
    return InputError(f"{name} is neither a model on the Hub nor a model directory: {detail}")
