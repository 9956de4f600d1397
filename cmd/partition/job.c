#include "job.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bytes/file.h"
#include "bytes/hash.h"
#include "rows/field.h"
#include "script.h"

static void add_need(Job *job, Str word)
{
    static const char *const prefixes[] = {
        [NEED_RAW] = "ods/", [NEED_HISTORY] = "history/", [NEED_EMPTY] = "empty/"};
    Need need = {NEED_TABLE, NULL, {0}};
    for (NeedKind kind = NEED_RAW; kind <= NEED_EMPTY; kind++) {
        if (str_starts(word, str(prefixes[kind]))) {
            word = str_after(word, strlen(prefixes[kind]));
            need.kind = kind;
        }
    }
    need.partition = partition_named(word);
    job->needs = reallocate(job->needs, job->need_count + 1, sizeof need);
    job->needs[job->need_count++] = need;
}

Job *job_parse(const char *outputs, const char *needs, const char *command)
{
    static Buf all;
    Job *job = *BUF_PUSH(Job *, &all) = allocate(1, sizeof *job);
    *job = (Job){.words = {outputs, needs, command}};
    for (Str rest = str(outputs), word; rest.n && str_cut(&rest, ' ', &word);) {
        job->outputs = reallocate(job->outputs, job->output_count + 1, sizeof(Partition *));
        job->outputs[job->output_count++] = partition_named(word);
    }
    for (Str rest = str(needs), word; rest.n && str_cut(&rest, ' ', &word);) {
        if (str_has(word, '.'))
            names_add(&job->files, word);
        else
            add_need(job, word);
    }
    names_split(&job->command, command, ' ');
    if (!job->output_count && !job->need_count)
        die_usage("a job needs an output or an input");
    job->key = job_partition(job)->key;
    return job;
}

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static bool has_state(const Partition *partition, const char *suffix)
{
    char *path = partition_state_path(partition, suffix);
    bool found = exists(path);
    free(path);
    return found;
}

bool need_is_missing(const Need *need)
{
    return need->kind == NEED_RAW && need->files.n == 0 && exists(need->partition->table->folder);
}

static void describe_raw(Job *job, Need *need)
{
    if (exists(need->partition->folder))
        list_data_files(&need->files, need->partition->folder);
    buf_printf(&job->recipe, "source\t%s\t%zu\n", need->partition->name, need->files.n);
    for (size_t i = 0; i < need->files.n; i++) {
        struct stat status;
        if (stat(need->files.name[i], &status))
            die_errno("%s", need->files.name[i]);
        buf_put(&job->recipe, STR("raw\t"));
        put_visible(&job->recipe, str(need->files.name[i] + strlen(setting("ODS")) + 1));
        buf_printf(&job->recipe, "\t%jd\n", (intmax_t)status.st_size);
        /* ctime gives away a file that was delivered under an old mtime. */
        const int64_t times[] = {status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                                 status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
        job->fingerprint = XXH3_64bits_withSeed(times, sizeof times, job->fingerprint);
    }
}

static void describe_pipeline(Job *job)
{
    Buf hashes = {0};
    for (size_t i = 0; i < job->output_count; i++)
        buf_put_be64(&hashes, job->outputs[i]->table->hash);
    for (size_t i = 0; i < job->need_count; i++)
        buf_put_be64(&hashes, job->needs[i].partition->table->hash);
    buf_printf(&job->recipe, "setting\tCOMPRESS\t%s\n", setting("COMPRESS"));
    for (size_t i = 0; i <= job->files.n; i++) {
        const Script *script = script_named(i ? job->files.name[i - 1] : job->command.name[0]);
        buf_put_be64(&hashes, script->hash);
        buf_put(&job->recipe, buf_str(&script->settings));
    }
    buf_printf(&job->recipe, "pipeline\t%s\t%016jx\n", job->words[2],
               (uintmax_t)hash_str(buf_str(&hashes)));
    buf_free(&hashes);
}

static void describe(Job *job)
{
    buf_printf(&job->recipe, "format\t%d\n", MANIFEST_FORMAT);
    if (job->output_count)
        describe_pipeline(job);
    for (Need *need = job->needs; need < job->needs + job->need_count; need++) {
        Partition *input = need->partition;
        if (need->kind == NEED_RAW)
            describe_raw(job, need);
        else if (need->kind == NEED_TABLE)
            buf_printf(&job->recipe, "input\t%s\t%016jx\n", input->name,
                       (uintmax_t)manifest_content_hash(partition_manifest(input)));
        else if (need->kind ==
                 NEED_HISTORY) /* a manifest's hash stands for the days before it too */
            buf_printf(&job->recipe, "history\t%s\t%016jx\t%s\n", input->name,
                       (uintmax_t)hash_str(buf_str(&partition_manifest(input)->text)), input->key);
    }
    buf_put(&job->recipe, STR("\n"));
}

/* What .state holds of a partition that was built from raw files. */
static char *stamp(uint64_t fingerprint, Str manifest)
{
    return format("%016jx %016jx\n", (uintmax_t)fingerprint, (uintmax_t)hash_str(manifest));
}

static bool stamp_holds(const Job *job, const Partition *output)
{
    Buf stored = {0};
    char *path = partition_state_path(output, "stamp"),
         *wanted = stamp(job->fingerprint, buf_str(&output->manifest.text));
    bool holds = read_file(&stored, path) && str_equal(buf_str(&stored), str(wanted));
    buf_free(&stored);
    free(wanted);
    free(path);
    return holds;
}

static char *describe_change(Str line)
{
    Str kind = next_word(&line), name = next_word(&line);
    if (str_equal(kind, STR("source")) || str_equal(kind, STR("raw")))
        return format("its raw files changed");
    return format("%.*s %.*s changed", SHOW(kind), SHOW(name));
}

/* Why a stored partition is not what the job would make, or NULL. */
static char *find_change(const Job *job, const Partition *output)
{
    Str stored = buf_str(&output->manifest.text), words;
    if (!output->manifest.intact)
        return format("its manifest is damaged");
    for (Str wanted = buf_str(&job->recipe), line, old; wanted.n && str_cut(&wanted, '\n', &line);)
        if (!str_cut(&stored, '\n', &old) || !str_equal(line, old))
            return describe_change(line.n ? line : old);
    if (job->fingerprint && !stamp_holds(job, output))
        return format("its raw files changed");
    while (next_line_of(&stored, "file", &words)) {
        struct stat status;
        Str name = next_word(&words);
        char *path = format("%s/%.*s", output->folder, SHOW(name));
        bool whole = stat(path, &status) == 0 && (uint64_t)status.st_size == next_count(&words);
        free(path);
        if (!whole)
            return format("its file %.*s is damaged", SHOW(name));
    }
    return NULL;
}

static bool has_line(Str text, const char *kind, Str first_word)
{
    for (Str words; next_line_of(&text, kind, &words);)
        if (str_equal(next_word(&words), first_word))
            return true;
    return false;
}

/* Why the stored partition must be kept, or NULL. Once its raw data has been seen to be gone, a
 * straggler must not replace the whole day: only the return of every file ends the retirement. */
static char *find_retirement(Job *job)
{
    Str stored = buf_str(&job->outputs[0]->manifest.text), words;
    for (Str text = stored; next_line_of(&text, "source", &words);) {
        Str name = next_word(&words);
        bool had_files = next_count(&words) != 0;
        for (const Need *need = job->needs; had_files && need < job->needs + job->need_count;
             need++)
            if ((job->purged = need->kind == NEED_RAW && !need->files.n &&
                               str_equal(name, str(need->partition->name))))
                return format("%.*s has no raw data left", SHOW(name));
    }
    bool marked = job->fingerprint && has_state(job->outputs[0], "retired");
    while (marked && next_line_of(&stored, "raw", &words))
        if (!has_line(buf_str(&job->recipe), "raw", next_word(&words)))
            return format(
                "other raw files came after its own were deleted; FORCE=1 builds it from those alone");
    return NULL;
}

/* What the plan says of the job's inputs: GONE if one is, else STALE if one is due. */
static State upstream(Job *job)
{
    State state = BUILT;
    for (const Need *need = job->needs; need < job->needs + job->need_count; need++) {
        const Job *maker = need->partition->job;
        if (maker && maker->state == GONE)
            return GONE;
        if (maker && job_is_due(maker)) {
            state = STALE;
            job->depth = GREATER(job->depth, maker->depth + 1);
        }
    }
    return state;
}

/* To save space, people delete a large table of an old day along with its raw data. A partition
 * that was built once, as its stamp shows, is then not missed by the days after it. */
static bool was_deleted(const Job *job)
{
    return job->output_count && !job->fingerprint && key_against_range(job->key) != 0 &&
           has_state(job->outputs[0], "stamp");
}

void job_assess(Job *job)
{
    describe(job);
    State inputs = upstream(job);
    size_t stored = 0;
    for (size_t i = 0; i < job->output_count; i++) {
        job->outputs[i]->job = job;
        stored += partition_manifest(job->outputs[i])->text.n != 0;
    }
    if (stored < job->output_count || stored == 0) {
        job->state = inputs == GONE || was_deleted(job) ? GONE : MISSING;
        return;
    }
    bool forced = strcmp(setting("FORCE"), "1") == 0 && key_against_range(job->key) == 0;
    bool remains = job->fingerprint || strcmp(setting("ALLOW_MISSING"), "1") == 0;
    job->why = find_retirement(job);
    if (job->why) {
        job->state = forced && remains ? STALE : RETIRED;
        return;
    }
    for (size_t i = 0; !job->why && i < job->output_count; i++)
        job->why = find_change(job, job->outputs[i]);
    if (!job->why && inputs == STALE)
        job->why = format("a table that it reads is stale");
    job->state = job->why && inputs == GONE ? RETIRED : job->why || forced ? STALE : BUILT;
}

static void write_state(const Partition *partition, const char *suffix, Str text)
{
    char *path = partition_state_path(partition, suffix);
    make_parents(path);
    write_file(path, text);
    free(path);
}

void job_mark_retired(const Job *job)
{
    if (!has_state(job->outputs[0], "retired"))
        write_state(job->outputs[0], "retired", STR(""));
}

/* A stamp names its manifest, so one that a crash left behind is never believed. */
void mark_built(const Partition *output, uint64_t fingerprint, Str manifest)
{
    const char *outdated[] = {"retired", "rejects.tsv"};
    for (size_t i = 0; i < COUNT(outdated); i++) {
        char *path = partition_state_path(output, outdated[i]);
        if (unlink(path) && errno != ENOENT)
            die_errno("cannot remove %s", path);
        free(path);
    }
    char *text = stamp(fingerprint, manifest);
    if (fingerprint)
        write_state(output, "stamp", str(text));
    free(text);
}
