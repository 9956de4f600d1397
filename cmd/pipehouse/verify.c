#include "verify.h"

#include <stdio.h>

#include "graph.h"
#include "hive_tables.h"
#include "system/file.h"
#include "warehouse/lock.h"
#include "warehouse/settings.h"

typedef struct {
    size_t partitions, faults;
} Findings;

static void report(Findings *findings, const char *folder, Str name, const char *fault)
{
    warning("%s/%.*s: %s", folder, SHOW(name), fault);
    findings->faults++;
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
    Manifest manifest = manifest_read(compose("%s/_manifest", folder));
    findings->partitions++;
    if (!manifest.intact) {
        report(findings, folder, STR("_manifest"),
               manifest.text.n ? "is damaged or was edited" : "is missing");
        return;
    }
    ListedFile file;
    for (Str text = manifest.text; next_listed_file(&text, &file);) {
        const char *fault = find_file_fault(folder, file);
        if (fault)
            report(findings, folder, file.name, fault);
    }
    for (size_t i = 0; i < files->n; i++)
        if (is_stray(&manifest, str(files->name[i])))
            report(findings, folder, str(files->name[i]),
                   "is not in the manifest, yet a filter would read it");
    verify_inputs(findings, folder, &manifest);
}

/* Below a layer, a folder that holds a manifest or data is a partition. */
static void verify_below(Findings *findings, const char *folder, bool is_layer)
{
    Names names = {0};
    bool is_partition = false;
    list_folder(&names, folder);
    for (size_t i = 0; i < names.n; i++) {
        const char *path = compose("%s/%s", folder, names.name[i]);
        if (is_folder(path))
            verify_below(findings, path, false);
        else
            is_partition |=
                is_data_name(str(names.name[i])) || strcmp(names.name[i], "_manifest") == 0;
    }
    if (is_partition && !is_layer)
        verify_partition(findings, folder, &names);
    names_free(&names);
}

static void verify_hive_folder(const char *folder, const Names *parts, void *findings)
{
    verify_partition(findings, folder, parts);
}

bool verify(void)
{
    Findings findings = {0};
    Names layers = {0};
    require_warehouse();
    share_warehouse();
    ARRAY_EACH (table, all_tables())
        if (!(*table)->raw)
            names_add_new(&layers, (Str){(*table)->name, 3});
    names_sort(&layers);
    for (size_t i = 0; i < layers.n; i++)
        verify_below(&findings, compose("%s/%s", setting("WAREHOUSE"), layers.name[i]), true);
    names_free(&layers);
    visit_hive_folders(verify_hive_folder, &findings);
    printf("%zu partitions checked, %zu faults\n", findings.partitions, findings.faults);
    if (findings.faults)
        warning("build those days again, with FORCE=1 if a build finds nothing to do, "
                "or restore the files from a backup");
    return findings.faults == 0;
}
