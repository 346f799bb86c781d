_target_: lexsem.studies.substitution.lexsub.evaluate_lexical_substitution
last_layers: 4  # the number of layers averaged; null averages all layers
window: 1  # context words on each side of the target, for AddCos
static: null  # vectors for the static baselines, such as word2vec-sample
examples: null  # a table of usages, each labelled with the substitute whose sense it has
limit: null  # the size of a random sample of the usages; null uses all
