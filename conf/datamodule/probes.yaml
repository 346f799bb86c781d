_target_: lexsem.datamodules.probes.ProbeDataConfig
encoder: ${encoder}
# The probes' inputs: layers; terms (all 15 sums of terms); auto (terms if the encoder supports them, otherwise layers);
# or a list, as in [8,12] or [input+bias].
views: auto
layer: -1  # the layer whose terms are summed
by_lemma: false  # whether each lemma has its own labels
split_by: sentence  # or word, so that no lemma is in two splits
sentences: null  # the number of sentences to sample; null keeps all
fractions: [0.8, 0.1, 0.1]  # of train, validation and test, if the data declares no splits
split_seed: 0  # selects the splits, which seed does not change
seed: ${seed}
batch_size: 256
official_splits: false  # true keeps declared splits with their overlap, and scores with and without it
limit: null  # the maximum number of tokens in each split
