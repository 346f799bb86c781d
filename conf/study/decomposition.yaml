_target_: lexsem.studies.geometry.decomposition.measure_decomposition
other: null  # a model with the same vocabulary, such as a fine-tuned one, to correlate the fractions with
fit_linear: true
