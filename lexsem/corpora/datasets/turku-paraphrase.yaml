title: Turku Paraphrase Corpus, OPUS and Parsebank sample
citation: Jenna Kanerva et al., Finnish Paraphrase Corpus, NoDaLiDa (2021).
licence: CC BY-SA 4.0
base_url: https://raw.githubusercontent.com/TurkuNLP/Turku-paraphrase-corpus/6fe754ede3087d14b4de2b4c08d153869de23afd/data-fi/
files:
  opus-pb-dev.json: f9c97dfb56925fda971686fb2128b486a4be233dd5d889543dbe92c41e34dcd0
