_target_: lexsem.datamodules.configs.DefinitionDataConfig
fractions: [0.8, 0.1, 0.1]  # of headwords: train, validation, test
split_seed: 0  # selects the splits, which do not depend on seed
seed: ${seed}
examples_per_sense: 1
require_example: false
batch_tokens: 1024
shared_glosses: false  # true keeps training items that have a validation or test word's gloss
most_held_out: null  # the size of a random sample of the validation split, and of the test split
official_splits: false  # true keeps declared splits with their overlap, and scores with and without it
limit: null  # the maximum number of items in each split
