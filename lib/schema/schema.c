#include "schema/schema.h"

#include <ctype.h>
#include <stdlib.h>

#include "rows/field.h"
#include "system/file.h"
#include "values/decimal.h"

static const char *const TYPES[] = {"text",   "id",   "digits",  "integer", "decimal",
                                    "date",   "time", "stamp",   "span",    "grid",
                                    "county", "path", "degrees", "double",  "boolean"};
static const char *const RULES[] = {"required", "nonempty", "key", "optional", "masked", "private"};

/* Hive's other names for them. A length after the name is not checked. */
static const char *const SYNONYMS[][2] = {
    {"string", "text"},
    {"varchar", "text"},
    {"char", "text"},
    {"tinyint", "integer(-128,127)"},
    {"smallint", "integer(-32768,32767)"},
    {"int", "integer(-2147483648,2147483647)"},
    {"bigint", "integer"},
    {"float", "double"},
    {"timestamp", "time"},
};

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

/* The same, but DECIMAL(10, 2) is one word. */
static Str next_term(Str *line)
{
    Str word = next_word(line);
    if (str_has(word, '(') && str_ends(word, STR(","))) {
        Str rest = next_word(line);
        word.n = (size_t)(rest.s + rest.n - word.s);
    }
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

/* A type in lower case and our own spelling, which the caller owns. */
static char *own_spelling(Str word, const Place *place)
{
    char *text = str_copy(word), *end = text;
    for (const char *c = text; *c; c++)
        if (*c != ' ')
            *end++ = (char)tolower((unsigned char)*c);
    *end = '\0';
    Str list = str(text), name;
    str_cut(&list, '(', &name);
    char *own = NULL;
    for (size_t i = 0; i < COUNT(SYNONYMS); i++)
        if (str_equal(name, str(SYNONYMS[i][0])) && (!list.s || str_ends(list, STR(")"))))
            own = str_copy(str(SYNONYMS[i][1]));
    if (str_equal(name, STR("decimal")) || str_equal(name, STR("numeric"))) {
        int64_t precision;
        if (list.s && str_has(list, ',') && take_bound(&list, &precision))
            own = format("decimal(%s", list.s);
        else if (!str_starts(word, STR("decimal("))) /* to Hive, one number is the precision */
            refuse(place, "say how many decimal places it has, as in decimal(2) or DECIMAL(10,2)",
                   word);
    }
    if (!own)
        return text;
    free(text);
    return own;
}

/* NAME, decimal(SCALE), integer(LEAST,MOST) or degrees(LEAST,MOST). */
static bool take_type(Column *column, Str word, const Place *place)
{
    if (column->type_text)
        return false;
    column->type_text = own_spelling(word, place);
    Str list = str(column->type_text), name;
    str_cut(&list, '(', &name);
    size_t type = find_word(TYPES, COUNT(TYPES), name);
    if (type == NOT_FOUND || (list.s && !str_ends(list, STR(")"))))
        return false;
    column->type = (Type)type;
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

    for (Str word; (word = next_term(&line)).n && !str_equal(word, STR("--"));) {
        size_t rule = find_word(RULES, COUNT(RULES), word);
        if (rule != NOT_FOUND)
            column->rules |= 1U << rule;
        else if (word.s[0] == '$' || word.s[0] == '@' || word.s[0] == '.')
            take_path(column, word, place);
        else if (!take_type(column, word, place))
            refuse(place, "not a type, a rule or a path", word);
    }
    column->about = str_copy(line);
    if (!column->type_text)
        column->type_text = str_copy(STR("text"));
}

static bool are_partition_keys(const Names *keys)
{
    size_t hour = names_find(keys, STR("hour"));
    if (keys->n < 2)
        return hour == NOT_FOUND;
    return keys->n == 2 && hour == 1 && strcmp(keys->name[0], "month_id") != 0 &&
           strcmp(keys->name[0], "year") != 0;
}

/* These lines are about one table, so they do not count in a file that it includes. */
static void describe_table(Schema *schema, Str word, Str line, const Place *place)
{
    if (str_equal(word, STR("@about"))) {
        buf_printf(&schema->about, "%s%.*s", schema->about.n ? " " : "", SHOW(line));
    } else if (str_equal(word, STR("@partition"))) {
        for (Str rest = line; rest.n;)
            names_add(&schema->partition, next_word(&rest));
        if (!are_partition_keys(&schema->partition))
            refuse(place, "a table has one partition key, or a day's key and then hour", line);
    } else if (str_equal(word, STR("@encoding"))) {
        if (schema->encoding || !line.n || str_has(line, ' '))
            refuse(place, "give it once, with one name, such as GBK", word);
        schema->encoding = str_copy(line);
    } else if (str_equal(word, STR("@check"))) {
        *ARRAY_PUSH(&schema->checks) = (CheckLine){place->line, str_copy(line)};
    } else if (str_equal(word, STR("@people"))) {
        schema->people = true;
        for (Str rest = line; rest.n;)
            names_add(&schema->person, next_word(&rest));
    } else if (str_equal(word, STR("@latest"))) {
        schema->latest = true;
    } else if (str_equal(word, STR("@revises"))) {
        free(schema->revises);
        schema->revises = str_copy(line);
    } else if (str_equal(word, STR("@suppress"))) {
        if (schema->suppress || !line.n)
            refuse(place, "give it once, with options of tsv-suppress or the word none", word);
        schema->suppress = str_copy(line);
    } else {
        refuse(
            place,
            "not @about, @partition, @encoding, @check, @people, @suppress, @latest, @revises or @include",
            word);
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

static bool is_date_column(const Schema *schema, const char *name)
{
    size_t i = names_find(&schema->names, str(name));
    return i != NOT_FOUND && schema->columns[i].type == TYPE_DATE;
}

void schema_read(Schema *schema, const char *path)
{
    *schema = (Schema){0};
    read_lines(schema, (Place){.path = path});
    if (schema->names.n == 0)
        die_usage("%s: no column is named", path);
    for (size_t i = 0; i < schema->person.n; i++)
        if (names_find(&schema->names, str(schema->person.name[i])) == NOT_FOUND)
            die_usage("%s:1: @people names no column: \"%s\"", path, schema->person.name[i]);
    if (schema->revises && !is_date_column(schema, schema->revises))
        die_usage("%s:1: @revises names no column of dates: \"%s\"", path, schema->revises);
}

void schema_dialect(const Schema *schema, Dialect *dialect)
{
    bool *optional = allocate(schema->names.n, sizeof *optional);
    bool *free_text = allocate(schema->names.n, sizeof *free_text);
    for (size_t i = 0; i < schema->names.n; i++) {
        const Column *column = &schema->columns[i];
        optional[i] = column->rules & RULE_OPTIONAL;
        free_text[i] = column->type == TYPE_TEXT || column->type == TYPE_PATH;
    }
    dialect->columns = schema->names;
    dialect->optional = optional;
    dialect->free_text = free_text;
    if (!dialect->encoding)
        dialect->encoding = schema->encoding;
}

void put_rules(Buf *out, unsigned rules)
{
    for (size_t i = 0; i < COUNT(RULES); i++)
        if (rules >> i & 1)
            buf_printf(out, "%s%s", rules & ((1U << i) - 1) ? "," : "", RULES[i]);
}
