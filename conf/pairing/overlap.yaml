# @package data.pairing
# Usages with substitutes, paired by how many they share.
_target_: lexsem.pairing.overlap.build_overlap_pairs
_partial_: true
same: 0.5  # the share of the longer list that makes a sense the same
pairs_per_word: 500
seed: 0
