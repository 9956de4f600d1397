#include "supervise.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "relay.h"
#include "system/file.h"
#include "warehouse/lasting_memory.h"
#include "warehouse/process.h"

typedef struct {
    int signals; /* a descriptor */
    Relays relays;
    pid_t worker; /* 0 once it has ended */
    int status;   /* its wait status */
    int stopped;  /* by this signal, or 0 */
} Supervisor;

/* HUP stays ignored under nohup. */
static sigset_t watched_signals(void)
{
    sigset_t set;
    struct sigaction hangup;
    sigemptyset(&set);
    sigaddset(&set, SIGCHLD);
    sigaddset(&set, SIGTERM);
    sigaddset(&set, SIGINT);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaddset(&set, SIGHUP);
    return set;
}

static void take_signal(Supervisor *supervisor)
{
    struct signalfd_siginfo info;
    int status;
    if (read(supervisor->signals, &info, sizeof info) == sizeof info && info.ssi_signo != SIGCHLD)
        supervisor->stopped = (int)info.ssi_signo;
    for (pid_t process; (process = waitpid(-1, &status, WNOHANG)) > 0;) {
        if (process == supervisor->worker) {
            supervisor->worker = 0;
            supervisor->status = status;
        }
    }
}

/* Waits for a signal, or for output to come or go. */
static void attend(Supervisor *supervisor)
{
    struct pollfd watched[1 + RELAY_DESCRIPTORS] = {{supervisor->signals, POLLIN, 0}};
    relays_watch(&supervisor->relays, watched + 1);
    if (poll(watched, COUNT(watched), -1) < 0 && errno != EINTR)
        die_errno("cannot wait for the target");
    if (watched[0].revents)
        take_signal(supervisor);
    relays_move(&supervisor->relays, watched + 1);
}

static const char *make_scratch(void)
{
    char *path = (char *)compose("%s/pipehouse.XXXXXX", spool_folder());
    if (!mkdtemp(path))
        die_errno("cannot create a folder in TMPDIR %s", spool_folder());
    return path;
}

static int die_of(int number)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    signal(number, SIG_DFL);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
    return 128 + number;
}

int supervise(const Work *work)
{
    sigset_t watched = watched_signals(), usual;
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &watched, &usual);
    Supervisor supervisor = {.signals = signalfd(-1, &watched, SFD_CLOEXEC)};
    if (supervisor.signals < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1))
        die_errno("cannot watch over the target");
    const char *scratch = work->needs_scratch ? make_scratch() : NULL;
    if (work->holds_lock)
        relays_open(&supervisor.relays);

    supervisor.worker = start_process();
    if (supervisor.worker == 0) {
        sigprocmask(SIG_SETMASK, &usual, NULL);
        relays_enter(&supervisor.relays);
        _exit(work->run(work->context, scratch));
    }
    signal(SIGPIPE, SIG_IGN); /* a build goes on though nobody reads its progress */
    relays_start(&supervisor.relays);
    while (supervisor.worker && !supervisor.stopped)
        attend(&supervisor);

    if (supervisor.stopped || work->holds_lock)
        end_descendants();
    work->tidy();
    if (scratch)
        remove_tree(scratch);
    while (!supervisor.stopped && relays_are_busy(&supervisor.relays))
        attend(&supervisor);

    if (supervisor.stopped)
        return die_of(supervisor.stopped);
    if (WIFSIGNALED(supervisor.status))
        return die_of(WTERMSIG(supervisor.status));
    return WEXITSTATUS(supervisor.status);
}
