title: SICK sentence relatedness
citation: >-
  Marco Marelli et al., A SICK cure for the evaluation of compositional distributional semantic models, LREC
  (2014).
licence: CC BY-NC-SA 3.0
base_url: https://raw.githubusercontent.com/kkalouli/SICK-processing/0848f4aec60870122a4ca18de08ba0e25f6f9a75/
files:
  SICK.txt: 1539c2d059809b5bd40694e26d8121cc85b6b496f91c7b40f2fc83bbd7dcd957
