# @package _global_
model:
  _target_: lexsem.models.language_models.config.LanguageModelConfig
  name: Qwen/Qwen3-0.6B  # any decoder-only model on the Hugging Face Hub or in a directory
  prompt:
    _target_: lexsem.models.language_models.config.PromptConfig
    instruction: 'Reply with one short dictionary definition in {language}.'  # the system message; null omits it
    question: "{example}\nDefine \"{word}\" as used here."
    word_question: 'Define "{word}".'  # for a word without an example
    window: 32  # the number of example words that are kept on each side of the target
    shots: 0  # the number of similar training items that precede the question
  marking: none  # none relies on the prompt; add also marks the word's tokens
  lora_rank: 16  # null trains all weights, which needs a learning rate near 2e-5
  gradient_checkpointing: false  # true recomputes activations to save memory
  label_smoothing: 0.0
  optimization:
    _target_: lexsem.models.config.OptimizationConfig
    lr: 4e-4
    schedule: cosine
    warmup_steps: 20
    betas: [0.9, 0.98]
    weight_decay: 0.0
  generation:
    _target_: lexsem.models.definitions.config.GenerationConfig
    beams: 1
    max_tokens: 40
    length_penalty: 1.0
    repetition_penalty: 1.0
    no_repeat_ngram: 3
    block_self_reference: false  # true suits a fine-tuned model; an untuned one starts its reply with the headword

monitor:
  metric: validation/perplexity
  mode: min

evaluation:
  _target_: lexsem.evaluation.definitions.DefinitionEvaluator
  split: test  # use validation while tuning settings
  samples: 20
  judge: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2  # null skips BERTScore and the round trip
