/* Checktestdata. Parts: a script, an input. */
#include "base/clock.h"
#include "jury/checktestdata/checktestdata.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct part rest = {(const char *)data, size}, first = next_part(&rest);
    SCOPED(drop_text) char *text = xstrndup(first.bytes, first.length);
    SCOPED(arena_free) struct arena arena = {0};
    SCOPED(buffer_free) struct buffer input = {0};
    const struct ctd_script *script = NULL;
    struct error why = {""};
    buffer_add(&input, rest.bytes, rest.length);
    REQUIRE((ctd_parse(text, &arena, &script, &why) &&
             ctd_check(script, &input, 20 * MS_US, &why) == CTD_ACCEPTED) ||
            *why.text);
    return 0;
}
