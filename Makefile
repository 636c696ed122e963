PYTHON ?= python3
CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/nllm_ros
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet
LLAMA := $(shell grep -o 'llama-cpp-python==[0-9.]*' setup.py)

# A sourced ROS 2 brings rclpy. Otherwise it comes from the wheels of the `ros` extra.
ifdef ROS_DISTRO
  VENV_OPTIONS := --system-site-packages
  PACKAGE := .
else
  PACKAGE := .[ros]
endif

# test/support/schedule.py chooses the number of workers and the order. ARGS=-n0 runs in one process.
PARALLEL := $(BIN)/python -m pytest --numprocesses auto --dist loadgroup --no-loadscope-reorder
# test_offers.py judges the whole corpus of non-commands again.
QUICK := test/japanese test/safety test/commander test/flight test/hazards test/test_walls.py \
  --ignore=test/commander/test_offers.py

# Containers often set this, and then each of the hundreds of processes that the tests start compiles the package anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo quick test test-px4 lint coverage mutation model constraints

demo: .venv/.package
	@$(BIN)/nllm-ros demo $(ARGS)

quick: .venv/.test
	$(PARALLEL) -q -m 'not realtime and not thorough' $(QUICK) $(ARGS)

test: .venv/.test .venv/.model
	$(PARALLEL) $(ARGS)

test-px4: .venv/.test
	$(if $(VEHICLE),,$(error give the simulator's URL, as in: make test-px4 VEHICLE=udpin:127.0.0.1:14540))
	NLLM_TEST_VEHICLE=$(VEHICLE) $(BIN)/python -m pytest test/conformance test/px4 $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

coverage: .venv/.test
	$(PARALLEL) -q test/safety test/japanese test/flight/test_kill_switch.py --cov-branch --cov-fail-under=100 \
	  --cov=nllm_ros.safety --cov=nllm_ros.japanese.grammar --cov=nllm_ros.flight.kill_switch --cov-report=term-missing:skip-covered

mutation: .venv/.test
	$(PIP) install mutmut==3.10.0
	$(BIN)/mutmut run
	$(BIN)/mutmut results
	$(BIN)/mutmut export-cicd-stats
	@$(BIN)/python -c 'import json; s = json.load(open("mutants/mutmut-cicd-stats.json")); \
	  killed = s["killed"] + s["timeout"]; print(killed, "of", s["total"], "killed"); exit(killed < 0.95 * s["total"])'

model: .venv/.model

# For the oldest vehicle: Ubuntu 22.04 on aarch64. A pin that still fits is kept; delete its line to move it.
constraints: .venv/.package
	$(PIP) install uv
	echo 'numpy<2' | $(BIN)/uv pip compile --quiet setup.py --extra model --constraints - --output-file constraints.txt \
	  --python-version 3.10 --python-platform aarch64-manylinux_2_35 --no-annotate --custom-compile-command 'make constraints'

.venv/.package: setup.py
	@echo "Setting up .venv/ ..."
	@$(PYTHON) -m venv $(VENV_OPTIONS) .venv
	@$(PIP) install --editable '$(PACKAGE)'
	@touch $@

.venv/.test .venv/.lint: .venv/.%: .venv/.package
	$(PIP) install --editable '.[$*]'
	@touch $@

# Compiling takes minutes, so the wheel is kept.
.venv/.model: .venv/.package
	@mkdir -p $(CACHE)/wheels
	$(PIP) install --no-index --no-deps --find-links $(CACHE)/wheels $(LLAMA) 2>/dev/null || \
	  CMAKE_ARGS="-DLLAVA_BUILD=OFF $$CMAKE_ARGS" $(PIP) wheel --no-deps --wheel-dir $(CACHE)/wheels $(LLAMA)
	$(PIP) install --find-links $(CACHE)/wheels --prefer-binary --editable '.[model]'
	@touch $@
