"""The registry, which maps stable names to models, and to the readers, studies and metrics of plugins."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from lexsem.errors import InputError
from lexsem.plugins import import_plugins

# Values are import paths, since importing a model takes seconds. Checkpoints store the keys, which never change.
MODEL_REGISTRY = {
    "character_autoencoder": "lexsem.encoders.trained.characters:CharacterAutoencoder",
    "context2vec": "lexsem.encoders.trained.context2vec:Context2Vec",
    "definition": "lexsem.models.definitions.model:DefinitionModel",
    "endpoint_definition": "lexsem.models.language_models.endpoint_model:EndpointDefinitionModel",
    "electra": "lexsem.models.vectors.electra:Electra",
    "language_model": "lexsem.models.language_models.model:DecoderDefinitionModel",
    "pair": "lexsem.models.pairs.model:PairModel",
    "probes": "lexsem.models.probes.probes:Probes",
    "reverse_dictionary": "lexsem.models.reverse.dictionary:ReverseDictionary",
    "vector_definition": "lexsem.models.definitions.vector_model:VectorDefinitionModel",
    "word2vec": "lexsem.encoders.trained.word2vec:Word2Vec",
}
READER_REGISTRY: dict[str, str] = {}
STUDY_REGISTRY: dict[str, str] = {}
METRIC_REGISTRY: dict[str, str] = {}
# For each registered study, the option that its experiment selects in each config group.
STUDY_DEFAULTS: dict[str, dict[str, str | None]] = {}


def register_reader[Reader: Callable[..., Any]](name: str) -> Callable[[Reader], Reader]:
    """Returns a decorator that makes a function `(path, ledger, ...) -> records` available as `data=NAME`."""
    return _create_decorator(READER_REGISTRY, "reader", name)


def register_study[Study: Callable[..., Any]](
    name: str, *, data: str | None = None, encoder: str | None = "transformer", datamodule: str | None = None
) -> Callable[[Study], Study]:
    """Returns a decorator that makes a function `(encoder, records, ...) -> Result` available as `experiment=NAME`.

    The first line of the function's docstring is the experiment's description.

    Args:
        name: The name of the experiment.
        data: The default of `data=`. With None, each command must select the data.
        encoder: The default of `encoder=`. With None, the function takes no encoder.
        datamodule: The default of `datamodule=`, whose output the function then takes in place of the records.
    """
    register: Callable[[Study], Study] = _create_decorator(STUDY_REGISTRY, "study", name)

    def register_with_defaults(study: Study) -> Study:
        register(study)
        STUDY_DEFAULTS[name] = {"data": data, "encoder": encoder, "datamodule": datamodule}
        return study

    return register_with_defaults


def register_metric[Metric: Callable[..., Any]](name: str) -> Callable[[Metric], Metric]:
    """Returns a decorator that makes a function available as `+metrics=[NAME]`.

    The function takes the rows of `predictions.jsonl`, and returns a number or a `lexsem.results.Estimate`.
    """
    return _create_decorator(METRIC_REGISTRY, "metric", name)


def register_model[Model: type](name: str) -> Callable[[Model], Model]:
    """Returns a decorator for a subclass of `TrainedModel`. Its checkpoints store `name`, which must never change."""
    return _create_decorator(MODEL_REGISTRY, "model", name)


def get_metric(name: str) -> Callable[[list[dict[str, Any]]], Any]:
    """Returns the function that is registered as the metric `name`."""
    import_plugins()
    if name not in METRIC_REGISTRY:
        raise InputError(
            f"metrics has {name!r}, but the registered metrics are: {', '.join(METRIC_REGISTRY) or 'none'}. "
            "Add the package that registers it to LEXSEM_PLUGINS."
        )
    return resolve_name(METRIC_REGISTRY[name])


def get_model_class(name: str) -> type:
    """Imports and returns the class that is registered as `name`."""
    import_plugins()
    if name not in MODEL_REGISTRY:
        raise InputError(
            f"No model is registered as {name!r}. Upgrade lexsem, or add the model's package to LEXSEM_PLUGINS."
        )
    return resolve_name(MODEL_REGISTRY[name])


def get_model_name(model_class: type) -> str:
    """Returns the name under which `model_class` is registered."""
    import_plugins()
    path = _get_import_path(model_class)
    for name, registered_path in MODEL_REGISTRY.items():
        if registered_path == path:
            return name
    raise InputError(f"{path} is not a registered model. Decorate it with @register_model(NAME).")


def _create_decorator[Target](registry: dict[str, str], kind: str, name: str) -> Callable[[Target], Target]:
    if not isinstance(name, str) or not name.replace("-", "_").isidentifier():
        raise InputError(f'register_{kind} takes a name of letters, digits, - and _, as in @register_{kind}("mine").')

    def register(target: Target) -> Target:
        path = _get_import_path(target)
        if "<" in path:
            raise InputError(f"The {kind} {name!r} must be defined at the top level of a module, but it is {path}.")
        if registry.setdefault(name, path) != path:
            raise InputError(f"The {kind} name {name!r} belongs to {registry[name]}. Choose another name for {path}.")
        return target

    return register


def _get_import_path(target: Any) -> str:
    return f"{target.__module__}:{target.__qualname__}"
