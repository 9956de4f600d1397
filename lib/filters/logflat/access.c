#include "access.h"

#include <ctype.h>

#include "rows/field.h"

#define ABSENT STR("-")

static bool is_absent(Str part)
{
    return part.n == 1 && part.s[0] == '-';
}

static bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static bool take_word(Str *rest, Str *word)
{
    size_t n = 0;
    while (n < rest->n && rest->s[n] != ' ' && rest->s[n] != '\t')
        n++;
    *word = (Str){rest->s, n};
    *rest = str_after(*rest, n + (n < rest->n));
    return n > 0;
}

static bool take_quoted(Str *rest, Str *inside)
{
    if (!str_starts(*rest, STR("\"")))
        return false;
    const char *first = rest->s + 1, *end = rest->s + rest->n;
    for (const char *p = first; (p = memchr(p, '"', (size_t)(end - p))); p++) {
        const char *run = p;
        while (run[-1] == '\\')
            run--;
        if ((p - run) % 2 == 0) {
            *inside = (Str){first, (size_t)(p - first)};
            *rest = str_after(*rest, inside->n + 2 + (p + 1 < end));
            return p + 1 == end || p[1] == ' ' || p[1] == '\t';
        }
    }
    return false;
}

/* -1 unless they are all digits. */
static int number_at(const char *digits, size_t n)
{
    int number = 0;
    for (size_t i = 0; i < n; i++) {
        if (!is_digit(digits[i]))
            return -1;
        number = number * 10 + (digits[i] - '0');
    }
    return number;
}

static bool take_time(Str *rest, Access *access)
{
    static const char MONTHS[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    const size_t length = sizeof "[10/Oct/2000:13:55:36 -0700] " - 1;
    const char *s = rest->s;
    if (rest->n < length || s[3] != '/' || s[7] != '/' || s[12] != ':' || s[15] != ':' ||
        s[18] != ':' || s[21] != ' ' || (s[22] != '+' && s[22] != '-') || s[27] != ']' ||
        s[28] != ' ' || number_at(s + 23, 4) < 0)
        return false;
    size_t month = 0;
    while (month < 12 && memcmp(MONTHS + 3 * month, s + 4, 3) != 0)
        month++;
    Date date = {number_at(s + 8, 4), (int)month + 1, number_at(s + 1, 2)};
    int hour = number_at(s + 13, 2), minute = number_at(s + 16, 2), second = number_at(s + 19, 2);
    if (!date_exists(date) || (hour | minute | second) < 0 || hour > 23 || minute > 59 ||
        second > 59)
        return false;
    access->time = (Instant)date_day(date) * DAY + (hour * HOUR + minute * MINUTE + second);
    access->part[ACCESS_TIME] = (Str){s + 1, 20};
    access->part[ACCESS_ZONE] = (Str){s + 22, 5};
    *rest = str_after(*rest, length);
    return true;
}

/* A user's name is whatever the client sent, spaces and brackets too; the time ends it. */
static bool take_user_and_time(Str *rest, Access *access)
{
    const char *first = rest->s, *end = first + rest->n;
    for (const char *p = first; (p = memchr(p, '[', (size_t)(end - p))); p++) {
        *rest = (Str){p, (size_t)(end - p)};
        if (p > first && p[-1] == ' ' && take_time(rest, access)) {
            access->part[ACCESS_USER] = (Str){first, (size_t)(p - 1 - first)};
            return true;
        }
    }
    return false;
}

/* Proxies are sent scheme://host/path. */
static Str without_origin(Str target)
{
    size_t n = 0;
    while (n < target.n && is_letter(target.s[n]))
        n++;
    if (n == 0 || !str_starts(str_after(target, n), STR("://")))
        return target;
    n += strlen("://");
    while (n < target.n && target.s[n] != '/' && target.s[n] != '?')
        n++;
    return n < target.n ? str_after(target, n) : STR("/");
}

/* Servers log whatever came first on the connection, so a request may have none of its parts. */
static void split_request(Str *part)
{
    Str request = part[ACCESS_REQUEST];
    size_t n = 0;
    while (n < request.n && (is_letter(request.s[n]) || request.s[n] == '-' || request.s[n] == '_'))
        n++;
    if (n == 0 || (n < request.n && request.s[n] != ' '))
        return;
    part[ACCESS_METHOD] = (Str){request.s, n};
    Str target = str_after(request, n);
    const char *space = memrchr(target.s, ' ', target.n);
    Str last = str_after(target, space ? (size_t)(space + 1 - target.s) : 0);
    if (str_starts(last, STR("HTTP/"))) {
        part[ACCESS_PROTOCOL] = last;
        target.n -= last.n;
    }
    while (str_starts(target, STR(" ")))
        target = str_after(target, 1);
    while (str_ends(target, STR(" ")))
        target.n--;
    if (target.n)
        part[ACCESS_PATH] = without_origin(target);
}

static bool take_count(Str *rest, Str *count)
{
    if (!take_word(rest, count))
        return false;
    for (size_t i = 0; i < count->n; i++)
        if (!is_digit(count->s[i]))
            return is_absent(*count);
    return true;
}

static bool is_address(Str word)
{
    size_t dots = 0, colons = 0;
    bool letters = false;
    for (size_t i = 0; i < word.n; i++) {
        dots += word.s[i] == '.';
        colons += word.s[i] == ':';
        letters |= is_letter(word.s[i]);
        if (!isxdigit((unsigned char)word.s[i]) && word.s[i] != '.' && word.s[i] != ':')
            return false;
    }
    return colons >= 2 || (dots == 3 && !colons && !letters);
}

static bool has_port(Str word)
{
    size_t n = word.n;
    while (n && is_digit(word.s[n - 1]))
        n--;
    return n > 1 && n < word.n && word.s[n - 1] == ':' && !is_address(word);
}

/* Behind proxies a client is logged as X-Forwarded-For has it: "192.0.2.7, 10.0.0.1". */
static bool take_client(Str *rest, Str *client)
{
    bool found = take_word(rest, client);
    for (Str next; found && client->s[client->n - 1] == ',' && take_word(rest, &next);)
        client->n = (size_t)(next.s + next.n - client->s);
    return found;
}

/* Apache's vhost_combined has host:port before the client, and vhost_common the host alone. What
 * follows a client is its ident, which is no address, and nearly always absent. */
static bool take_client_and_ident(Str *rest, Str *part)
{
    if (!take_client(rest, &part[ACCESS_CLIENT]) || !take_client(rest, &part[ACCESS_IDENT]))
        return false;
    Str first = part[ACCESS_CLIENT], second = part[ACCESS_IDENT];
    if (is_absent(second))
        return true;
    bool is_client = is_address(second) || str_has(second, ',');
    if (!has_port(first) && (is_address(first) || str_has(first, ',') || !is_client))
        return true;
    part[ACCESS_VHOST] = first;
    part[ACCESS_CLIENT] = second;
    return take_word(rest, &part[ACCESS_IDENT]);
}

const char *access_parse(Str line, bool plain, Access *access)
{
    Str *part = access->part;
    for (size_t i = 0; i < ACCESS_PARTS; i++)
        part[i] = ABSENT;
    access->plain = plain && !str_has(line, '\t') && !str_has(line, '\r');
    if (!take_client_and_ident(&line, part) || !take_user_and_time(&line, access))
        return "not an access log line: no client, ident, user and [10/Oct/2000:13:55:36 -0700]";
    Str user = part[ACCESS_USER];
    if (user.n > 1 && (str_starts(user, STR("- ")) || str_ends(user, STR(" -")) ||
                       memmem(user.s, user.n, " - ", 3)))
        return "has more before its time than client, ident and user";
    if (!take_quoted(&line, &part[ACCESS_REQUEST]))
        return "the request is not in quotes";
    if (!take_count(&line, &part[ACCESS_STATUS]) || !take_count(&line, &part[ACCESS_BYTES]))
        return "the request is not followed by a status and a size";
    for (size_t i = ACCESS_REFERER; i <= ACCESS_USER_AGENT && str_starts(line, STR("\"")); i++)
        if (!take_quoted(&line, &part[i]))
            return "the quotes of the referer or the user agent do not match";
    if (str_equal(part[ACCESS_USER], STR("\"\""))) /* Apache's empty name */
        part[ACCESS_USER].n = 0;
    split_request(part);
    return NULL;
}

static int hex_digit(char c)
{
    return (c & 15) + 9 * (c >> 6);
}

static void put_decoded(Buf *out, Str text)
{
    static const char MEANING[256] = {['"'] = '"',  ['\\'] = '\\', ['b'] = '\b', ['n'] = '\n',
                                      ['r'] = '\r', ['t'] = '\t',  ['v'] = '\v'};
    for (size_t i = 0; i < text.n; i++) {
        const unsigned char *next = (const unsigned char *)text.s + i + 1;
        char c = text.s[i];
        if (c == '\\' && i + 1 < text.n && MEANING[*next]) {
            c = MEANING[*next];
            i++;
        } else if (c == '\\' && i + 3 < text.n && *next == 'x' && isxdigit(next[1]) &&
                   isxdigit(next[2])) {
            c = (char)(hex_digit(text.s[i + 2]) * 16 + hex_digit(text.s[i + 3]));
            i += 3;
        }
        buf_putc(out, c);
    }
}

void access_put(Buf *out, const Access *access, AccessPart which, Buf *scratch)
{
    Str part = access->part[which];
    if (which == ACCESS_TIME) {
        put_instant(out, access->time);
    } else if (is_absent(part)) {
        buf_put(out, NULL_FIELD);
    } else if (access->plain) {
        buf_put(out, part);
    } else {
        scratch->n = 0;
        put_decoded(scratch, part);
        Str value = buf_str(scratch);
        put_escaped(out, utf8_valid(value) && !str_has(value, '\0') ? value : part);
    }
}
