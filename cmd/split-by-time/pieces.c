#include "pieces.h"

#include <fcntl.h>
#include <stdlib.h>

#include "system/file.h"

enum { MOST_UNWRITTEN = 8 << 20 };

static void write_pieces(Pieces *pieces)
{
    ARRAY_EACH (piece, &pieces->list) {
        if (piece->unwritten.n == 0)
            continue;
        int fd = open(piece->path, O_WRONLY | O_APPEND | O_CLOEXEC);
        if (fd < 0)
            die_errno("%s", piece->path);
        write_all(fd, buf_str(&piece->unwritten), piece->path);
        close_file(fd, piece->path);
        buf_free(&piece->unwritten);
    }
    pieces->unwritten = 0;
}

size_t pieces_find(Pieces *pieces, Str key)
{
    const Record *known = table_add(&pieces->by_key, hash_str(key), pieces->list.n, key, STR(""));
    if (known)
        return known->order;
    char *path = format("%s/%.*s/%s", pieces->folder, SHOW(key), pieces->name);
    make_parents(path);
    write_file(path, buf_str(&pieces->head));
    *ARRAY_PUSH(&pieces->list) = (Piece){.path = path};
    return pieces->list.n - 1;
}

void pieces_append(Pieces *pieces, size_t index, Str bytes)
{
    buf_put(&pieces->list.item[index].unwritten, bytes);
    pieces->unwritten += bytes.n;
    if (pieces->unwritten > MOST_UNWRITTEN)
        write_pieces(pieces);
}

void pieces_close(Pieces *pieces)
{
    write_pieces(pieces);
    ARRAY_EACH (piece, &pieces->list)
        free(piece->path);
    ARRAY_FREE(&pieces->list);
    table_free(&pieces->by_key);
    buf_free(&pieces->head);
}
