#include "system/courier.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "bytes/array.h"
#include "bytes/buf.h"
#include "system/file.h"

enum {
    LOAD = HUGE_PAGE, /* a disk takes one piece of memory twice as fast as 512 */
    SECTOR = 4096,    /* what goes past the cache is a multiple of it */
    TOP = 256 << 10,  /* a small file needs no courier, and a header is soon read again */
};

typedef struct {
    const Shipment *shipment;
    char *bytes;
    size_t size;
} Load;

struct Courier {
    pthread_t thread;
    size_t most_waiting;
    bool has_started;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    ARRAY(Load) waiting; /* the first is being written */
    ARRAY(char *) spare;
    bool is_closing;
};

Courier *courier_new(size_t memory)
{
    Courier *courier = allocate(1, sizeof *courier);
    *courier = (Courier){.most_waiting = GREATER(memory / LOAD, 1),
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER};
    return courier;
}

/* A file system may refuse, and the file is then written as any other. */
static void set_direct(int fd, bool is_direct)
{
    int flags = fcntl(fd, F_GETFL) & ~O_DIRECT;
    fcntl(fd, F_SETFL, is_direct ? flags | O_DIRECT : flags);
}

/* Whatever is left goes through the cache: the file's end, or what the disk would not take so. */
static void write_load(Load load)
{
    int fd = load.shipment->fd;
    ssize_t done = write(fd, load.bytes, load.size - load.size % SECTOR);
    if (done < 0 && errno != EINVAL)
        die_errno("cannot write %s", load.shipment->name);
    Str left = str_after((Str){load.bytes, load.size}, (size_t)GREATER(done, 0));
    if (left.n)
        set_direct(fd, false);
    write_all(fd, left, load.shipment->name);
}

static void *carry(void *argument)
{
    Courier *courier = argument;
    pthread_mutex_lock(&courier->lock);
    while (!courier->is_closing) {
        if (!courier->waiting.n) {
            pthread_cond_wait(&courier->changed, &courier->lock);
            continue;
        }
        Load load = courier->waiting.item[0];
        pthread_mutex_unlock(&courier->lock);
        write_load(load);
        pthread_mutex_lock(&courier->lock);
        ARRAY_DROP(&courier->waiting, 1);
        *ARRAY_PUSH(&courier->spare) = load.bytes;
        pthread_cond_broadcast(&courier->changed);
    }
    pthread_mutex_unlock(&courier->lock);
    return NULL;
}

static char *find_room(Courier *courier)
{
    pthread_mutex_lock(&courier->lock);
    char *room = courier->spare.n ? courier->spare.item[--courier->spare.n] : NULL;
    pthread_mutex_unlock(&courier->lock);
    if (room)
        return room;
    if (!(room = aligned_alloc(LOAD, LOAD)))
        die("out of memory");
    madvise(room, LOAD, MADV_HUGEPAGE);
    return room;
}

static void await_disk(Courier *courier, size_t most_waiting)
{
    pthread_mutex_lock(&courier->lock);
    while (courier->waiting.n > most_waiting)
        pthread_cond_wait(&courier->changed, &courier->lock);
    pthread_mutex_unlock(&courier->lock);
}

static void send_load(Shipment *shipment)
{
    Courier *courier = shipment->courier;
    if (!courier->has_started && (errno = pthread_create(&courier->thread, NULL, carry, courier)))
        die_errno("cannot start a thread");
    courier->has_started = true;
    if (!shipment->is_direct)
        set_direct(shipment->fd, shipment->is_direct = true);

    pthread_mutex_lock(&courier->lock);
    *ARRAY_PUSH(&courier->waiting) = (Load){shipment, shipment->load, shipment->load_size};
    pthread_mutex_unlock(&courier->lock);
    pthread_cond_broadcast(&courier->changed);
    shipment->load = NULL;
    shipment->load_size = 0;
    await_disk(courier, courier->most_waiting);
}

/* Only the disk will read the copy, so the processor's cache need neither fetch nor keep it. */
static void copy_for_disk(char *to, Str bytes)
{
    size_t done = 0;
#ifdef __SSE2__
    enum { LINE = 64, STEP = sizeof(__m128i) };
    done = LESSER(bytes.n, -(uintptr_t)to % LINE);
    memcpy(to, bytes.s, done);
    for (; done + LINE <= bytes.n; done += LINE)
        for (size_t at = done; at < done + LINE; at += STEP)
            _mm_stream_si128((void *)(to + at), _mm_loadu_si128((const void *)(bytes.s + at)));
    _mm_sfence();
#endif
    memcpy(to + done, bytes.s + done, bytes.n - done);
}

void shipment_put(Shipment *shipment, Str bytes)
{
    Str top = {bytes.s, LESSER(bytes.n, TOP - shipment->cached)};
    write_all(shipment->fd, top, shipment->name);
    shipment->cached += top.n;
    for (Str rest = str_after(bytes, top.n); rest.n;) {
        if (!shipment->load)
            shipment->load = find_room(shipment->courier);
        size_t size = LESSER(rest.n, LOAD - shipment->load_size);
        copy_for_disk(shipment->load + shipment->load_size, (Str){rest.s, size});
        shipment->load_size += size;
        rest = str_after(rest, size);
        if (shipment->load_size == LOAD)
            send_load(shipment);
    }
}

void shipment_end(Shipment *shipment)
{
    if (shipment->load)
        send_load(shipment);
    await_disk(shipment->courier, 0);
    set_direct(shipment->fd, false);
}

void courier_free(Courier *courier)
{
    pthread_mutex_lock(&courier->lock);
    courier->is_closing = true;
    pthread_mutex_unlock(&courier->lock);
    pthread_cond_broadcast(&courier->changed);
    if (courier->has_started)
        pthread_join(courier->thread, NULL);
    ARRAY_EACH (room, &courier->spare)
        free(*room);
    ARRAY_FREE(&courier->spare);
    ARRAY_FREE(&courier->waiting);
    free(courier);
}
