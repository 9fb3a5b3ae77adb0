/* Naming unit tests as the frameworks' own command lines do. */
#include "package/unit_tests.h"

#include "base/near_miss.h"
#include "base/path.h"
#include "base/text.h"
#include "source/language.h"

#include <fnmatch.h>

/* What a selector ends with. The first that gives any test is meant. */
enum level { LEVEL_FUNCTION, LEVEL_CLASS, LEVEL_PACKAGE, LEVEL_FILE };

/* The steps of a name with slashes between them, and without the ending of a file among them. */
static char *as_steps(const char *name)
{
    SCOPED(list_free) struct list steps = {0};
    SCOPED(list_free) struct list parts = list_of_pieces(name, ":");
    EACH (part, parts.items) {
        bool is_file = part == parts.items && language_of_file(*part);
        SCOPED(drop_text)
        char *stem =
            xstrndup(*part, is_file ? (size_t)(path_extension(*part) - *part) : strlen(*part));
        list_split(&steps, stem, "./#$");
    }
    return list_join(steps.items, "/");
}

static char *steps_of(const struct unit_test *test, enum level level)
{
    SCOPED(drop_text)
    char *whole = xformat("%s:%s:%s", level == LEVEL_PACKAGE ? "" : test->file,
                          level == LEVEL_FILE ? "" : test->suite,
                          level == LEVEL_FUNCTION ? test->function : "");
    return as_steps(whole);
}

static bool selects(const char *pattern, const struct unit_test *test, enum level level)
{
    SCOPED(drop_text) char *steps = steps_of(test, level);
    int flags = FNM_PATHNAME | (level >= LEVEL_PACKAGE ? FNM_LEADING_DIR : 0);
    if (level == LEVEL_CLASS && !*test->suite)
        return false;
    for (const char *tail = steps; tail; tail = strchr(tail, '/'), tail += tail != NULL) {
        if (fnmatch(pattern, tail, flags) == 0)
            return true;
    }
    return false;
}

static bool refuse(struct reader *reader, const char *selector)
{
    const struct unit_tests *tests = &reader->problem->unit_tests;
    SCOPED(list_free) struct list names = {0};
    for (size_t i = 0; i < tests->function_count; i++)
        list_add(&names, tests->functions[i].name);
    const char *meant = near_miss(selector, names.items);
    return fail(reader->err, 0, "\"%s\" names no unit test; %s %s%s", selector,
                meant ? "did you mean" : "they have names such as",
                meant ? meant : tests->functions->name, meant ? "?" : "");
}

bool unit_tests_select(struct reader *reader, const char *selector, bool *chosen)
{
    const struct unit_tests *tests = &reader->problem->unit_tests;
    SCOPED(drop_text) char *pattern = as_steps(selector);
    bool is_file = text_ends(selector, "/") || language_of_file(selector);
    /* "test_s*" is meant for functions, though the file be test_sum.py. */
    enum level last = is_file || !strpbrk(selector, "*?") ? LEVEL_FILE : LEVEL_PACKAGE;
    for (enum level level = is_file ? LEVEL_FILE : LEVEL_FUNCTION; level <= last; level++) {
        bool any = false;
        for (size_t i = 0; i < tests->function_count; i++) {
            if (selects(pattern, &tests->functions[i], level))
                any = chosen[i] = true;
        }
        if (any)
            return true;
    }
    return refuse(reader, selector);
}

bool *unit_tests_no_choice(struct reader *reader)
{
    return arena_alloc(&reader->temporary,
                       reader->problem->unit_tests.function_count * sizeof(bool));
}
