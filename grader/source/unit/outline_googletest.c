/* The tests in a C++ file, as GoogleTest's macros declare them. */
#include "source/unit/outline.h"

#include "base/text.h"

static const char *const *const test_macros =
    LIST("TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P", "GTEST_TEST", "GTEST_TEST_F");

void outline_googletest(const char *file, const struct tokens *tokens, struct test_outline *outline)
{
    for (size_t i = 0; i + 5 < tokens->count; i++) {
        const struct token *macro = &tokens->items[i];
        if (!token_is_any(macro, test_macros) || !token_is(macro + 1, "(") ||
            !token_is(macro + 3, ",") || !token_is(macro + 5, ")"))
            continue;
        struct outline_class *suite =
            outline_add_class(outline, file, outline_text(outline, macro + 2));
        const char *name = outline_text(outline, macro + 4);
        suite->is_plain = true;
        suite->disabled = text_starts(suite->name, "DISABLED_") || text_starts(name, "DISABLED_");
        outline_add_function(outline, suite, (struct outline_function){.name = name});
    }
}
