"""The metrics that compare generated glosses with gold ones, for several systems at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from lexsem.encoders.transformer.encoder import Encoder
from lexsem.metrics.glosses import (
    ItemStatistics,
    compute_huang_bleu,
    compute_ltg_bleu,
    compute_ltg_rouge_l,
    compute_rouge_l,
    extract_bleu_statistics,
    extract_chrf_statistics,
)
from lexsem.metrics.meaning import Judgment, SenseInventory, judge_glosses
from lexsem.records import DefinedUsage


class GlossMetric(NamedTuple):
    """A metric for which higher is better.

    Attributes:
        title: The header of its column.
        label: Its full name. `{candidate_count}` is replaced by the number of the round trip's candidates.
        extract_statistics: Takes the predictions and the items. None if the metric is a field of `Judgment`.
    """

    title: str
    label: str
    extract_statistics: Callable[[Sequence[str], Sequence[DefinedUsage]], ItemStatistics] | None = None


def _extract_corpus_statistics(
    extract: Callable[[Sequence[str], Sequence[str]], ItemStatistics],
    predictions: Sequence[str],
    items: Sequence[DefinedUsage],
) -> ItemStatistics:
    return extract(predictions, [item.gloss for item in items])


def _extract_percentages(
    score: Callable[[str, str], float], predictions: Sequence[str], items: Sequence[DefinedUsage]
) -> ItemStatistics:
    pairs = zip(predictions, items, strict=True)
    return ItemStatistics.from_scores([100 * score(prediction, item.gloss) for prediction, item in pairs])


def _extract_huang_bleu(predictions: Sequence[str], items: Sequence[DefinedUsage]) -> ItemStatistics:
    references, headwords = [item.gloss for item in items], [item.headword for item in items]
    return ItemStatistics.from_scores(100 * compute_huang_bleu(predictions, references, headwords))


GLOSS_METRICS = {
    "bleu": GlossMetric("BLEU", "BLEU", partial(_extract_corpus_statistics, extract_bleu_statistics)),
    "chrf": GlossMetric("chrF", "chrF", partial(_extract_corpus_statistics, extract_chrf_statistics)),
    "rouge_l": GlossMetric("ROUGE-L", "ROUGE-L", partial(_extract_percentages, compute_rouge_l)),
    "sentence_bleu_ltg": GlossMetric(
        "LTG BLEU", "Sentence BLEU, LTG protocol", partial(_extract_percentages, compute_ltg_bleu)
    ),
    "rouge_l_ltg": GlossMetric(
        "LTG ROUGE-L", "ROUGE-L, LTG protocol", partial(_extract_percentages, compute_ltg_rouge_l)
    ),
    "sentence_bleu_huang": GlossMetric("Huang BLEU", "Sentence BLEU, Huang protocol", _extract_huang_bleu),
    "bertscore": GlossMetric("BERTScore", "BERTScore"),
    "round_trip": GlossMetric("round trip", "Round trip among {candidate_count}"),
    "sense_accuracy": GlossMetric("sense accuracy", "Sense accuracy"),
}


class GlossScorer:
    """Scores glosses of `items`.

    Args:
        items: The items, with their gold glosses.
        judge: The sentence encoder. None omits the metrics that need it.

    Attributes:
        metric_keys: The keys in `GLOSS_METRICS` of the metrics that are defined for `items` and `judge`.
    """

    def __init__(self, items: Sequence[DefinedUsage], judge: Encoder | None) -> None:
        self.references, self.headwords = [item.gloss for item in items], [item.headword for item in items]
        self.senses, self._items, self._judge = SenseInventory(self.headwords, self.references), items, judge
        self.metric_keys = [key for key in GLOSS_METRICS if judge is not None or key not in Judgment._fields]
        if not self.senses.weights.any():
            self.metric_keys = [key for key in self.metric_keys if key != "sense_accuracy"]

    def extract_statistics[Name](
        self, requests: Mapping[tuple[str, Name], Sequence[str]]
    ) -> dict[tuple[str, Name], ItemStatistics]:
        """Returns the statistics of each request. The judge encodes all requests' glosses together.

        Args:
            requests: By metric key and system name, a gloss for each item.
        """
        judged_glosses = dict.fromkeys(
            tuple(glosses) for (key, _), glosses in requests.items() if key in Judgment._fields
        )
        judgments = {}
        if self._judge is not None and judged_glosses:
            systems = dict(enumerate(judged_glosses))
            results = judge_glosses(self._judge, systems, self.references, self.senses)
            judgments = {glosses: results[index] for index, glosses in systems.items()}
        statistics = {}
        for (key, name), glosses in requests.items():
            if extract := GLOSS_METRICS[key].extract_statistics:
                statistics[key, name] = extract(glosses, self._items)
            else:
                weights = self.senses.weights if key == "sense_accuracy" else None
                statistics[key, name] = ItemStatistics.from_scores(judgments[tuple(glosses)]._asdict()[key], weights)
        return statistics
