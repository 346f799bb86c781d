defaults:
  - parts/pairs@pairs
  - _self_

_target_: lexsem.studies.preference.extreme_contexts.select_extreme_contexts
count: 5  # the number of contexts with the highest margins, and with the lowest
most_contexts: 100  # the maximum number of contexts that are scored for each pair
seed: ${datamodule.split_seed}
pairs:
  kinds: [lists]
  count: 5
