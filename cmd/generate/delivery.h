/* What the generator was asked for, and the raw files that it delivers. */
#pragma once

#include "dice.h"
#include "values/instant.h"

enum { MOST_DAYS = 3660 };

typedef struct {
    const char *ods;
    Dice dice;
    int rows; /* a day, of the subject's largest input */
    Day first, last;
} Request;

/* A file being written. A row is put into `text`, and closed by end_row. */
typedef struct {
    char *path;
    int fd;
    Buf text;
} Delivery;

/* Creates or replaces a file of ODS. `folder` is a strftime format, which is given `when`. */
Delivery deliver(const Request *request, const char *folder, Instant when, int part);
void end_row(Delivery *file);
void end_delivery(Delivery *file);

/* Whether a table's nth row should be damaged. By count and not by chance, so that the share stays
 * under half a percent in the smallest table too. */
static inline bool is_damaged(int64_t n)
{
    return n % 499 == 249;
}

bool is_day_off(Day day);

/* The rows of one hour, when a day has `rows`. Evenings are busy, and nights are quiet. */
int rows_in_hour(int rows, int hour);

/* The subjects. */
void generate_tour(const Request *request);
void generate_mall(const Request *request);
void generate_web(const Request *request);
void generate_dims(const Request *request);
void generate_borders(const Request *request);
