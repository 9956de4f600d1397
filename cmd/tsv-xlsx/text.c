/* Text as a workbook holds it. XML cannot carry most control characters, so the format spells them
 * _xHHHH_. The library does that for some of them, but not for text that only looks like one. */
#include <ctype.h>

#include "sheet.h"
#include "values/characters.h"

enum { CELL_LENGTH = 32767, ESCAPE_LENGTH = sizeof "_x0000_" - 1 };

static bool begins_escape(Str text)
{
    if (!str_starts(text, STR("_x")))
        return false;
    size_t end = 2;
    while (end < text.n && end < ESCAPE_LENGTH - 1 && isxdigit((unsigned char)text.s[end]))
        end++;
    /* LibreOffice takes fewer digits too. What follows them may itself become an escape. */
    return end > 2 && end < text.n && !isalnum((unsigned char)text.s[end]);
}

/* The first character, if it must be escaped, or else -1. */
static int character_to_escape(Str text)
{
    unsigned char c = (unsigned char)text.s[0];
    if ((c < ' ' && c != '\t' && c != '\n') || begins_escape(text))
        return c;
    if (str_starts(text, STR("\xef\xbf\xbe")))
        return 0xfffe;
    if (str_starts(text, STR("\xef\xbf\xbf")))
        return 0xffff;
    return -1;
}

const char *cell_text(Str value, Buf *scratch)
{
    scratch->n = 0;
    while (value.n) {
        int code = character_to_escape(value);
        if (code < 0)
            buf_putc(scratch, value.s[0]);
        else
            buf_printf(scratch, "_x%04X_", (unsigned)code);
        value = code < 0 ? str_after(value, 1) : characters_after(value, 1);
    }
    *buf_room(scratch, 1) = '\0';
    return scratch->s;
}

/* Excel counts in UTF-16, where a character of four bytes is two. */
static size_t excel_length(Str text)
{
    size_t length = characters_count(text);
    for (size_t i = 0; i < text.n; i++)
        length += (unsigned char)text.s[i] >= 0xf0;
    return length;
}

/* The library counts the characters of an escape, so they are counted here too. */
bool cell_holds(Str value)
{
    if (value.n <= CELL_LENGTH / ESCAPE_LENGTH)
        return true;
    Buf spelt = {0};
    bool holds = excel_length(str(cell_text(value, &spelt))) <= CELL_LENGTH;
    buf_free(&spelt);
    return holds;
}

bool is_caption(const char *text, size_t most)
{
    Str caption = str(text);
    if (!caption.n || !utf8_valid(caption) || excel_length(caption) > most)
        return false;
    for (; caption.n; caption = str_after(caption, 1))
        if ((unsigned char)caption.s[0] < ' ' || character_to_escape(caption) > 0xff)
            return false;
    return true;
}
