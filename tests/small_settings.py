"""The settings with which each experiment runs on the files of `tiny_runs`. Braces stand for models."""


def select_data(kind, name):
    return f"data={kind} data.path={name}"


PAIRS, TEXT, ENGLISH = (
    select_data("pairs", "pairs.csv"),
    select_data("text", "text.txt"),
    select_data("dictionary", "english.csv"),
)
BERT, SPLIT, LABELS = "encoder.name={bert}", "datamodule.fractions=[2,1,1]", select_data("usages", "usages.csv")
TUNED, SUBSTITUTES = "model.name={bert} model.frozen_layers=null", select_data("usages", "substitutes.csv")
SHORT, SYNONYMS = "model.generation.max_tokens=3", "study.annotator.candidates=synonyms.txt"
PANEL = "study.panel.trained.cbow.dimension=4 study.panel.trained.skipgram=null"
SETTINGS = {
    "addone wic_best wic_classif wic_cosdist": f"{PAIRS} {TUNED}",
    "prototypicality_finetune": f"{select_data('pairs', 'folds.csv')} {TUNED}",
    "coinco_usim_cosdist": f"{SUBSTITUTES} {TUNED} {SPLIT}",
    "paraphrase_classif": f"{select_data('pairs', 'paraphrases.csv')} {TUNED} {SPLIT}",
    "substitutes_classif": f"{select_data('text', 'frames.txt')} {TUNED} {SPLIT} "
    "data.pairing.synonyms.path=synonyms.txt data.pairing.ranker.name={bert}",
    "defmod_en defmod_fr": f"{ENGLISH} {SPLIT} {SHORT} evaluation.judge={{bert}} model.meaning_encoder={{model2vec}}",
    "defmod_fr_pretrained": f"{select_data('dictionary', 'dictionary.csv')} {SPLIT} {SHORT} "
    "evaluation.judge={bert} model.name={t5} model.meaning_encoder={model2vec}",
    "defmod_oxford": f"{ENGLISH} {SPLIT} {SHORT} evaluation.judge=null model.name={{t5}} "
    "datamodule.train_on_validation=0.5 datamodule.require_example=false",
    "defmod_pretrained": f"{ENGLISH} {SPLIT} {SHORT} evaluation.judge={{bert}} model.name={{t5}}",
    "defmod_endpoint": f"{ENGLISH} {SPLIT} evaluation.judge={{bert}} model.name=mock model.prompt.shots=2",
    "defmod_llm": f"{ENGLISH} {SPLIT} {SHORT} evaluation.judge=null model.name={{chat}} model.prompt.shots=1",
    "defmod_vectors": f"{ENGLISH} {SPLIT} {SHORT} datamodule.encoders.sgns=vectors.txt",
    "revdict_en": f"{ENGLISH} {SPLIT} encoder.name=vectors.txt model.gloss_encoder={{bert}} model.frozen_layers=null",
    "revdict_fr": f"{ENGLISH} {SPLIT} {BERT}",
    "codwoe_build": f"{ENGLISH} datamodule.encoders.sgns=vectors.txt",
    "codwoe_defmod": f"data.path=codwoe.json {SPLIT} {SHORT} evaluation.mover_model={{bert}}",
    "codwoe_revdict": f"data.path=codwoe.json {SPLIT}",
    "codwoe_score": "data.path=codwoe.json study.submission=codwoe.json study.track=revdict",
    "lookup": f"{select_data('dictionary', 'others.csv')} ckpt={{reverse}} study.sentence_encoder={{bert}}",
    "drafts": f"{select_data('dictionary', 'dictionary.csv')} {SPLIT} datamodule.examples_per_sense=1 "
    "study.max_senses=6 study.judge={bert} ckpt={definitions}",
    "probe probe_ner probe_wsd": f"{LABELS} {BERT}",
    "probe_mlm": f"{TEXT} {BERT}",
    "vectors_char": f"{TEXT} model.dimension=8 datamodule.fractions=[1,1,1]",
    "vectors_context2vec vectors_electra vectors_word2vec": TEXT,
    "vectors_fasttext": f"{TEXT} model.bucket=100",
    "analogy": f"{select_data('analogy-fr', 'analogies.txt')} {BERT}",
    "concentration decomposition segment_bias type_cohesion": f"{TEXT} {BERT}",
    "sentence_similarity usim wic wic_prototypes word_similarity": f"{PAIRS} {BERT}",
    "cosimlex": f"{select_data('pairs', 'twice.csv')} {BERT}",
    "usim_supervised": f"{select_data('pairs', 'rated.csv')} {BERT} {SYNONYMS}",
    "prototypicality": f"{select_data('pairs', 'folds.csv')} {BERT}",
    "clusterability": f"{TEXT} {BERT} study.words=[bank] study.most_usages=9",
    "senses": f"{TEXT} {BERT} study.words=[bank] study.most_usages=9 ckpt={{pretrained}}",
    "lexsub": f"{SUBSTITUTES} {BERT}",
    "polysemy": f"{select_data('usages', 'senses.csv')} {BERT} study.size=4",
    "transformations": f"{select_data('transformations', 'kinds.csv')} {BERT}",
    "scalar_ranking": f"{select_data('scales', 'scales.csv')} {BERT} study.dictionary=null study.seeds=[[ice,cream]]",
    "scalar_identification": f"{select_data('usages', 'adjectives.csv')} {BERT}",
    "indirect_qa": f"{PAIRS} {BERT} study.dictionary=null",
    "noun_cloze": f"{select_data('cloze', 'cloze.csv')} {BERT}",
    "topsim_artificial": "data.runs=1 study.permutations=20",
    "topsim_definitions": f"{ENGLISH} {BERT} study.grid.controls=[stop_words,paraphrases]",
    "topsim_sentences": f"{TEXT} {BERT} study.size=40",
    "substitution": f"{TEXT} {BERT} {PANEL} study.k=[1,2] study.panel.others=[{{electra}}]",
    "substitution_contexts": f"{TEXT} {BERT} study.pairs.words=[ice,bank] study.most_contexts=9",
    "substitution_answers": f"data.path=answers.csv {BERT} {PANEL} study.text=text.txt",
}
BY_NAME = {name: settings for names, settings in SETTINGS.items() for name in names.split()}
CHECKPOINTS = ("definitions", "reverse", "pretrained", "electra")
