/* What we read of a submission's source: Java's classes, the first includes, imports and
 * definitions. */
#include "source/imports.h"
#include "source/java.h"
#include "source/leading_includes.h"
#include "source/scan.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED(drop_text) char *code = xstrndup((const char *)data, size);
    SCOPED(arena_free) struct arena arena = {0};
    struct java_outline outline = java_outline(language_of_file("A.java"), code, &arena);
    /* One becomes a file name, and the other follows java's options. */
    REQUIRE(!outline.public_class || !strchr(outline.public_class, '/'));
    REQUIRE(!outline.main_class || !strchr("-@", *outline.main_class));
    leading_includes_start_with(code, "bits/stdc++.h");
    SCOPED(leading_includes_free) struct leading_includes opening = {0};
    leading_includes_read(code, LIST("main.cpp"), &opening);
    if (opening.cut_count)
        free(leading_includes_remove(code, &opening.cuts[opening.cut_count - 1]));
    const struct language *language = language_at(size % language_count());
    SCOPED(imports_free) struct imports imports = {0};
    SCOPED(scan_free) struct scan scan = {0};
    imports_read(language, "main", code, &imports);
    for (size_t i = 0; i < imports.count; i++)
        REQUIRE(*imports.items[i].paths[0] != '/');
    scan_code(language, code, &scan);
    REQUIRE(scan.names.count == scan.signatures.count);
    return 0;
}
