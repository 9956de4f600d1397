#include "delivery.h"

#include <stdlib.h>
#include <time.h>

#include "place/calendar.h"
#include "system/file.h"

Delivery deliver(const Request *request, const char *folder, Instant when, int part)
{
    char place[128];
    strftime(place, sizeof place, folder, gmtime(&(time_t){when}));
    char *path = format("%s/%s/part-%05d", request->ods, place, part);
    make_parents(path);
    return (Delivery){.path = path, .fd = create_file(path)};
}

static void flush(Delivery *file)
{
    write_all(file->fd, buf_str(&file->text), file->path);
    file->text.n = 0;
}

void end_row(Delivery *file)
{
    buf_putc(&file->text, '\n');
    if (file->text.n > 256 << 10)
        flush(file);
}

void end_delivery(Delivery *file)
{
    flush(file);
    close_file(file->fd, file->path);
    buf_free(&file->text);
    free(file->path);
}

bool is_day_off(Day day)
{
    return !day_is_worked(day, calendar_kind(day));
}

int rows_in_hour(int rows, int hour)
{
    static const int64_t PER_MILLE[24] = {24, 13, 8,  5,  5,  8,  16, 28, 40, 50, 57, 56,
                                          60, 54, 50, 50, 49, 48, 52, 64, 76, 79, 66, 42};
    return (int)((rows * PER_MILLE[hour] + 999) / 1000);
}
