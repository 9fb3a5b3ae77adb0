/* What the libFuzzer targets share. An input is several parts with a form feed between them. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

struct part {
    const char *bytes;
    size_t length;
};

static inline struct part next_part(struct part *rest)
{
    const char *end = rest->length ? memchr(rest->bytes, '\f', rest->length) : NULL;
    struct part part = {rest->bytes, end ? (size_t)(end - rest->bytes) : rest->length};
    size_t taken = part.length + (end != NULL);
    *rest = (struct part){rest->bytes + taken, rest->length - taken};
    return part;
}
