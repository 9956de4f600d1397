#include "verify.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "bytes/file.h"
#include "graph.h"
#include "warehouse/settings.h"

typedef struct {
    size_t partitions, faults;
} Findings;

static void report(Findings *findings, const char *folder, Str name, const char *fault)
{
    warning("%s/%.*s: %s", folder, SHOW(name), fault);
    findings->faults++;
}

static bool is_intact(const char *folder, Str name, Str words)
{
    char *path = format("%s/%.*s", folder, SHOW(name));
    Contents contents = read_contents(path);
    free(path);
    return contents.bytes == next_count(&words) && contents.hash == next_hash(&words);
}

/* True if the manifest lists something that is no longer there. */
static bool has_lost_input(const Manifest *manifest)
{
    Partition *input;
    uint64_t hash;
    for (Str text = manifest->text; next_listed_input(&text, &input, &hash);)
        if (!partition_load(input)->stored)
            return true;
    return false;
}

/* No build can mend a partition that has lost an input, so for that one it is only a warning. */
static void verify_inputs(Findings *findings, const char *folder, const Manifest *manifest)
{
    Partition *input;
    uint64_t hash;
    for (Str text = manifest->text; next_listed_input(&text, &input, &hash);) {
        const Manifest *now = &partition_load(input)->manifest;
        if (!hash || !input->stored || !now->intact || now->parts_hash == hash)
            continue;
        bool retired = has_lost_input(manifest);
        warning("%s%s: was made from other rows than %s has now",
                retired ? "warning: retired: " : "", folder, input->name);
        findings->faults += !retired;
    }
}

static void verify_partition(Findings *findings, const char *folder, const Names *files)
{
    Manifest manifest = {0};
    Names listed = {0};
    char *path = format("%s/_manifest", folder);
    manifest_read(&manifest, path);
    free(path);
    findings->partitions++;
    if (!manifest.intact)
        report(findings, folder, STR("_manifest"),
               manifest.text.n ? "is damaged or was edited" : "is missing");
    for (Str text = manifest.text, words; manifest.intact && next_line_of(&text, "file", &words);) {
        Str name = next_word(&words);
        names_add(&listed, name);
        if (names_find(files, name) == NOT_FOUND)
            report(findings, folder, name, "is missing");
        else if (!is_intact(folder, name, words))
            report(findings, folder, name, "is damaged or was edited");
    }
    for (size_t i = 0; manifest.intact && i < files->n; i++)
        if (is_data_name(str(files->name[i])) &&
            names_find(&listed, str(files->name[i])) == NOT_FOUND)
            report(findings, folder, str(files->name[i]),
                   "is not in the manifest, yet a filter would read it");
    if (manifest.intact)
        verify_inputs(findings, folder, &manifest);
    names_free(&listed);
    manifest_free(&manifest);
}

/* Below a layer, a folder that holds a manifest or data is a partition. */
static void verify_below(Findings *findings, const char *folder, bool is_layer)
{
    Names names = {0};
    bool is_partition = false;
    list_folder(&names, folder);
    for (size_t i = 0; i < names.n; i++) {
        struct stat status;
        char *path = format("%s/%s", folder, names.name[i]);
        if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
            verify_below(findings, path, false);
        else
            is_partition |=
                is_data_name(str(names.name[i])) || strcmp(names.name[i], "_manifest") == 0;
        free(path);
    }
    if (is_partition && !is_layer)
        verify_partition(findings, folder, &names);
    names_free(&names);
}

bool verify(void)
{
    Findings findings = {0};
    Names layers = {0};
    ARRAY_EACH (table, all_tables())
        if (!(*table)->raw)
            names_add(&layers, (Str){(*table)->name, 3});
    keys_sort(&layers);
    for (size_t i = 0; i < layers.n; i++) {
        char *layer = format("%s/%s", setting("WAREHOUSE"), layers.name[i]);
        verify_below(&findings, layer, true);
        free(layer);
    }
    names_free(&layers);
    printf("%zu partitions checked, %zu faults\n", findings.partitions, findings.faults);
    if (findings.faults)
        warning("build those days again, with FORCE=1 if a build finds nothing to do, "
                "or restore the files from a backup");
    return findings.faults == 0;
}
