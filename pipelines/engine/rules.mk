# What depends on what. A target is a partition, TABLE/KEY, where the key is as much of
# YYYY-MM-DD/HH as the table is partitioned by. No recipe runs anything: each prints its job for
# pipehouse, which decides what is due and runs it. pipehouse-subjects(7) is the guide.

ifneq ($(filter 3.% 4.0 4.0.% 4.1 4.1.%,$(MAKE_VERSION)),)
$(error pipehouse needs GNU make 4.2 or later, and this is $(MAKE_VERSION))
endif

# $(call build,SCRIPT [ARGUMENT...][,TARGETS]) is a rule's recipe. TARGETS repeats the rule's own,
# if it has several. The script is given the prerequisites in order.
build = $(info job	$(or $(subst %,$*,$(strip $2)),$@)	$^	$(strip $1))

# A recipe that makes nothing, and fails as any job does if a raw prerequisite is missing.
require = $(info job		$^	none)

# Prerequisites that stand for other days of a table.
#   $$(call previous,TABLE)  its last day before this one
#   $$(call history,TABLE)   all its days before this one
#   $$(call last,N,TABLE)    those of the N days that end with this one
#   $$(call next,N,TABLE)    those of the N days after this one that have come
# $$(call keep_last,N,TABLE) stands for none, but prune keeps those that last would stand for.
previous = previous/$(strip $1)/$*
history = history/$(strip $1)/$*
last = last/$(strip $1)/$(strip $2)/$*
keep_last = keep/$(strip $1)/$(strip $2)/$*
next = next/$(strip $1)/$(strip $2)/$*

# These are for the rules that .sql files stand for.
#   $$(call engine.days,FIRST,LAST,TABLE)  from FIRST to LAST days back; FIRST may be week, month or year
#   $$(call engine.earlier,TABLE)          its history, without the hours of this day
#   $$(call engine.whole,TABLE)            all its partitions
engine.days = days/$1/$2/$3/$*
engine.earlier = history/$1/$(call engine.day,$*)
engine.whole = whole/$1

# $$(call holes,TABLE) lists what this day of the table has lost; see pipehouse-standing(7).
holes = holes/$(strip $1)/$*

ods/%: ;
empty/%: ;
previous/%: ;
history/%: ;
last/%: ;
keep/%: ;
next/%: ;
holes/%: ;
days/%: ;
whole/%: ;
required/%: ods/% ; $(require)
.DEFAULT: ; $(info unknown	$@)

# Helpers for rules that choose their inputs. $(call keys,TABLES): the keys that any of them has.
keys = $(shell pipehouse ask keys $1)$(if $(filter 0,$(.SHELLSTATUS)),,$(error cannot tell what to build))
# engine.sampling is set while pipehouse asks only which tables each rule reads.
comma := ,
engine.day = $(firstword $(subst /, ,$1))
year = $(word 1,$(subst -, ,$1))
month = $(year)-$(word 2,$(subst -, ,$1))

# $(call latest,KEY,KEYS): the last of KEYS that is not after KEY, or else KEY.
latest = $(or $(lastword $(foreach k,$2,$(filter $k,$(firstword $(sort $k $1))))),$1)

# A subject's goals are all its tables, unless it sets SUBJECT.goals.
subjects := $(filter-out engine,$(patsubst %/rules.mk,%,$(wildcard */rules.mk)))
$(foreach subject,$(subjects),$(eval $(subject).goals = every-table))
every-table: ;

# A subject is off while a setting that SUBJECT.needs names has no value.
lacking = $(strip $(foreach name,$($1.needs),$(if $(value $(name)),,$(name))))

.SECONDEXPANSION:
include $(subjects:=/rules.mk)

$(foreach subject,$(subjects),\
	$(info subject	$(subject)	$(filter every-table,$(value $(subject).goals))	$(strip $($(subject).sources))	$(call lacking,$(subject))))

.PHONY: wanted
wanted: ;
