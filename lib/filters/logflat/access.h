/* A line of an access log in the Common or Combined Log Format, as Apache and nginx write it. */
#pragma once

#include "values/instant.h"

typedef enum {
    ACCESS_CLIENT,
    ACCESS_IDENT,
    ACCESS_USER,
    ACCESS_TIME,
    ACCESS_ZONE,
    ACCESS_REQUEST,
    ACCESS_METHOD,
    ACCESS_PATH,
    ACCESS_PROTOCOL,
    ACCESS_STATUS,
    ACCESS_BYTES,
    ACCESS_REFERER,
    ACCESS_USER_AGENT,
    ACCESS_VHOST,
    ACCESS_PARTS,
} AccessPart;

/* The parts lie in the line, still with the log's escapes; one that is absent is "-". */
typedef struct {
    Str part[ACCESS_PARTS];
    Instant time;
    bool plain; /* no part has an escape or needs one */
} Access;

/* Returns what is wrong with a line of UTF-8, or NULL. A plain line has no backslash and no
 * newline. */
const char *access_parse(Str line, bool plain, Access *access);

/* Appends a part as a field of the table stream. */
void access_put(Buf *out, const Access *access, AccessPart which, Buf *scratch);
