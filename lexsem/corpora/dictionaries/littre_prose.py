"""Patterns for the sentences, labels, references and remarks that Littré's markup does not tag."""

import html
import re

_UPPER = "A-ZÀÂÇÉÈÊÎÏÔŒ"

# In this edition, a sentence-initial "À" or "Ô" is often in lower case.
_SENTENCE_BREAK = re.compile(
    rf"""(?<=[.!?])\ (?<!\b[A-KM-Z]\.\ ) (?<!\b[Vv]oy\.\ ) (?<!\bMM\.\ )  # "L." ends a Linnaean name
         (?= [{_UPPER}] | (?<!etc\.\ )(?<!\.\.\ )[àô] )""",
    re.VERBOSE,
)
_ASIDE = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_REFERENCE = re.compile(
    rf""",[ ]
         (?: (?:dans\ |d'après\ |l'abbé\ )?
             (?:[{_UPPER}]\.\ ?|L[AE]\ |D[EU]\ |D'|ST-)* (?![IVX]+e)[{_UPPER}]{{3,}}  # an author
           | (?:l[ae]\ |les\ |l')? [{_UPPER}] (?:[^.,]{{0,45}}[.,]\ ){{1,5}}?         # a title, then its page
             (?: (?:p|t|art|ch|liv)\.\ [\dIVXL] | [IVXL]+, | (?:du\ )?\d+(?:er|e)?[ ,.] | \w+\.?\ 1\d\d\d )
           | [{_UPPER}] [^.,]{{0,45}} \ (?:du\ \d|de\ 1\d\d\d)                        # a dated act
           | (?:Journ|Dict|Gloss|Acad|Rev|Monit|Ordonn|Encycl|Mém|Bibl|Hist|Extr|Lett|ib|id)\.
           | (?:Tarif|Code|Décret|Extrait|Titre|Arrêt|Ordonnance|Journal|Dictionnaire|Enquête)\b
         )""",
    re.VERBOSE,
)

_GRAMMAR_LABEL = r"""
    s\.?\ ?[mf]\b (?:\.\ et\ (?:s\.\ )?f\b)? | v\.?\ ?(?:a|n|réfl|impers|pron)\b | part\.\ passé
  | (?:au\ )? (?:fig|adj|adv|subst|absol|activ|plur|pl|sing|fém|masc|loc|conj|interj) \b
  | (?:invar|invariable|prép|prépos|poss|lat) \.
"""
_USAGE_LABEL = r"""
    (?:très\ |plus\ |pris\ |employé\ )?
    (?: (?:absolu|familière|substantive|adjective|adverbiale|particulière|populaire|ancienne|poétique
          |ironique|impersonnelle|active|passive|neutrale|elliptique|abusive|propre|collective|figuré|spéciale
          |simple|primitive|proverbiale|générale|vulgaire|basse|triviale|morale|ordinaire
          |métaphorique|interrogative)ment
      | néologisme | latinisme | archaïsme | technologie | autrefois | aujourd'hui | jadis | plus\ tard
      | quelquefois | aussi | de\ là | de\ même | (?:peu\ usité|inusité|vieilli|vieux)\ en\ ce\ sens
      | (?:peu\ usité|inusité|vieilli|vieux|familier|(?:locution\ )?populaire)(?=\.)
      | par\ (?:une?\ |extension|exagération|analogie|plaisanterie|dénigrement|antiphrase|ironie|abus|menace
          |antonomase|assimilation|mépris|métonymie|catachrèse|moquerie|dérision|euphémisme|ellipse|injure
          |excellence|suite|restriction|métaphore|hyperbole|comparaison|opposition|corruption)[^.,]*
      | (?:en|dans|au|avec)\ (?:une?\ |l[ea]\ |cet?\ |l')?(?:\w+\ )?
        (?:sens|acception|langage|style|emploi|termes?)\b[^.,]*
      | en\ (?:général|particulier|mauvaise\ part|bonne\ part|parlant\ [^.,]*)
      | au\ (?:propre|figuré|moral|physique|pluriel|singulier|féminin|masculin|passif)
      | avec\ (?:ellipse|suppression|un\ nom|un\ régime|le\ pronom)[^.,]*
      | (?:chez\ |(?:au|aux|dans\ le)\ jeux?\ |dans\ l'ancien)[^.,;]*
    )
"""
# "Terme de marine." is a label, but "Terme de mépris qui désigne un avare." is the definition itself.
_TERM_LABEL = r"""
    (?:ancien\ |vieux\ )?
    (?: (?:terme|mot) \ [^.]{0,80} (?:vieilli|usité|forgé|familier|populaire|burlesque|\bbas\b) [^.]{0,25}
        (?:\.\s*|$)
      | termes?\ (?![^.]*\ (?:qui|par\ lequel|dont)\ ) [^.]* (?:\.\s*|$) )
"""
_LABEL = re.compile(
    rf"""(?:et\ |ou\ )?
         (?: {_TERM_LABEL}
           | (?:{_GRAMMAR_LABEL}) [\s.,:]*
           | (?:{_USAGE_LABEL}) (?:\s*[.,:]\s*|$|\ (?=et\ )) )""",
    re.VERBOSE | re.IGNORECASE,
)
_PREPOSITIONAL_LABEL = re.compile(
    r"(?:en|dans|aux?|à|sur|par|parmi|sous|selon|suivant|d'après|avant|depuis) [^.,;]*(?:[.,]\s*|$)",
    re.IGNORECASE,
)
# For a modifier, "En silence, sans bruit" is the definition itself, so only a field of study is a label.
_DOMAIN_LABEL = re.compile(r"(?:en |dans la |dans l')\w+(?:ie|ique|ure|ine)(?:\. |, (?=qui |se dit))", re.IGNORECASE)

CROSS_REFERENCE = re.compile(
    r"""\b(?:voy(?:\.|ez\b) | synonymes?\ d | dit\ (?:\w+\ )?pour\b)
      | ^(?: (?:l[ae]\ )?même\ (?:chose\ |sens\ )?qu | autre\ nom\ d
           | (?:ancienne|autre|fausse|mauvaise)\ (?:orthographe|forme|leçon) )""",
    re.VERBOSE | re.IGNORECASE,
)
REMARK = re.compile(
    r"""^(?:ils?|elles?|on|je|nous|vous|tu|cela|ceci|cet|cette|ces|voilà|voici|mais|quand|lorsque|si|s'il
           |ne\ se\ dit|(?:ne\ )?s'emploie|se\ (?:construit|joint|prend|met|trouve)|construit\ avec
           |(?:suivi|précédé)\ d(?:e|'un)|étym|hist|rem|ajoutez|proverbes?|prov|[xiv]+e\ s)\b
      | ^(?:j'|c'est|c'était|ce\ (?!qu|dont|\w+\ (?:quoi|qui|où)\b))
      | \b(?:même\ (?:sens|signification)|sens\ analogue|ce\ (?:sens|mot)|cet\ emploi|se\ conjugue
           |(?:le|au|du)\ subjonctif|l'indicatif|l'infinitif|pour\ (?:sujet|régime)|sous-entendue?|loc\.\ \w+
           |(?:cette|ces|la)\ (?:acception|locution|phrase)s?(?!\ (?:qu|d))|part(?:icipe|\.)\ passé
           |au\ (?:pluriel|singulier|féminin|figuré)|on\ dit\ aussi
           |(?:guère|peu|seulement)\ usitée?)\b
      | ^(?:in)?usité""",
    re.VERBOSE | re.IGNORECASE,
)


def remove_asides(text: str) -> str:
    """Returns `text` without parentheses (etymologies and references) and brackets (editorial insertions).

    HTML entities are decoded, and white space is collapsed.
    """
    aside_count = text.count("(") + text.count("[")
    while aside_count:
        text, aside_count = _ASIDE.subn("", text)
    return " ".join(html.unescape(text).split())


def split_sentences(text: str) -> list[str]:
    """Returns the sentences before the first untagged reference, whose abbreviations make its end undetectable."""
    if len(text) < 2:
        return []
    if reference := _REFERENCE.search(text):
        text = f"{text[: reference.start()]}."
    return [sentence for sentence in _SENTENCE_BREAK.split(text.lstrip(".,;° ")) if sentence]


def split_labels(text: str, pos: str | None = None) -> tuple[str, str]:
    """Returns the labels at the start of `text`, and the remaining text.

    If `pos` is `noun` or `verb`, a prepositional phrase such as "Dans un moulin," also counts as a label.
    """
    context_label = _PREPOSITIONAL_LABEL if pos in ("noun", "verb") else _DOMAIN_LABEL
    end = 0
    while label := _LABEL.match(text, end) or context_label.match(text, end):
        end = label.end()
    return text[:end], text[end:]
