# @package _global_
model:
  _target_: lexsem.models.definitions.pretrained_config.PretrainedDefinitionConfig
  name: google/flan-t5-base  # any encoder-decoder on the Hugging Face Hub or in a directory
  marking: none  # none relies on the prompt; add and select also mark the word's tokens
  prompt: '{example} What is the definition of {word}?'
  window: 16  # the number of example words that are kept on each side of the target
  lora_rank: 16  # null trains all weights, which the checkpoint then stores
  dropout: 0.0
  related_words: 0  # the number of hints (glosses of related training words)
  meaning_encoder: null  # a Model2Vec model that retrieves the hints and reranks; null retrieves by spelling alone
  label_smoothing: 0.0
  optimization:
    _target_: lexsem.models.config.OptimizationConfig
    lr: 1e-3
    schedule: cosine
    warmup_steps: 20
    betas: [0.9, 0.98]
    weight_decay: 0.0
  generation:
    _target_: lexsem.models.definitions.config.GenerationConfig
    beams: 4
    max_tokens: 40
    length_penalty: 1.5
    repetition_penalty: 1.0
    no_repeat_ngram: 3
    block_self_reference: true
    meaning_weight: 7.0  # 0 disables reranking

monitor:
  metric: validation/perplexity
  mode: min

evaluation:
  _target_: lexsem.evaluation.definitions.DefinitionEvaluator
  split: test  # use validation while tuning settings
  samples: 20
  judge: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2  # null skips BERTScore and the round trip
