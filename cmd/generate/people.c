#include "people.h"

#include "place/calendar.h"

enum { HOME, WORK, JOURNEY, SIGHTS, PEOPLE };

enum {
    TICKETS = 4096,
    PERIOD = 4,        /* days, in which a person makes at most one journey */
    SIGHT_COUNT = 7,   /* in a county */
    DAY_TRIP = 170000, /* metres; whoever goes farther stays the night */
};

/* A weighted choice is one draw from an urn, which holds a county as often as its weight asks. */
typedef uint8_t Urn[TICKETS];

static Dice root_dice;
static Urn homes, destinations[COUNTY_COUNT];
static double metres[COUNTY_COUNT][COUNTY_COUNT];

/* The calendar is too slow to ask for every row. A journey may reach a period past either end. */
typedef enum { WORKDAY, WEEKEND, HOLIDAY } DayType;
static DayType day_types[PERIOD + MOST_DAYS + PERIOD];
static Day earliest;

static DayType day_type(Day day)
{
    return day_types[day - earliest];
}

static void fill(Urn urn, const double weights[COUNTY_COUNT])
{
    double total = 0, passed = 0;
    for (int i = 0; i < COUNTY_COUNT; i++)
        total += weights[i];
    for (int i = 0, ticket = 0; i < COUNTY_COUNT; i++) {
        passed += weights[i];
        while (ticket < TICKETS && ticket < TICKETS * passed / total)
            urn[ticket++] = (uint8_t)i;
    }
}

void people_prepare(const Request *request)
{
    double weights[COUNTY_COUNT];
    root_dice = request->dice;
    earliest = request->first - PERIOD;
    for (Day day = earliest; day <= request->last + PERIOD; day++)
        if (is_day_off(day))
            day_types[day - earliest] = calendar_kind(day) == DAY_HOLIDAY ? HOLIDAY : WEEKEND;
    for (int from = 0; from < COUNTY_COUNT; from++) {
        for (int to = 0; to < COUNTY_COUNT; to++) {
            metres[from][to] = point_distance(COUNTIES[from].centre, COUNTIES[to].centre);
            weights[to] = from == to ? 0 : COUNTIES[to].popularity / (metres[from][to] + DAY_TRIP);
        }
        fill(destinations[from], weights);
    }
    for (int i = 0; i < COUNTY_COUNT; i++)
        weights[i] = COUNTIES[i].residents;
    fill(homes, weights);
}

/* `reach` is in units of 0.0001 degree, about ten metres. */
static Place near(Place place, Dice *dice, int reach)
{
    place.point.x += between(dice, -reach, reach);
    place.point.y += between(dice, -reach, reach);
    return place;
}

static Place somewhere_in(const County *county, Dice dice, int reach)
{
    return near((Place){county, county->centre}, &dice, reach);
}

Person person_numbered(int number)
{
    Dice dice = dice_for(dice_for(root_dice, PEOPLE), number), home = dice_for(dice, HOME);
    const County *county = &COUNTIES[ANY(&home, homes)];
    return (Person){dice, somewhere_in(county, home, 400)};
}

/* Close to one of the few places of a county that every visitor knows. */
static Place sight_in(const County *county, Dice dice)
{
    Dice sights = dice_for(dice_for(root_dice, SIGHTS), county->id);
    Dice sight = dice_for(sights, favourite(&dice, SIGHT_COUNT));
    return near(somewhere_in(county, sight, 450), &dice, 60);
}

/* The county of a place on the road is that of the nearer end. */
static Place on_the_way(Place from, Place to, Instant gone, Instant whole)
{
    from.point.x += (int32_t)((to.point.x - from.point.x) * gone / whole);
    from.point.y += (int32_t)((to.point.y - from.point.y) * gone / whole);
    return (Place){2 * gone < whole ? from.county : to.county, from.point};
}

static bool journey_at(const Person *person, Instant instant, Place *place)
{
    static const int PERCENT_LEAVING[] = {[WORKDAY] = 24, [WEEKEND] = 55, [HOLIDAY] = 95};
    Dice dice = dice_for(person->dice, JOURNEY);
    Day today = instant_day(instant);
    Day period = today - (today + below(&dice, PERIOD)) % PERIOD;
    dice = dice_for(dice, period);
    Day first = period + below(&dice, PERIOD), last = first;
    if (first > today || !chance(&dice, PERCENT_LEAVING[day_type(first)]))
        return false;

    ptrdiff_t from = person->home.county - COUNTIES;
    ptrdiff_t to = ANY(&dice, destinations[from]);
    if (metres[from][to] > DAY_TRIP && first < period + PERIOD - 1)
        last++;
    while (last < period + PERIOD - 1 && chance(&dice, day_type(last + 1) == WORKDAY ? 10 : 40))
        last++;
    Instant ride = 20 * MINUTE + (Instant)(metres[from][to] / 55); /* by fast train */
    Instant leaves = (Instant)first * DAY + between(&dice, 6 * HOUR, 9 * HOUR);
    Instant returns = (Instant)last * DAY + between(&dice, 18 * HOUR, 23 * HOUR);
    if (instant < leaves || instant >= returns)
        return false;

    Place hotel = sight_in(&COUNTIES[to], dice);
    Instant road = LESSER(instant - leaves, returns - instant);
    Instant hour = instant % DAY / HOUR;
    if (road < ride)
        *place = on_the_way(person->home, hotel, road, ride);
    else if (hour < 9 || hour >= 19)
        *place = hotel;
    else
        *place = sight_in(&COUNTIES[to], dice_for(dice, today * 2 + (hour >= 14)));
    return true;
}

/* At work on a workday, and otherwise out in town for a few hours. */
static Place routine_at(const Person *person, Instant instant)
{
    Day today = instant_day(instant);
    Dice job = dice_for(person->dice, WORK), dice = dice_for(job, today);
    bool works = chance(&job, 65) && day_type(today) == WORKDAY;
    Instant leaves = works ? between(&dice, 7 * HOUR, 9 * HOUR) : between(&dice, 8, 17) * HOUR;
    Instant returns = leaves + (works ? between(&dice, 9, 11) : between(&dice, 1, 4)) * HOUR;
    Instant road = LESSER(instant % DAY - leaves, returns - instant % DAY);
    Instant ride = 30 * MINUTE;
    if (road <= 0)
        return person->home;

    const County *county = person->home.county, *other = &COUNTIES[ANY(&job, homes)];
    if (works && metres[county - COUNTIES][other - COUNTIES] < 20000)
        county = other;
    Place goal = somewhere_in(county, works ? job : dice, 250);
    return road < ride ? on_the_way(person->home, goal, road, ride) : goal;
}

Place person_at(const Person *person, Instant instant)
{
    Place place;
    return journey_at(person, instant, &place) ? place : routine_at(person, instant);
}
