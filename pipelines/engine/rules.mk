# What depends on what. A target is a partition, TABLE/KEY, where the key is as much of
# YYYY-MM-DD/HH as the table is partitioned by. No recipe runs anything: each prints its job, and
# since no target is a file, make prints every job that a goal rests on, inputs first.
#
# A subject's rules.mk defines SUBJECT.sources, its raw tables; SUBJECT.first, a table that shows
# that it has been built; and SUBJECT.goals.

# $(call build,SCRIPT [ARGUMENT...][,TARGETS]) is a rule's recipe. TARGETS repeats the rule's own,
# if it has several. The script is given the prerequisites in order; partition/run.h has the rest.
build = $(info $(or $(subst %,$*,$(strip $2)),$@)	$^	$(strip $1))

# A recipe that makes nothing, and fails as any job does if a raw prerequisite is missing.
require = $(info $()	$^	none)

# Besides partitions and files of this folder, these can be prerequisites.
ods/%: ;
empty/%: ;
history/%: % ;

# $(call previous,SUBJECT,TABLE): that table on the subject's day before this one.
# $(call history,SUBJECT,TABLE): on all of its days before this one.
previous = $(if $($1.before.$*),$2/$($1.before.$*),empty/$2)
history = $(if $($1.before.$*),history/)$(previous)

ask = $(shell partition $1)$(if $(filter 0,$(.SHELLSTATUS)),,$(error cannot tell what to build))
comma := ,
keys = $(call ask,keys $1)
in_ods = $(filter $1,$(ods_tables))
each = $(foreach key,$2,$(addsuffix /$(key),$1))
year = $(word 1,$(subst -, ,$1))
month = $(year)-$(word 2,$(subst -, ,$1))

# $(call latest,KEY,KEYS): the last of KEYS that is not after KEY, or else KEY.
latest = $(or $(lastword $(foreach k,$2,$(filter $k,$(firstword $(sort $k $1))))),$1)

# $(call days,TABLES): the days asked for; if none is, as for status, all that the tables have.
days = $(if $(TO),$(asked),$(sort $(foreach key,$(keys),$(firstword $(subst /, ,$(key))))))

# $(call cumulative,SUBJECT,TABLES,SOURCES): likewise for tables that are built day upon day, with
# the days before, and those after that are built. It links each day to the one before.
cumulative = $(call chain,$1,$(call ask,history $2 -- $3))
chain = $(foreach link,$(join $(wordlist 2,$(words $2),$2),$(2:%=:=%)),\
	$(if $(filter :%,$(link)),,$(eval $1.before.$(link))))$2

.SECONDEXPANSION:
asked := $(if $(TO),$(call ask,days))
ods_tables := $(call ask,sources)
subjects := $(filter-out engine,$(patsubst %/rules.mk,%,$(wildcard */rules.mk)))
include $(subjects:=/rules.mk)

fed := $(foreach subject,$(subjects),$(if $(call in_ods,$($(subject).sources)),$(subject)))
lacking = $(info there is no raw data$1 in ODS. Add some with the target load)
ifeq ($(MAKECMDGOALS),daily)
chosen := $(if $(fed),$(sort $(fed) dims),$(call lacking))
else ifeq ($(MAKECMDGOALS),status)
chosen := $(foreach subject,$(subjects),$(if $(filter $(subject),$(fed))$(call keys,$($(subject).first)),$(subject)))
else
chosen := $(or $(filter $(MAKECMDGOALS),$(fed) dims),$(if $(call keys,$($(MAKECMDGOALS).first)),$(MAKECMDGOALS)),\
	$(call lacking, for $(MAKECMDGOALS) ($($(MAKECMDGOALS).sources))))
endif

goals := $(foreach subject,$(chosen),$($(subject).goals))

# Named here, they are not intermediate files, whose whole chain of days make would walk for each.
$(goals):
.PHONY: $(MAKECMDGOALS)
$(MAKECMDGOALS): $(goals) ;
