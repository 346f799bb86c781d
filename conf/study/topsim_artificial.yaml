_target_: lexsem.studies.topography.artificial.measure_artificial_topography
method: pearson  # or spearman
permutations: 999
meaning: hamming
form: levenshtein_normalised
seed: ${seed}
