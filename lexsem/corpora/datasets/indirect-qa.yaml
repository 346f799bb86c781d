title: Indirect answers to yes/no questions
citation: >-
  Marie-Catherine de Marneffe, Christopher Manning and Christopher Potts, ACL (2010).
licence: Not stated; its repository is under GPL-2.0.
base_url: https://raw.githubusercontent.com/cgpotts/iqap/908d21483abc75223c889d1baa8f34a7c2d313e0/ACL2010/
files:
  indirect-answers.combined.imdb-predictions.csv: 2c728c1857e5c3b4ce7cbc6d832368c4abf19e096389e82e23ccb594cd7c3055
