# Languages generated for every level of holisticity, synonymy, ungrounded symbols and paraphrases.
_target_: lexsem.corpora.artificial.ArtificialLanguages
runs: 50
symbol_order: per_meaning  # as in the thesis's released generator; fixed is as in its text
seed: ${seed}
