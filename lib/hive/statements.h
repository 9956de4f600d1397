/* What each kind of statement does. It runs in a process of its own, and its change is committed
 * when it returns. */
#pragma once

#include "hive/results.h"

typedef struct {
    const Statement *statement;
    const char *database; /* the current one */
    bool prints_header;
} Call;

#define refuse(call, place, ...) refuse_in((call)->statement->passage, place, __VA_ARGS__)

/* targets.c: the tables and partitions that a statement names. */
const Database *named_database(const Call *call, TableName name, Access access);
HiveTable *table_if_there(const Call *call, TableName name, Access access); /* or a view */
HiveTable *named_table(const Call *call, TableName name, Access access);    /* and no view */
const SqlTable *described_table(const Call *call, TableName name); /* also a view, or a built one */
SqlPlan plan_query(const Call *call, const Query *query, const TableColumns *into);

/* For each of the table's keys, the field that PARTITION gives it; s is NULL if it gives none. */
Str *given_keys(const Call *call, const SqlTable *table, const PartitionSpec *spec);
const char *whole_place(const Call *call, const SqlTable *table, const PartitionSpec *spec);
bool place_matches(const Call *call, const SqlTable *table, const char *place,
                   const PartitionSpec *spec);
Str key_field(const TableColumn *key,
              Str field); /* in the one spelling of its type, or NULL_FIELD */

/* insert.c */
void run_inserts(const Call *call);
void fill_new_table(HiveTable *table, const SqlPlan *plan);
void run_load(const Call *call);

/* merge.c and dfs.c */
void run_merge(const Call *call);
void run_dfs(const Call *call);

/* create.c */
void create_database(const Call *call);
void drop_database(const Call *call);
void create_table(const Call *call);
void drop_table(const Call *call);
void rename_table(const Call *call);
void remove_files(const HiveTable *table, const char *folder); /* unless it is external */

/* alter.c */
const char *existing_place(const Call *call, const HiveTable *table); /* in its first PARTITION */
void add_partitions(const Call *call);
void drop_partitions(const Call *call);
void rename_partition(const Call *call);
void repair_table(const Call *call);
void truncate_table(const Call *call);
void add_columns(const Call *call);
void change_column(const Call *call);
void set_properties(const Call *call);
void set_location(const Call *call);

/* show.c */
void run_query(const Call *call);
void explain_query(const Call *call);
void show_databases(const Call *call);
void show_tables(const Call *call);
void show_partitions(const Call *call);
void show_columns(const Call *call);
void show_create(const Call *call);
void show_properties(const Call *call);
void describe_table(const Call *call);
void describe_database(const Call *call);
