#include "groups/results.h"

#include "rows/field.h"
#include "json/walk.h"

#define NOT_JSON "column %s: a value is not JSON; without :json, values are taken as text"

char *result_name(const Option *option, const char *argument, const char *column)
{
    const char *equals = strchr(argument, '=');
    if (equals)
        return str_copy((Str){argument, (size_t)(equals - argument)});
    char *name = format("%s_%s", option->name, column);
    for (size_t i = 0; option->name[i]; i++)
        if (name[i] == '-')
            name[i] = '_';
    return name;
}

void take_scale(const Option *option, const char *argument)
{
    uint64_t places = QUOTIENT_PLACES;
    bool is_auto = strcmp(argument, "auto") == 0;
    if (!is_auto && (!whole_parse(str(argument), &places) || places > DECIMAL_DIGITS))
        die_usage("--%s takes a number up to %d, or auto", option->name, DECIMAL_DIGITS);
    *(Scale *)option->target = (Scale){(int)places, is_auto};
}

void put_scaled(Buf *out, Decimal number, Scale scale)
{
    decimal_put(out, scale.trims ? decimal_trim(number) : number);
}

bool cut_json_mark(char *column)
{
    if (!str_ends(str(column), STR(":json")))
        return false;
    *strrchr(column, ':') = '\0';
    return true;
}

int compare_fields(Str a, Str b, ValueKind kind, const char *result)
{
    Decimal first, second;
    if (kind == AS_NUMBERS && !decimal_parse(a, &first) && !decimal_parse(b, &second))
        return decimal_compare(first, second);
    a = field_value(a, THREAD_OWN(Buf));
    b = field_value(b, THREAD_OWN(Buf));
    if (kind != AS_JSON)
        return str_compare(a, b);
    if (json_check(&a) || json_check(&b))
        die(NOT_JSON, result);
    return json_compare(a, b);
}

void collect_field(Buf *array, Str field, ValueKind kind, const char *result)
{
    Buf *scratch = THREAD_OWN(Buf);
    Str value = field_value(field, scratch);
    Decimal number;
    json_put_comma(array);
    if (kind == AS_TEXT)
        json_put_string(array, value);
    else if (!decimal_parse(value, &number)) /* JSON has no 007 */
        decimal_put(array, number);
    else if (!json_check(&value))
        json_put_compact(array, value);
    else
        die(NOT_JSON, result);
    if (array->n > MAX_LINE)
        die("column %s: an array is longer than the limit of 16 MiB", result);
}
