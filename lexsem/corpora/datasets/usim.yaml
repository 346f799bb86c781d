title: Usim usage similarity (second round, mean ratings)
citation: >-
  Katrin Erk, Diana McCarthy and Nicholas Gaylord, Measuring Word Meaning in Context, Computational
  Linguistics (2013). The file is a third party's reformatting, with 1,133 of the pairs.
licence: Not stated.
base_url: https://raw.githubusercontent.com/qianchu/adjust_cwe/5ec4d09b5d28f1770607de84e8cfd6b35e045836/eval_data/usim/
files:
  usim_en.txt: cc54765a22daee8166b4862c34aa3a80d4a265aacd6fa0cb90cfb9f73c465b21
