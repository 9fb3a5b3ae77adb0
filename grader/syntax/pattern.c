/* Regular expressions as Python writes them. */
#include "syntax/pattern.h"

#include "base/clock.h"
#include "base/library.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { MOST_STEPS = 200000, LONGEST_GROUP = 1024, SEARCH_SECONDS = 2, SEARCH_KIB = 32 * 1024 };

#define FUNCTIONS(X)                                                                               \
    X(compile)                                                                                     \
    X(code_free)                                                                                   \
    X(get_error_message)                                                                           \
    X(match)                                                                                       \
    X(match_data_create_from_pattern)                                                              \
    X(match_data_free)                                                                             \
    X(match_context_create)                                                                        \
    X(match_context_free)                                                                          \
    X(set_callout)                                                                                 \
    X(set_heap_limit)                                                                              \
    X(set_match_limit)                                                                             \
    X(substring_copy_byname)

#define POINTER(name) __typeof__(pcre2_##name##_8) *(name);
#define ROW(name) {"pcre2_" #name "_8", (void *)&pcre.name},

static struct {
    FUNCTIONS(POINTER)
} pcre;

static bool compile(const char *source, uint32_t options, struct pattern *pattern,
                    struct error *err)
{
    static const struct library_function functions[] = {FUNCTIONS(ROW)};
    static struct library library = {LIBPCRE2_SONAME, functions, COUNT_OF(functions), false};
    if (!library_load(&library, err))
        return false;
    int fault = 0;
    PCRE2_SIZE offset = 0;
    pattern->source = source;
    pattern->code =
        pcre.compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, options, &fault, &offset, NULL);
    if (!pattern->code) {
        PCRE2_UCHAR reason[256] = "";
        pcre.get_error_message(fault, reason, sizeof reason);
        return fail(err, 0, "\"%.200s\" is not a regular expression (%s); correct it", source,
                    (const char *)reason);
    }
    pattern->match = pcre.match_data_create_from_pattern(pattern->code, NULL);
    pattern->context = pcre.match_context_create(NULL);
    if (!pattern->match || !pattern->context)
        out_of_memory();
    return true;
}

bool pattern_compile(const char *source, bool ignore_case, struct pattern *pattern,
                     struct error *err)
{
    if (!compile(source, PCRE2_ANCHORED | (ignore_case ? PCRE2_CASELESS : 0), pattern, err))
        return false;
    pcre.set_match_limit(pattern->context, MOST_STEPS);
    return true;
}

struct effort {
    int64_t deadline_us;
    unsigned steps;
};

/* PCRE2 counts its steps afresh at each starting place, so its own limit bounds no search. */
static int watch_time(pcre2_callout_block *block, void *context)
{
    enum { STEPS_PER_LOOK = 64 };
    struct effort *effort = context;
    (void)block;
    bool is_up = ++effort->steps % STEPS_PER_LOOK == 0 && clock_thread_us() > effort->deadline_us;
    return is_up ? PCRE2_ERROR_CALLOUT : 0;
}

bool pattern_search(const char *source, bool ignore_case, const char *text, size_t length,
                    bool *found, struct error *err)
{
    const uint32_t options = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_AUTO_CALLOUT;
    SCOPED(pattern_free) struct pattern pattern = {0};
    if (!compile(source, options | (ignore_case ? PCRE2_CASELESS : 0), &pattern, err))
        return false;
    struct effort effort = {.deadline_us = clock_thread_us() + SEARCH_SECONDS * SECOND_US};
    pcre.set_callout(pattern.context, watch_time, &effort);
    pcre.set_heap_limit(pattern.context, SEARCH_KIB);
    int outcome =
        pcre.match(pattern.code, (PCRE2_SPTR)text, length, 0, 0, pattern.match, pattern.context);
    *found = outcome >= 0;
    return *found || outcome == PCRE2_ERROR_NOMATCH ||
           fail(err, 0, "the pattern \"%.200s\" takes too much work on this output; simplify it",
                source);
}

bool pattern_match(struct pattern *pattern, const char *text, bool *matches, struct error *err)
{
    int outcome = pcre.match(pattern->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, 0,
                             pattern->match, pattern->context);
    *matches = outcome >= 0;
    return *matches || outcome == PCRE2_ERROR_NOMATCH ||
           fail(err, 0, "\"%.200s\" takes more than %d steps on %s; simplify it", pattern->source,
                MOST_STEPS, text);
}

char *pattern_group(const struct pattern *pattern, const char *name)
{
    PCRE2_UCHAR group[LONGEST_GROUP];
    PCRE2_SIZE length = sizeof group;
    if (pcre.substring_copy_byname(pattern->match, (PCRE2_SPTR)name, group, &length) != 0)
        return NULL;
    return xstrndup((const char *)group, length);
}

void pattern_free(struct pattern *pattern)
{
    if (pattern->code) {
        pcre.match_context_free(pattern->context);
        pcre.match_data_free(pattern->match);
        pcre.code_free(pattern->code);
    }
    *pattern = (struct pattern){0};
}
