#include "warehouse/notice.h"

#include "bytes/hash.h"
#include "system/file.h"
#include "warehouse/lasting_memory.h"
#include "warehouse/settings.h"

static Names given; /* their hashes */
static const char *log_path;
static bool muted;

void remember_notices(void)
{
    Buf text = {0};
    log_path = compose("%s/.state/notices", setting("WAREHOUSE"));
    read_file(&text, log_path);
    for (Str rest = buf_str(&text), line; str_cut(&rest, '\n', &line);)
        names_add(&given, line);
    buf_free(&text);
}

void mute_notices(void)
{
    muted = true;
}

bool is_news(const char *topic)
{
    const char *hash = compose("%016jx", (uintmax_t)hash_str(str(topic)));
    if (muted || !names_add_new(&given, str(hash)))
        return false;
    if (log_path)
        append_file(log_path, str(compose("%s\n", hash)));
    return true;
}

bool notice(const char *format, ...)
{
    Buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    bool is_new = is_news(text.s);
    if (is_new)
        warning("%s", text.s);
    buf_free(&text);
    return is_new;
}
