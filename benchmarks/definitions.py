"""One epoch of definition modeling, beside transformers' Seq2SeqTrainer: python benchmarks/definitions.py

All systems train the backbone of `defmod_fr` on the same sample of Littré. The baselines get tokenized rows and use no
marking. lexsem runs without the pointer and the hints, which the baselines lack, and its time includes tokenization.
"""

from fitting import TrainingBenchmark
from transformers import DataCollatorForSeq2Seq, PreTrainedTokenizerFast, Seq2SeqTrainer, Seq2SeqTrainingArguments


def main() -> None:
    benchmark = TrainingBenchmark(
        __doc__,
        "defmod_fr",
        item_count=4000,
        overrides=("model.pointer=false", "model.related_words=0", "datamodule.batch_tokens=1024"),
    )
    model, items = benchmark.module.model, benchmark.items
    sources = model.processor.encode_sources([item.usage for item in items])
    labels = model.processor.encode_glosses([item.gloss for item in items])
    rows = [{"input_ids": list(source.ids), "labels": gloss} for source, gloss in zip(sources, labels, strict=True)]
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=model.processor.gloss_tokenizer, pad_token="[PAD]")
    collator = DataCollatorForSeq2Seq(tokenizer)
    benchmark.compare_trainers(Seq2SeqTrainer, Seq2SeqTrainingArguments, model.network.backbone, collator, rows)


if __name__ == "__main__":
    main()
