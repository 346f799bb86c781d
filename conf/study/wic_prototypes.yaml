_target_: lexsem.studies.clusters.prototypes.evaluate_prototypes
layer: null  # null is layer 10 of 12, scaled to the encoder's depth
corpus: null  # the usages to cluster: gutenberg, europarl or a text file; null uses the training pairs
most_usages: 100  # the maximum per word
