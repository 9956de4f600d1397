/* The one place that tells whether a partition would be made from less than it was. It holds what
 * the manifest lists against what is there now, or can be made again. */
#pragma once

#include "job.h"

/* True if a built partition is stored whole, or its job, which has been judged, can make it. */
bool can_be_read(const Partition *partition);

/* "NAME is gone", or what else keeps it from being read. */
const char *describe_lost(const Partition *partition);

/* The manifest or record that says what a job was last made from, or NULL. */
const Manifest *last_manifest(const Job *job);

/* What a job was made from and cannot have again, or NULL. */
const char *find_loss(const Job *job);

bool has_raw_input(const Job *job);
bool has_raw_data(const Job *job);

/* What a retired job has not taken in: raw files that came since, or an input of a day that has
 * other rows by now. NULL if there is none. */
const Partition *find_late_delivery(const Job *job);
const Partition *find_late_correction(const Job *job);
const Partition *find_missed_change(const Job *job); /* either */
