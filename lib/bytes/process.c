#include "bytes/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bytes/fail.h"

bool run_program(const Names *words, const char *output)
{
    char **argv = allocate(words->n + 1, sizeof *argv);
    memcpy(argv, words->name, words->n * sizeof *argv);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (output)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT, 0666);
    /* A shell does not wait for its <(...) and >(...), nor hear that they failed. We do. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if ((errno = posix_spawnp(NULL, argv[0], &actions, NULL, argv, environ)))
        die_errno("cannot run %s", argv[0]);
    posix_spawn_file_actions_destroy(&actions);
    free(argv);

    bool succeeded = true;
    for (int status; wait(&status) > 0;)
        succeeded &= status == 0;
    return succeeded;
}
