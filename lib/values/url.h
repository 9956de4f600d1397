/* The parts of URLs, and their %XX escapes. */
#pragma once

#include "bytes/buf.h"

/* UTF-8 gives UTF-8, and nothing is lost: a % without two hex digits is itself, and if the result
 * would not be UTF-8, the escapes above %7F stay, in upper case. */
void put_url_decoded(Buf *out, Str text, bool plus_is_space);

/* As a form is sent: a space becomes a +. */
void put_url_encoded(Buf *out, Str text);

/* clang-format off */
typedef enum {
    URL_PROTOCOL, URL_AUTHORITY, URL_USERINFO, URL_HOST, URL_FILE, URL_PATH, URL_QUERY, URL_REF,
    URL_PARTS
} UrlPart;
/* clang-format on */

/* The parts lie in the URL, with their escapes. The s of one that is missing is NULL. */
void url_split(Str url, Str parts[URL_PARTS]);
Str url_parameter(Str query, Str name);
