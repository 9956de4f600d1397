#include "clashes.h"

#include <glob.h>
#include <regex.h>
#include <unistd.h>

#include "folders.h"
#include "kinds.h"
#include "system/file.h"
#include "warehouse/lasting_memory.h"

#define MODIFIERS "^ *((override|export|private) +)*"
enum { DEFINED = 4, ASSIGNED = 5 }; /* the groups that may have the name */
static const char SETS_VARIABLE[] = MODIFIERS "(define +([^ :?!=]+)|([^ \t#:=+?!$]+) *(:*|[?!])=)";

typedef struct {
    regex_t sets_variable;
    Names variables, places;  /* where each was first set: FILE:LINE */
    Names calls, call_places; /* likewise, where each was first called */
    bool failed;
} Reading;

static void complain(Reading *reading, const char *place, const char *fault)
{
    warning("%s: %s", place, fault);
    reading->failed = true;
}

static void note_variable(Reading *reading, const char *line, const char *place)
{
    regmatch_t groups[ASSIGNED + 1];
    if (regexec(&reading->sets_variable, line, COUNT(groups), groups, 0))
        return;
    regmatch_t found = groups[DEFINED].rm_so < 0 ? groups[ASSIGNED] : groups[DEFINED];
    Str name = {line + found.rm_so, (size_t)(found.rm_eo - found.rm_so)};
    if (names_add_new(&reading->variables, name))
        names_add(&reading->places, str(place));
    const char *first = reading->places.name[names_find(&reading->variables, name)];
    if (!str_equal(subject_of(first), subject_of(place)))
        complain(reading, place,
                 compose("the variable %.*s is also set at %s. Call it %.*s.%.*s", SHOW(name),
                         first, SHOW(subject_of(place)), SHOW(name)));
}

/* make takes a function that is not defined for empty text. */
static void note_calls(Reading *reading, const char *line, const char *place)
{
    const char *end = line + strcspn(line, "#");
    for (const char *call = line; (call = strstr(call, "$(call ")) && call < end; call++) {
        Str name = str_trim(str(call + strlen("$(call ")));
        name.n = strcspn(name.s, " ,)");
        if (!str_has(name, '$') && names_add_new(&reading->calls, name))
            names_add(&reading->call_places, str(place));
    }
}

static void read_rules(Reading *reading, const char *path)
{
    Buf text = {0};
    size_t number = 0;
    bool continued = false;
    read_file(&text, path);
    if (!matches(path, "^[A-Za-z0-9_-]+/"))
        complain(reading, compose("%s:1", path),
                 "a subject's name may have only letters, digits, _ and -");
    for (Str rest = buf_str(&text), line; str_cut(&rest, '\n', &line);) {
        const char *place = compose("%s:%zu", path, ++number);
        if (number == 1 && str_ends(line, STR("\r")))
            complain(
                reading, place,
                "it has Windows line ends, which make cannot read. Save it with Unix line ends");
        note_calls(reading, keep(line), place);
        if (!continued)
            note_variable(reading, keep(line), place);
        if (!continued && str_starts(line, STR(" ")) &&
            matches(keep(line), "^ +\\$\\(call +build,"))
            complain(
                reading, place,
                "the line below a rule must begin with a tab, and this one begins with spaces");
        continued = str_ends(line, STR("\\"));
    }
    buf_free(&text);
}

void refuse_clashes(void)
{
    Reading reading = {0};
    glob_t found = {0};
    if (regcomp(&reading.sets_variable, SETS_VARIABLE, REG_EXTENDED))
        die("out of memory");
    glob("*/rules.mk", 0, NULL, &found);
    read_rules(&reading, "engine/rules.mk"); /* first, so that the others are blamed */
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (strcmp(found.gl_pathv[i], "engine/rules.mk") != 0)
            read_rules(&reading, found.gl_pathv[i]);
    for (size_t i = 0; i < reading.calls.n; i++)
        if (names_find(&reading.variables, str(reading.calls.name[i])) == NOT_FOUND)
            complain(&reading, reading.call_places.name[i],
                     compose("there is no function %s", reading.calls.name[i]));
    if (reading.failed)
        _exit(1);
    globfree(&found);
    regfree(&reading.sets_variable);
    names_free(&reading.variables);
    names_free(&reading.places);
    names_free(&reading.calls);
    names_free(&reading.call_places);
}
