#include <fcntl.h>
#include <unistd.h>

#include "models/models.h"
#include "models/project.h"
#include "values/timezone.h"
#include "warehouse/key.h"
#include "warehouse/settings.h"

static void add_input(Run *run, Str label, const char *path)
{
    Str name;
    str_cut(&label, '/', &name);
    Given input = {table_named(name), keep(label), path};
    if (!str_equal(label, STR(NO_PARTITION)) && strcmp(path, "/dev/null") != 0)
        *ARRAY_PUSH(&run->inputs) = input;
}

int run_model(char **arguments)
{
    size_t n = 0;
    while (arguments[n])
        n++;
    if (n % 2 == 0 || !is_model_script(arguments[0]))
        die_usage("--model is called by a build, not by hand");
    const char *script = arguments[0], *name = strrchr(script, '/') + 1;
    if (*setting("TIME_ZONE"))
        timezone_choose(setting("TIME_ZONE"));

    /* A Spark task works in another folder, and its inputs' paths begin there. */
    Run run = {.pipelines = compose("%s/../..", parent_of(script))};
    int here = open(".", O_RDONLY | O_CLOEXEC);
    if (here < 0 || chdir(run.pipelines))
        die_errno("%s", run.pipelines);
    const Definition *table = table_named((Str){name, strlen(name) - strlen(".sh")});
    const char *key =
        keep(key_cut(compose("%s/%s", setting("DAY"), setting("HOUR")), table->key_length));
    project_for(key);
    for (size_t i = 1; i <= n / 2; i++)
        add_input(&run, str(arguments[i]), arguments[i + n / 2]);
    if (fchdir(here))
        die_errno("cannot return to the working folder");

    ModelPlan model = plan_model(table, key, &run);
    Pipeline pipeline = {0};
    sql_write(&model.plan, &pipeline, 0, true);
    return pipeline_run(&pipeline);
}
