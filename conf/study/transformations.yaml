_target_: lexsem.studies.transformations.evaluate_transformations
layer: -1
most_pairs: 300  # the maximum per kind of transformation; null uses all pairs
