#include "relay.h"

#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

#include "system/file.h"

static bool may_block(int fd, struct stat *status)
{
    return fstat(fd, status) == 0 && (S_ISFIFO(status->st_mode) || S_ISSOCK(status->st_mode));
}

static void add_relay(Relays *relays, int reader)
{
    Relay *relay = &relays->relay[relays->n++];
    *relay = (Relay){.reader = reader, .spool = -1};
    if (pipe2(relay->inlet, O_CLOEXEC))
        die_errno("cannot make a pipe");
}

void relays_open(Relays *relays)
{
    struct stat output, errors;
    if (may_block(STDOUT_FILENO, &output))
        add_relay(relays, STDOUT_FILENO);
    if (!may_block(STDERR_FILENO, &errors))
        return;
    if (relays->n && output.st_dev == errors.st_dev && output.st_ino == errors.st_ino)
        relays->relay[0].takes_errors = true;
    else
        add_relay(relays, STDERR_FILENO);
}

void relays_enter(Relays *relays)
{
    for (const Relay *relay = relays->relay; relay < relays->relay + relays->n; relay++) {
        dup2(relay->inlet[1], relay->reader);
        if (relay->takes_errors)
            dup2(relay->inlet[1], STDERR_FILENO);
        close(relay->inlet[0]);
        close(relay->inlet[1]);
    }
}

void relays_start(Relays *relays)
{
    for (size_t i = 0; i < relays->n; i++)
        close(relays->relay[i].inlet[1]);
}

static bool has_backlog(const Relay *relay)
{
    return relay->reader >= 0 && relay->sent < relay->stored;
}

void relays_watch(const Relays *relays, struct pollfd *watched)
{
    for (size_t i = 0; i < COUNT(relays->relay); i++) {
        const Relay *relay = &relays->relay[i];
        bool is_open = i < relays->n;
        watched[2 * i] = (struct pollfd){is_open ? relay->inlet[0] : -1, POLLIN, 0};
        watched[2 * i + 1] = (struct pollfd){has_backlog(relay) ? relay->reader : -1, POLLOUT, 0};
    }
}

/* A pipe that has room takes PIPE_BUF bytes without waiting. Returns how many are dealt with. */
static size_t send_now(Relay *relay, const char *bytes, size_t size)
{
    if (poll(&(struct pollfd){relay->reader, POLLOUT, 0}, 1, 0) < 1)
        return 0;
    ssize_t done = write(relay->reader, bytes, size);
    if (done < 0)
        relay->reader = -1;
    return done < 0 ? size : (size_t)done;
}

static void take_in(Relay *relay)
{
    char bytes[PIPE_BUF];
    ssize_t size = read(relay->inlet[0], bytes, sizeof bytes);
    if (size <= 0) {
        close(relay->inlet[0]);
        relay->inlet[0] = -1;
    }
    if (size <= 0 || relay->reader < 0)
        return;
    Str rest = {bytes, (size_t)size};
    if (!has_backlog(relay))
        rest = str_after(rest, send_now(relay, bytes, rest.n));
    if (rest.n && relay->spool < 0)
        relay->spool = spool_open();
    spool_write(relay->spool, rest, relay->stored);
    relay->stored += rest.n;
}

static void send_backlog(Relay *relay)
{
    char bytes[PIPE_BUF];
    size_t size = LESSER(relay->stored - relay->sent, sizeof bytes);
    spool_read(relay->spool, bytes, size, relay->sent);
    relay->sent += send_now(relay, bytes, size);
}

void relays_move(Relays *relays, const struct pollfd *watched)
{
    for (size_t i = 0; i < relays->n; i++) {
        if (watched[2 * i + 1].revents)
            send_backlog(&relays->relay[i]);
        if (watched[2 * i].revents)
            take_in(&relays->relay[i]);
    }
}

bool relays_are_busy(const Relays *relays)
{
    for (size_t i = 0; i < relays->n; i++)
        if (relays->relay[i].inlet[0] >= 0 || has_backlog(&relays->relay[i]))
            return true;
    return false;
}
