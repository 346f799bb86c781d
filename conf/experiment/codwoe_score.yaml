# @package _global_
# python evaluate.py experiment=codwoe_score study.submission=FILE data.path=REFERENCE
defaults:
  - override /data: codwoe

name: codwoe_score
description: Score a submission to either track of CoDWoE
study:
  _target_: lexsem.studies.codwoe.score_submission
  submission: ???
  track: null  # defmod or revdict, if the file does not determine it
  partial: false  # whether the submission may lack items
  mover_model: distilbert/distilbert-base-multilingual-cased  # null skips MoverScore
track: null  # in a directory, the test files of both tracks
