#include "adapt.h"

#include <unistd.h>

#include "system/file.h"
#include "warehouse/process.h"
#include "warehouse/reshape.h"

const char *nameless_file(void)
{
    return compose("/proc/%d/fd/%d", getpid(), spool_open());
}

const char *adapt(const Partition *raw, const char *stage)
{
    const char *folder = compose("%s/adapted/%s", stage, raw->name);
    const char *link = compose("%s/" ADAPTED, folder);
    const char *schema = compose("%s/_columns.schema", folder);
    const char *spool = nameless_file();
    make_link(spool, link);
    write_loose_schema(schema, &raw->table->schema, RULE_REQUIRED); /* the script checks values */

    Names words = {0};
    names_split(&words, "bash -o pipefail -c", ' ');
    names_add(&words, STR("bash \"$@\" | tsv-union --schema \"$0\""));
    names_add(&words, str(schema));
    names_add(&words, str(raw->table->adapter));
    list_data_files_and_warn(&words, raw->folder);
    if (run_program(&words, NULL, spool))
        die("not built, since the adapter %s failed or lacks a required column of %s. "
            "Remove the cause above and run again",
            raw->table->adapter, raw->table->name);
    names_free(&words);
    return folder;
}
