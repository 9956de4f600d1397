#include "hive.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "hive/session.h"
#include "hive/spell.h"
#include "share.h"
#include "system/file.h"
#include "values/timezone.h"
#include "warehouse/lasting_memory.h"
#include "warehouse/settings.h"

static const char HELP[] =
    "usage: pipehouse hive [SETTING=VALUE...] [FLAG...]\n\n"
    "Runs statements of HiveQL on the warehouse. Without -e or -f, it reads standard input.\n\n"
    "  -e SQL                    run these statements\n"
    "  -f FILE                   run the statements in this file\n"
    "  -i FILE                   run this file first\n"
    "  -d, --hivevar NAME=VALUE  the value of ${NAME}\n"
    "  --hiveconf NAME=VALUE     the value of ${hiveconf:NAME}\n"
    "  --database NAME           begin in this database\n"
    "  -v, --verbose             print each statement before it runs\n"
    "  -S, --silent              changes nothing\n\n"
    "See pipehouse-hive(7).\n";

static const struct option FLAGS[] = {
    {"define", required_argument, NULL, 'd'},   {"hivevar", required_argument, NULL, 'd'},
    {"hiveconf", required_argument, NULL, 'c'}, {"database", required_argument, NULL, 'b'},
    {"silent", no_argument, NULL, 'S'},         {"verbose", no_argument, NULL, 'v'},
    {"help", no_argument, NULL, 'H'},           {0},
};

static HiveSession session = {.database = "default"};
static Names first_files;
static const char *statements, *file, *database;

static void take_flag(int flag, const char *word)
{
    switch (flag) {
    case 'e':
    case 'f':
        if (statements || file)
            die_usage("give only one -e or -f");
        *(flag == 'e' ? &statements : &file) = optarg;
        break;
    case 'i':
        names_add(&first_files, str(optarg));
        break;
    case 'd':
    case 'c':
        if (!variable_set(flag == 'd' ? &session.variables.own : &session.variables.settings,
                          str(optarg)))
            die_usage("expected NAME=VALUE, not \"%s\"", optarg);
        break;
    case 'b':
        database = optarg;
        break;
    case 'v':
        session.echoes = true;
        break;
    case 'S':
        break;
    case 'H':
    case 'h':
        exit(fputs(HELP, stdout) < 0 || fclose(stdout));
    case ':':
        die_usage("%s needs a value", word);
    default:
        die_usage("hive has no flag %s; see pipehouse hive --help", word);
    }
}

char **take_hive_flags(int argc, char **argv)
{
    size_t n = 0;
    while (environ[n])
        n++;
    session.environment = memcpy(allocate(n + 1, sizeof *environ), environ, n * sizeof *environ);
    for (int flag; (flag = getopt_long_only(argc, argv, ":e:f:i:d:SvHh", FLAGS, NULL)) != -1;)
        take_flag(flag, argv[optind - 1]);
    return argv + optind;
}

static SqlScript main_script(void)
{
    if (statements)
        return (SqlScript){"-e", .rest = str(statements)};
    if (file)
        return script_in_file(file);
    Buf text = {0};
    for (ssize_t got; (got = read(STDIN_FILENO, buf_room(&text, BUFSIZ), BUFSIZ));
         text.n += (size_t)got)
        if (got < 0)
            die_errno("standard input");
    return (SqlScript){"standard input", .rest = buf_str(&text)};
}

bool run_hive(void)
{
    if (chdir(setting("CALLED_FROM")))
        die_errno("cannot enter %s", setting("CALLED_FROM"));
    make_parents(compose("%s/", setting("WAREHOUSE")));
    umask(umask(0) | S_IRWXO); /* as for raw files: nothing says which tables are of people */
    if (*setting("TIME_ZONE"))
        timezone_choose(setting("TIME_ZONE"));
    if (*setting("THREADS") || *setting("MEMORY"))
        export_share(whole_share(), 1);

    session.variables.output = stdout;
    ARRAY(SqlScript) scripts = {0};
    if (database)
        *ARRAY_PUSH(&scripts) =
            (SqlScript){"--database", .rest = str(compose("USE %s", quoted_name(database)))};
    for (size_t i = 0; i < first_files.n; i++)
        *ARRAY_PUSH(&scripts) = script_in_file(first_files.name[i]);
    *ARRAY_PUSH(&scripts) = main_script();
    int status = 0;
    ARRAY_EACH (script, &scripts)
        if (!session_run(&session, *script, &status))
            break;
    if (status)
        exit(status);
    return true;
}
