#include "report.h"

#include "track/clean.h"
#include "values/decimal.h"

static void put_hours(Rows *out, Instant seconds)
{
    decimal_put(&out->text, (Decimal){(seconds * 100 + HOUR / 2) / HOUR, 2});
    end_field(out);
}

static void put_distance(Rows *out, const TripSummary *summary, int64_t metres)
{
    if (summary->home.grid)
        put_count(out, (uint64_t)metres);
    else
        put_field(out, NULL_FIELD);
}

void put_trip(Rows *out, Str user, const Trip *trip)
{
    const TripSummary *summary = &trip->summary;
    put_field(out, user);
    put_time(out, summary->first);
    put_time(out, summary->last.time);
    put_hours(out, summary->last.time - summary->first);
    put_distance(out, summary, summary->metres);
    put_count(out, (uint64_t)summary->nights);
    put_count(out, (uint64_t)summary->transit_nights);
    put_zone(out, summary->home.county);
    put_zone(out, trip_main_destination(trip));
}

static void put_flow(const Report *report, const Trip *trip, Str kind, Move move)
{
    Rows *out = &report->ledger->row;
    put_field(out, report->user);
    put_field(out, str(LEVEL_NAMES[move.level]));
    put_field(out, kind);
    put_zone(out, (Zone)move.from);
    put_zone(out, (Zone)move.to);
    put_time(out, trip->summary.first);
    ledger_put(report->ledger, ADD_FLOW, report->day);
}

static void report_flows(const Report *report, Trip *trip)
{
    ARRAY_EACH (stop, &trip->stops) {
        Zone home = county_zone(trip->summary.home.county, (Level)stop->level);
        if (stop->level == LEVEL_COUNTY && !trip->summary.home.grid)
            home = 0; /* only the number's city is known */
        if (stop->status == ARRIVED)
            put_flow(report, trip, STR("home"), (Move){stop->level, home, stop->zone, false});
    }
    ARRAY_EACH (move, &trip->moves) {
        if (!move->reported)
            put_flow(report, trip, STR("onward"), *move);
        move->reported = true;
    }
}

/* What a stop adds to one day. */
typedef struct {
    Day day;
    bool arrived, present, done;
    int64_t nights;
    Instant shown; /* when the sightings first showed it */
} Share;

/* The first full hour of a day that is after a time. */
static void put_hour_after(Rows *out, Instant time, Day day)
{
    Instant seconds = time - (Instant)day * DAY + HOUR;
    put_count(out, (uint64_t)LESSER(GREATER(seconds, 0), DAY) / HOUR);
}

static void put_visitor(const Report *report, const Trip *trip, const Stop *stop, Share share)
{
    const TripSummary *summary = &trip->summary;
    Rows *out = &report->ledger->row;
    put_field(out, report->user);
    put_time(out, summary->first);
    put_zone(out, summary->home.county);
    put_field(out, str(LEVEL_NAMES[stop->level]));
    put_zone(out, (Zone)stop->zone);
    put_distance(out, summary, stop->metres);
    put_count(out, share.arrived);
    put_field(out, share.present ? report->user : NULL_FIELD);
    put_count(out, (uint64_t)share.nights);
    put_count(out, share.done && !summary->nights);
    put_count(out, share.done && summary->nights);
    if (share.done)
        put_hours(out, stop->seconds);
    else
        put_field(out, NULL_FIELD);
    put_hour_after(out, share.shown, share.day);
    if (share.done)
        put_hour_after(out, report->closed, share.day);
    else
        put_field(out, NULL_FIELD);
    ledger_put(report->ledger, ADD_VISITOR, share.day);
}

/* A night in a gap is known only when the user is seen again, which may be on a later day. */
static void report_earlier_nights(const Report *report, Trip *trip)
{
    ARRAY_EACH (night, &trip->nights) {
        Stop *stop = &trip->stops.item[night->stop];
        Day day = GREATER(ledger_day(report->ledger, night->mark), report->earliest);
        if (day >= report->day)
            continue;
        bool present = stop->status == REPORTED;
        put_visitor(report, trip, stop,
                    (Share){day, .present = present, .nights = 1, .shown = FOREVER});
        stop->nights--;
    }
    trip->nights.n = 0;
}

static void report_stop(const Report *report, const Trip *trip, Stop *stop)
{
    Instant midnight = (Instant)report->day * DAY;
    bool is_destination = stop->status != TRANSIT;
    Share share = {report->day, .arrived = stop->status == ARRIVED, .nights = stop->nights};
    share.present = share.arrived || (is_destination && stop->last >= midnight);
    share.done = report->closed && is_destination;
    if (share.present && stop->shown)
        share.shown = GREATER(trip->shown, stop->shown);
    else
        share.shown = stop->nights ? midnight + rules.night_to : FOREVER;
    if (share.present || share.done || share.nights)
        put_visitor(report, trip, stop, share);
    if (share.arrived)
        stop->status = REPORTED;
    stop->nights = stop->shown = 0;
}

void report_trip(const Report *report, Trip *trip)
{
    if (report->closed) {
        put_trip(&report->ledger->row, report->user, trip);
        ledger_put(report->ledger, ADD_TRIP, report->day);
    }
    report_flows(report, trip);
    report_earlier_nights(report, trip);
    ARRAY_EACH (stop, &trip->stops)
        report_stop(report, trip, stop);
    trip->shown = 0;
}
