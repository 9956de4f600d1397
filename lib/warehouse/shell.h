/* What can be told from the text of a shell script, without running it. */
#pragma once

#include "bytes/buf.h"

/* Appends the script without its comments and blank lines. From where they cannot be told for
 * sure, as in a here-document, all is kept. */
void shell_put_code(Buf *code, const char *script);

/* As $NAME or ${NAME}, by its bare name in arithmetic, or as awk and Python look it up. */
bool shell_expands(const char *code, const char *variable);

/* True if the name stands in the code, and not as part of a longer one. */
bool shell_mentions(const char *code, const char *name);
bool is_name_character(char c);

/* At most so many of its commands run at once. */
size_t shell_count_commands(const char *code);
