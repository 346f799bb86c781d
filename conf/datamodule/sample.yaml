_target_: lexsem.splits.sentence_sample.SentenceSample
sentences: 2000  # the size of the random sample; null for all sentences
paired: false  # whether each input has two consecutive sentences
split_seed: 0  # selects the sample, independently of seed
seed: ${seed}
