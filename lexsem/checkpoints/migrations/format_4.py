"""From format 3 to format 4, which has registry names, config classes and evaluators."""

from typing import Any

from lexsem.checkpoints.migrations.format_4_targets import RENAMED_TARGETS

_RENAMED_KINDS = {
    "CharacterAutoencoder": "character_autoencoder",
    "Comparer": "pair",
    "Context2Vec": "context2vec",
    "Definer": "definition",
    "Electra": "electra",
    "Probes": "probes",
    "ReverseDictionary": "reverse_dictionary",
    "VectorDefiner": "vector_definition",
    "Word2Vec": "word2vec",
}
# By kind, the new path of each submodule or tensor. The first path that matches a weight's name applies.
_RENAMED_WEIGHTS = {
    "character_autoencoder": {
        "letters": "character_embedding",
        "positions": "position_embedding",
        "reader": "encoder",
        "writer": "decoder",
        "output": "output_projection",
    },
    "context2vec": {
        "words": "input_embedding",
        "targets": "target_embedding",
        "rightward": "forward_lstm",
        "leftward": "backward_lstm",
        "merge": "mlp",
    },
    "probes": {
        "mixing": "mixing_matrix",
        "validation": "validation_scores",
        "first": "hidden_weight",
        "first_bias": "hidden_bias",
        "output": "output_weight",
    },
    "reverse_dictionary": {
        "reader.embedding": "gloss_encoder.token_embedding",
        "reader.positions": "gloss_encoder.position_embedding",
        "reader": "gloss_encoder",
        "lexicon.vectors": "lexicon.word_vectors",
        "lexicon.states": "lexicon.gloss_vectors",
    },
}


def migrate_config(node: dict[str, Any]) -> None:
    """Replaces each `_target_` that moved. No keyword changed."""
    if node.get("_target_") in RENAMED_TARGETS:
        node["_target_"] = RENAMED_TARGETS[node["_target_"]]
    for child in node.values():
        if isinstance(child, dict):
            migrate_config(child)


def migrate_checkpoint(content: dict[str, Any]) -> None:
    """Converts the kind, the model config and the weights' names. Callback states are unchanged."""
    header, weights = content["lexsem"], content["state_dict"]
    kind = header["kind"] = _RENAMED_KINDS.get(header["kind"], header["kind"])
    config = header["model"]
    match kind:
        case "definition":
            _migrate_definition_config(config, has_pointer="model.network.pointer.query.weight" in weights)
        case "pair":
            config["settings"] = config.pop("design")
            config["class_count"] = config["settings"].pop("classes")
        case "probes":
            config["settings"]["hidden_size"] = config["settings"].pop("hidden")
            config["settings"]["encoder_identity"] = config["settings"].pop("encoder")
        case "reverse_dictionary":
            _migrate_reverse_config(config)
    new_paths = _RENAMED_WEIGHTS.get(kind, {})
    content["state_dict"] = {_rename_weight(name, new_paths): tensor for name, tensor in weights.items()}


def _migrate_definition_config(config: dict[str, Any], has_pointer: bool) -> None:
    processor = config["processor"] = config.pop("codec")
    processor["includes_example"] = processor.pop("context")
    related_words = processor["related_words"] = processor.pop("related", None)
    if related_words:
        related_words["hint_count"] = related_words.pop("count")
    config |= {"is_pretrained": "prompt" in processor, "has_pointer": has_pointer, "base_model": None}


def _migrate_reverse_config(config: dict[str, Any]) -> None:
    encoder_config = config["gloss_encoder"] = config.pop("reader")
    if "files" in encoder_config:
        encoder_config.setdefault("sentence_settings", None)
    else:
        network_config = encoder_config["network"] = encoder_config.pop("sizes")
        network_config["architecture"] = network_config.pop("kind")
        encoder_config["max_tokens"] = network_config.pop("max_tokens")


def _rename_weight(name: str, new_paths: dict[str, str]) -> str:
    for old_path, new_path in new_paths.items():
        if f"{name}.".startswith(f"model.{old_path}."):
            return name.replace(f"model.{old_path}", f"model.{new_path}", 1)
    return name
