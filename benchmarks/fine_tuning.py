"""One epoch of fine-tuning on WiC, beside transformers' Trainer: python benchmarks/fine_tuning.py

All systems get the same encoder and pairs, with both sentences in one input. The baselines get tokenized rows and use
the classification head of `transformers`. lexsem's time includes tokenization and span alignment.
"""

from fitting import TrainingBenchmark
from transformers import AutoModelForSequenceClassification, DataCollatorWithPadding, Trainer, TrainingArguments


def main() -> None:
    benchmark = TrainingBenchmark(__doc__, "wic_classif", item_count=1800)
    model = benchmark.module.model
    rows = [
        {**model.tokenizer(pair.first.text, pair.second.text), "labels": int(pair.label)} for pair in benchmark.items
    ]
    classifier = AutoModelForSequenceClassification.from_pretrained(model.backbone.name_or_path)
    benchmark.compare_trainers(Trainer, TrainingArguments, classifier, DataCollatorWithPadding(model.tokenizer), rows)


if __name__ == "__main__":
    main()
