# `make` builds build/grader and the checkers. `make help` lists the other targets.

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
# Errors only in CI: a newer compiler's new warning must not stop a user's build.
WARNINGS := -Wall -Wextra $(if $(CI),-Werror) -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

LIBRARIES := libseccomp libcjson nettle
# These would double the start-up time, so each is loaded when first needed (base/library.h).
ON_DEMAND := libarchive libcsv libexpat libgmp libmicrohttpd libpcre2-8 libyaml
# Their names for pkg-config, which does not know libcsv.
ON_DEMAND_MODULES := libarchive expat gmp libmicrohttpd libpcre2-8 yaml-0.1
library_file = $(firstword $(wildcard $(shell pkg-config --variable=libdir $(1) 2>/dev/null)/$(1).so) \
	$(abspath $(shell $(LIBRARY_CC) -print-file-name=$(1).so)))
LIBRARY_CC ?= cc
soname = $(shell objdump -p $(call library_file,$(1)) | awk '$$1 == "SONAME" {print $$2}')
LIBRARY_FLAGS = $(shell pkg-config --cflags $(LIBRARIES) $(ON_DEMAND_MODULES)) \
	-DLIBARCHIVE_SONAME='"$(call soname,libarchive)"' \
	-DLIBCSV_SONAME='"$(call soname,libcsv)"' \
	-DLIBEXPAT_SONAME='"$(call soname,libexpat)"' \
	-DLIBGMP_SONAME='"$(call soname,libgmp)"' \
	-DLIBYAML_SONAME='"$(call soname,libyaml)"' \
	-DLIBMICROHTTPD_SONAME='"$(call soname,libmicrohttpd)"' \
	-DLIBPCRE2_SONAME='"$(call soname,libpcre2-8)"'
# Worked out once, and not before it is needed: the libraries may be yet to be installed.
PROJECT_FLAGS = $(eval PROJECT_FLAGS := -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 \
	-Igrader -I. -pthread $$(LIBRARY_FLAGS))$(PROJECT_FLAGS)
CHECK_FLAGS = $(eval CHECK_FLAGS := $$(shell pkg-config --cflags check))$(CHECK_FLAGS)
PROJECT_LIBS = $(shell pkg-config --libs $(LIBRARIES)) -pthread -lm -ldl

sources = $(sort $(shell find $(1) -name '*.c' -not -path '*/data/*'))
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))
VERSION := $(shell sed -n 's/.*GRADER_VERSION "\(.*\)"/\1/p' grader/base/version.h)
MAIN := grader/cli/main.c
SOURCES := $(filter-out grader/tests/% $(MAIN),$(call sources,grader))
TEST_SOURCES := $(filter-out grader/tests/fuzz/%,$(call sources,grader/tests))
CHECKERS := $(patsubst %.c,$(BUILD)/%,$(wildcard checkers/*.c))
# Files that the assembler embeds, which the compiler's dependency lists leave out.
EMBEDDED := $(wildcard grader/source/*.json grader/compile/*.py grader/compile/*.java \
	grader/report/html/*.css grader/report/html/*.js \
	grader/source/unit/runners/*.* grader/commands/setting/data/* grader/export/data/*)

.PHONY: all help dependencies demo clean print-flags testdata install uninstall dist deb
.PHONY: test check test-sanitized test-browser test-install test-slurm test-hosts cross lint
.PHONY: bench bench-batch fuzz fuzzers objects
.DELETE_ON_ERROR:

all: $(BUILD)/grader $(CHECKERS) ## build the grader and the checkers

help: ## list the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' Makefile | expand -t 16

dependencies:
	@scripts/dependencies check build

$(BUILD)/grader: $(call objects,$(MAIN) $(SOURCES))
	@echo "  LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PROJECT_LIBS)

$(BUILD)/tests: $(call objects,$(TEST_SOURCES) $(SOURCES))
	@echo "  LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PROJECT_LIBS) $(shell pkg-config --libs check expat)

$(BUILD)/objects/%.o: %.c | dependencies
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(CC) $(PROJECT_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(call objects,$(shell grep -l EMBED_FILE $(SOURCES))): $(EMBEDDED)

$(call objects,$(TEST_SOURCES)): CPPFLAGS += $(CHECK_FLAGS)

$(BUILD)/checkers/%: $(BUILD)/objects/checkers/%.o
	@mkdir -p $(@D)
	@echo "  LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $<

.SECONDARY:

# A make of its own, so that it starts after the packages are there, on every core.
SUBMAKE = $(MAKE) --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$$(nproc))

# The system's Python sees the distribution's modules; another one on PATH may have its own.
python_with = $$(/usr/bin/python3 -c 'import $(1)' 2>/dev/null && echo /usr/bin/)python3

demo: ## install what is missing, then grade a right and a wrong submission
	@scripts/dependencies install build demo
	@$(SUBMAKE) all
	@scripts/demo $(BUILD)

test: ## install what is missing, then run the tests
	@scripts/dependencies install build test
	@$(SUBMAKE) check

test-sanitized: ## the same under AddressSanitizer and UndefinedBehaviorSanitizer
	@scripts/dependencies install build test
	@$(SUBMAKE) check BUILD=build/sanitized CFLAGS='-O1 -g $(SANITIZERS)'

test-browser: ## install Chromium and Firefox if they are missing, then try the HTML reports in them
	@scripts/dependencies install build test browser
	@$(SUBMAKE) all
	@$(call python_with,selenium) -B grader/tests/report/browser_test.py

test-slurm: ## as root: try scripts/slurm-batch on a private one-node Slurm
	@scripts/dependencies install build test
	@$(SUBMAKE) all
	@scripts/with-slurm python3 grader/tests/commands/slurm_test.py

ARCHITECTURES ?= amd64 arm64

test-hosts: ## boot Debian's kernel for x86-64 and arm64 under QEMU, and run the sandbox's tests there
	@scripts/dependencies install build hosts
	@set -e; for each in $(ARCHITECTURES); do scripts/hosts/run $(BUILD)/hosts $$each $(SUITES); done

bench-batch: all ## measure grader batch on classes of 100 and 1000
	@scripts/dependencies install bench
	@scripts/bench-batch

check: all $(BUILD)/tests ## run the tests, or SUITES='a b', and install nothing
	@scripts/run-tests $(BUILD) $(SUITES)

# gmp.h lies among this machine's own headers, and serves for any 64-bit one.
cross: ## install the cross compiler if it is missing, then compile every source for aarch64
	@scripts/dependencies install build test cross
	@$(SUBMAKE) objects BUILD=build/aarch64 CC=aarch64-linux-gnu-gcc \
		CFLAGS="-O2 -idirafter /usr/include/$$(cc -print-multiarch)"

objects: $(call objects,$(MAIN) $(SOURCES) $(TEST_SOURCES) $(wildcard checkers/*.c))

lint: ## install the linters if they are missing, then run them
	@scripts/dependencies install build test lint
	@scripts/lint

$(BUILD)/floor: scripts/bench/floor.c | dependencies
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(WARNINGS) $(CFLAGS) -o $@ $<

bench: ## measure speed and accuracy on an idle machine, or only MEASURES='a b'
	@scripts/dependencies install build demo bench
	@$(SUBMAKE) all $(BUILD)/floor
	@python3 -B scripts/bench/run.py $(BUILD) $(MEASURES)

FUZZ_SECONDS ?= 600
# Clang alone objects to NULL + 0, the end of an empty array. It also takes SCOPED variables for
# unused ones, so the warnings are left to the other builds.
FUZZ_FLAGS := $(SANITIZERS) -fno-sanitize=pointer-overflow -fsanitize=fuzzer-no-link
FUZZERS := $(patsubst grader/tests/fuzz/%.c,$(BUILD)/fuzz-%,$(wildcard grader/tests/fuzz/*.c))

$(BUILD)/fuzz-%: $(BUILD)/objects/grader/tests/fuzz/%.o $(call objects,$(SOURCES))
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(PROJECT_LIBS)

fuzzers: $(FUZZERS)

fuzz: ## fuzz each parser for FUZZ_SECONDS (600), or only TARGETS='a b'
	@scripts/dependencies install build test fuzz
	@$(SUBMAKE) fuzzers BUILD=build/fuzz CC=clang WARNINGS=-w CFLAGS='-O1 -g $(FUZZ_FLAGS)'
	@scripts/fuzz build/fuzz $(FUZZ_SECONDS) $(TARGETS)

# The grader finds share/grader from its own place, so an installed tree may be moved.
ROOT = $(DESTDIR)$(PREFIX)
BUNDLED := problems checkers solutions testdata
INSTALLED := bin/grader bin/grader-slurm-batch share/grader share/doc/grader \
	share/man/man1/grader.1 share/bash-completion/completions/grader share/zsh/site-functions/_grader

install: all ## install under PREFIX (/usr/local), staged in DESTDIR
	rm -f $(BUILD)/grader.1
	scripts/make-manual $(BUILD)/grader "$(PREFIX)/share/doc/grader" >$(BUILD)/grader.1
	install -D $(BUILD)/grader "$(ROOT)/bin/grader"
	install -D scripts/slurm-batch "$(ROOT)/bin/grader-slurm-batch"
	install -D -m 644 $(BUILD)/grader.1 "$(ROOT)/share/man/man1/grader.1"
	install -D -m 644 scripts/completion/grader.bash "$(ROOT)/share/bash-completion/completions/grader"
	install -D -m 644 scripts/completion/_grader "$(ROOT)/share/zsh/site-functions/_grader"
	install -D -m 644 -t "$(ROOT)/share/doc/grader" README.md grader/source/languages.json
	install -D -m 644 -t "$(ROOT)/share/doc/grader/docs" $(filter-out %.in,$(wildcard docs/*))
	install -d "$(ROOT)/share/grader"
	cd "$(ROOT)/share/grader" && rm -rf $(BUNDLED)
	cp -R $(BUNDLED) "$(ROOT)/share/grader"
	chmod -R u=rwX,go=rX "$(ROOT)/share/grader"

uninstall: ## remove what install put there
	rm -rf $(foreach path,$(INSTALLED),"$(ROOT)/$(path)")

dist: ## pack the sources as build/grader-VERSION.tar.gz
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/grader-$(VERSION).tar.gz --transform 's,^,grader-$(VERSION)/,S' --sort=name \
		--owner=0 --group=0 --exclude=__pycache__ \
		Makefile README.md .ci .clang-format .clang-tidy docs grader scripts $(BUNDLED)

deb: ## make build/grader_VERSION_ARCH.deb
	@scripts/dependencies install build deb
	rm -rf $(BUILD)/deb
	@$(SUBMAKE) -s install PREFIX=/usr DESTDIR=$(BUILD)/deb
	scripts/make-deb $(BUILD)/deb $(VERSION) $(BUILD) $(foreach name,$(ON_DEMAND),$(call library_file,$(name)))

test-install: dist deb ## try the .deb, the tarball and a clone, in scratch folders
	@scripts/test-install $(BUILD)/grader_$(VERSION)_*.deb $(BUILD)/grader-$(VERSION).tar.gz

testdata: $(BUILD)/grader ## bring the bundled problems' tests up to date with their recipes
	$(BUILD)/grader generate problems

clean: ## remove build/
	rm -rf build

print-flags:
	@echo $(PROJECT_FLAGS)

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
