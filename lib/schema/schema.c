#include "schema/schema.h"

#include <stdlib.h>

#include "bytes/file.h"
#include "rows/field.h"
#include "values/decimal.h"

static const char *const TYPES[] = {"text",   "id",   "digits", "integer", "decimal",
                                    "date",   "time", "stamp",  "span",    "grid",
                                    "county", "path", "degrees"};
static const char *const RULES[] = {"required", "nonempty", "key", "optional", "masked", "private"};

enum { DEEPEST_INCLUDE = 8 };

typedef struct {
    const char *path;
    size_t line;
    Str root; /* what paths that begin with a dot are relative to */
    int depth;
} Place;

_Noreturn static void refuse(const Place *place, const char *fault, Str word)
{
    die_usage("%s:%zu: %s: \"%.*s\"", place->path, place->line, fault, SHOW(word));
}

static size_t find_word(const char *const *words, size_t n, Str word)
{
    for (size_t i = 0; i < n; i++)
        if (str_equal(str(words[i]), word))
            return i;
    return NOT_FOUND;
}

static Str next_word(Str *line)
{
    *line = str_trim(*line);
    Str word = {line->s, 0};
    while (word.n < line->n && word.s[word.n] != ' ' && word.s[word.n] != '\t')
        word.n++;
    *line = str_trim(str_after(*line, word.n));
    return word;
}

static bool take_bound(Str *list, int64_t *bound)
{
    Str text;
    Decimal number;
    if (!str_cut(list, ',', &text) || decimal_parse(text, &number) || number.scale ||
        number.units != (int64_t)number.units)
        return false;
    *bound = (int64_t)number.units;
    return true;
}

/* NAME, decimal(SCALE), integer(LEAST,MOST) or degrees(LEAST,MOST). */
static bool take_type(Column *column, Str word)
{
    Str list = word, name;
    str_cut(&list, '(', &name);
    size_t type = find_word(TYPES, COUNT(TYPES), name);
    if (type == NOT_FOUND || column->type_text || (list.s && !str_ends(list, STR(")"))))
        return false;
    column->type = (Type)type;
    column->type_text = str_copy(word);
    list.n -= list.s != NULL;
    if (type == TYPE_DECIMAL) {
        int64_t scale = 0;
        bool valid = take_bound(&list, &scale) && scale >= 0 && scale <= DECIMAL_DIGITS;
        column->scale = valid ? (int)scale : 0;
        return valid && !list.s;
    }
    if ((type == TYPE_INTEGER || type == TYPE_DEGREES) && list.s &&
        !(take_bound(&list, &column->least) && take_bound(&list, &column->most)))
        return false;
    return !list.s;
}

static void take_path(Column *column, Str word, const Place *place)
{
    free(column->path);
    if (word.s[0] != '.')
        column->path = str_copy(word);
    else
        column->path = place->root.n ? format("%.*s%.*s", SHOW(place->root), SHOW(word)) : NULL;
}

static void add_column(Schema *schema, Str path, Str line, const Place *place)
{
    Str name;
    str_cut(&path, '=', &name);
    if (name.n == 0)
        refuse(place, "column has no name", name);
    if (names_find(&schema->names, name) != NOT_FOUND)
        refuse(place, "column is named twice", name);
    if (schema->names.n == MAX_COLUMNS)
        refuse(place, "more than the limit of 4096 columns", name);
    schema->columns = reallocate(schema->columns, schema->names.n + 1, sizeof(Column));
    Column *column = &schema->columns[schema->names.n];
    names_add(&schema->names, name);
    *column = (Column){
        .name = schema->names.name[schema->names.n - 1], .least = INT64_MIN, .most = INT64_MAX};
    if (path.n)
        take_path(column, path, place);

    for (Str word; (word = next_word(&line)).n && !str_equal(word, STR("--"));) {
        size_t rule = find_word(RULES, COUNT(RULES), word);
        if (rule != NOT_FOUND)
            column->rules |= 1U << rule;
        else if (word.s[0] == '$' || word.s[0] == '@' || word.s[0] == '.')
            take_path(column, word, place);
        else if (!take_type(column, word))
            refuse(place, "not a type, a rule or a path", word);
    }
    column->about = str_copy(line);
    if (!column->type_text)
        column->type_text = str_copy(STR("text"));
}

/* These lines are about one table, so they do not count in a file that it includes. */
static void describe_table(Schema *schema, Str word, Str line, const Place *place)
{
    if (str_equal(word, STR("@about"))) {
        buf_printf(&schema->about, "%s%.*s", schema->about.n ? " " : "", SHOW(line));
    } else if (str_equal(word, STR("@partition"))) {
        while (line.n)
            names_add(&schema->partition, next_word(&line));
    } else if (str_equal(word, STR("@people"))) {
        schema->people = true;
    } else if (str_equal(word, STR("@latest"))) {
        schema->latest = true;
    } else if (str_equal(word, STR("@suppress"))) {
        if (schema->suppress || !line.n)
            refuse(place, "give it once, with options of tsv-suppress or the word none", word);
        schema->suppress = str_copy(line);
    } else {
        refuse(place, "not @about, @partition, @people, @suppress, @latest or @include", word);
    }
}

static void read_lines(Schema *schema, Place place);

static void include(Schema *schema, Str line, const Place *place)
{
    Str name = next_word(&line);
    if (name.n == 0)
        refuse(place, "no file to include", name);
    if (place->depth == DEEPEST_INCLUDE)
        refuse(place, "includes go too deep", name);
    const char *slash = strrchr(place->path, '/');
    Str folder = {place->path, slash && name.s[0] != '/' ? (size_t)(slash + 1 - place->path) : 0};
    char *path = format("%.*s%.*s", SHOW(folder), SHOW(name));
    read_lines(schema, (Place){.path = path, .root = next_word(&line), .depth = place->depth + 1});
    free(path);
}

static void read_lines(Schema *schema, Place place)
{
    Buf text = {0};
    if (!read_file(&text, place.path))
        die_errno("%s", place.path);
    Str rest = without_byte_order_mark(buf_str(&text));
    for (Str line; place.line++, str_cut(&rest, '\n', &line);) {
        if (str_has(line, '\0') || !utf8_valid(line))
            refuse(&place, "not UTF-8 text", STR(""));
        Str word = next_word(&line);
        if (word.n == 0 || word.s[0] == '#')
            continue;
        if (str_equal(word, STR("@include"))) {
            include(schema, line, &place);
        } else if (word.s[0] == '@') {
            if (place.depth == 0)
                describe_table(schema, word, line, &place);
        } else {
            add_column(schema, word, line, &place);
        }
    }
    buf_free(&text);
}

void schema_read(Schema *schema, const char *path)
{
    *schema = (Schema){0};
    read_lines(schema, (Place){.path = path});
    if (schema->names.n == 0)
        die_usage("%s: no column is named", path);
}

void put_rules(Buf *out, unsigned rules)
{
    for (size_t i = 0; i < COUNT(RULES); i++)
        if (rules >> i & 1)
            buf_printf(out, "%s%s", rules & ((1U << i) - 1) ? "," : "", RULES[i]);
}
