title: SimLex-999 word similarity
citation: >-
  Felix Hill, Roi Reichart and Anna Korhonen, SimLex-999: Evaluating Semantic Models with (Genuine) Similarity
  Estimation (2014).
licence: Not stated. The authors ask to be cited.
base_url: https://raw.githubusercontent.com/mrmechko/simcross/ffc5c7598185be00260d81fd71274db32e6bceda/SimLex-999/
files:
  SimLex-999.txt: ca00ff8515a36cde32d13c2b83def23f5a167b67db93ebfcfb7dae039ba22c0b
