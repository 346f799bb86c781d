_target_: lexsem.datamodules.text.WordDataConfig
fractions: [0.8, 0.1, 0.1]  # of distinct words: train, validation, test
split_seed: 0  # selects the splits, independently of seed
seed: ${seed}
lowercase: true
longest: 48  # the maximum number of characters in a word
invented: 0.75  # the fraction of training words that are synthesized from real ones
batch_tokens: 1024
limit: null
