#include "report.h"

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

static void put_flow(Rows *out, Str user, Str kind, Move move)
{
    put_field(out, user);
    put_field(out, str(LEVEL_NAMES[move.level]));
    put_field(out, kind);
    put_zone(out, (Zone)move.from);
    put_zone(out, (Zone)move.to);
    end_row(out);
}

void report_flows(Rows *out, Str user, Trip *trip)
{
    ARRAY_EACH (stop, &trip->stops) {
        Zone home = county_zone(trip->summary.home.county, (Level)stop->level);
        if (stop->level == LEVEL_COUNTY && !trip->summary.home.grid)
            home = 0; /* only the number's city is known */
        if (stop->status == ARRIVED)
            put_flow(out, user, STR("home"), (Move){stop->level, home, stop->zone, false});
    }
    ARRAY_EACH (move, &trip->moves) {
        if (!move->reported)
            put_flow(out, user, STR("onward"), *move);
        move->reported = true;
    }
}

void report_visitors(Rows *out, Str user, Trip *trip, Instant midnight, bool closed)
{
    const TripSummary *summary = &trip->summary;
    ARRAY_EACH (stop, &trip->stops) {
        bool arrived = stop->status == ARRIVED, destination = stop->status != TRANSIT;
        bool present = arrived || (destination && stop->last >= midnight);
        bool done = closed && destination;
        if (!present && !done && !stop->nights)
            continue;
        put_field(out, user);
        put_time(out, summary->first);
        put_zone(out, summary->home.county);
        put_field(out, str(LEVEL_NAMES[stop->level]));
        put_zone(out, (Zone)stop->zone);
        put_distance(out, summary, stop->metres);
        put_count(out, arrived);
        put_field(out, present ? user : NULL_FIELD);
        put_count(out, (uint64_t)stop->nights);
        put_count(out, done && !summary->nights);
        put_count(out, done && summary->nights);
        if (done)
            put_hours(out, stop->seconds);
        else
            put_field(out, NULL_FIELD);
        end_row(out);
        if (arrived)
            stop->status = REPORTED;
        stop->nights = 0;
    }
}
