# pipehouse. `make` builds the commands into build/bin; `make help` lists the other targets.
VERSION = 2.0.0
BUILD = build
PREFIX = /usr/local

# Fields that were just stored one by one are slow to load as a vector, which the compiler does not know.
CFLAGS = -O2 -g1 -fno-tree-slp-vectorize
WARNINGS = -Wall -Wextra -Wconversion -Wshadow
FLAGS = -std=c11 -pthread -D_GNU_SOURCE -DPIPEHOUSE_VERSION='"$(VERSION)"' -Ilib $(WARNINGS)
# With LINKING=static a command starts in two thirds of the time, but misses these libraries' updates.
LINKING = dynamic
LDLIBS = -Wl,--as-needed,-B$(LINKING) -lcsv -llzo2 -lz -lzstd -ldeflate -lpcre2-8 -lnettle -Wl,-Bdynamic -lgeos_c -lxlsxwriter -lm

# What the command line gives is text, and must reach no other make to be expanded there.
own := VERSION BUILD PREFIX DESTDIR CC AR CFLAGS CPPFLAGS LDFLAGS LDLIBS LINKING WARNINGS SUITES PARTS SCALE RUNS
given := $(foreach name,$(.VARIABLES),$(if $(filter command,$(firstword $(origin $(name)))),$(name)))
settings := $(filter-out $(own),$(given))
$(foreach name,$(settings) PREFIX DESTDIR,$(eval override export GIVEN_$(name) := $$(value $(name))))
unexport $(settings) PREFIX DESTDIR
MAKEOVERRIDES = $(foreach name,$(filter-out PREFIX DESTDIR $(settings),$(given)),$(name)=$(subst $() ,\ ,$($(name))))
pipehouse = $(BUILD)/bin/pipehouse $@ $(foreach name,$(settings),"$(name)=$$GIVEN_$(name)")

# Several goals run in the order given; one has all the cores.
MAKEFLAGS += --no-builtin-rules --no-print-directory $(if $(word 2,$(MAKECMDGOALS))$(filter-out 0,$(MAKELEVEL)),,-j$(shell nproc))
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

# ---- The programs. One in C is cmd/NAME.c or the C files of cmd/NAME/; the helpers, which only the
# warehouse's scripts call, go to libexec.

programs := $(patsubst cmd/%.c,%,$(wildcard cmd/*.c)) $(patsubst cmd/%/,%,$(sort $(dir $(wildcard cmd/*/*.c))))
helpers := $(filter outlines generate spark-task split-by-time,$(programs))
commands := $(filter-out $(helpers),$(programs))
scripts := tsv-arrow
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $1))
link = $(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

all: $(addprefix $(BUILD)/bin/,$(commands) $(scripts)) $(helpers:%=$(BUILD)/libexec/%) | $(BUILD)/pipelines

$(commands:%=$(BUILD)/bin/%): $(BUILD)/bin/%: $$(call objects,cmd/$$*.c cmd/$$*/*.c) $(BUILD)/libpipehouse.a
	@mkdir -p $(@D)
	$(link)

$(BUILD)/libexec/%: $$(call objects,cmd/$$*.c cmd/$$*/*.c) $(BUILD)/libpipehouse.a
	@mkdir -p $(@D)
	$(link)

$(scripts:%=$(BUILD)/bin/%): $(BUILD)/bin/%: cmd/%
	@mkdir -p $(@D)
	sed 's/@VERSION@/$(VERSION)/' $< >$@ && chmod +x $@

$(BUILD)/pipelines:
	@mkdir -p $(@D)
	ln -sfnr pipelines $@

$(BUILD)/libpipehouse.a: $(call objects,lib/*/*.c lib/*/*/*.c)
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(CPPFLAGS) $(CFLAGS) $(VECTORS) -MMD -MP -c -o $@ $<

ifeq ($(shell uname -m),x86_64)
%/scan_avx2.o %/scan_avx2.tidy: VECTORS = -mavx2 -mbmi -mbmi2 -mpopcnt
%/scan_avx512.o %/scan_avx512.tidy: VECTORS = -mavx512bw -mavx512vbmi2 -mbmi -mbmi2 -mpopcnt
endif

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)

# ---- The warehouse: a target for each subject and each task.

subjects := $(filter-out engine,$(patsubst pipelines/%/rules.mk,%,$(wildcard pipelines/*/rules.mk)))
targets := daily backfill load prune person erase status revisions verify check lineage $(subjects) \
	$(basename $(notdir $(wildcard pipelines/*/tasks/*.sh)))

$(filter-out demo,$(targets)): all
	@$(pipehouse)

demo:
	@tests/install-packages build demo
	@$(MAKE) -s all
	@$(pipehouse)

help: all
	@$(pipehouse)
	@echo 'In a checkout, make has these too: test, test-long, test-peers, test-reference, test-hive, test-hive-long, test-databases, test-arm, test-browser, lint, lint-js, lint-python, fuzz, bench, install, uninstall, dist, clean.'

# ---- Installing. The programs keep their layout below lib/pipehouse, and bin has links to them.

root = "$$GIVEN_DESTDIR$$GIVEN_PREFIX"
pages := $(wildcard man/*.[157] man/zh_CN/*.[157])
installed_page = share/$(dir $1)man$(subst .,,$(suffix $1))/$(notdir $1)
manuals := $(foreach page,$(pages),$(call installed_page,$(page)))

completions := share/bash-completion/completions

install: all uninstall
	mkdir -p $(root)/bin $(root)/lib/pipehouse $(root)/$(completions)
	cp -R $(BUILD)/bin $(BUILD)/libexec pipelines $(root)/lib/pipehouse
	ln -sf $(addprefix ../lib/pipehouse/bin/,$(commands) $(scripts)) $(root)/bin
	$(foreach page,$(pages),install -D -m 644 $(page) $(root)/$(call installed_page,$(page)) &&) true
	sed 's/@COMMANDS@/$(commands) tsv-arrow/' pipelines/engine/completion.bash >$(root)/$(completions)/pipehouse
	for name in $(commands) tsv-arrow; do ln -sf pipehouse $(root)/$(completions)/$$name || exit; done

uninstall:
	rm -rf $(root)/lib/pipehouse
	for file in $(foreach folder,bin $(completions),$(addprefix $(folder)/,$(commands) $(scripts))) $(manuals); do rm -f $(root)/"$$file"; done

dist:
	tar -czf pipehouse-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --exclude=__pycache__ \
	    --transform='s,^,pipehouse-$(VERSION)/,S' Makefile LICENSE README.md .clang-* $(wildcard .eslint* .tsconfig* .ruff.toml .mypy.ini) cmd lib man pipelines tests

clean:
	rm -rf $(BUILD)

manual: all
	for page in $(subjects:%=man/pipehouse-%.5); do \
	    PATH="$(abspath $(BUILD))/bin:$$PATH" man/list-tables $$page >$(BUILD)/page && cp $(BUILD)/page $$page || exit; done

# ---- Checking.

# Tests tagged slow take some seconds or more, mostly for many builds or reports.
suites = tests tests/cmd tests/cmd/pipehouse tests/pipelines
test: SUITES = --filter-tags '!slow' $(suites)
test-long: SUITES = --filter-tags slow $(suites)
test-peers: SUITES = tests/peers
test-databases: SUITES = tests/databases
# One job more than cores, since tests also wait.
bats = BUILD=$(abspath $(BUILD)) bats --timing --jobs $(shell expr $$(nproc) + 1) --no-parallelize-within-files $(SUITES)

test test-long:
	@tests/install-packages build demo test
	@$(MAKE) -s all
	$(bats)

# $(call with_peers,NAME PACKAGE...): a Python for the modules of tests/, with those packages and our programs on its PATH.
with_peers = peers=$$(pipelines/engine/conda-env $1 'duckdb-cli>=1.5' 'python>=3.11') && \
	PATH="$(abspath $(BUILD))/bin:$(abspath $(BUILD))/libexec:$$peers:$$PATH" PYTHONPATH="$$PWD/tests" "$$peers/python"

test-reference:
	@tests/install-packages build
	@$(MAKE) -s all
	@$(call with_peers,reference) -m reference.check

test-peers:
	@tests/install-packages build test
	@$(MAKE) -s all
	@bin=$$(pipelines/engine/conda-env peers 'duckdb-cli>=1.5' 'python>=3.11' shapely) && \
	    PATH=$$bin:$$PATH $(bats)

test-databases:
	@tests/install-packages build test databases
	@$(MAKE) -s all
	$(bats)

test-arm:
	@tests/install-packages build arm
	@$(MAKE) -s $(BUILD)/arm/scan
	qemu-aarch64 $(BUILD)/arm/scan

# xxHash is only a header, and the same for every processor.
$(BUILD)/arm/scan: tests/arm/scan.c $(wildcard lib/bytes/scan*.c lib/bytes/*.h) $(addprefix lib/bytes/,buf.c digest.c fail.c str.c)
	@mkdir -p $(@D)
	aarch64-linux-gnu-gcc $(FLAGS) -Werror -O2 -static -idirafter /usr/include -o $@ $(filter %.c,$^)

test-hive: SUITES = --filter-tags '!slow' tests/hive
test-hive-long: SUITES = --filter-tags slow tests/hive
test-hive test-hive-long:
	@tests/install-packages build test hive
	@$(MAKE) -s all
	@bin=$$(pipelines/engine/conda-env hive 'pyspark>=4,<5' 'duckdb-cli>=1.5') && \
	    PATH=$$bin:$$PATH BUILD=$(abspath $(BUILD)) bats --timing $(SUITES)

bench:
	@tests/install-packages build bench
	@$(MAKE) -s all
	@$(call with_peers,bench polars tsv-utils shapely) -m bench $(BUILD)

fuzz:
	@tests/install-packages build fuzz
	BUILD=$(abspath $(BUILD)) tests/fuzz/run

sources = $(shell find cmd lib tests -name '*.[ch]')
shell_files = $(shell grep -rlE --exclude='*.[157]' '^\#!/usr/bin/env (bash|bats)|^\# shellcheck shell' cmd man pipelines tests $(wildcard .ci))

lint:
	@tests/install-packages build lint
	@$(MAKE) -s $(patsubst %.c,$(BUILD)/obj/%.tidy,$(filter %.c,$(sources)))
	@clang-format --dry-run --Werror $(sources)
	@shellcheck --external-sources --source-path=pipelines:SCRIPTDIR $(sort $(shell_files) $(shell find tests -name '*.bats' -o -name '*.bash'))
	@tests/lint-bats $(shell find tests -name '*.bats')
	@mandoc -Tlint -Wwarning $(pages)

# The report's JavaScript is checked with tools from npm. Neither it nor its users need them.
node_packages = eslint@9.39.1 @eslint/js@9.39.1 globals@16.5.0 prettier@3.6.2 typescript@5.9.3 chart.js@3.9.1 playwright-core@1.56.1
node = NODE_PATH=build/node/node_modules PATH="build/node/node_modules/.bin:$$PATH"
javascript = .eslint.config.cjs $(shell find pipelines tests -name '*.js' -o -name '*.cjs')

node-tools:
	@command -v npm >/dev/null || tests/install-packages node
	@[ "$$(cat build/node/installed 2>/dev/null)" = '$(node_packages)' ] || { echo 'Installing with npm into build/node: $(node_packages)' && \
	    npm install --prefix build/node --ignore-scripts --no-audit --no-fund --loglevel=error $(node_packages) && \
	    echo '$(node_packages)' >build/node/installed; }

lint-js: node-tools
	@$(node) eslint --config .eslint.config.cjs $(javascript)
	@$(node) prettier --print-width 120 --log-level warn --check $(javascript)
	@$(node) tsc --project .tsconfig.json

test-browser: node-tools
	@tests/install-packages build demo browser
	@$(MAKE) -s all
	$(node) BUILD=$(abspath $(BUILD)) node --test tests/browser/report.cjs

lint-python:
	@bin=$$(pipelines/engine/conda-env lint 'ruff=0.16' 'mypy=2') && PATH=$$bin:$$PATH && ruff check --quiet && ruff format --quiet --diff && \
	    mypy --no-error-summary cmd/tsv-arrow $(shell find pipelines -name '*.py')

$(BUILD)/obj/%.tidy: %.c $(wildcard lib/*/*.h) .clang-tidy
	@mkdir -p $(@D)
	clang-tidy --quiet $< -- $(FLAGS) $(VECTORS) >$@ 2>&1 || { cat $@; exit 1; }

.PHONY: all help install uninstall dist clean manual bench test test-long test-peers test-reference test-hive test-hive-long test-databases test-arm test-browser fuzz lint lint-js lint-python node-tools $(targets)
