/* Naming the option that would accept an output, where the difference is one of form alone. */
#include "check/rules.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"

#define LARGEST_TRIED MIB

static bool passes(int output, int answer, struct comparison rules)
{
    struct difference difference;
    bool same =
        compare_files(output, answer, &rules, &difference, IGNORE_ERROR) && !difference.message;
    free(difference.message);
    return same;
}

static bool has_byte_of(int fd, struct span span, const char *bytes)
{
    SCOPED(buffer_free) struct buffer text = {0};
    fd_read(fd, span.start, (size_t)span.length, &text);
    return strpbrk(buffer_text(&text), bytes);
}

/* The narrowest that will do, or NULL. Whole numbers that are close are still wrong. */
static char *tolerance_option(int output, int answer, struct comparison rules,
                              const struct difference *difference)
{
    static const struct {
        const char *name;
        double amount;
    } widest_first[] = {{"1e-2", 1e-2}, {"1e-3", 1e-3}, {"1e-4", 1e-4},
                        {"1e-5", 1e-5}, {"1e-6", 1e-6}, {"1e-9", 1e-9}};
    const char *name = NULL;
    if (!has_byte_of(output, difference->found, ".eE") &&
        !has_byte_of(answer, difference->expected, ".eE"))
        return NULL;
    rules.numeric = true;
    for (size_t i = 0; i < COUNT_OF(widest_first); i++) {
        rules.absolute_tolerance = rules.relative_tolerance = widest_first[i].amount;
        if (!passes(output, answer, rules))
            break;
        name = widest_first[i].name;
    }
    return name ? xformat("--float-tolerance %s", name) : NULL;
}

static bool is_whole_number(int fd, struct span span)
{
    SCOPED(buffer_free) struct buffer text = {0};
    int64_t number = 0;
    fd_read(fd, span.start, (size_t)span.length, &text);
    return text_to_integer(buffer_text(&text), &number);
}

static bool differs_only_in_order(int output, int answer, struct comparison rules)
{
    if (rules.mode != COMPARE_TOKENS || rules.exact_space)
        return false;
    rules.mode = COMPARE_SORTED_TOKENS;
    return passes(output, answer, rules);
}

static char *match_option(int output, int answer, struct comparison rules,
                          const struct difference *difference)
{
    static const enum comparison_mode modes[] = {COMPARE_SORTED_LINES, COMPARE_ENDS_WITH,
                                                 COMPARE_NUMBERS};
    SCOPED(buffer_free) struct buffer start = {0};
    fd_read(answer, 0, 4 * KIB, &start);
    if (!buffer_text(&start)[strspn(buffer_text(&start), BLANKS)])
        return NULL; /* every output ends with nothing */
    bool is_strict = rules.mode == COMPARE_TOKENS || rules.mode == COMPARE_TOKENS_BY_LINE;
    if ((!is_strict && rules.mode != COMPARE_ENDS_WITH) || rules.exact_space)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (modes[i] == COMPARE_ENDS_WITH && is_whole_number(output, difference->found))
            continue; /* a spare number is a fault, and no prompt */
        rules.mode = modes[i];
        if (passes(output, answer, rules))
            return xformat("--match %s", comparison_name(modes[i]));
    }
    return NULL;
}

void compare_add_hint(int output, int answer, const struct comparison *rules,
                      struct difference *difference)
{
    if (fd_size(output) > LARGEST_TRIED || fd_size(answer) > LARGEST_TRIED)
        return;
    struct comparison any_case = *rules;
    any_case.ignore_case = true;
    SCOPED(drop_text)
    char *option = !rules->ignore_case && passes(output, answer, any_case)
                       ? xstrdup("--ignore-case")
                       : tolerance_option(output, answer, *rules, difference);
    if (!option)
        option = match_option(output, answer, *rules, difference);
    if (!option && !differs_only_in_order(output, answer, *rules))
        return;
    SCOPED(drop_text) char *reason = difference->message;
    difference->message = option ? xformat("%s; it would pass with %s", reason, option)
                                 : xformat("%s; only the order of the words differs", reason);
}
