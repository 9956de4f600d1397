#include <stdlib.h>

#include "rows/command.h"
#include "session.h"
#include "values/timezone.h"

typedef ARRAY(SqlScript) Scripts;

static Command command = {
    .name = "tsv-sql",
    .synopsis = "-e SQL [OPTION...]\n-f FILE [OPTION...]",
    .about = "Answers queries in HiveQL, with a pipeline of the other filters.",
};

static Session session;
static Variables variables;
static Scripts first_scripts, scripts;
static bool explain;

static void take_statements(const Option *option, const char *argument)
{
    *ARRAY_PUSH((Scripts *)option->target) = (SqlScript){"-e", .rest = str(argument)};
}

static void take_script(const Option *option, const char *argument)
{
    *ARRAY_PUSH((Scripts *)option->target) = script_of_file(argument, argument);
}

static void take_pair(const Option *option, const char *argument)
{
    if (!variable_set(option->target, str(argument)))
        die_usage("expected %s, not \"%s\"", option->argument, argument);
}

/* It is checked here, and settled by each command of the pipeline. */
static void take_resource(const Option *option, const char *argument)
{
    size_t amount = 0;
    Option own = {option->name, .target = &amount};
    (strcmp(option->name, "memory") == 0 ? take_size : take_count)(&own, argument);
    names_add(option->target, str(format("--%s=%s", option->name, argument)));
}

static const Option options[] = {
    {"e", "SQL", "run these statements", take_statements, &scripts, 0},
    {"f", "FILE", "run the statements in this file", take_script, &scripts, 0},
    {"i", "FILE", "run this file first", take_script, &first_scripts, 0},
    {"d", "NAME=VALUE", "the same as --hivevar", take_pair, &variables.own, 0},
    {"hivevar", "NAME=VALUE", "the value of ${NAME}", take_pair, &variables.own, 0},
    {"hiveconf", "NAME=VALUE", "the value of ${hiveconf:NAME}", take_pair, &variables.settings, 0},
    {"table", "NAME=PATH", "a file or folder is this table", take_pair, &session.named, 0},
    {"explain", NULL, "print the pipeline as a script, and do not run it", take_flag, &explain, 0},
    {"omit-header", NULL, "write no header", take_flag, &session.omit_header, 0},
    {"encoding", "NAME", "that of stdin and --table, if not UTF-8", take_text, &session.encoding,
     0},
    {"threads", "N", "work with N threads (one a core)", take_resource, &session.pipeline.options,
     0},
    {"memory", "SIZE", "stay within SIZE (a quarter of the machine's)", take_resource,
     &session.pipeline.options, 0},
    {0},
};

static void take_scripts(Scripts *list)
{
    ARRAY_EACH (script, list)
        for (const Statement *statement; (statement = script_next(script, &variables));)
            session_take(&session, statement);
}

int main(int argc, char **argv)
{
    session_open(&session);
    variable_set(&session.named, STR("stdin=-"));
    program_name = command.name;
    command_parse(&command, options, argc, argv);
    if (command.operands.n)
        die_usage("name a file with --table NAME=%s", command.operands.name[0]);
    if (scripts.n == 0)
        die_usage("-e or -f is needed; see --help");
    const char *zone = getenv("TIME_ZONE");
    if (zone && *zone)
        timezone_choose(zone);

    take_scripts(&first_scripts);
    take_scripts(&scripts);
    if (!explain)
        return pipeline_run(&session.pipeline);
    pipeline_print(&session.pipeline, stdout);
    if (fclose(stdout))
        die_errno("cannot write standard output");
    return 0;
}
