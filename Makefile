# pipehouse: `make` builds the commands; `make help` lists the rest.
VERSION = 1.0.0
BUILD = build

CFLAGS = -O2 -g -flto=auto
WARNINGS = -Wall -Wextra -Wconversion -Wshadow
FLAGS = -std=c11 -pthread -D_GNU_SOURCE -DPIPEHOUSE_VERSION='"$(VERSION)"' -Ilib $(WARNINGS)
LDLIBS = -Wl,--as-needed -lcsv -llzo2 -lz -ldeflate -lpcre2-8 -lnettle -lm

MAKEFLAGS += --no-builtin-rules -j$(shell nproc)
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

# A command is cmd/NAME.c, or the C files of cmd/NAME/.
commands := $(sort $(patsubst cmd/%.c,%,$(wildcard cmd/*.c)) $(patsubst cmd/%/,%,$(dir $(wildcard cmd/*/*.c))))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $1))

all: $(commands:%=$(BUILD)/bin/%)

$(BUILD)/bin/%: $$(call objects,cmd/$$*.c cmd/$$*/*.c) $(BUILD)/libpipehouse.a
	@mkdir -p $(@D)
	$(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/libpipehouse.a: $(call objects,lib/*/*.c)
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(CPPFLAGS) $(CFLAGS) $(VECTORS) -MMD -MP -c -o $@ $<

ifeq ($(shell uname -m),x86_64)
$(BUILD)/obj/lib/bytes/scan_avx2.o: VECTORS = -mavx2 -mbmi -mbmi2 -mpopcnt
$(BUILD)/obj/lib/bytes/scan_avx512.o: VECTORS = -mavx512bw -mavx512vbmi2 -mbmi -mbmi2 -mpopcnt
endif

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
.PHONY: all clean
