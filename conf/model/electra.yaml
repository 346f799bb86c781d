# @package _global_
# These sizes train in minutes on a CPU. ELECTRA-small has 12 layers of size 256, 30,000 subwords and dropout 0.1.
model:
  _target_: lexsem.models.vectors.config.ElectraModuleConfig
  vocabulary_size: 4000
  lowercase: true
  masking: 0.25
  generator_ratio: 0.5
  discriminator_weight: 50
  sizes:  # keyword arguments of the discriminator's ElectraConfig
    embedding_size: 128
    hidden_size: 128
    num_hidden_layers: 2
    num_attention_heads: 4
    intermediate_size: 512
    max_position_embeddings: 128
    initializer_range: 0.04
    hidden_dropout_prob: 0.0
    attention_probs_dropout_prob: 0.0
  optimization:
    _target_: lexsem.models.config.OptimizationConfig
    lr: 2e-3
    schedule: cosine
    warmup_steps: 50
    betas: [0.9, 0.98]
    weight_decay: 0.01

monitor:
  metric: validation/loss
  mode: min

evaluation:
  _target_: lexsem.evaluation.electra.ElectraEvaluator
  split: test  # use validation while tuning settings
