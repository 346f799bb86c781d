title: Oxford definitions (validation and test)
citation: >-
  Artyom Gadetsky, Ilya Yakubovskiy and Dmitry Vetrov, Conditional Generators of Words Definitions, ACL (2018). As
  prepared by Ishiwatari et al. (2019) and Kong et al. (2022).
licence: Not stated. Most of the text is from a commercial dictionary, so do not redistribute it.
base_url: https://raw.githubusercontent.com/blcuicall/SimpDefiner/6c5be16e4fe6da55b0e74acf2d5ab3cb5cc85af9/data/oxford/raw/
files:
  oxford.test.src: d49253465fbbc212b75280d845b37c22370fd455fb175e93b3a95c1c5e7f7b61
  oxford.test.tgt: 78e82b6bbce32326ba37608af94d2ebebdc009360c9a82fcf6a87603f980ef3e
  oxford.valid.src: b18f07cc8b1c30243478fd8e8088acc71dd08db980eb4f694088e05370616174
  oxford.valid.tgt: 426e8c80886b03c4825ded311b0856ce6da6c6cd10f39746577bf101395a3b96
