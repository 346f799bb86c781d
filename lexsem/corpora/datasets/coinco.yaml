title: CoInCo, substitutes for all content words
citation: >-
  Gerhard Kremer, Katrin Erk, Sebastian Padó and Stefan Thater, What Substitutes Tell Us: Analysis of an
  "All-Words" Lexical Substitution Corpus, EACL (2014). With the corrected word forms of Lee et al. (2021).
licence: CC BY 3.0 US
base_url: https://raw.githubusercontent.com/p-lambda/swords/04ca75370d0ce098a7f4db68240fc8e79a4f7b3b/assets/public/raw/data/coinco/
files:
  coinco_patched.xml.gz: 7f2b817a02a40bc9d8eb963acaeebe321902a3f3f86e3953e1d6d9279a8247d1
