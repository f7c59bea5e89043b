# Each target sets up what it needs, in .venv.

# Python compiles each module when it is first imported, and must keep the result.
unexport PYTHONDONTWRITEBYTECODE

PYTHON ?= python3
FILE ?= data/poker.txt
FUZZ_SECONDS ?= 600
SANITIZED ?= -m kernel

BIN := .venv/bin
INSTALL := $(BIN)/python -W ignore:Editable -m pip install --quiet --no-compile
IN_PARALLEL := -n auto --maxprocesses 8 --dist worksteal
KERNEL := evaluator/kernel/_native.abi3.so
KERNEL_C := $(shell find evaluator/kernel -name '*.c')
KERNEL_H := $(shell find evaluator/kernel -name '*.h')
PYTHON_H = -isystem $$($(BIN)/python -c "import sysconfig; print(sysconfig.get_path('include'))")
SANITIZE := -Og -g1 -ffp-contract=off -fsanitize=address,undefined -fno-sanitize-recover=all \
	-D"INLINE=static inline"

.PHONY: build run serve test lint bench wheels sanitize fuzz

build: $(KERNEL)

run: $(KERNEL)
	@$(BIN)/python main.py "$(FILE:~/%=$(HOME)/%)"

serve: .venv/web $(KERNEL)
	@$(BIN)/python main.py serve

test: .venv/checks $(KERNEL)
	$(BIN)/pytest $(IN_PARALLEL) -m "not slow" --cov
	$(BIN)/pytest $(IN_PARALLEL) -m slow

lint: .venv/checks
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	@$(BIN)/clang-format --dry-run --Werror $(KERNEL_C) $(KERNEL_H) tests/kernel/*.c
	@$(CC) -fsyntax-only -Wall -Wextra -Werror $(PYTHON_H) $(KERNEL_C) tests/kernel/*.c

bench: .venv/bench $(KERNEL)
	$(BIN)/python -m benchmarks $(BENCH)

wheels: .venv/wheels
	$(BIN)/python .ci/wheels.py $(WHEELS)

# On a copy, so that the clone keeps its fast kernel. Python itself leaks at exit.
sanitize: .venv/checks
	rm -rf build/sanitize && mkdir -p build/sanitize
	cp -r evaluator tests data docs *.md main.py pyproject.toml build/sanitize
	gcc $(SANITIZE) -shared -fPIC $(PYTHON_H) $(KERNEL_C) -o build/sanitize/$(KERNEL)
	cd build/sanitize && LD_PRELOAD=$$(gcc -print-file-name=libasan.so) PYTHONMALLOC=malloc \
		ASAN_OPTIONS=detect_leaks=0 ../../$(BIN)/pytest $(IN_PARALLEL) --capture=sys $(SANITIZED)

fuzz:
	mkdir -p build/corpus
	head -n 80 data/poker.txt > build/corpus/plain
	head -n 20 data/poker.txt | sed 's/T/10/g; s/S/♠/g; s/^/1,/; s/ /,/5; s/A/ a/' > build/corpus/variable-width
	head -n 20 data/poker.txt | sed 's/^/Zoë 李: /; s/ /·/7' > build/corpus/unicode
	head -n 21 data/poker.txt | sed 's/ /, Player 1: /5; s/^/p2 /; 3~3s/^/#1,/; 4~5s/$$/\n"p2",p1/' > build/corpus/labels
	head -n 20 data/poker.txt | sed 's/ /,/5; s/^/"a\n""b",/; $$s/$$/\n\xa1/' | head -c -1 > build/corpus/table
	head -n 20 data/poker.txt | sed 's/ /", "b": {"n": "\\"#", "c": "/5; s/^/{"a": "/; s/$$/"}}/' > build/corpus/json
	head -n 80 data/poker.txt | sed 's/ /,/5' | nl -n rz -s , > build/corpus/index
	clang $(SANITIZE) -fsanitize=fuzzer tests/kernel/fuzz.c $(filter-out evaluator/kernel/binding/%,$(KERNEL_C)) -o build/fuzz
	build/fuzz -seed=1 -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=build/ build/corpus

# An editable install builds the kernel in place, where `python3 main.py` finds it too.
$(KERNEL): $(KERNEL_C) $(KERNEL_H) setup.py | .venv/pip
	rm -f $@
	$(INSTALL) --editable .
	@test -f $@ || echo "The C kernel did not build. To see why: $(BIN)/pip install -v -e ." >&2
	@$(BIN)/python -m compileall -q evaluator

.venv/pip:
	$(PYTHON) -m venv .venv
	$(INSTALL) --disable-pip-version-check "pip>=25.1"
	@touch $@

.venv/web: NEEDS := --editable ".[web]"
.venv/checks: NEEDS := --editable ".[web,cluster]" --group test --group lint
.venv/bench: NEEDS := --group bench
.venv/wheels: NEEDS := --group wheels
.venv/web .venv/checks .venv/bench .venv/wheels: pyproject.toml | .venv/pip
	$(INSTALL) $(NEEDS)
	@touch $@
