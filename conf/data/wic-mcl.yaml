# WiC, with the English training pairs of MCL-WiC added.
defaults:
  - wic
  - mcl-wic@others.mcl
  - _self_
