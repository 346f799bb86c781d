# @package _global_
defaults:
  - vectors_word2vec
  - _self_

name: vectors_fasttext
description: fastText on running text
model:
  subwords: true
  min_n: 3
  max_n: 6
  bucket: 200000  # hash buckets for n-grams; fastText's default of 2,000,000 suits billions of words, and takes 2 GB
