#include "values/characters.h"

#include <locale.h>
#include <pthread.h>
#include <wchar.h>
#include <wctype.h>

static locale_t unicode;

static void load_unicode(void)
{
    unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!unicode)
        die("the locale C.UTF-8, which knows the letters of Unicode, is not installed");
}

/* Returns the thread's locale, for the caller to put back. */
static locale_t use_unicode(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_unicode);
    return uselocale(unicode);
}

static wchar_t take_wide(Str *text)
{
    wchar_t c = 0;
    size_t length = utf8_length(*text);
    mbrtowc(&c, text->s, length, &(mbstate_t){0});
    *text = str_after(*text, length);
    return c;
}

uint32_t first_code_point(Str text)
{
    locale_t own = use_unicode();
    wchar_t c = take_wide(&text);
    uselocale(own);
    return (uint32_t)c;
}

size_t characters_count(Str text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.n; i++)
        count += (text.s[i] & 0xc0) != 0x80;
    return count;
}

size_t characters_width(Str text)
{
    locale_t own = use_unicode();
    size_t width = 0;
    while (text.n) {
        int cells = wcwidth(take_wide(&text));
        width += (size_t)GREATER(cells, 0);
    }
    uselocale(own);
    return width;
}

/* Whether a byte may begin a letter outside ASCII that has a case. U+3000 to U+9FFF, where Chinese
 * and Japanese lie, have none. */
static bool may_begin_cased_letter(unsigned char byte)
{
    return byte >= 0xc0 && (byte < 0xe3 || byte > 0xe9);
}

void put_in_case(Buf *out, Str text, bool upper)
{
    unsigned first = upper ? 'a' : 'A';
    while (text.n) {
        char *to = buf_room(out, text.n);
        size_t n = 0;
        for (; n < text.n && !may_begin_cased_letter((unsigned char)text.s[n]); n++)
            to[n] = (char)(text.s[n] ^ ((unsigned char)text.s[n] - first < 26 ? 0x20 : 0));
        out->n += n;
        text = str_after(text, n);
        if (text.n) {
            locale_t own = use_unicode();
            wint_t c = (wint_t)take_wide(&text);
            put_character(out, upper ? towupper(c) : towlower(c));
            uselocale(own);
        }
    }
}
