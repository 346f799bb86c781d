import gzip
import struct
from itertools import islice

import pytest

from lexsem.corpora.dictionaries.littre import read_littre
from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError
from lexsem.records import Entry


def format_article(header, *paragraphs):
    lines = [line if line.startswith("<b>") else f"    {line}" for line in paragraphs]
    return "\n".join([f"<i><small>{header}</small></i>", *lines])


def format_citation(text):
    return (
        f'\n<span foreground="#0000CD">{text}</span>, <span foreground="#B22222">DURAND</span>, '
        '<span foreground="#556B2F">Contes, II, 4</span>.'
    )


def write_dictionary(directory, articles):
    index = content = b""
    for keys, text in articles.items():
        location = struct.pack(">II", len(content), len(text.encode()))
        index += b"".join(key.encode() + b"\0" + location for key in keys.split("|"))
        content += text.encode()
    (directory / "XMLittre.idx").write_bytes(index)
    (directory / "XMLittre.dict.dz").write_bytes(gzip.compress(content))


@pytest.fixture
def ledger():
    return Ledger()


@pytest.fixture
def read_article(tmp_path, ledger):
    def read_article(keys, header, *paragraphs):
        write_dictionary(tmp_path, {keys: format_article(header, *paragraphs)})
        return list(read_littre(tmp_path, ledger))

    return read_article


def test_read_littre_assigns_examples_to_their_sense(read_article, ledger):
    entries = read_article(
        "SEAU",
        "(sô) s. m.",
        "<b>1°</b> Récipient à anse. Le seau est percé." + format_citation("Elle posa ses deux seaux"),
        "Seau à glace, celui où l'on rafraîchit le vin." + format_citation("Le seau à glace déborde"),
        "<b>2°</b> Fig. Grande quantité." + format_citation("Il versait des seaux de larmes"),
        "<b><big>HISTORIQUE</big></b>",
        "XIIIe s." + format_citation("Un seel plein"),
    )
    assert entries == [
        Entry("seau", "Récipient à anse.", ("Le seau est percé.", "Elle posa ses deux seaux"), "noun"),
        Entry("seau", "Grande quantité.", ("Il versait des seaux de larmes",), "noun"),
    ]
    assert (ledger.read, ledger.dropped) == (3, {"idiom or example": 1})


@pytest.mark.parametrize(
    ("keys", "header", "word", "pos"),
    [
        ("ETE|ETE.1|ÉTÉ|ÉTÉ.1", "(é-té) s. m.", "été", "noun"),
        ("LEGER, ERE|LÉGER|LÉGER, ÈRE", "(lé-jé, jê-r') adj.", "léger", "adjective"),
        ("EVADER|EVADER (S')|S'EVADER|S'ÉVADER|ÉVADER|ÉVADER (S')", "(é-va-dé) v. réfl.", "évader", "verb"),
        ("A TATONS|TATONS|TATONS (A)|TÂTONS|TÂTONS (À)|À TÂTONS", "(tâ-ton) loc. adv.", "à tâtons", "adverb"),
        ("BALAI|TULIPE", "(tu-li-p') s. f.", "tulipe", "noun"),
        ("OUF !", "(ouf) interj.", "ouf", "interjection"),
        ("ZUT", "(zut)", "zut", None),
    ],
)
def test_read_littre_parses_citation_form_and_part_of_speech(read_article, keys, header, word, pos):
    assert read_article(keys, header, "Partir.") == [Entry(word, "Partir.", (), pos)]


@pytest.mark.parametrize(
    "paragraph",
    [
        "Terme de marine. Petit récipient.",
        "Ancien terme de chimie. Petit récipient.",
        "Fig. et familièrement. Petit récipient.",
        "Par extension, petit récipient.",
        "Au plur. Petit récipient.",
        "Mot vieilli. Petit récipient.",
        "Dans les moulins, petit récipient.",
        "Le seau, petit récipient.",
        "Petit récipient (du latin, dit-on).",
        "Petit récipient, DURAND.",
        "Petit récipient, Traité des puits, t. II, p. 12.",
        "Petit récipient ; on le dit peu.",
        "Petit récipient, et, par extension, son contenu.",
    ],
)
def test_read_littre_strips_labels_references_and_comments(read_article, paragraph):
    assert read_article("SEAU", "(sô) s. m.", paragraph) == [Entry("seau", "Petit récipient.", (), "noun")]


@pytest.mark.parametrize(
    ("header", "paragraph", "gloss"),
    [
        ("adv.", "En silence, sans bruit.", "En silence, sans bruit."),
        ("s. m.", "Action de ranger ; son résultat.", "Action de ranger ; son résultat."),
        ("s. m.", "Terme de mépris qui désigne un avare.", "Terme de mépris qui désigne un avare."),
        ("s. m.", "Outil de M. Durand, en fer, etc. et creux.", "Outil de M. Durand, en fer, etc. et creux."),
        ("adj.", "Il se dit d'un fruit qui tombe tôt.", "Se dit d'un fruit qui tombe tôt."),
        ("s. m.", "Nom, dans l'Ain, du geai, Gloss. bressan, p. 3.", "Nom, dans l'Ain, du geai."),
        ("v. a.", "Oter la mousse.", "Ôter la mousse."),
    ],
)
def test_read_littre_preserves_definitions_that_resemble_labels(read_article, header, paragraph, gloss):
    assert [entry.gloss for entry in read_article("BLURER", header, paragraph)] == [gloss]


@pytest.mark.parametrize(
    ("keys", "header", "paragraph", "reason"),
    [
        ("SEAU", "s. m.", "Voy. BAQUET.", "cross-reference only"),
        ("SEAU", "s. m.", "Synonyme de baquet.", "cross-reference only"),
        ("SEAU", "s. m.", "Fig." + format_citation("Un seau d'ennuis"), "no definition"),
        ("SEAU", "s. m.", "Vieux.", "no definition"),
        ("SEAU", "s. m.", "M.", "no definition"),
        ("SEAU", "s. m.", "À pleins seaux, en abondance.", "idiom or example"),
        ("SEAU", "s. m.", "Il n'a pas de féminin.", "remark on usage"),
        ("SEAU", "s. m.", "Il se dit aussi des choses.", "remark on usage"),
        ("SEAU", "s. m.", "Baquet selon DURAND.", "reference inside the definition"),
        ("SEAU", "s. m.", "Baquet" + " très" * 70 + " grand.", "too long"),
        ("PORTE-CLEF", "s. m.", "Des portes-clefs dorés.", "idiom or example"),
        ("LAVÉ, ÉE", "part. passé de laver.", "Des vitres lavées.", "idiom or example"),
        ("VIF, IVE", "adj.", "Eau vive, eau qui court.", "idiom or example"),
        ("VIF, IVE", "adj.", "S. f. Poisson à épines.", "sense of the feminine only"),
        ("JETER", "v. a.", "Laisser ce qu'on jette.", "idiom or example"),
        ("BOIRE", "v. a.", "Avoir trop bu, être gris.", "idiom or example"),
        ("BOIRE", "v. a.", "Sans complément.", "not worded as a definition"),
    ],
)
def test_read_littre_counts_non_definitions_by_reason(read_article, ledger, keys, header, paragraph, reason):
    assert read_article(keys, header, paragraph) == []
    assert (ledger.read, ledger.dropped) == (1, {reason: 1})


@pytest.mark.parametrize(
    ("keys", "header", "gloss"),
    [("BOSSÉ, ÉE", "adj.", "Qui a une bosse."), ("ÉTINCELER", "v. n.", "Lancer des étincelles.")],
)
def test_read_littre_accepts_a_derived_word_in_the_gloss(read_article, keys, header, gloss):
    assert [entry.gloss for entry in read_article(keys, header, gloss)] == [gloss]


def test_read_littre_drops_the_subsenses_of_an_idiom(read_article, ledger):
    paragraphs = ["<b>1°</b> Seau d'eau, averse.", "Fig. Déception.", "<b>2°</b> Baquet."]
    assert [entry.gloss for entry in read_article("SEAU", "s. m.", *paragraphs)] == ["Baquet."]
    assert ledger.dropped == {"idiom or example": 1, "sub-sense of an idiom": 1}


def test_read_littre_uses_the_infinitive_for_a_pronominal_sense(read_article):
    entries = read_article("LAVER", "v. a.", "<b>1°</b> Se laver, v. réfl. Faire sa toilette. Il se lave le soir.")
    assert entries == [Entry("laver", "Faire sa toilette.", ("Il se lave le soir.",), "verb")]


def test_read_littre_scopes_part_of_speech_labels(read_article):
    entries = read_article(
        "RAPIDE|RAPIDE, IDE",
        "adj.",
        "<b>1°</b> Qui va vite.",
        "S. m. Train direct.",
        "<b>2°</b> Qui dure peu.",
        "<b>3°</b> S. m. Courant violent.",
        "<b>4°</b> Homme pressé.",
        "<b>5°</b> Qui est en pente.",
    )
    assert [entry.pos for entry in entries] == ["adjective", "noun", "adjective", "noun", "noun", "adjective"]


def test_read_littre_infers_a_noun_from_the_gloss(read_article):
    assert [entry.pos for entry in read_article("RAPIDE", "adj.", "Celui qui court vite.")] == ["noun"]


def test_read_littre_preserves_the_form_of_a_derived_feminine_noun(read_article):
    entries = read_article("VIF, IVE", "adj.", "S. f. La vive, poisson à épines.")
    assert entries == [Entry("vive", "Poisson à épines.", (), "noun")]


@pytest.mark.parametrize(
    "next_sentence",
    [
        "Fig.",
        "Seau de nuit, vase que l'on garde près du lit.",
        "On dit aussi seille.",
        "Mesure pour le grain.",
    ],
)
def test_read_littre_stops_examples_at_another_sense(read_article, next_sentence):
    [entry] = read_article(
        "SEAU",
        "s. m.",
        "Baquet." + format_citation("Le seau fuit") + f" {next_sentence}" + format_citation("Un autre seau"),
    )
    assert entry.examples == ("Le seau fuit",)


def test_read_littre_cleans_and_ranks_examples(read_article):
    [entry] = read_article(
        "SEAU",
        "s. m.",
        "Baquet. Seau neuf. Il est souvent en bois. On vida le seau, Journ. des puits, 3 mai 1870, p. 2."
        + format_citation("Elle en remplit trois autres")
        + format_citation(".... il [le valet] lâcha son seau"),
    )
    assert entry.examples == (
        "On vida le seau.",
        "il lâcha son seau",
        "Seau neuf.",
        "Elle en remplit trois autres",
    )


@pytest.mark.parametrize("name", ["XMLittre.idx", "XMLittre.dict.dz"])
def test_read_littre_rejects_a_corrupted_or_missing_file(tmp_path, ledger, name):
    write_dictionary(tmp_path, {"SEAU": format_article("s. m.", "Baquet.")})
    file = tmp_path / name
    file.write_bytes(file.read_bytes()[:-3])
    with pytest.raises(InputError, match="intact copies"):
        list(read_littre(tmp_path, ledger))
    file.unlink()
    with pytest.raises(InputError, match="intact copies"):
        list(read_littre(tmp_path, ledger))


def test_read_littre_parses_the_published_dictionary(public_data, ledger):
    entries = list(islice(read_littre(public_data("littre"), ledger), 2000))
    assert ledger.read == len(entries) + ledger.dropped.total()
    assert sum(bool(entry.examples) for entry in entries) > 800
    assert all(entry.word.islower() and "<" not in entry.gloss for entry in entries)
    first = next(entry for entry in entries if entry.word == "abattre")
    assert (first.pos, first.gloss[:13]) == ("verb", "Jeter à terre")
