#include "rows/options.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "bytes/fail.h"
#include "system/guard.h"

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
static Str dashes(const Option *option)
{
    return option->name[1] ? STR("--") : STR("-");
}

static const Option *find_option(const Option *options, const char *word)
{
    Str given = strcmp(word, "-h") == 0 ? STR("--help") : (Str){word, strcspn(word, "=")};
    for (; options->name; options++)
        if (str_starts(given, dashes(options)) &&
            str_equal(str_after(given, dashes(options).n), str(options->name)))
            return options;
    return NULL;
}

/* Takes the option that the words begin with, and returns how many of them that used. getopt would
 * also take a name that is cut short, and another option for a value. */
static int take_option(const Option *options, char **words)
{
    const char *word = words[0], *equals = strchr(word, '=');
    const Option *option = find_option(options, word);
    if (!option || (equals && !option->argument))
        die_usage("unknown option %s; see --help", word);
    if (equals || !option->argument) {
        option->take(option, equals ? equals + 1 : NULL);
        return 1;
    }
    const char *value = words[1];
    if (!value)
        die_usage("%s needs a value; see --help", word);
    if (find_option(options, value))
        die_usage("%s needs a value before %s; if that is its value, write %s=%s", word, value,
                  word, value);
    option->take(option, value);
    return 2;
}

char **options_parse(const Option *options, int argc, char **argv, Names *operands)
{
    int at = 1;
    while (at < argc && strcmp(argv[at], "--") != 0) {
        const Option *option = find_option(options, argv[at]);
        if (option && !option->take && (at + 1 == argc || strchr(argv[at], '=')))
            die_usage("--%s needs a %s as the next word", option->name, option->argument);
        if (option && !option->take)
            return argv + at + 1;
        if (argv[at][0] == '-' && argv[at][1])
            at += take_option(options, argv + at);
        else
            names_add(operands, str(argv[at++]));
    }
    while (++at < argc)
        names_add(operands, str(argv[at]));
    return NULL;
}

void options_describe(const Option *options, FILE *out)
{
    enum { INDENT = 28 };
    for (const Option *option = options; option->name; option++) {
        int width = fprintf(out, "  %s%s %s", dashes(option).s, option->name,
                            option->argument ? option->argument : "");
        if (width >= INDENT)
            fprintf(out, "\n%*s%s\n", INDENT, "", option->help);
        else
            fprintf(out, "%*s%s\n", INDENT - width, "", option->help);
    }
}
