# The first interpreter that runs and is recent enough, starting with the version in .python-version.
PYTHON ?= $(shell for name in python$$(cat .python-version) python3.15 python3 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 14))' 2>/dev/null && echo $$name && break; done)
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
FOR_TESTS := $(VENV)/.installed-dev
export PIP_CONSTRAINT := constraints.txt
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: run test lint install littre

run: $(INSTALLED) littre
	$(BIN)/python train.py $(if $(filter experiment=%,$(ARGS)),,experiment=defmod_fr) $(ARGS)

test: $(FOR_TESTS)
	OMP_NUM_THREADS=1 RAYON_NUM_THREADS=1 $(BIN)/pytest --numprocesses=logical --maxprocesses=8 --dist=worksteal

lint: $(FOR_TESTS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(FOR_TESTS)

$(INSTALLED): pyproject.toml constraints.txt
	$(or $(PYTHON),$(error Python 3.14 or later was not found. Install it, or set PYTHON to its path)) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

# edist and gensim are compiled, so only the tests wait for them.
$(FOR_TESTS): $(INSTALLED)
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/python -c 'import gensim' 2>/dev/null || $(BIN)/python -m lexsem.install_gensim
	touch $@

# Without apt, or without the right to use it, lexsem downloads the same package into its cache.
littre:
	@if command -v apt-get >/dev/null && [ ! -f /usr/share/stardict/dic/XMLittre.idx ]; then \
		$(SUDO) apt-get update -qq; \
		$(SUDO) apt-get install -qq --yes --no-install-recommends stardict-xmlittre \
			|| echo "stardict-xmlittre was not installed, so it will be downloaded."; \
	fi
