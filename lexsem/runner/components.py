"""Builds the splits and the evaluator of a config, and checks that its sections fit each other."""

from typing import TYPE_CHECKING, Any

from lexsem.errors import InputError
from lexsem.runner.instantiation import Config, create_factory, instantiate_node
from lexsem.splits.base import Splits

if TYPE_CHECKING:
    from lexsem.evaluation.base import Evaluator
    from lexsem.models.config import ModuleConfig


def instantiate_section[Section](config: Config, name: str, base_class: type[Section]) -> Section:
    """Returns the object that the section `name` describes, and raises `InputError` if it is not a `base_class`."""
    if not has_target_class(config[name], base_class):
        raise InputError(
            f"{name}._target_ is {config[name].get('_target_')}, but this run needs a subclass of "
            f"{base_class.__name__}. Choose an experiment whose datamodule, model and evaluation fit."
        )
    return instantiate_node(config[name])


def has_target_class(node: Config, base_class: type) -> bool:
    """Returns whether the `_target_` of `node` is a subclass of `base_class`."""
    target = create_factory({"_target_": node["_target_"]}).func
    return isinstance(target, type) and issubclass(target, base_class)


def build_evaluator(config: Config) -> Evaluator[Any, Any, Any]:
    """Returns the evaluator of `config`, with its resources checked so that it cannot fail after hours of training."""
    from lexsem.evaluation.base import Evaluator

    evaluator: Evaluator[Any, Any, Any] = instantiate_section(config, "evaluation", Evaluator)
    evaluator.check_model_settings(config.get("model") or {})
    evaluator.check_resources()
    return evaluator


def require_splits_type(splits: Splits[Any], consumer: ModuleConfig[Any, Any] | Evaluator[Any, Any, Any]) -> None:
    """Raises `InputError` if `consumer` cannot read `splits`."""
    if not isinstance(splits, consumer.splits_type):
        raise InputError(
            f"{type(consumer).__name__} takes {consumer.splits_type.__name__}, but this datamodule gives "
            f"{type(splits).__name__}. Choose an experiment whose datamodule, model and evaluation fit."
        )
