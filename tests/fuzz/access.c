/* Every part of an accepted line must be a good field. */
#include "filters/logflat/access.h"
#include "harness.h"

void trial(Str input)
{
    static Buf field, scratch;
    Access access;
    if (str_has(input, '\n') || !utf8_valid(input) ||
        access_parse(input, !str_has(input, '\\'), &access))
        return;
    for (AccessPart part = 0; part < ACCESS_PARTS; part++) {
        field.n = 0;
        access_put(&field, &access, part, &scratch);
        assert_field(buf_str(&field));
    }
}
