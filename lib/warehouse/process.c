#include "warehouse/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "system/file.h"
#include "system/machine.h"

pid_t start_process(void)
{
    fflush(stdout);
    pid_t parent = getpid(), process = fork();
    if (process < 0)
        die_errno("cannot start a process");
    if (process == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != parent))
        _exit(1);
    return process;
}

static char **arguments_of(const Names *words)
{
    char **argv = allocate(words->n + 1, sizeof *argv);
    return memcpy(argv, words->name, words->n * sizeof *argv);
}

void become_program(const Names *words)
{
    execvp(words->name[0], arguments_of(words));
    die_errno("cannot run %s", words->name[0]);
}

int run_program(const Names *words, const char *input, const char *output)
{
    char **argv = arguments_of(words);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input ? input : "/dev/null", O_RDONLY,
                                     0);
    if (output)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT, 0666);
    /* A shell does not wait for its <(...) and >(...), nor hear that they failed. We do. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if ((errno = posix_spawnp(NULL, argv[0], &actions, NULL, argv, environ)))
        die_errno("cannot run %s", argv[0]);
    posix_spawn_file_actions_destroy(&actions);
    free(argv);

    int worst = 0;
    for (int status; wait(&status) > 0;)
        worst = GREATER(worst, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    return worst;
}

/* waitid knows only of our own children, whose ids cannot pass to others until we reap them. */
static void signal_children(Names *told, int number)
{
    Names entries = {0};
    list_folder(&entries, "/proc");
    for (size_t i = 0; i < entries.n; i++) {
        siginfo_t info;
        pid_t process = (pid_t)strtol(entries.name[i], NULL, 10);
        if (process <= 0 || waitid(P_PID, (id_t)process, &info, WEXITED | WNOHANG | WNOWAIT))
            continue;
        if (names_add_new(told, str(entries.name[i])) || number == SIGKILL)
            kill(process, number);
    }
    names_free(&entries);
}

void end_descendants(void)
{
    enum { GRACE_SECONDS = 2, PAUSE_MICROSECONDS = 2000 };
    double deadline = machine_seconds() + GRACE_SECONDS;
    Names told = {0};
    for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (ended)
            continue;
        signal_children(&told, machine_seconds() < deadline ? SIGTERM : SIGKILL);
        usleep(PAUSE_MICROSECONDS);
    }
    names_free(&told);
}

int await_child(pid_t child, const char *name)
{
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            die_errno("cannot wait for %s", name);
    if (WIFSIGNALED(status) && WTERMSIG(status) != SIGPIPE)
        warning("%s was ended: %s", name, strsignal(WTERMSIG(status)));
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
