# @package _global_
# A small Transformer, which trains in minutes on a laptop.
model:
  _target_: lexsem.models.definitions.config.ScratchDefinitionConfig
  marking: add  # add, select or none
  prefix: true  # true: [DDUM] word [CTXT] example; false: the example alone
  vocabulary_size: 4000
  max_example_tokens: 32
  source_vectors: null  # frozen embeddings: a word2vec, GloVe or fastText file, or "random"
  extra_vectors: 100000  # how many of the file's first words are stored in addition to the dictionary's
  related_words: null  # the number of hints (glosses of related training words); null is 2, 1 without meaning_encoder, 0 with source_vectors
  meaning_encoder: minishlab/potion-multilingual-128M  # retrieves hints and reranks; null retrieves by spelling alone
  max_hint_tokens: 16
  pointer: null  # whether the decoder can copy source tokens; null is true, or false with source_vectors
  label_smoothing: 0.0
  init: copying  # copying, glorot, or backbone for the default of transformers
  # The config of any transformers encoder-decoder. M2M100 is the standard pre-norm Transformer, as in OpenNMT.
  backbone:
    model_type: m2m_100
    d_model: 128
    encoder_layers: 1
    decoder_layers: 2
    encoder_attention_heads: 4
    decoder_attention_heads: ${.encoder_attention_heads}
    encoder_ffn_dim: 512
    decoder_ffn_dim: ${.encoder_ffn_dim}
    dropout: 0.0
    attention_dropout: 0.0
    encoder_layerdrop: 0.0
    decoder_layerdrop: 0.0
    init_std: 0.05
  optimization:
    _target_: lexsem.models.config.OptimizationConfig
    lr: 3e-3
    schedule: cosine  # cosine or noam
    warmup_steps: 100
    betas: [0.9, 0.98]
    weight_decay: 0.01
  generation:
    _target_: lexsem.models.definitions.config.GenerationConfig
    beams: 16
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
  judge: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2  # null skips BERTScore, the round trip and sense accuracy
