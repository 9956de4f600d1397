/* Grid cells, distances and counties, as the tourism filters have them. */
#include "expr/casts.h"
#include "place/county.h"
#include "place/grid.h"

static bool centre_of_arg(const Node *node, size_t arg, Frame *frame, Point *centre)
{
    Value id;
    Grid grid;
    if (!evaluate_arg(node, arg, frame, &id) || id.text.n == 0)
        return false;
    if (!grid_parse(id.text, &grid))
        return fault(frame, node->args.item[arg], NOT_A_GRID, id.text);
    *centre = grid_centre(grid);
    return true;
}

/* The variant is true for the latitude. */
static bool evaluate_centre(const Node *node, Frame *frame, Value *result)
{
    Point centre = {0};
    if (!centre_of_arg(node, 0, frame, &centre))
        return false;
    result->number = (Decimal){node->variant ? centre.y : centre.x, 4};
    return true;
}

static void prepare_centre(Program *program, Node *node)
{
    (void)program;
    declare(node, hive_decimal(7, 4));
}

static bool evaluate_grid_distance(const Node *node, Frame *frame, Value *result)
{
    Point a = {0}, b = {0};
    if (!centre_of_arg(node, 0, frame, &a) || !centre_of_arg(node, 1, frame, &b))
        return false;
    result->real = point_distance(a, b);
    return true;
}

static bool evaluate_distance(const Node *node, Frame *frame, Value *result)
{
    Value arg[4] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    for (size_t i = 0; i < COUNT(arg); i++) {
        double most = i % 2 ? 90 : 180;
        if (arg[i].real < -most || arg[i].real > most)
            return fault(frame, origin_of(node->args.item[i]),
                         i % 2 ? "is not a latitude" : "is not a longitude", (Str){0});
    }
    result->real = degrees_distance(arg[0].real, arg[1].real, arg[2].real, arg[3].real);
    return true;
}

/* The variant is the Level. */
static bool evaluate_zone(const Node *node, Frame *frame, Value *result)
{
    Zone county;
    if (!evaluate_arg(node, 0, frame, result) || result->text.n == 0)
        return false;
    if (!county_parse(result->text, &county))
        return fault(frame, node->args.item[0], NOT_A_COUNTY, result->text);
    buf_put_number(empty_text(node, frame), county_zone(county, (Level)node->variant));
    return give_text(node, frame, result);
}

/* clang-format off */
const Function PLACE_FUNCTIONS[] = {
    {"grid_lon",        1, 1, {TEXT},             NUMBER, evaluate_centre, false, prepare_centre},
    {"grid_lat",        1, 1, {TEXT},             NUMBER, evaluate_centre, true, prepare_centre},
    {"grid_distance",   2, 2, {TEXT, TEXT},       REAL,   .evaluate = evaluate_grid_distance},
    {"distance",        4, 4, {REAL, REAL, REAL}, REAL,   .evaluate = evaluate_distance},
    {"county_city",     1, 1, {TEXT},             TEXT,   evaluate_zone, .variant = LEVEL_CITY},
    {"county_province", 1, 1, {TEXT},             TEXT,   evaluate_zone, .variant = LEVEL_PROVINCE},
    {0},
};
/* clang-format on */
