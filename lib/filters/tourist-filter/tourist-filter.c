#include <stdlib.h>

#include "rows/folders.h"
#include "tourists.h"

static void settle_tests(Tourists *job)
{
    if (job->levels.n == 0 || job->levels.n > LEVELS || names_repeat(&job->levels) ||
        (job->levels.n > 1 && !job->into))
        die_usage("give one --level, or different ones and --into; see --help");
    if (job->kilometres.n && job->kilometres.n != job->levels.n)
        die_usage("--min-km takes a number for each level");
    for (size_t i = 0; i < job->levels.n; i++) {
        int level;
        take_choice(&(Option){"level", "county|city|province", .target = &level},
                    job->levels.name[i]);
        double kilometres = (const double[LEVELS]){10, 100, 300}[level];
        if (job->kilometres.n)
            take_number(&(Option){"min-km", .target = &kilometres}, job->kilometres.name[i]);
        job->tests[i] = (Test){(Level)level, job->hours, kilometres * 1000};
    }
}

static void open_output(Step *step, const char *level)
{
    const Tourists *job = step->job;
    char *header = format("mdn,source_county_id,d_%s_id,d_stay_time,d_max_distance", level);
    char *path = job->into ? path_for(job->into, str(level)) : NULL;
    step_output_to(step, path, header);
    free(header);
    free(path);
}

static void parse(Step *step, int argc, char **argv)
{
    Tourists *job = step->job;
    job->hours = 3;
    const Option options[] = {
        {"level", "LEVEL,...", "county, city or province; several need --into", take_list,
         &job->levels, 0},
        {"min-hours", "H", "they stayed more than H hours (3)", take_number, &job->hours, 0},
        {"min-km", "K,...", "more than K km from home (10, 100, 300 by level)", take_list,
         &job->kilometres, 0},
        {"profiles", "FILE", "take the homes from there: mdn, resi_grid_id, resi_county_id",
         take_path, &job->profiles, 0},
        {"into", "PATTERN", "write each level to this file, with the level for {}", take_text,
         &job->into, 0},
        {0},
    };
    command_parse(&step->command, options, argc, argv);
    settle_tests(job);
    step->holds = true;
    step->ends = job->into;
}

static void open(Step *step)
{
    Tourists *job = step->job;
    Reader *reader = step_input(step);
    job->mdn = reader_column(reader, "mdn");
    job->place.grid = reader_column(reader, "grid_id");
    job->place.county = reader_column(reader, "county_id");
    job->duration = reader_column(reader, "duration");
    job->records = shuffle_new(&step->command, SHUFFLE_HASHED, step->command.memory, NULL, NULL);
    if (job->profiles.n) {
        read_profiles(job, &step->command);
    } else {
        job->home.grid = reader_column(reader, "resi_grid_id");
        job->home.county = reader_column(reader, "resi_county_id");
    }
    for (size_t i = 0; i < job->levels.n; i++)
        open_output(step, job->levels.name[i]);
}

static void finish(Step *step)
{
    Tourists *job = step->job;
    shuffle_reduce(job->records, find_tourists, job);
    tally_note(&step->command.tally, "users without a home", job->without_home);
}

const Filter TOURIST_FILTER = {
    {.name = "tourist-filter",
     .synopsis = "--level county|city|province [OPTION...] [FILE...]",
     .about = "Finds the users who stayed long enough in a zone far enough from home.",
     .shares = SHARES_ALL},
    sizeof(Tourists),
    parse,
    open,
    take_points,
    finish,
};
