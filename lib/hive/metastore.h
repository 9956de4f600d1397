/* The catalog: a folder for each database, with a sealed file for each table or view.
 * pipehouse-warehouse(5) has the format. What is read is kept until exit, and what is saved or
 * forgotten is part of the change. */
#pragma once

#include "hive/change.h"
#include "hive/spell.h"

typedef struct {
    const char *name, *location, *comment;
} Database;

typedef ARRAY(const char *) Locations;

typedef struct {
    SqlTable sql;
    const char *record; /* its file in the catalog */
    const char *folder; /* NULL for a view */
    Names sources;      /* the built tables that its rows have come from, directly or not */
    Names places; /* of its partitions, such as dt=2021-06-01/city=%2F; "" if it has no keys */
    Locations locations; /* for each place: NULL if it is the usual one, or DROPPED */
} HiveTable;

extern const char DROPPED[];

const Database *database_find(const char *name, Access access); /* or NULL */
void database_save(const Database *database);
void database_forget(const Database *database);
Names database_names(void);
Names table_names(const char *database);
Names all_table_names(void);                                /* each as DATABASE.TABLE */
Names recorded_values(const char *table, const char *kind); /* of one of those, without a lock */

void keep_temporary_tables_in(Workplace place);

/* Locks the name, and the table's folder. NULL if there is no such table. */
HiveTable *table_open(const char *database, const char *name, Access access);
HiveTable *table_look_at(const char *name); /* [DATABASE.]TABLE; gives up earlier locks */

/* One that is yet to be saved. Without a location it gets the usual one. */
HiveTable *table_new(const SqlTable *definition, const Database *database);
const char *usual_location(const SqlTable *table, const Database *database);
void table_save(const HiveTable *table);

Names stored_places(const HiveTable *table); /* sorted, and without the dropped ones */
bool has_partition(const HiveTable *table, const char *place);
void set_partition(HiveTable *table, const char *place, const char *location);
const char *partition_location(const HiveTable *table, const char *place); /* as Hive has it */
const char *partition_folder(const HiveTable *table, const char *place);
const char *place_below(const char *place, const char *key, Str field);
Names place_fields(const SqlTable *table, const char *place);

/* Ends the process if removing the folder would take another table with it. */
void require_no_table_below(const char *folder);
