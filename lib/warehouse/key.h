/* A key is as much of YYYY-MM-DD/HH as a table is partitioned by, so keys sort as their times do.
 * A place is how the table's partition columns spell a key as folders: day_id=20180503. */
#pragma once

#include "bytes/names.h"
#include "warehouse/lasting_memory.h"

/* The lengths of keys. That of a table without partitions is empty. */
enum { YEAR_KEY = 4, MONTH_KEY = 7, DAY_KEY = 10, HOUR_KEY = 13 };

size_t key_length(const Names *columns);
const char *key_to_place(const Names *columns, Str key);

/* Appends the key that a place spells, or is false. Nothing but digits, dashes and a slash gets
 * through, so a key is safe in a makefile. */
bool key_from_place(Buf *key, const Names *columns, Str place);

const char *key_add_days(const char *key, int days); /* to its first day */
const char *key_today(void);                         /* on the clock of this machine */

void keys_add_days(Names *keys, const char *from, const char *to); /* none if they are "" */
Str key_cut(const char *key, size_t length);                       /* its day, month or year */
