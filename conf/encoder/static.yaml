# Static word vectors in the format of word2vec, GloVe, fastText or gensim. Usage: encoder=static encoder.name=FILE
_target_: lexsem.encoders.static.StaticEncoder
name: ???
scope: ${oc.select:scope,target}  # for a scope wider than target, the mean of its words' vectors
window: 3  # words on each side of the target, for the window scopes
