_target_: lexsem.studies.preference.pairs.PairSelector
kinds: [vectors, wordnet, lists]
count: 50  # the maximum number of pairs of each kind
vectors: null  # the encoder whose neighbours are paired; null uses the first trained baseline, or else encoder.name
file: null  # replaces kinds: a table with the columns target and distractor
words: null  # replaces kinds: all ordered pairs of these words, as in [tea,coffee]
lists:
  en:
    - [black, blue, brown, green, grey, pink, purple, red, white, yellow]
    - [two, three, four, five, six, seven, eight, nine, ten, twelve, twenty]
    - [first, second, third, fourth, fifth]
    - [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
    - [January, February, March, April, June, July, August, September, October, November, December]
