# @package _global_
# The decoder of model=definitions, with vectors as its source.
model:
  _target_: lexsem.models.definitions.config.VectorDefinitionConfig
  vocabulary_size: 4000
  label_smoothing: 0.0
  backbone:
    model_type: m2m_100
    d_model: 128
    encoder_layers: 0
    decoder_layers: 2
    decoder_attention_heads: 4
    decoder_ffn_dim: 512
    dropout: 0.0
    attention_dropout: 0.0
    decoder_layerdrop: 0.0
    init_std: 0.05
  generation:
    _target_: lexsem.models.definitions.config.GenerationConfig
    beams: 4
    max_tokens: 40
    no_repeat_ngram: 3
  optimization:
    _target_: lexsem.models.config.OptimizationConfig
    lr: 3e-3
    schedule: cosine
    warmup_steps: 100
    betas: [0.9, 0.98]
    weight_decay: 0.01

monitor:
  metric: validation/perplexity
  mode: min

evaluation:
  _target_: lexsem.evaluation.vector_definitions.VectorDefinitionEvaluator
  split: test  # use validation while tuning settings
  mover_model: null  # the encoder of MoverScore; null skips that metric
  submission: false  # true also writes submission.json, in CoDWoE's format
