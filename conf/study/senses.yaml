_target_: lexsem.studies.clusters.senses.induce_senses
words: null  # as in [bank,fire], or a file with a word on each line; required for running text
by_file: false  # whether each file or subdirectory of running text is a group, such as a period
layer: null  # null is layer 10 of 12, scaled to the encoder's depth
algorithm: kmeans  # or agglomerative
most_usages: 200  # the maximum per word
candidates: 5  # the number of central usages that are defined per sense
