title: SCAL-REL
citation: >-
  Aina Garí Soler and Marianna Apidianaki, NAACL (2021).
licence: Not stated.
base_url: https://raw.githubusercontent.com/ainagari/scalar_adjs/b6c4194285e3fa6324aec0babe17b3c3c65038e1/scal-rel/
files:
  scal-rel_dataset.csv: 46cb93e1b073610e409a0bfdb881214f39b241e1e8e79524599964ac4e9a57ec
