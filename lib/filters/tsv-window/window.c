#include "window.h"

/* Takes a :N off the end of a name. False if there is none. */
static bool cut_count(char *name, uint64_t *count)
{
    char *colon = strrchr(name, ':');
    uint64_t number;
    if (!colon || !whole_parse(str(colon + 1), &number))
        return false;
    *colon = '\0';
    *count = number;
    return true;
}

static void set_rows(Window *window, Bound from, Bound to)
{
    window->by_rows = true;
    window->from = from;
    window->to = to;
}

static void set_own_frame(Window *window)
{
    Bound open = {.open = true}, own = {0};
    Units count = window->count;
    if (window->function == LAG || window->function == LEAD) {
        Bound other = {.offset = {window->function == LAG ? -count : count, 0}};
        set_rows(window, other, other);
    } else if (window->function == RUNNING_SUM) {
        set_rows(window, open, own);
    } else if (window->function == MOVING_MEAN) {
        set_rows(window, (Bound){.offset = {1 - count, 0}}, own);
    } else if (window->function == SHARE) {
        set_rows(window, open, open);
    }
}

void take_window(const Option *option, const char *argument)
{
    Function function = (Function)option->tag;
    Window *window = ARRAY_PUSH((Windows *)option->target);
    *window = (Window){function, .count = 1, .from.open = true};
    const char *equals = strchr(argument, '=');
    bool has_column = function >= LAG && (function != COUNT_VALUES || equals);
    char *subject = str_copy(str(has_column && equals ? equals + 1 : argument));

    bool needs_count = function == NTILE || function == MOVING_MEAN || function == NTH;
    if (needs_count && (!cut_count(subject, &window->count) || window->count == 0))
        die_usage("--%s takes %s, where N is a number from 1, not \"%s\"", option->name,
                  option->argument, argument);
    if (function == LAG || function == LEAD)
        cut_count(subject, &window->count);
    if (reads_numbers(window))
        window->kind = AS_NUMBERS;
    else if ((is_extreme(function) || is_collection(function)) && cut_json_mark(subject))
        window->kind = AS_JSON;

    window->name = has_column ? result_name(option, argument, subject) : subject;
    window->value.name = has_column ? subject : NULL;
    set_own_frame(window);
}

static Window *last_window(const Option *option, Function least, Function most, const char *which)
{
    Window *window = ARRAY_LAST((Windows *)option->target);
    if (!window || window->function < least || window->function > most)
        die_usage("--%s follows %s", option->name, which);
    return window;
}

static bool read_bound(Str text, bool is_whole, Bound *bound)
{
    *bound = (Bound){.open = text.n == 0};
    return bound->open ||
           (!decimal_parse(text, &bound->offset) && !(is_whole && bound->offset.scale));
}

void take_frame(const Option *option, const char *argument)
{
    Window *window = last_window(option, SUM, NTH, "the column that it is for, such as --sum COL");
    if (window->has_frame)
        die_usage("%s has two frames", window->name);
    window->has_frame = true;
    window->by_rows = option->tag;
    Str to = str(argument), from;
    str_cut(&to, ':', &from);
    if (!to.s || !read_bound(from, window->by_rows, &window->from) ||
        !read_bound(to, window->by_rows, &window->to))
        die_usage("--%s takes FROM:TO, such as -2:0 or :0, not \"%s\"", option->name, argument);
    if (from.n && to.n && decimal_compare(window->from.offset, window->to.offset) > 0)
        die_usage("--%s %s ends before it begins", option->name, argument);
}

void take_otherwise(const Option *option, const char *argument)
{
    last_window(option, LAG, LEAD, "--lag or --lead")->otherwise.name = str_copy(str(argument));
}

void take_skip_nulls(const Option *option, const char *argument)
{
    (void)argument;
    last_window(option, FIRST, NTH, "--first, --last or --nth")->skips_nulls = true;
}
