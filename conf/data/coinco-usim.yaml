# CoInCo, with Usim's highest- and lowest-rated pairs added to the training split.
defaults:
  - coinco
  - usim@others.usim
  - /pairing@others.usim.pairing: ratings
  - _self_
