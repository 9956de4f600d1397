#include "task.h"

#include <stdlib.h>

#include "folders.h"
#include "share.h"
#include "system/file.h"
#include "warehouse/lasting_memory.h"
#include "warehouse/lock.h"
#include "warehouse/process.h"
#include "warehouse/settings.h"

Str task_name(const char *script)
{
    Str name = str(strrchr(script, '/') + 1);
    return (Str){name.s, name.n - strlen(".sh")};
}

const char *find_task(const char *name)
{
    Names scripts = {0};
    const char *found = NULL;
    list_pipeline_files(&scripts, "*/tasks/*.sh");
    for (size_t i = 0; i < scripts.n && !found; i++)
        if (str_equal(task_name(scripts.name[i]), str(name)))
            found = keep(str(scripts.name[i]));
    names_free(&scripts);
    return found;
}

bool task_locks(const char *script)
{
    Buf text = {0};
    read_file(&text, find_pipeline_file(script));
    buf_putc(&text, '\0');
    bool locks = strstr(text.s, "\n# lock: shared\n") != NULL;
    buf_free(&text);
    return locks;
}

void run_task(const char *script, char **settings, const char *scratch)
{
    enum { COMMANDS = 4 }; /* that may need much memory at once */
    if (task_locks(script)) {
        require_warehouse();
        share_warehouse();
    }
    const char *temporary = compose("%s/tmp/", scratch);
    make_parents(temporary);
    setenv("TMPDIR", compose("%s/tmp", scratch), 1);
    if (*setting("THREADS") || *setting("MEMORY"))
        export_share(whole_share(), COMMANDS);

    Names words = {0};
    names_add(&words, STR("bash"));
    names_add(&words, str(script));
    for (; *settings; settings++)
        names_add(&words, str(*settings));
    become_program(&words);
}
