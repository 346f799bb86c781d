_target_: lexsem.studies.clusters.clusterability.evaluate_clusterability
layer: null  # null is layer 10 of 12, scaled to the encoder's depth
algorithm: null  # agglomerative or kmeans; null is agglomerative for pairs and kmeans for other data
representation: vectors  # or substitutes or substitute_vectors
words: null  # as in [bank,fire], or a file with a word on each line
most_usages: 200  # the maximum per word
annotator:
  _target_: lexsem.studies.substitution.annotation.Annotator
  candidates: lexsub  # or ppdb, or a file of synonyms
  method: tts  # or tts_lemma, addcos, c2vf, s2c, no_context, mlm or mlm_unmasked
  filter: similarity  # or paraphrases or top
  threshold: 0.2  # the minimum cosine of the similarity filter
  top: 5  # the number of substitutes of the top filter
  synonyms: ppdb  # source of the paraphrases filter: ppdb or a file of synonyms
  words: null  # the encoder that gives the similarity of substitutes; null uses layer 0 of the study's encoder
# Uiaa and Umid of Usim's words, whose file has only mean ratings (Garí Soler 2021, Table A.4).
published:
  account.n: [0.66, 0.39]
  bright.a: [0.67, 0.55]
  call.v: [0.65, 0.18]
  coach.n: [0.74, 0.27]
  dismiss.v: [0.52, 0.61]
  fire.v: [0.93, 0.17]
  fix.v: [0.59, 0.34]
  function.n: [0.11, 0.62]
  hold.v: [0.47, 0.48]
  investigator.n: [0.18, 0.35]
  lead.n: [0.47, 0.49]
  neat.a: [0.31, 0.58]
  new.a: [0.01, 0.23]
  order.v: [0.64, 0.33]
  range.n: [0.74, 0.34]
  rich.a: [0.73, 0.41]
  ring.n: [0.53, 0.33]
  rough.a: [0.63, 0.35]
  scrap.n: [0.36, 0.51]
  severely.r: [0.78, 0.33]
  shade.n: [0.55, 0.30]
  shed.v: [0.53, 0.49]
  skip.v: [0.70, 0.38]
  soft.a: [0.51, 0.44]
  stiff.a: [0.40, 0.46]
  suffer.v: [0.04, 0.32]
