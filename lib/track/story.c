#include "track/story.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct {
    Instant time;
    size_t number;
    const char *what;
    Spot spot;
    char why[120];
} Remark;

bool story_wanted;

static Buf remarks;

void tell(Instant time, const char *what, const Spot *spot, const char *why, ...)
{
    if (!story_wanted)
        return;
    Remark remark = {time, BUF_COUNT(Remark, &remarks), what, *spot, ""};
    va_list arguments;
    va_start(arguments, why);
    vsnprintf(remark.why, sizeof remark.why, why, arguments);
    va_end(arguments);
    *BUF_PUSH(Remark, &remarks) = remark;
}

static int by_time(const void *left, const void *right)
{
    const Remark *a = left, *b = right;
    return a->time != b->time ? ORDER(a->time, b->time) : ORDER(a->number, b->number);
}

void put_story(Rows *out)
{
    if (remarks.n)
        qsort(remarks.s, BUF_COUNT(Remark, &remarks), sizeof(Remark), by_time);
    EACH (const Remark, remark, &remarks) {
        put_time(out, remark->time);
        put_field(out, str(remark->what));
        put_spot(out, &remark->spot);
        put_field(out, str(remark->why));
        end_row(out);
    }
}
