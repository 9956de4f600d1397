#include "revises.h"

#include "system/file.h"
#include "warehouse/process.h"

void list_revised_days(Buf *lines, const Definition *table, const char *folder)
{
    if (!table->schema.revises)
        return;
    const char *path = compose("%s.days", folder);
    Names words = {0};
    Buf days = {0};
    names_split(&words, "groupcount --keys-only --omit-header --by", ' ');
    names_add(&words, str(table->schema.revises));
    names_add(&words, str(folder));
    if (run_program(&words, NULL, path) || !read_file(&days, path))
        die("not published: the column %s could not be read", table->schema.revises);
    buf_put(lines, STR("revises\t"));
    for (Str rest = buf_str(&days), day; rest.n && str_cut(&rest, '\n', &day);)
        buf_printf(lines, "%.*s%s", SHOW(day), rest.n ? " " : "");
    buf_putc(lines, '\n');
    buf_free(&days);
    names_free(&words);
}

bool is_of_concern(const Job *job, const Need *need, const Partition *input)
{
    Str text = input->manifest.text, own = key_cut(job->key, DAY_KEY), days;
    return need->kind != NEED_NEXT || !next_line_of(&text, "revises", &days) ||
           memmem(days.s, days.n, own.s, own.n);
}

void drop_inputs_of_no_concern(Job *job)
{
    ARRAY_EACH (need, &job->needs) {
        size_t kept = 0;
        ARRAY_EACH (input, &need->inputs)
            if (is_of_concern(job, need, *input))
                need->inputs.item[kept++] = *input;
        need->inputs.n = kept;
    }
}
