/* Packs text as it comes. The text is cut every 256 KiB, and threads pack the pieces side by side,
 * each as a member of gzip, a block of lzop or a frame of zstd. So the same text gives the same
 * bytes, however it is put and whatever the threads. One thread at a time may call a packer. */
#pragma once

#include "packed/packing.h"

typedef struct Packer Packer;

/* Gets the packed bytes in order, within the calls below. */
typedef void PackedSink(void *context, Str bytes);

Packer *packer_open(Packing packing, size_t threads, PackedSink *sink, void *context);
void packer_hurry(Packer *packer); /* before any text: gzip and zstd are quicker, and larger */
void packer_put(Packer *packer, Str text);
void packer_close(Packer *packer); /* packs the rest, and frees it */
