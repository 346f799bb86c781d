# The published metrics of the theses that an experiment also computes.
#   source             M for Mickus (2022), G for Garí Soler (2021) or LTG for Giulianelli et al. (2023), and the table or section
#   run                The command, experiment and overrides that reproduce the setup most closely
#   other_experiments  Other experiments whose runs are comparable
#   data               The data set's name in the catalog, and the language
#   required_settings  Other settings that a comparable run must have
#   model              The model that the thesis uses
#   differences        Other differences between the thesis and that run
#   metrics            The published values, by their keys in metrics.json

- source: M Table 3.1
  run: evaluate topsim_artificial
  required_settings: {data.symbol_order: per_meaning}
  differences: The same grid of languages, sampled again.
  metrics: {intercept: 0.403, holisticity_2: -0.017, holisticity_3: -0.058, holisticity_4: -0.114, holisticity_5: -0.197,
    synonyms_2: -0.097, synonyms_3: -0.138, ungrounded_1: -0.099, ungrounded_2: -0.127, ungrounded_3: -0.146,
    paraphrases_2: 0.032, paraphrases_3: 0.041}
- source: M 3.4.1
  run: train vectors_char
  data: gutenberg en
  differences: The thesis trains a simpler model on far more words, and does not say that it tests on unseen ones.
  metrics: {accuracy: 0.99}
- source: M Table 4.4
  run: evaluate analogy data=analogy-fr encoder.name=google-bert/bert-base-multilingual-cased
  data: analogy-fr fr
  model: fastText
  differences: This value is for Grave et al.'s vectors. The thesis's fastText has 0.574, its GloVe 0.583 and its word2vec 0.365.
  metrics: {accuracy: 0.686}
- source: M Table 5.10
  run: evaluate substitution
  data: gutenberg en
  model: bert-base-uncased
  differences: The thesis has other items, and trains word2vec on 60 GB, not on a million words.
  metrics: {success_bert_base_uncased: 0.758, success_cbow: 0.755, success_bigram: 0.604, success_unigram: 0.519}
- source: M 6.1.1
  run: evaluate type_cohesion
  data: gutenberg en
  model: bert-large-uncased
  differences: It reads all the text, not a sample, and counts senses in Wiktionary.
  metrics: {silhouette: 0.06, negative: 0.259, negative_types: 0.10, cohesion_d: -0.121, monosemy_d: 0.236}
- source: M 6.1.2, 6.1.3
  run: evaluate segment_bias
  data: gutenberg en
  model: bert-large-uncased
  differences: It reads all the text, not a sample.
  metrics: {segments_d: -0.527, cosines_d: 0.011}
- source: M Table 6.1
  run: evaluate sentence_similarity
  data: sts-benchmark en
  differences: The thesis says only BERT, in a section on BERT large, and names no split.
  metrics: {spearman: 0.482, spearman_together: 0.359}
- source: M Table 6.1
  run: evaluate sentence_similarity data=sick
  data: sick en
  differences: The thesis says only BERT, in a section on BERT large, and names no split.
  metrics: {spearman: 0.587, spearman_together: 0.370}
- source: M 6.3.1
  run: evaluate decomposition
  data: europarl en
  model: bert-base-uncased
  differences: The thesis has another sample of Europarl.
  metrics: {share_input: 0.045}
- source: M 6.4.1
  run: train probe_mlm
  data: europarl en
  model: bert-base-uncased
  differences: The thesis has 10,000 sentences, not 3,000, and tunes each probe in 50 trials.
  metrics: {accuracy_feed_forward: 0.539, accuracy_bias: 0.092, accuracy_own_feed_forward: 0.014}
- source: M 6.4.2, Table 6.3
  run: train probe_wsd datamodule.sentences=null
  data: semcor en
  model: bert-base-uncased
  differences: The thesis has its own split of all of SemCor, and tunes each probe in 100 trials.
  metrics: {accuracy_majority: 0.57, accuracy_random: 0.24, accuracy_input: 0.584, accuracy_attention: 0.668,
    accuracy_feed_forward: 0.645, accuracy_bias: 0.573, accuracy_input+attention+feed_forward+bias: 0.660,
    accuracy_neighbours_input: 0.544, accuracy_neighbours_attention: 0.641, accuracy_neighbours_feed_forward: 0.625,
    accuracy_neighbours_bias: 0.554, accuracy_neighbours_input+attention+feed_forward+bias: 0.639}
- source: M Table 6.4
  run: train probe_ner
  data: wnut16 en
  model: bert-base-uncased
  differences: The thesis's released script reports the best of 100 MLPs on validation data, not one linear probe on test data.
  metrics: {f1_input: 0.179, f1_attention: 0.411, f1_feed_forward: 0.342, f1_bias: 0.055,
    f1_input+attention+feed_forward+bias: 0.377}

- source: G Table 3.5
  run: evaluate lexsub
  data: lexsub en
  model: bert-base-uncased
  differences: The thesis has an unreleased subset. Its AddCos is on ELMo, c2vf and s2C on context2vec, and static on fastText.
  metrics: {gap_tts: 0.634, gap_addcos: 0.527, gap_c2vf: 0.587, gap_s2c: 0.597, gap_static: 0.485,
    gap_static_context: 0.491}
- source: G Table 4.2
  run: evaluate usim
  data: usim en
  model: bert-base-uncased
  differences: The thesis has 2,466 pairs, twice as many.
  metrics: {spearman: 0.518}
- source: G Table 4.3
  run: evaluate usim_supervised
  data: usim en
  required_settings: {study.substitutes: automatic}
  model: bert-base-uncased
  differences: The thesis has twice as many pairs, and context2vec's cosine too. Its substitutes are ranked by context2vec.
  metrics: {spearman_combined: 0.501, spearman_substitutes: 0.273, spearman_embeddings: 0.494}
- source: G Table 4.3
  run: evaluate usim_supervised study.substitutes=gold
  data: usim en
  required_settings: {study.substitutes: gold}
  model: bert-base-uncased
  differences: The thesis has twice as many pairs, and context2vec's cosine too.
  metrics: {spearman_combined: 0.626, spearman_substitutes: 0.563}
- source: G Table 4.6
  run: evaluate wic
  data: wic en
  model: bert-base-uncased
  metrics: {validation_accuracy_averaged: 0.665}
- source: G Table 4.7
  run: evaluate wic
  other_experiments: [wic_cosdist, wic_classif, wic_best]
  data: wic en
  differences: The thesis's best system, a classifier on several frozen encoders.
  metrics: {accuracy: 0.667}
- source: G Table 5.1
  run: evaluate clusterability
  data: usim en
  model: bert-base-uncased
  differences: The thesis has 56 words, not 26, and each metric's best layer.
  metrics: {silhouette_uiaa: 0.69, variance_ratio_uiaa: 0.33, separability_uiaa: -0.48, dip_uiaa: -0.21,
    silhouette_umid: -0.44, variance_ratio_umid: -0.32, separability_umid: 0.43, dip_umid: 0.19}
- source: G Table 6.3
  run: evaluate cosimlex
  data: cosimlex en
  model: bert-base-uncased
  metrics: {subtask_1: 0.715, subtask_2: 0.661}
- source: G Table 6.3
  run: evaluate cosimlex data.language=fi encoder.name=google-bert/bert-base-multilingual-cased
  data: cosimlex fi
  model: bert-base-multilingual-uncased
  differences: Both values are from the best layer on the test data.
  metrics: {subtask_1_best: 0.677, subtask_2_best: 0.388}
- source: G Table 7.6
  run: evaluate polysemy
  data: mono-poly en
  model: bert-base-uncased
  differences: The thesis's bands have four times as many words, and its frequencies are from Google Ngrams.
  metrics: {mono_poly_selfsim: 0.76, mono_poly_paircos: 0.79, mono_poly_frequency: 0.77, bands_selfsim: 0.49,
    bands_paircos: 0.46, bands_frequency: 0.41}
- source: G Table 7.6
  run: evaluate polysemy data.language=fr encoder.name=google-bert/bert-base-multilingual-cased
  data: mono-poly fr
  model: bert-base-multilingual-cased
  differences: The thesis's frequencies are from OSCAR.
  metrics: {mono_poly_selfsim: 0.66, mono_poly_paircos: 0.64, mono_poly_frequency: 0.61, bands_selfsim: 0.38,
    bands_paircos: 0.38, bands_frequency: 0.37}
- source: G Table 7.6
  run: evaluate polysemy data.language=es encoder.name=google-bert/bert-base-multilingual-cased
  data: mono-poly es
  model: bert-base-multilingual-cased
  differences: The thesis's frequencies are from OSCAR.
  metrics: {mono_poly_selfsim: 0.69, mono_poly_paircos: 0.64, mono_poly_frequency: 0.67, bands_selfsim: 0.38,
    bands_paircos: 0.43, bands_frequency: 0.41}
- source: G Tables 8.3 to 8.5
  run: evaluate scalar_ranking
  data: scalar-adjectives en
  model: bert-base-uncased
  differences: The thesis has each metric's best layer, not the last. Its frequencies are from Google Ngrams.
  metrics: {crowd_diffvec-dm: 0.739, crowd_diffvec-wk: 0.706, crowd_diffvec-1+: 0.709, crowd_diffvec-1-: 0.648,
    crowd_diffvec-5: 0.700, crowd_bertsim: 0.646, crowd_freq: 0.606, crowd_sense: 0.658, demelo_diffvec-cd: 0.646,
    demelo_diffvec-wk: 0.584, demelo_diffvec-1+: 0.653, demelo_diffvec-1-: 0.611, demelo_diffvec-5: 0.650,
    demelo_bertsim: 0.591, demelo_freq: 0.575, demelo_sense: 0.493, wilkinson_diffvec-dm: 0.918,
    wilkinson_diffvec-cd: 0.869, wilkinson_bertsim: 0.913, wilkinson_freq: 0.754, wilkinson_sense: 0.721}
- source: G Table 8.6
  run: evaluate indirect_qa
  data: indirect-qa en
  model: bert-base-uncased
  differences: The thesis has each metric's best layer, which for WK is this one. Its frequencies are from Google Ngrams.
  metrics: {accuracy_diffvec-wk: 0.740, accuracy_diffvec-dm: 0.707, accuracy_diffvec-cd: 0.675,
    accuracy_diffvec-1+: 0.715, accuracy_freq: 0.593, accuracy_sense: 0.593, accuracy_always_yes: 0.691}
- source: G Table 8.9
  run: evaluate scalar_ranking data=multi-scale encoder.name=google-bert/bert-base-multilingual-cased
  data: multi-scale fr
  model: bert-base-multilingual-cased
  differences: The thesis has each metric's best layer, not the last. Its frequencies are OSCAR's.
  metrics: {demelo_diffvec-1+: 0.559, demelo_diffvec-wk: 0.517, demelo_freq: 0.602, demelo_sense: 0.512,
    wilkinson_diffvec-1+: 0.672, wilkinson_diffvec-dm: 0.701, wilkinson_freq: 0.567, wilkinson_sense: 0.567}
- source: G Table 8.9
  run: evaluate scalar_ranking data=multi-scale data.language=es encoder.name=google-bert/bert-base-multilingual-cased
  data: multi-scale es
  model: bert-base-multilingual-cased
  differences: The thesis has each metric's best layer, not the last. Its frequencies are OSCAR's.
  metrics: {demelo_diffvec-1+: 0.614, demelo_diffvec-wk: 0.618, demelo_freq: 0.585, demelo_sense: 0.516,
    wilkinson_diffvec-1+: 0.797, wilkinson_diffvec-dm: 0.695, wilkinson_freq: 0.576, wilkinson_sense: 0.644}
- source: G Table 8.9
  run: evaluate scalar_ranking data=multi-scale data.language=el encoder.name=google-bert/bert-base-multilingual-cased
  data: multi-scale el
  model: bert-base-multilingual-uncased
  differences: The thesis has each metric's best layer, not the last. Its frequencies are OSCAR's.
  metrics: {demelo_diffvec-1+: 0.517, demelo_diffvec-wk: 0.539, demelo_freq: 0.596, wilkinson_diffvec-1+: 0.662,
    wilkinson_diffvec-dm: 0.691, wilkinson_freq: 0.676}
- source: G Table 8.10
  run: evaluate scalar_identification
  data: scal-rel en
  model: bert-base-uncased
  differences: The thesis reads each word in sentences from ukWaC, not in shared frames. Its frequencies are from Google Ngrams.
  metrics: {accuracy_adj-rep: 0.946, accuracy_proto-sim: 0.888, accuracy_diffvec: 0.549, accuracy_freq: 0.669,
    accuracy_sense: 0.714}
- source: G Table 9.3
  run: evaluate noun_cloze
  data: noun-properties en
  model: bert-base-uncased
  metrics: {set_a_all: 627, set_a_most: 508, set_a_some: 623, set_b_all: 608, set_b_most: 445, set_b_some: 571}
- source: G Table 9.4
  run: evaluate prototypicality
  data: noun-properties en
  model: bert-base-uncased
  differences: The thesis has the mean over folds, not their pooled predictions.
  metrics: {frozen_accuracy: 0.658, frozen_f1: 0.648, frozen_precision: 0.676, frozen_recall: 0.633}
- source: G Table 9.6
  run: train prototypicality_finetune
  data: noun-properties en
  model: bert-base-uncased
  differences: The thesis trains three epochs, not one, and averages the folds. Its TOK head has 0.696 and 0.642.
  metrics: {accuracy: 0.700, f1: 0.654}
- source: G Table 9.7
  run: train addone
  data: addone en
  model: bert-base-uncased
  differences: The thesis has the TOK head and five epochs, not CLS and two. Its CLS head failed, with an F1 of 0.257.
  metrics: {f1: 0.696, accuracy: 0.912}
- source: LTG model card of flan-t5-definition-en-base
  run: train defmod_oxford
  other_experiments: [score]
  data: oxford en
  differences: This value is for Flan-T5 base, with all weights trained on Oxford's training split, WordNet and CoDWoE.
    Flan-T5 XL has 18.69, and a ROUGE-L of 38.72. defmod_oxford lacks that split, and trains on most of Oxford's
    validation split, without any test gloss or example.
  metrics: {sentence_bleu_ltg: 7.18}
