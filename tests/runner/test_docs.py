"""The tutorial and all Python in the docs run with tiny models, and every other command composes."""

import ast
import re
import shlex
import shutil

import numpy as np
import pytest
from hydra import compose, initialize_config_dir

from lexsem import Encoder
from lexsem.cli.config_sources import CONFIG_DIRECTORY
from lexsem.cli.experiments import list_experiments

ROOT = CONFIG_DIRECTORY.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
KINDS = {
    "definitions": "definitions",
    "fine-tuning": "pairs",
    "language-models": "language_model",
    "reverse-dictionaries": "reverse",
    "vectors": "characters",
}


def read_code_blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", page.read_text(encoding="utf-8").replace("\\\n", " "), re.DOTALL)


def find_commands():
    lines = (
        line
        for page in PAGES
        if page.stem != "extending"
        for kind, code in read_code_blocks(page)
        if kind == "sh"
        for line in code.splitlines()
    )
    for line in lines:
        if match := re.match(r"(?:python|lexsem) (train|evaluate)(?:\.py)? (experiment=.*)", line):
            yield match[1], match[2]


def test_tutorial_runs(lexsem, files, tiny_model, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, source in (("mine.csv", "english.csv"), ("words.csv", "others.csv"), ("mine.txt", "text.txt")):
        shutil.copy(files / source, name)
    small = f"model.name={tiny_model('t5')} evaluation.judge={tiny_model()} trainer.max_steps=2"
    tiny = {"train": f"{small} logger.mode=disabled", "evaluate": f"encoder.name={tiny_model()} logger.mode=disabled"}
    for kind, code in read_code_blocks(ROOT / "docs/tutorial.md"):
        if kind == "python":
            exec(code, {})
        for _, *words in map(shlex.split, code.splitlines() if kind == "sh" else ()):
            lexsem(*words, *tiny.get(words[0], "").split())
    assert "2 of 2 paired tests are omitted" in " ".join(capsys.readouterr().out.split())  # The data is too small.
    assert (tmp_path / "defined.xlsx").exists()
    assert "<mark>bank</mark>" in (tmp_path / "senses/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("page", "code"),
    [
        pytest.param(page.stem, code, id=page.stem)
        for page in PAGES
        for kind, code in read_code_blocks(page)
        if kind == "python" and page.stem not in ("tutorial", "extending")
    ],
)
def test_python_example_returns_a_value_on_each_line(
    files, tiny_model, tiny_run, public_data, tmp_path, monkeypatch, page, code
):
    if "read_usim" in code:
        public_data("usim")
    monkeypatch.chdir(tmp_path)
    shutil.copy(files / "pairs.csv", tmp_path)
    monkeypatch.setattr(Encoder.__init__, "__defaults__", (tiny_model(), *Encoder.__init__.__defaults__[1:]))
    # For `order`: the tiny BERT has only unknown tokens for the built-in seed adjectives.
    monkeypatch.setattr("lexsem.encoders.defaults.ENGLISH_ENCODER", str(tiny_model("roberta")))
    for name, kind in {
        "best": "pretrained" if "Seq2SeqLM" in code else KINDS.get(page),
        "definer": "definitions",
        "reverse": "reverse",
    }.items():
        if f'"{name}.ckpt"' in code:
            shutil.copy(tiny_run(kind) / "checkpoints/best.ckpt", f"{name}.ckpt")
    code = re.sub(r"layers=\[.*?\]", "layers=[0, -1]", code.replace('"google-bert/bert-base-uncased"', "NAME"))
    names = {"NAME": str(tiny_model()), "your_vectors": lambda usages: np.ones((len(usages), 3))}
    for statement in ast.parse(code).body:
        paths = set(tmp_path.iterdir())
        if isinstance(statement, ast.Expr) and ".fit(" not in ast.unparse(statement):
            assert eval(ast.unparse(statement), names) is not None or set(tmp_path.iterdir()) > paths
        else:
            exec(ast.unparse(statement), names)


@pytest.mark.parametrize(("command", "arguments"), dict.fromkeys(find_commands()))
def test_documented_command_composes(command, arguments):
    words = shlex.split(arguments.removesuffix(" --cfg job"), comments=True)
    with initialize_config_dir(str(CONFIG_DIRECTORY)):
        assert compose(command, words).name == words[0].removeprefix("experiment=")


def test_thesis_map_names_every_experiment():
    documented_names = set(re.findall(r"`(\w+)[` ]", (ROOT / "docs/theses.md").read_text(encoding="utf-8")))
    assert documented_names == set(list_experiments())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
