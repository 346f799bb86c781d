_target_: lexsem.splits.analogies.AnalogySplitConfig
analogies: auto  # BATS or MATS by data.language; or a file in word2vec's questions format; or null
fractions: [0.96, 0.02, 0.02]  # of sentences: train, validation, test
split_seed: 0  # selects the splits, which seed does not change
seed: ${seed}
most_held_out: 2000
limit: null
