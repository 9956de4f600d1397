/* UPDATE, DELETE and MERGE. Each is written out as an INSERT OVERWRITE of the whole table. */
#include "hive/statements.h"

typedef struct {
    const Call *call;
    const Merge *merge;
    const SqlTable *table;
    const char *name, *alias; /* in backticks */
    bool joins;               /* the table's rows meet those of a source */
} Rewrite;

/* Its faults are told with the line of the user's statement. */
static Call call_of(const Call *call, const char *text)
{
    Passage *passage = keep_zeroed(sizeof *passage);
    *passage = *call->statement->passage;
    passage->text = str(text);
    return (Call){parse_statement(passage), .database = call->database};
}

/* The value that the clause gives to a column, or NULL. */
static const char *value_for(const SqlTable *table, const MergeClause *clause, size_t column)
{
    if (clause->kind == MERGE_INSERT && !clause->columns.n)
        return clause->values.name[column];
    for (size_t i = 0; i < clause->columns.n; i++)
        if (find_column(table, clause->columns.name[i]) == column)
            return clause->values.name[i];
    return NULL;
}

static void check_clause(const Rewrite *job, const MergeClause *clause)
{
    size_t wanted = clause->kind == MERGE_INSERT && !clause->columns.n ? job->table->columns.n
                                                                       : clause->columns.n;
    Str place = job->call->statement->name.source;
    if (clause->values.n != wanted)
        refuse(job->call, place, "there are %zu values for %zu columns", clause->values.n, wanted);
    for (size_t i = 0; i < clause->columns.n; i++) {
        size_t column = find_column(job->table, clause->columns.name[i]);
        if (column == NOT_FOUND || value_for(job->table, clause, column) != clause->values.name[i])
            refuse(job->call, place, "%s is no column of %s, or is named twice",
                   clause->columns.name[i], job->table->name);
    }
}

/* What the first clause that takes an old row, or a new one, makes of a column. For NOT_FOUND, it
 * is whether the row is in the table afterwards. */
static const char *outcome(const Rewrite *job, bool is_new, size_t column)
{
    const TableColumn *declared = column == NOT_FOUND ? NULL : &job->table->columns.item[column];
    const char *usual = is_new ? "NULL" : "true", *cases = "";
    if (declared && !is_new)
        usual = compose("%s.%s", job->alias, quoted_name(declared->name));
    bool differs = false;
    ARRAY_EACH (clause, &job->merge->clauses) {
        if ((clause->kind == MERGE_INSERT) != is_new)
            continue;
        const char *value = clause->kind == MERGE_DELETE ? "false" : "true";
        if (declared) {
            value = value_for(job->table, clause, column);
            value = value ? compose("cast(%s AS %s)", value, spell_type(declared->type)) : usual;
        }
        differs |= strcmp(value, usual) != 0;
        cases = compose("%s WHEN %s(%s) THEN %s", cases,
                        job->joins && !is_new ? "`is matched` AND " : "", clause->condition, value);
    }
    return differs ? compose("CASE%s ELSE %s END", cases, usual) : usual;
}

static const char *select_from(const Rewrite *job, bool is_new, const char *from)
{
    Names values = {0};
    for (size_t i = 0; i < job->table->columns.n; i++)
        names_add(&values, str(outcome(job, is_new, i)));
    return compose("SELECT %s FROM %s WHERE %s", names_join(&values, ", "), from,
                   outcome(job, is_new, NOT_FOUND));
}

static void require_single_matches(const Rewrite *job)
{
    Call check = call_of(
        job->call,
        compose(
            "SELECT 1 FROM (SELECT *, row_number() OVER () AS `its row` FROM %s) %s JOIN %s ON %s "
            "GROUP BY `its row` HAVING count(*) > 1 LIMIT 1",
            job->name, job->alias, job->merge->source, job->merge->on));
    SqlPlan plan = plan_query(&check, check.statement->query, NULL);
    if (read_contents(spool_result(&plan)).lines > 1)
        die("nothing was merged: a row of %s matches several rows of %s", job->table->name,
            job->merge->source_alias);
}

void run_merge(const Call *call)
{
    const Merge *merge = &call->statement->merge;
    HiveTable *table = named_table(call, call->statement->name, TO_WRITE);
    const SqlTable *sql = &table->sql;
    if (!owns_files(sql))
        refuse(call, call->statement->name.source, "%s is external, so its rows cannot be changed",
               sql->name);
    Rewrite job = {call, merge, sql,
                   compose("%s.%s", quoted_name(sql->database), quoted_name(sql->name)),
                   .alias = quoted_name(merge->alias)};
    bool inserts = false;
    ARRAY_EACH (clause, &merge->clauses) {
        check_clause(&job, clause);
        inserts |= clause->kind == MERGE_INSERT;
        job.joins |= clause->kind != MERGE_INSERT && merge->source;
    }

    const char *target = compose("%s %s", job.name, job.alias), *from = target;
    if (job.joins) {
        require_single_matches(&job);
        from = compose("%s LEFT JOIN (SELECT *, true AS `is matched` FROM %s) %s ON %s", target,
                       merge->source, quoted_name(merge->source_alias), merge->on);
    }
    const char *query = select_from(&job, false, from);
    if (inserts)
        query = compose(
            "%s UNION ALL %s", query,
            select_from(&job, true,
                        compose("%s LEFT ANTI JOIN %s ON %s", merge->source, target, merge->on)));
    Call overwrite = call_of(call, compose("INSERT OVERWRITE TABLE %s %s", job.name, query));
    run_inserts(&overwrite);

    Names places = stored_places(table);
    for (size_t i = 0; i < places.n; i++) /* some may have no rows left */
        draft_for(partition_folder(table, places.name[i]), true);
}
