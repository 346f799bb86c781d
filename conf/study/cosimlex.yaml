_target_: lexsem.studies.cosimlex.evaluate_cosimlex
layer: null  # null is the second-to-last layer
