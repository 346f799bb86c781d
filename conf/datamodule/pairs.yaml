_target_: lexsem.datamodules.configs.PairDataConfig
fractions: [0.8, 0.1, 0.1]  # of words, where the data declares no splits: train, validation, test
split_seed: 0  # selects the splits, which seed does not change
seed: ${seed}
fold: null  # the one to test on, where the data has folds
batch_tokens: 768  # about 32 pairs of WiC
official_splits: false  # true keeps declared splits with their overlap, and scores with and without it
limit: null
