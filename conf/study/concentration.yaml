_target_: lexsem.studies.geometry.concentration.measure_concentration
layer: -1
words: 100000  # of static vectors, which give their own words in place of the text; null for all
