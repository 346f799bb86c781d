"""WordNet as a graph: each word's synsets in the order of its senses, and their hypernyms."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lexsem.corpora.dictionaries.wordnet import parse_synset
from lexsem.corpora.ledger import Ledger
from lexsem.corpora.lines import Line, read_lines
from lexsem.corpora.wordforms import lemmatize_word, normalize_word

_PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")

type Synset = tuple[str, str]  # a part of speech and an offset


@dataclass(frozen=True)
class WordNetGraph:
    """The sense order and the hypernym relation of WordNet.

    Attributes:
        senses: The synsets of each lower-case word, by part of speech and then in the order of its senses.
        first_lemmas: The first lemma of each synset.
        hypernyms: The direct hypernyms of each synset, including instance hypernyms.
    """

    senses: dict[str, list[Synset]]
    first_lemmas: dict[Synset, str]
    hypernyms: dict[Synset, list[Synset]]

    def get_primary_synonym(self, word: str) -> str:
        """Returns the first lemma of the word's first synset, or the word itself if it has none."""
        senses = self.senses.get(word) or self.senses.get(lemmatize_word(word, "en"))
        return normalize_word(self.first_lemmas[senses[0]]) if senses else word

    def get_ancestors(self, noun: str) -> set[Synset]:
        """Returns the noun's synsets and their transitive hypernyms."""
        ancestors: set[Synset] = set()
        stack = [synset for synset in self.senses.get(normalize_word(noun), ()) if synset[0] == "noun"]
        while stack:
            if (synset := stack.pop()) not in ancestors:
                ancestors.add(synset)
                stack += self.hypernyms[synset]
        return ancestors


def read_wordnet_graph(path: Path, ledger: Ledger) -> Iterator[WordNetGraph]:
    """Yields one graph, read from the `index.*` and `data.*` files in `path`. `ledger` counts the synsets."""
    graph = WordNetGraph({}, {}, {})
    for pos in _PARTS_OF_SPEECH:
        for line in _read_database_lines(path / f"index.{pos}"):
            word, _, synset_count, *fields = line.text.split()
            offsets = fields[-int(synset_count) :]
            graph.senses.setdefault(word.replace("_", " "), []).extend((pos, offset) for offset in offsets)
        for line in _read_database_lines(path / f"data.{pos}"):
            ledger.read += 1
            fields = line.text.partition("|")[0].split()
            graph.first_lemmas[pos, fields[0]] = parse_synset(line.text)[0][0]
            hypernyms = [(pos, fields[index + 1]) for index, field in enumerate(fields) if field in ("@", "@i")]
            graph.hypernyms[pos, fields[0]] = hypernyms
    yield graph


def _read_database_lines(file: Path) -> Iterator[Line]:
    """Returns the lines after the licence, whose lines start with two spaces."""
    return (line for line in read_lines(file) if not line.text.startswith("  "))
