"""Word forms that neither the lemmatizer nor a comparison of spellings connects to their lemma."""

from functools import lru_cache

import regex

from lexsem.corpora.wordforms import normalize_word

# Spanish and Portuguese "ir" and "ser" share these forms.
_IBERIAN_PRETERITE_FORMS = (
    "fui fuis- fue fuimos fueron fuera- fuere- fues- fuér- fués- foi fomos fost- fora foram for fores forem foss- fôs-"
)
# Forms that share too little spelling with their lemma, and that the lemmatizer may lack or assign to a homograph.
# A trailing hyphen makes a form a prefix, which must not start common forms of other lemmas. The table is consulted
# in any language, since the data may declare none.
_SUPPLETIVE_FORMS = f"""
    be: am is are was were 's 're 'm isn't aren't wasn't weren't ain't; go: went gone; have: had has 've 'd
    not: n't; will: would 'll wo; good: better best; well: better best good; bad: worse worst
    many: more most; much: more most; little: less least; person: people; think: thought; teach: taught; seek: sought
    buy: bought; bring: brought; catch: caught; eat: ate; i: me; we: us; she: her; cow: kine; ill: worse worst
    lie: lay lain lying; see: saw; light: lit; slay: slew; die: dying dice; penny: pence; do: did done; stand: stood
    badly: worse worst; shine: shone
    aller: va vas vais vont ira irai- iras irez iriez irions irons iront aille ailles aillent; œil: yeux
    être: suis es est sommes sont étai- étant été êtes étiez étions fus fut furent fuss- fû- sera- serez seri- seron-
    être: sois soit soient soyez soyons; avoir: ai as a ont aie aies ait aient ayant ayez ayons aura- aurez auri- auron-
    avoir: eu eue eues eus eut eurent euss- eû-; savoir: su sus sut; bon: meilleur-; bien: mieux mejor; mauvais: pire-
    sein: bin bist ist sind war waren warst wart wäre- wärst wärt gewesen; viel: mehr meist-; gern: lieber liebsten
    gut: besser- beste bestem besten bester bestes; essen: ass assen asst
    zijn: ben bent is was waren geweest; goed: beter- best-; veel: meer meest-; god: bedre bedst- best- bättre bäst-
    bra: bättre bäst-; liten: små mindre minst-; vara: är; være: er; dålig: sämre sämst-; gammal: äldre äldst-
    ir: voy vas va vamos vais van vaya- vayáis ve vete vámonos iba- íbamos yendo vou vai vão vá vás ia ias iam íamos
    ir: {_IBERIAN_PRETERITE_FORMS}; ser: es eres era- éra- é és {_IBERIAN_PRETERITE_FORMS}
    bueno: mejor-; malo: peor-; bom: melhor-
    grande: mayor- maior- maggior- máxim- massim-; pequeño: menor-; pequeno: menor-; mau: pior-; haber: he hay hub-
    andare: va vai vado vada vadano vanno vo; buono: miglior- ottim-; cattivo: peggior- pessim-
    essere: è sono sei sia siamo siano siate siete era erano erav- eri ero fu fui fummo furono fosse fossero fossi-
    essere: foste fosti sarà sarò sarai saranno sare- stata state stati stato
    sum: es- er- fu-; fero: tul- lat-; bonus: melior- melius optim-; malus: peior- peius pessim-
    идти: шёл шел шл- шедш-; человек: люд-; ребёнок: дет-; ребенок: дет-; год: лет; хороший: лучш-; хорошо: лучше
    говорить: сказа- скаж-; брать: взя- возьм-; класть: положи-; ловить: пойма-
    плохой: хуж- худш-; плохо: хуже; быть: есть буд-; iść: szed- sz-; człowiek: ludz-; rok: lat- let-
    dobry: lep- najlep-; być: jest- są; být: js- je; olla: on ovat lien-; hyvä: parem- parha- paras parahi-
"""
# English inflections that the lemmatizer assigns to a homograph. Unlike `_SUPPLETIVE_FORMS`, they are used in searches.
_IRREGULAR_ENGLISH_FORMS = """
    awake: awoken; axis: axes; basis: bases; bear: bore born; bend: bent; bid: bade bidden; bind: bound; bite: bit
    break: broke; calf: calves; cleave: cleft clove; datum: data; dive: dove; drink: drunk; far: further; feel: felt
    gild: gilt; go: gone; grind: ground; half: halves; leaf: leaves; leave: left; life: lives; melt: molten
    old: eldest; rend: rent; ring: rung; rise: rose; shake: shook; shelf: shelves; shoot: shot; sink: sunken
    slay: slew; smell: smelt; spell: spelt; swear: swore; thief: thieves; think: thought; tread: trod; wife: wives
    win: won; wind: wound
"""


@lru_cache
def _parse_form_table(table: str) -> dict[str, list[str]]:
    """Returns the normalized forms by lemma. The entries of `table` are `lemma: form form`, and a lemma may repeat."""
    forms_by_lemma: dict[str, list[str]] = {}
    for entry in regex.split(r"[;\n]", table.strip()):
        lemma, _, forms = normalize_word(entry).partition(":")
        forms_by_lemma.setdefault(lemma.strip(), []).extend(forms.split())
    return forms_by_lemma


def is_suppletive(word: str, lemma: str) -> bool:
    """Returns whether the normalized `word` is a listed suppletive form of the normalized `lemma`."""
    forms = _parse_form_table(_SUPPLETIVE_FORMS).get(lemma, ())
    return any(word.startswith(form[:-1]) if form.endswith("-") else word == form for form in forms)


def find_irregular_english_lemmas(word: str) -> list[str]:
    """Returns the lemmas of which the normalized `word` is a listed irregular form."""
    return [lemma for lemma, forms in _parse_form_table(_IRREGULAR_ENGLISH_FORMS).items() if word in forms]
