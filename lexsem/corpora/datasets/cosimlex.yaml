title: CoSimLex, graded word similarity in context
citation: >-
  Carlos Santos Armendariz et al., CoSimLex: A Resource for Evaluating Graded Word Similarity in Context, LREC
  (2020).
licence: Not stated for the data. The repository that hosts this copy is CC BY 4.0.
base_url: https://raw.githubusercontent.com/tim-lawson/graded-similarity/dc58c9fdb8c7a5ded14eba05c92729fa7b09cc64/data/cosimlex_dataset/
files:
  cosimlex_en.csv: 6ea7d38f092b54dcb1b3373e96b33e487851dfe5052d6c5daae6a9905c34a717
  cosimlex_fi.csv: 4683190a98a6704425e3284ec9053d6ade62fda370a90530d338468b246f1683
  cosimlex_hr.csv: bb9c5887390c9e34979eb17df8b5120f79623db0035ad7b1d9a31d837f5accdc
  cosimlex_sl.csv: 4b07ea726237de3ce2e6ba4f35a86f9f64c4d038cbeabca9ade72c111abb78ad
