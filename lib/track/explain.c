#include "track/explain.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct {
    Instant time;
    size_t number;
    const char *what;
    Spot spot;
    char why[120];
} Note;

_Thread_local bool explaining;

static _Thread_local ARRAY(Note) notes;

void explain(Instant time, const char *what, const Spot *spot, const char *why, ...)
{
    if (!explaining)
        return;
    Note note = {time, notes.n, what, *spot, ""};
    va_list arguments;
    va_start(arguments, why);
    vsnprintf(note.why, sizeof note.why, why, arguments);
    va_end(arguments);
    *ARRAY_PUSH(&notes) = note;
}

static int by_time(const void *left, const void *right)
{
    const Note *a = left, *b = right;
    return a->time != b->time ? ORDER(a->time, b->time) : ORDER(a->number, b->number);
}

void put_explanation(Rows *out)
{
    if (notes.n)
        qsort(notes.item, notes.n, sizeof(Note), by_time);
    ARRAY_EACH (note, &notes) {
        put_time(out, note->time);
        put_field(out, str(note->what));
        put_spot(out, &note->spot);
        put_field(out, str(note->why));
        end_row(out);
    }
    ARRAY_FREE(&notes);
}
