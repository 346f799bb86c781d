defaults:
  - parts/panel@panel
  - parts/pairs@pairs
  - _self_

_target_: lexsem.studies.preference.success.evaluate_substitution
k: [1, 3, 5]  # the numbers of contexts for each item
split: test  # use validation while tuning settings
seed: ${datamodule.split_seed}  # also seeds the word2vec model that selects the pairs
