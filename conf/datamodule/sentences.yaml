_target_: lexsem.datamodules.text.SentenceDataConfig
fractions: [0.96, 0.02, 0.02]  # of sentences: train, validation, test
split_seed: 0  # selects the splits, independently of seed
seed: ${seed}
most_held_out: 2000  # the maximum number of sentences in each held-out split
batch_tokens: 1024
limit: null
