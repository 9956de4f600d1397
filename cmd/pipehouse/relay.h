/* Stands between a target and the pipes that it prints to. The target never waits for a slow
 * reader, such as a pager: what that has not taken yet waits in TMPDIR. Zeroed, it relays nothing.
 */
#pragma once

#include <poll.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int reader;            /* standard output or standard error; -1 once nobody reads it */
    int inlet[2];          /* the pipe that the target gets instead; -1 once it is closed */
    bool takes_errors;     /* it is standard output, and standard error is the same pipe */
    int spool;             /* -1 until it is needed */
    uint64_t stored, sent; /* bytes of the spool */
} Relay;

typedef struct {
    Relay relay[2];
    size_t n;
} Relays;

enum { RELAY_DESCRIPTORS = 4 };

void relays_open(Relays *relays);  /* before the fork */
void relays_enter(Relays *relays); /* after it, in the child */
void relays_start(Relays *relays); /* and in the parent */

/* Before and after poll(2), with RELAY_DESCRIPTORS places. */
void relays_watch(const Relays *relays, struct pollfd *watched);
void relays_move(Relays *relays, const struct pollfd *watched);

bool relays_are_busy(const Relays *relays);
