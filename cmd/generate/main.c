/* Made-up raw data for the demo, the tests and the benchmark. The same arguments give the same
 * bytes, and memory does not grow with ROWS, which is about the rows a day of the largest input. */
#include "delivery.h"
#include "values/decimal.h"

static const struct {
    const char *name;
    void (*generate)(const Request *request);
} SUBJECTS[] = {
    {"tour", generate_tour}, {"mall", generate_mall},       {"web", generate_web},
    {"dims", generate_dims}, {"borders", generate_borders},
};

static int whole(const char *name, const char *text, int least, int most)
{
    uint64_t number;
    if (!whole_parse(str(text), &number) || number < (uint64_t)least || number > (uint64_t)most)
        die_usage("%s takes a whole number from %d to %d, not \"%s\"", name, least, most, text);
    return (int)number;
}

int main(int argc, char **argv)
{
    Instant first;
    program_name = "generate";
    if (argc != 7)
        die_usage("usage: generate ODS tour|mall|web|dims|borders SEED ROWS FIRST_DAY DAYS");
    if (instant_parse(str(argv[5]), &first, NULL) || first < 0)
        die_usage("FIRST_DAY takes a day since 1970, such as 2018-05-01, not \"%s\"", argv[5]);
    Request request = {
        .ods = argv[1],
        .dice = dice_for((Dice){0}, whole("SEED", argv[3], 0, INT32_MAX)),
        .rows = whole("ROWS", argv[4], 1, 500000000),
        .first = instant_day(first),
        .last = instant_day(first) + whole("DAYS", argv[6], 1, MOST_DAYS) - 1,
    };
    for (size_t i = 0; i < COUNT(SUBJECTS); i++)
        if (strcmp(argv[2], SUBJECTS[i].name) == 0) {
            SUBJECTS[i].generate(&request);
            return 0;
        }
    die_usage("there is no subject \"%s\"", argv[2]);
}
