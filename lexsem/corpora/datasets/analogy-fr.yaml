title: French word analogies
citation: >-
  Edouard Grave, Piotr Bojanowski, Prakhar Gupta, Armand Joulin and Tomas Mikolov, Learning Word Vectors for
  157 Languages, LREC (2018).
licence: Not stated.
base_url: https://raw.githubusercontent.com/moussaKam/Lebanese-news-word-embedding/37be60b9370bee0b2dd602252ea1bd53d65ae980/
files:
  questions-words-fr.txt: 95bd5cdfaf7a0c37a46c766dff0db0108e717e8e0cb168c3e130d1942ec44815
