title: MEN word relatedness
citation: >-
  Elia Bruni, Nam Khanh Tran and Marco Baroni, Multimodal Distributional Semantics, JAIR 49 (2014).
licence: CC BY 2.0
base_url: https://raw.githubusercontent.com/mrmechko/simcross/ffc5c7598185be00260d81fd71274db32e6bceda/MEN/
files:
  MEN_dataset_natural_form_full: 87a5b7229e6cf32426063da921e83031b9efeab3101d4413eaa3f44fcbce3a45
