"""Overrides with characters that Hydra's grammar does not accept by default."""

import json
import shutil

import pytest
from hydra.core.override_parser.overrides_parser import OverridesParser

from lexsem.cli.grammar import extend_override_grammar


def parse_override(text):
    extend_override_grammar()
    return OverridesParser.create().parse_override(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("données.xlsx", "données.xlsx"),
        ("[pièce, 银行, किताब, 1]", ["pièce", "银行", "किताब", 1]),
        ("{clé: [été], b: null}", {"clé": ["été"], "b": None}),
        ("/mes données/l'été d'avant #2 R&D.csv", "/mes données/l'été d'avant #2 R&D.csv"),
        ("[aujourd'hui,l'eau,'a,é']", ["aujourd'hui", "l'eau", "a,é"]),
        (r"'l\'é'", "l'é"),
        ("[<t>,</t>]", ["<t>", "</t>"]),
        ("~/données", "~/données"),
        ("1é3", "1é3"),
        ("1e3", 1000.0),
    ],
)
def test_unquoted_value_keeps_its_text(text, expected):
    assert parse_override(f"key={text}").value() == expected


def test_key_may_have_any_letter():
    override = parse_override("~study.lists.français")
    assert (override.key_or_group, override.is_delete()) == ("study.lists.français", True)


def test_sweep_values_are_unchanged_by_second_parse():
    texts = parse_override("key=é,l'è,[à,ù]").sweep_string_iterator()
    assert [parse_override(f"key={text}").value() for text in texts] == ["é", "l'è", ["à", "ù"]]


def test_sweep_with_non_ascii_paths_runs_and_resumes(lexsem, tmp_path):
    directory = tmp_path / "l'été 2"
    settings = ["experiment=topsim_artificial", "data.runs=1", "study.permutations=20", "logger.mode=disabled"]
    lexsem("evaluate", "-m", *settings, "name=é,è", f"hydra.sweep.dir={directory}")
    shutil.rmtree(directory / "1")
    lexsem("evaluate", f"resume={directory}")
    assert [json.loads((directory / job / "run.json").read_bytes())["config"]["name"] for job in "01"] == ["é", "è"]
