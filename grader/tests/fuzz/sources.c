/* What we read of a submission's source: Java's classes, and the first include. */
#include "source/includes.h"
#include "source/java.h"
#include "source/leading_includes.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED(drop_text) char *code = xstrndup((const char *)data, size);
    SCOPED(arena_free) struct arena arena = {0};
    struct java_outline outline = java_outline(code, &arena);
    /* One becomes a file name, and the other follows java's options. */
    REQUIRE(!outline.public_class || !strchr(outline.public_class, '/'));
    REQUIRE(!outline.main_class || !strchr("-@", *outline.main_class));
    includes_start_with(code, "bits/stdc++.h");
    SCOPED(opening_free) struct opening opening = {0};
    opening_read(code, LIST("main.cpp"), &opening);
    if (opening.cut_count)
        free(opening_remove(code, &opening.cuts[opening.cut_count - 1]));
    return 0;
}
