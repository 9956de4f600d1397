#include "erase.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "closed.h"
#include "fingerprint.h"
#include "hive_tables.h"
#include "people.h"
#include "rows/field.h"
#include "share.h"
#include "sweep.h"
#include "system/file.h"
#include "warehouse/lock.h"
#include "warehouse/notice.h"
#include "warehouse/process.h"
#include "warehouse/publish.h"
#include "warehouse/settings.h"

typedef struct {
    Sweep sweep;
    bool is_raw;
    pid_t process;
} Place;

typedef ARRAY(Place) Places;

static const char *in_warehouse(const char *path)
{
    return compose("%s/%s", setting("WAREHOUSE"), path);
}

/* Messages do not quote the ids. */
static Str take_id(Str line, size_t number)
{
    Str id = unwrapped(line);
    const char *fault = id.n ? restore_id(&id) : NULL;
    if (str_has(id, '\t') || str_has(id, ',') || str_has(id, '\r'))
        fault = "has several fields; give one id on each line";
    if (id.n > LONGEST_ID)
        fault = "is longer than the limit of 255 bytes";
    if (str_has(id, '\0') || !utf8_valid(id))
        fault = "is not UTF-8 text";
    if (fault)
        die("nothing was done: %s:%zu: the id %s", setting("PEOPLE"), number, fault);
    bool is_header = number == 1 && (is_person_column(id) || str_equal(id, STR("id")));
    return is_header || means_null(id) || is_null(id) ? STR("") : id;
}

/* Tables may have an id as it was delivered, or masked. */
static const Ids *read_ids(size_t *count)
{
    Ids *ids = ids_new();
    Mask mask;
    Buf text = {0}, masked = {0};
    bool has_key = *setting("MASK_KEY_FILE");
    if (has_key)
        mask_open(&mask, setting("MASK_KEY_FILE"));
    if (!read_file(&text, setting("PEOPLE")))
        die_errno("%s", setting("PEOPLE"));
    size_t number = 0;
    for (Str rest = without_byte_order_mark(buf_str(&text)), line; str_cut(&rest, '\n', &line);) {
        Str id = take_id(line, ++number);
        if (id.n == 0 || ids_have(ids, id))
            continue;
        ++*count;
        ids_add(ids, id);
        if (has_key) {
            masked.n = 0;
            put_masked(&masked, &mask, id);
            ids_add(ids, buf_str(&masked));
        }
    }
    if (*count == 0)
        die("nothing was done: %s has no id", setting("PEOPLE"));
    buf_free(&masked);
    buf_free(&text);
    return ids;
}

/* A place is a partition, or a file that lies in none. */
static void add_places(Places *places, Place place)
{
    Sweep *sweep = &place.sweep;
    Partition *partition = partition_if_known(str(sweep->name));
    bool is_partition = place.is_raw ? partition && partition_is_leaf(partition)
                                     : path_exists(compose("%s/_manifest", sweep->path));
    if (is_partition || is_regular_file(sweep->path)) {
        sweep->partition = place.is_raw && is_partition ? partition : NULL;
        *ARRAY_PUSH(places) = place;
        return;
    }
    Names names = {0};
    list_folder(&names, sweep->path);
    for (size_t i = 0; i < names.n; i++) {
        Place below = place;
        below.sweep.path = compose("%s/%s", sweep->path, names.name[i]);
        below.sweep.name = compose("%s/%s", sweep->name, names.name[i]);
        add_places(places, below);
    }
    names_free(&names);
}

/* Also those that have lost their schema. False if one of people does not say who they are. */
static bool add_tables(Places *places, const char *folder, const char *layer)
{
    Names names = {0};
    bool are_known = true;
    list_folder(&names, folder);
    for (size_t i = 0; i < names.n; i++) {
        const char *name = keep(str(names.name[i]));
        const Definition *table = table_if_known(str(name));
        bool is_raw = strcmp(layer, "ods") == 0;
        if (!str_starts(str(name), str(compose("%s_", layer))) ||
            (is_raw && table && !people_of(table)->is_personal))
            continue;
        if (table && table->schema.people && !names_person(table)) {
            warning("%s is a table of people, but " NO_PERSON, name);
            are_known = false;
        }
        Sweep sweep = {.table = table, .path = compose("%s/%s", folder, name), .name = name};
        add_places(places, (Place){sweep, is_raw, 0});
    }
    names_free(&names);
    return are_known;
}

static bool find_places(Places *places)
{
    Names layers = {0}, state = {0};
    bool are_known = add_tables(places, setting("ODS"), "ods");
    list_folder(&layers, setting("WAREHOUSE"));
    for (size_t i = 0; i < layers.n; i++)
        if (strlen(layers.name[i]) == 3 && strcmp(layers.name[i], "ods") != 0)
            are_known &= add_tables(places, in_warehouse(layers.name[i]), layers.name[i]);
    list_all_files(&state, in_warehouse(".state"));
    for (size_t i = 0; i < state.n; i++) {
        const char *path = keep(str(state.name[i]));
        if (str_ends(str(path), STR(".rejects.tsv")))
            *ARRAY_PUSH(places) =
                (Place){.sweep = {.path = path, .name = path + strlen(in_warehouse(""))}};
    }
    names_free(&state);
    names_free(&layers);
    return are_known;
}

static void start_sweep(Place *place)
{
    if ((place->process = start_process()))
        return;
    (place->is_raw ? sweep_raw : sweep_stored)(&place->sweep);
    if (fflush(stdout))
        die_errno("cannot write standard output");
    _exit(0);
}

static void finish_sweep(const Place *place, Outcome *total)
{
    const Sweep *sweep = &place->sweep;
    int status;
    if (waitpid(place->process, &status, 0) < 0 || status)
        leave_file(sweep, sweep->path,
                   "it may have these people, and was left for the cause above");
    remove_tree(sweep->work);
    if (sweep->outcome->rows && sweep->action != SHOW_ROWS)
        printf("%-52s %11ju rows\n", sweep->name, (uintmax_t)sweep->outcome->rows);
    total->rows += sweep->outcome->rows;
    total->left += sweep->outcome->left;
}

static Outcome sweep_all(const Ids *ids, Action action)
{
    static Places places;
    Outcome total = {.left = !find_places(&places)};
    Outcome *outcomes = mmap(NULL, (places.n + 1) * sizeof *outcomes, PROT_READ | PROT_WRITE,
                             MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    char *work = (char *)in_warehouse(".tmp/erase.XXXXXX");
    make_parents(work);
    if (outcomes == MAP_FAILED || !mkdtemp(work))
        die_errno("cannot create %s", work);
    if (*setting("MASK_KEY_FILE"))
        setenv("PIPEHOUSE_CONCEAL", "1", 1);
    person_keys(); /* the rules are asked once, for all processes */

    size_t at_once = action == SHOW_ROWS ? 1 : whole_share().threads;
    for (size_t started = 0, finished = 0; finished < places.n; finished++) {
        for (; started < LESSER(finished + at_once, places.n); started++) {
            Sweep *sweep = &places.item[started].sweep;
            sweep->ids = ids;
            sweep->action = action;
            sweep->work = compose("%s/%zu", work, started);
            sweep->outcome = &outcomes[started];
            start_sweep(&places.item[started]);
        }
        finish_sweep(&places.item[finished], &total);
    }
    remove_tree(work);
    return total;
}

static const char *log_path(void)
{
    return in_warehouse(".state/erasures.tsv");
}

static void log_event(const char *event, size_t ids, uint64_t rows)
{
    char when[sizeof "YYYY-MM-DD HH:MM:SS+0000"] = "";
    time_t now = time(NULL);
    strftime(when, sizeof when, "%F %T%z", localtime(&now));
    Buf log = {0};
    if (!read_file(&log, log_path()))
        buf_put(&log, STR("time\tevent\tids\trows\n"));
    buf_printf(&log, "%s\t%s\t%zu\t%ju\n", when, event, ids, (uintmax_t)rows);
    publish_text(log_path(), buf_str(&log));
    buf_free(&log);
}

/* The time of the last run, unless that has done all its work; else NULL. */
static const char *find_unfinished_run(void)
{
    Buf log = {0};
    Str last = {0};
    read_file(&log, log_path());
    for (Str rest = buf_str(&log), line; str_cut(&rest, '\n', &line) && line.n;)
        last = line;
    Str when = next_word(&last);
    const char *found = when.n && !str_equal(next_word(&last), STR("finished")) ? keep(when) : NULL;
    buf_free(&log);
    return found;
}

void warn_of_unfinished_erasure(void)
{
    const char *when = find_unfinished_run();
    if (when)
        notice("warning: the erasure of %s is not complete; run pipehouse erase again", when);
}

bool person(void)
{
    if (!*setting("PEOPLE"))
        die_usage("person needs PEOPLE, a file with an id on each line");
    require_warehouse();
    share_warehouse();
    require_key();
    Outcome total = sweep_all(read_ids(&(size_t){0}), SHOW_ROWS);
    if (!total.rows && !total.left)
        warning("nothing is stored about these people");
    return !total.left;
}

bool erase(void)
{
    bool is_dry = setting_is("DRY_RUN", "1");
    if (*setting("DAYS_GIVEN") || *setting("TABLE"))
        die_usage("erase goes through all tables and days: give no TABLE, DAY, FROM or TO");
    require_warehouse();
    if (is_dry)
        share_warehouse();
    else
        lock_warehouse("erase");
    if (!*setting("PEOPLE") && !erased_ids())
        die_usage("erase needs PEOPLE, a file with an id on each line");
    require_key();
    size_t count = 0;
    const Ids *ids = *setting("PEOPLE") ? read_ids(&count) : erased_ids();
    if (!is_dry) {
        close_warehouse();
        remember_erased(ids);
        if (find_unfinished_run()) /* or this run's end would pass for the end of both */
            ids = erased_ids();
        log_event("started", count, 0);
    }
    Outcome total = sweep_all(ids, is_dry ? COUNT_ROWS : REMOVE_ROWS);
    total.left += warn_of_hive_people();
    if (!is_dry)
        log_event(total.left ? "incomplete" : "finished", count, total.rows);
    printf("%ju rows %s\n", (uintmax_t)total.rows, is_dry ? "would be removed" : "removed");
    if (total.left)
        warning(
            "the erasure %s not complete. Correct or delete what is named above, and run it again",
            is_dry ? "would be" : "is");
    return !total.left;
}
