#include "verify.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "bytes/file.h"
#include "partition.h"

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
    return contents.bytes == next_count(&words) && contents.hash == strtoull(words.s, NULL, 16);
}

static void verify_partition(Findings *findings, const char *folder, const Names *files)
{
    Manifest manifest = {0};
    Names listed = {0};
    manifest_read(&manifest, folder);
    findings->partitions++;
    if (!manifest.intact)
        report(findings, folder, STR("_manifest"),
               manifest.text.n ? "is damaged or was edited" : "is missing");
    for (Str text = buf_str(&manifest.text), words;
         manifest.intact && next_line_of(&text, "file", &words);) {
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
                   "is not in the manifest, yet would be read");
    names_free(&listed);
    buf_free(&manifest.text);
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
    static const char *const layers[] = {"ads", "dim", "dwd", "dwm", "dws"};
    Findings findings = {0};
    for (size_t i = 0; i < COUNT(layers); i++) {
        char *layer = format("%s/%s", setting("WAREHOUSE"), layers[i]);
        verify_below(&findings, layer, true);
        free(layer);
    }
    printf("%zu partitions checked, %zu faults\n", findings.partitions, findings.faults);
    if (findings.faults)
        warning("restore those files from a backup, or rebuild their days with FORCE=1");
    return findings.faults == 0;
}
