"""Initial weights with which a Transformer's first layer attends to the neighbours of each token.

From random weights, a small model predicts only word frequencies for longer than a default run.
"""

import torch
from transformers import ElectraModel

_MAX_FREQUENCY_COUNT = 8
_POSITION_SCALE = 3  # The amplitude of the sinusoids, in standard deviations of the word embeddings.


@torch.no_grad()
def initialize_local_attention(network: ElectraModel) -> None:
    """Makes the heads of the first layer attend to the offsets -1, +1, -2, +2 and so on, in place.

    The first dimensions of the embeddings are set to sinusoids of the position. Each head's query projection rotates
    these by the head's offset, and its key projection copies them.
    """
    config, embeddings = network.config, network.embeddings
    head_size = config.hidden_size // config.num_attention_heads
    frequencies = torch.linspace(0.2, 2.9, min(_MAX_FREQUENCY_COUNT, head_size // 2, config.embedding_size // 4))
    width = 2 * len(frequencies)
    angles = torch.arange(config.max_position_embeddings)[:, None] * frequencies
    sinusoids = torch.column_stack([angles.sin(), angles.cos()]) * _POSITION_SCALE * config.initializer_range
    embeddings.position_embeddings.weight.zero_()[:, :width] = sinusoids
    embeddings.word_embeddings.weight[:, :width] = 0
    embeddings.token_type_embeddings.weight.zero_()
    if config.embedding_size != config.hidden_size:
        network.embeddings_project.weight.diagonal().fill_(1)
    attention = network.get_submodule("encoder.layer.0.attention.self")
    query_weight, key_weight = attention.get_parameter("query.weight"), attention.get_parameter("key.weight")
    for head_index in range(config.num_attention_heads):
        rotation_angles = frequencies * (head_index // 2 + 1) * (1 if head_index % 2 else -1)
        cos, sin = rotation_angles.cos().diag(), rotation_angles.sin().diag()
        rows = slice(head_index * head_size, head_index * head_size + width)
        query_weight[rows, :width] = torch.cat([torch.cat([cos, sin], 1), torch.cat([-sin, cos], 1)])
        key_weight[rows, :width] = torch.eye(width)
