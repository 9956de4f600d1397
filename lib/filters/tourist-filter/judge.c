/* Adds up each user's stay points, by county and then by larger zones, and tests them. */
#include <math.h>
#include <stdlib.h>

#include "tourists.h"
#include "track/spot.h"

typedef struct {
    uint64_t minutes;
    double metres; /* 0 if no test could care */
} Stay;

typedef struct {
    Zone source, county; /* the first is that of the home, or 0 */
    Stay stay;
} Visit;

typedef struct {
    Buf name;
    Head profile;
    ARRAY(Visit) visits; /* a county may be there more than once, until they are merged */
    size_t merged;       /* how many there were after that */
    bool is_homeless;    /* in some row */
} User;

static void add_stay(Stay *sum, Stay more)
{
    sum->minutes += more.minutes;
    sum->metres = GREATER(sum->metres, more.metres);
}

/* In this order, those of one city or province lie side by side. */
static int by_counties(const void *left, const void *right)
{
    const Visit *a = left, *b = right;
    return a->source != b->source ? ORDER(a->source, b->source) : ORDER(a->county, b->county);
}

static void merge_visits(User *user)
{
    if (user->visits.n < 2)
        return;
    qsort(user->visits.item, user->visits.n, sizeof(Visit), by_counties);
    Visit *last = user->visits.item;
    for (size_t i = 1; i < user->visits.n; i++) {
        if (by_counties(last, &user->visits.item[i]) == 0)
            add_stay(&last->stay, user->visits.item[i].stay);
        else
            *++last = user->visits.item[i];
    }
    user->merged = user->visits.n = (size_t)(last - user->visits.item) + 1;
}

static void add_visit(User *user, Visit visit)
{
    enum { FEW_VISITS = 32 };
    size_t n = user->visits.n;
    if (n && by_counties(&user->visits.item[n - 1], &visit) == 0)
        add_stay(&user->visits.item[n - 1].stay, visit.stay);
    else
        *ARRAY_PUSH(&user->visits) = visit;
    if (user->visits.n > 2 * user->merged + FEW_VISITS)
        merge_visits(user);
}

static double least_metres(const Tourists *job)
{
    double metres = job->tests[0].metres;
    for (size_t i = 1; i < job->levels.n; i++)
        metres = LESSER(metres, job->tests[i].metres);
    return metres;
}

static void take_profile(User *user, const Head *head)
{
    const Head *known = &user->profile;
    if (known->home_grid &&
        (known->home_grid != head->home_grid || known->home_county != head->home_county))
        die("a user is given two different homes; keep one row for each mdn");
    user->profile = *head;
}

static void take_record(const Tourists *job, Block *block, User *user, const Record *record)
{
    const Head *head = RECORD_VALUE(const Head, record);
    const StayPoint *points = (const void *)(head + 1);
    size_t n = (record->value_length - sizeof *head) / sizeof *points;
    if (!head->has_points) {
        take_profile(user, head);
        return;
    }
    if (job->profiles.n)
        head = &user->profile;
    if (!head->home_grid) {
        block->filtered += n;
        user->is_homeless = true;
        return;
    }
    Point home = grid_centre(head->home_grid);
    double near = least_metres(job);
    for (size_t i = 0; i < n; i++) {
        Point centre = grid_centre(points[i].grid);
        double metres = points_within(centre, home, near) ? 0 : point_distance(centre, home);
        add_visit(user, (Visit){head->home_county, points[i].county, {points[i].minutes, metres}});
    }
}

static void put_tourist(Rows *out, const User *user, Zone source, Zone zone, Stay stay)
{
    put_field(out, buf_str(&user->name));
    put_zone(out, source);
    put_count(out, zone);
    decimal_put(&out->text, (Decimal){(stay.minutes * 100 + 30) / 60, 2});
    end_field(out);
    put_count(out, (uint64_t)llround(stay.metres));
    end_row(out);
}

static void test_user(const User *user, const Test *test, Rows *out)
{
    const Visit *visit = user->visits.item, *end = visit + user->visits.n;
    while (visit < end) {
        Zone source = visit->source, zone = county_zone(visit->county, test->level);
        Stay stay = {0};
        do
            add_stay(&stay, visit++->stay);
        while (visit < end && visit->source == source &&
               county_zone(visit->county, test->level) == zone);
        if ((double)stay.minutes / 60 > test->hours && stay.metres > test->metres)
            put_tourist(out, user, source, zone, stay);
    }
}

void find_tourists(Block *block, Merge *records, void *context)
{
    Tourists *job = context;
    User user = {0};
    uint64_t without_home = 0;
    for (const Record *next = merge_next(records); next; block_drain(block)) {
        user.name.n = user.visits.n = user.merged = 0;
        user.profile = (Head){0};
        user.is_homeless = false;
        buf_put(&user.name, record_key(next));
        for (; next && has_key(next, buf_str(&user.name)); next = merge_next(records))
            take_record(job, block, &user, next);
        merge_visits(&user);
        for (size_t i = 0; user.visits.n && i < job->levels.n; i++)
            test_user(&user, &job->tests[i], &block->out[i]);
        without_home += user.is_homeless;
    }
    job->without_home += without_home;
    buf_free(&user.name);
    ARRAY_FREE(&user.visits);
}
