title: AddOne, entailment between a noun and the noun with an adjective
citation: >-
  Ellie Pavlick and Chris Callison-Burch, Most "babies" are "little" and most "problems" are "huge": Compositional
  Entailment in Adjective-Nouns, ACL (2016). The files are Aina Garí Soler's, with the nouns' positions.
licence: Not stated.
base_url: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/classification/
files:
  add_one.labels_and_positions.dev.pkl: fdcd0fcd75d27ea7c73562570629be633809e283d4948a8646a34ca99d9e5b05
  add_one.labels_and_positions.test.pkl: 5ba7df09db06082fa4cad915e7d14ee77ed00b850bcd68a2c240a29d4799a93b
  add_one.labels_and_positions.train.pkl: bbbbeccd6f306eff3b3f513fcc91355f39f0e7b8e29203b04bc2bc29166d8aca
