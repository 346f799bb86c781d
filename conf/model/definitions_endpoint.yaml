# @package _global_
lightning: false  # nothing is trained, so the trainer and callbacks settings do not apply
model:
  _target_: lexsem.models.language_models.endpoint_config.EndpointDefinitionConfig
  name: ???  # the model's name on the server
  url: null  # the base URL of an OpenAI-compatible server, usually ending in /v1; null reads LEXSEM_ENDPOINT_URL
  concurrency: 8  # the maximum number of simultaneous requests
  timeout: 120  # in seconds, for each attempt
  retries: 4
  cache: true  # whether replies are read from and written to the disk cache
  prompt:
    _target_: lexsem.models.language_models.config.PromptConfig
    instruction: 'Reply with one short dictionary definition in {language}.'  # null omits the system message
    question: "{example}\nDefine \"{word}\" as used here."
    word_question: 'Define "{word}".'
    window: 32  # the number of example words that are kept on each side of the target
    shots: 0  # the number of similar training items that the prompt quotes
  generation:
    _target_: lexsem.models.language_models.endpoint_config.EndpointGenerationConfig
    max_tokens: 40
    sampling_temperature: 0.7  # of further candidates; a single gloss is always greedy
    seed: ${seed}
    extra_body: {}  # further fields of each request, as in +model.generation.extra_body.top_p=0.9

monitor:
  metric: validation/chrf
  mode: max

evaluation:
  _target_: lexsem.evaluation.definitions.DefinitionEvaluator
  split: test  # use validation while tuning settings
  samples: 20
  judge: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2  # null skips BERTScore and the round trip
