#include "reach.h"

#include "system/file.h"
#include "warehouse/script.h"
#include "warehouse/shell.h"

static bool knows_folders(const Script *script)
{
    return names_find(&script->used, STR("WAREHOUSE")) != NOT_FOUND ||
           names_find(&script->used, STR("ODS")) != NOT_FOUND;
}

static bool is_input(const Job *job, const Definition *table)
{
    ARRAY_EACH (need, &job->needs)
        if (need->table == table)
            return true;
    return false;
}

static const char *find_line(const Script *script, const char *word)
{
    const char *place = NULL;
    for (size_t i = 0; i < script->programs.n && !place; i++) {
        Buf text = {0};
        size_t number = 1;
        read_file(&text, script->programs.name[i]);
        for (Str rest = buf_str(&text), line; !place && str_cut(&rest, '\n', &line); number++)
            if (!str_starts(str_trim(line), STR("#")) && shell_mentions(keep(line), word))
                place = compose("%s:%zu", script->programs.name[i], number);
        buf_free(&text);
    }
    return place ? place : compose("%s:1", script->path);
}

/* A bare name counts only beside $WAREHOUSE or $ODS. Otherwise it takes a path, as dws/dws_sale. */
static const char *find_unlisted_in(const Job *job, const Script *script)
{
    ARRAY_EACH (each, all_tables()) {
        const char *name = (*each)->name;
        const char *word = knows_folders(script) ? name : compose("%.3s/%s", name, name);
        if (!is_input(job, *each) && shell_mentions(script->code.s, word))
            return compose("%s: it reads %s from the warehouse, and the rule of %s does not list "
                           "that table. List it there, and read it from the script's arguments",
                           find_line(script, word), name, job_partition(job)->table->name);
    }
    return NULL;
}

const char *find_unlisted_input(const Job *job)
{
    if (!job->outputs.n)
        return NULL;
    const char *fault = find_unlisted_in(job, script_named(job->scripts.name[0]));
    ARRAY_EACH (need, &job->needs)
        if (!fault && need->table->adapter)
            fault = find_unlisted_in(job, script_named(need->table->adapter));
    return fault;
}

bool reaches_into_warehouse(const Job *job)
{
    return job->outputs.n && knows_folders(script_named(job->scripts.name[0]));
}
