#include "rows/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "bytes/fail.h"
#include "bytes/guard.h"

_Noreturn static void refuse(const Option *option, const char *wanted, const char *argument)
{
    die_usage("--%s takes %s, not \"%s\"", option->name, wanted, argument);
}

void take_flag(const Option *option, const char *argument)
{
    (void)argument;
    *(bool *)option->target = true;
}

void take_text(const Option *option, const char *argument)
{
    *(const char **)option->target = argument;
}

void take_list(const Option *option, const char *argument)
{
    names_split(option->target, argument, ',');
}

void take_path(const Option *option, const char *argument)
{
    guard_operand(argument);
    names_add(option->target, str(argument));
}

void take_count(const Option *option, const char *argument)
{
    char *end;
    errno = 0;
    *(size_t *)option->target = strtoull(argument, &end, 10);
    if (!is_digit(*argument) || *end || errno)
        refuse(option, "a whole number", argument);
}

void take_number(const Option *option, const char *argument)
{
    char *end;
    double number = strtod(argument, &end);
    if (end == argument || argument[strspn(argument, "0123456789.")] || *end || !isfinite(number))
        refuse(option, "a number that is not negative", argument);
    *(double *)option->target = number;
}

void take_size(const Option *option, const char *argument)
{
    static const char units[] = "KMGT";
    char *end;
    double size = strtod(argument, &end);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (unit)
        size = ldexp(size, 10 * (int)(unit - units + 1));
    end += unit != NULL;
    if (!is_digit(*argument) || size < 1 || size > 0x1p62 ||
        (*end && strcasecmp(end, "B") != 0 && strcasecmp(end, "iB") != 0))
        refuse(option, "a size such as 512M or 4G", argument);
    *(size_t *)option->target = (size_t)size;
}

void take_delimiter(const Option *option, const char *argument)
{
    const char *text = argument;
    if (strcmp(argument, "\\t") == 0)
        text = "\t";
    else if (strcmp(argument, "\\001") == 0)
        text = "\1";
    if (strlen(text) != 1 || *text & 0x80 || strchr("\n\r\\\"", *text))
        refuse(option, "one ASCII character, \\t or \\001", argument);
    *(char *)option->target = *text;
}

void take_choice(const Option *option, const char *argument)
{
    int place = 0;
    for (Str rest = str(option->argument), choice; str_cut(&rest, '|', &choice); place++) {
        if (str_equal(choice, str(argument))) {
            *(int *)option->target = place;
            return;
        }
    }
    refuse(option, option->argument, argument);
}

void take_tag(const Option *option, const char *argument)
{
    (void)argument;
    int *tag = option->target;
    if (*tag && *tag != option->tag)
        die_usage("--%s contradicts an earlier option", option->name);
    *tag = option->tag;
}

/* The option that a word such as --by, --by=shop or -h names in full, or NULL. */
static const Option *find_option(const Option *options, const char *word)
{
    Str given = strcmp(word, "-h") == 0 ? STR("--help") : (Str){word, strcspn(word, "=")};
    for (; str_starts(given, STR("--")) && options->name; options++)
        if (str_equal(str_after(given, 2), str(options->name)))
            return options;
    return NULL;
}

/* The caller frees it. */
static struct option *getopt_table(const Option *options)
{
    size_t n = 0;
    while (options[n].name)
        n++;
    struct option *table = allocate(n + 1, sizeof *table);
    for (size_t i = 0; i < n; i++) {
        table[i].name = options[i].name;
        table[i].has_arg = options[i].argument ? required_argument : no_argument;
    }
    return table;
}

/* getopt also takes a name that is cut short, and any word for a value. So the name is looked up
 * again here. */
static void take_option(const Option *options, const char *word, const char *value)
{
    const Option *option = find_option(options, word);
    if (!option)
        die_usage("unknown option %s; see --help", word);
    if (option->argument && !strchr(word, '=') && find_option(options, value))
        die_usage("%s needs a value before %s; if that is its value, write %s=%s", word, value,
                  word, value);
    option->take(option, value);
}

void options_parse(const Option *options, int argc, char **argv, Names *operands)
{
    enum { OPERAND = 1, NO_VALUE = ':', UNKNOWN = '?' };
    struct option *table = getopt_table(options);
    /* The leading - has operands come in their place, so the word at optind is the next one. */
    for (int at = 1, kind; (kind = getopt_long(argc, argv, "-:h", table, NULL)) != -1;
         at = optind) {
        if (kind == OPERAND)
            names_add(operands, str(argv[at]));
        else if (kind == NO_VALUE)
            die_usage("%s needs a value; see --help", argv[at]);
        else if (kind == UNKNOWN)
            die_usage("unknown option %s; see --help", argv[at]);
        else
            take_option(options, argv[at], optarg);
    }
    while (optind < argc)
        names_add(operands, str(argv[optind++]));
    free(table);
}

void options_describe(const Option *options, FILE *out)
{
    enum { INDENT = 28 };
    for (const Option *option = options; option->name; option++) {
        int width =
            fprintf(out, "  --%s %s", option->name, option->argument ? option->argument : "");
        if (width >= INDENT)
            fprintf(out, "\n%*s%s\n", INDENT, "", option->help);
        else
            fprintf(out, "%*s%s\n", INDENT - width, "", option->help);
    }
}
