/* A bundled checker, once its source is included and CHECK names it. Parts: input, output, answer.
 */
#pragma once

#include "tests/fuzz/fuzz.h"

static struct span next_span(struct part *rest)
{
    struct part part = next_part(rest);
    return (struct span){part.bytes, part.length};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { JURY_AT_FAULT = 3 };
    struct part rest = {(const char *)data, size};
    struct checker_files files;
    files.input = next_span(&rest);
    files.output = next_span(&rest);
    files.answer = next_span(&rest);
    int code = (int)CHECK(&files).code;
    /* If the jury's answer passes, no output can make it a judge error. */
    files.output = files.answer;
    REQUIRE(code != JURY_AT_FAULT || CHECK(&files).code != 0);
    return 0;
}
