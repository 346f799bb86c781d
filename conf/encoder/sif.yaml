# SIF sentence vectors from static word vectors. Usage: encoder=sif encoder.name=FILE
_target_: lexsem.encoders.static.SifEncoder
name: ???
scope: sentence
window: 3  # words on each side of the target, for the window scopes
frequencies: null  # a file of words and counts; null derives the counts from Zipf's law and the order of the vectors
smoothing: 1e-3  # a word's weight is smoothing / (smoothing + p(word))
