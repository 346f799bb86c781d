# @package data.pairing
# A word that two paraphrases share, against that word in an unrelated sentence.
_target_: lexsem.pairing.paraphrases.build_paraphrase_pairs
_partial_: true
language: ${..language}
count: 100000
seed: 0
