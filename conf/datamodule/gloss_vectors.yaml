_target_: lexsem.datamodules.configs.GlossVectorDataConfig
vectors: null  # the kind of vector to use, or a list of kinds; null selects all
encoders: {}  # for a dictionary, maps each kind of vector to the name of its encoder
layer: -1
in_context: false  # whether a contextual encoder embeds the word in the sense's example
fractions: [0.8, 0.1, 0.1]  # of the headwords in train, validation and test, if the data declares no splits
split_seed: 0  # selects the splits, which seed does not change
seed: ${seed}
batch_tokens: 1024
shared_glosses: false  # true keeps training items that have a validation or test word's gloss
official_splits: false  # true keeps declared splits with their overlap, and scores with and without it
limit: null  # the maximum number of items in each split
