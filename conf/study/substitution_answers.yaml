defaults:
  - parts/panel@panel
  - _self_

_target_: lexsem.studies.preference.human_answers.compare_with_human_answers
text: gutenberg  # trains the baselines; or europarl, or a file or directory with one sentence per line
length: words  # the unit by which response time is divided: none, sentences, words or characters
seed: ${seed}
