#include "packed/packer.h"

#include <errno.h>
#include <libdeflate.h>
#include <pthread.h>
#include <stdlib.h>
#define ZSTD_STATIC_LINKING_ONLY /* for the name of one parameter */
#include <zstd.h>

#include "packed/lzop.h"

enum { PIECE = LZOP_BLOCK, PIECES_PER_THREAD = 2, GZIP_LEVEL = 6 };

typedef struct {
    Buf text, packed;
    bool is_packed;
} Piece;

/* A thread's own state of the libraries, made when it is first needed. */
typedef struct {
    struct libdeflate_compressor *gzip;
    ZSTD_CCtx *zstd;
    bool hurries;
} Codecs;

/* Pieces are counted from the start of the text: sunk <= taken <= filled. */
struct Packer {
    Packing packing;
    PackedSink *sink;
    void *context;
    Piece *ring;
    size_t slots, sunk;
    Codecs codecs; /* the caller packs too, when it would have to wait */
    pthread_t *helpers;
    size_t most_helpers, started;

    pthread_mutex_t lock; /* guards the rest, and each piece's is_packed */
    pthread_cond_t changed;
    size_t taken, filled;
    bool is_closing;
};

static void put_gzip_member(Codecs *codecs, Buf *file, Str text)
{
    int level = codecs->hurries ? 1 : GZIP_LEVEL;
    if (!codecs->gzip && !(codecs->gzip = libdeflate_alloc_compressor(level)))
        die("out of memory");
    size_t most = libdeflate_gzip_compress_bound(codecs->gzip, text.n);
    char *room = buf_room(file, most);
    file->n += libdeflate_gzip_compress(codecs->gzip, text.s, text.n, room, most);
}

/* Rows repeat the rows near them, so level 1 packs them no worse with a small table and without
 * short matches. In a hurry it skips ahead, as zstd --fast does, but still codes the literals,
 * which are mostly digits. */
static ZSTD_CCtx *open_zstd(bool hurries)
{
    ZSTD_CCtx *zstd = ZSTD_createCCtx();
    if (!zstd)
        die("out of memory");
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, hurries ? -12 : 1);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_literalCompressionMode, ZSTD_ps_enable);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_hashLog, 12);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
    return zstd;
}

static void put_zstd_frame(Codecs *codecs, Buf *file, Str text)
{
    if (!codecs->zstd)
        codecs->zstd = open_zstd(codecs->hurries);
    size_t most = ZSTD_compressBound(text.n);
    size_t size = ZSTD_compress2(codecs->zstd, buf_room(file, most), most, text.s, text.n);
    if (ZSTD_isError(size))
        die("cannot pack with zstd: %s", ZSTD_getErrorName(size));
    file->n += size;
}

static void free_codecs(const Codecs *codecs)
{
    libdeflate_free_compressor(codecs->gzip);
    ZSTD_freeCCtx(codecs->zstd);
}

static void pack(Packing packing, Codecs *codecs, Piece *piece)
{
    Str text = buf_str(&piece->text);
    if (packing == PACKING_GZIP)
        put_gzip_member(codecs, &piece->packed, text);
    else if (packing == PACKING_ZSTD)
        put_zstd_frame(codecs, &piece->packed, text);
    else if (text.n)
        lzop_put_block(&piece->packed, text);
}

static Piece *piece_at(const Packer *packer, size_t count)
{
    return &packer->ring[count % packer->slots];
}

/* The caller has the lock. */
static void pack_or_wait(Packer *packer, Codecs *codecs)
{
    if (packer->taken == packer->filled) {
        pthread_cond_wait(&packer->changed, &packer->lock);
        return;
    }
    Piece *piece = piece_at(packer, packer->taken++);
    pthread_mutex_unlock(&packer->lock);
    pack(packer->packing, codecs, piece);
    pthread_mutex_lock(&packer->lock);
    piece->is_packed = true;
    pthread_cond_broadcast(&packer->changed);
}

static void *help(void *argument)
{
    Packer *packer = argument;
    Codecs codecs = {.hurries = packer->codecs.hurries};
    pthread_mutex_lock(&packer->lock);
    while (!packer->is_closing)
        pack_or_wait(packer, &codecs);
    pthread_mutex_unlock(&packer->lock);
    free_codecs(&codecs);
    return NULL;
}

static void sink_oldest(Packer *packer)
{
    Piece *piece = piece_at(packer, packer->sunk++);
    pthread_mutex_lock(&packer->lock);
    while (!piece->is_packed)
        pack_or_wait(packer, &packer->codecs);
    piece->is_packed = false;
    pthread_mutex_unlock(&packer->lock);
    packer->sink(packer->context, buf_str(&piece->packed));
    piece->text.n = piece->packed.n = 0;
}

static void end_piece(Packer *packer)
{
    pthread_mutex_lock(&packer->lock);
    packer->filled++;
    pthread_cond_broadcast(&packer->changed);
    pthread_mutex_unlock(&packer->lock);
    if (packer->filled - packer->sunk == packer->slots)
        sink_oldest(packer);
}

Packer *packer_open(Packing packing, size_t threads, PackedSink *sink, void *context)
{
    enum { MOST_THREADS = 16 }; /* more than one caller can keep busy */
    threads = LESSER(threads, MOST_THREADS);
    Packer *packer = allocate(1, sizeof *packer);
    *packer = (Packer){packing,
                       sink,
                       context,
                       .ring = allocate(threads * PIECES_PER_THREAD, sizeof(Piece)),
                       .slots = threads * PIECES_PER_THREAD,
                       .helpers = allocate(threads, sizeof(pthread_t)),
                       .most_helpers = threads - 1,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .changed = PTHREAD_COND_INITIALIZER};
    if (packing == PACKING_LZOP)
        lzop_put_header(&packer->ring->packed);
    return packer;
}

void packer_hurry(Packer *packer)
{
    packer->codecs.hurries = true;
}

/* Helpers are started as work turns up, so a short text needs none. */
void packer_put(Packer *packer, Str text)
{
    while (text.n) {
        Buf *open = &piece_at(packer, packer->filled)->text;
        Str part = {text.s, LESSER(text.n, PIECE - open->n)};
        buf_put(open, part);
        text = str_after(text, part.n);
        if (open->n < PIECE)
            return;
        if (packer->started < packer->most_helpers &&
            (errno = pthread_create(&packer->helpers[packer->started++], NULL, help, packer)))
            die_errno("cannot start a thread");
        end_piece(packer);
    }
}

void packer_close(Packer *packer)
{
    if (piece_at(packer, packer->filled)->text.n || packer->filled == 0)
        end_piece(packer);
    while (packer->sunk < packer->filled)
        sink_oldest(packer);
    if (packer->packing == PACKING_LZOP) {
        lzop_put_end(&packer->ring->packed);
        packer->sink(packer->context, buf_str(&packer->ring->packed));
    }

    pthread_mutex_lock(&packer->lock);
    packer->is_closing = true;
    pthread_cond_broadcast(&packer->changed);
    pthread_mutex_unlock(&packer->lock);
    for (size_t i = 0; i < packer->started; i++)
        pthread_join(packer->helpers[i], NULL);
    for (size_t i = 0; i < packer->slots; i++) {
        buf_free(&packer->ring[i].text);
        buf_free(&packer->ring[i].packed);
    }
    free_codecs(&packer->codecs);
    free(packer->helpers);
    free(packer->ring);
    free(packer);
}
