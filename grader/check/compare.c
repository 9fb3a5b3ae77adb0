/* The table of the rules of comparison. */
#include "check/rules.h"

#include "base/file.h"
#include "base/list.h"
#include "base/text.h"

#include <float.h>
#include <math.h>
#include <sys/mman.h>

static const struct rule {
    const char *name;                     /* for "match"; NULL if only a package's format has it */
    void (*compare)(struct sides *sides); /* NULL: compare_tokens() */
    enum exactness exactness;
    bool answer_is_pattern; /* so an output need not pass by being the same */
} table[] = {
    [COMPARE_TOKENS] = {.name = "tokens"},
    [COMPARE_TOKENS_BY_LINE] = {.compare = compare_in_order},
    [COMPARE_TRIMMED_LINES] = {.compare = compare_in_order},
    [COMPARE_LINES] = {.compare = compare_in_order},
    [COMPARE_TEXT] = {.compare = compare_bytes, .exactness = MINDS_LINE_ENDS},
    [COMPARE_BYTES] = {.compare = compare_bytes, .exactness = MINDS_EVERY_BYTE},
    [COMPARE_SORTED_LINES] = {.name = "any-order", .compare = compare_sorted},
    [COMPARE_SORTED_TOKENS] = {.compare = compare_sorted},
    [COMPARE_CHARACTERS] = {.compare = compare_characters},
    [COMPARE_SHARE_OF_LINES] = {.compare = compare_for_share},
    [COMPARE_ENDS_WITH] = {.name = "ends-with", .compare = compare_ending},
    [COMPARE_CONTAINS] = {.name = "contains", .compare = compare_anywhere},
    [COMPARE_NUMBERS] = {.name = "numbers", .compare = compare_numbers},
    [COMPARE_REGEX] = {.name = "regex",
                       .compare = compare_pattern,
                       .exactness = MINDS_LINE_ENDS,
                       .answer_is_pattern = true},
    [COMPARE_CLASSROOM_EXACT] = {.compare = compare_classroom_text, .exactness = MINDS_LINE_ENDS},
    [COMPARE_CLASSROOM_INCLUDED] = {.compare = compare_classroom_text,
                                    .exactness = MINDS_LINE_ENDS},
    [COMPARE_CLASSROOM_REGEX] = {.compare = compare_classroom_pattern,
                                 .exactness = MINDS_LINE_ENDS,
                                 .answer_is_pattern = true},
    [COMPARE_VPL] = {.compare = compare_vpl,
                     .exactness = MINDS_LINE_ENDS,
                     .answer_is_pattern = true},
};

bool comparison_find(const char *name, enum comparison_mode *mode, struct error *err)
{
    const char *names[COUNT_OF(table) + 1] = {0};
    enum comparison_mode modes[COUNT_OF(table)];
    size_t count = 0, index = 0;
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        modes[count] = (enum comparison_mode)i;
        names[count] = table[i].name;
        count += table[i].name != NULL;
    }
    if (!list_choose(names, name, &index, err))
        return false;
    *mode = modes[index];
    return true;
}

const char *comparison_name(enum comparison_mode mode)
{
    return table[mode].name;
}

bool comparison_takes_pattern(const struct comparison *rules)
{
    return table[rules->mode].answer_is_pattern;
}

enum exactness comparison_exactness(const struct comparison *rules)
{
    return GREATER(table[rules->mode].exactness, rules->exact_space ? MINDS_LINE_ENDS : MINDS_TEXT);
}

/* Trying a pattern on no output compiles it. */
static bool check_pattern(const char *path, const struct comparison *rules, struct error *err)
{
    SCOPED(drop_fd) int answer = -1;
    struct difference difference = {0};
    bool sound =
        file_open(path, &answer, err) && compare_files(-1, answer, rules, &difference, err);
    free(difference.message);
    return sound;
}

bool comparison_check(const struct test *test, struct error *err)
{
    const struct comparison *rules = &test->comparison;
    if (rules->numeric && rules->relative_tolerance >= 1)
        return fail(err, 0,
                    "a relative tolerance of %g accepts 0 for every number; write a small one, "
                    "such as 1e-6, or make it an absolute tolerance",
                    rules->relative_tolerance);
    if (!comparison_takes_pattern(rules))
        return true;
    bool sound = !test->answer || test->any_output || check_pattern(test->answer, rules, err);
    for (size_t i = 0; sound && i < test->write_count; i++)
        sound = check_pattern(test->writes[i].answer, rules, err);
    return sound || fail_in(err, "test %s", test->name);
}

bool piece_to_number(struct piece token, double *number)
{
    char text[LONGEST_NUMBER + 1];
    size_t length = piece_length(token);
    if (length > LONGEST_NUMBER || memchr(token.at, '\0', length))
        return false;
    memcpy(text, token.at, length);
    text[length] = '\0';
    return text_to_number(text, number);
}

/* The slack covers what converting to binary lost, so that 0.100001 is within 1e-6 of 0.1. */
bool compare_is_close(double found, double expected, const struct comparison *rules)
{
    double allowed = GREATER(rules->absolute_tolerance, rules->relative_tolerance * fabs(expected));
    double slack = allowed > 0 ? DBL_EPSILON * (fabs(expected) + 2 * allowed) : 0;
    return fabs(found - expected) <= allowed + slack;
}

static bool map(int fd, bool skips_mark, struct mapped *file)
{
    size_t length = (size_t)fd_size(fd);
    const char *bytes = length ? mmap(NULL, length, PROT_READ, MAP_PRIVATE, fd, 0) : "";
    if (bytes == MAP_FAILED)
        return false;
    file->whole = file->rest = (struct piece){bytes, bytes + length};
    if (skips_mark && length >= strlen(UTF8_BOM) && !memcmp(bytes, UTF8_BOM, strlen(UTF8_BOM)))
        file->rest.at += strlen(UTF8_BOM);
    return true;
}

static void unmap_sides(struct sides *sides)
{
    const struct piece wholes[] = {sides->found.whole, sides->expected.whole};
    for (size_t i = 0; i < COUNT_OF(wholes); i++) {
        if (wholes[i].at != wholes[i].end)
            munmap((void *)wholes[i].at, piece_length(wholes[i]));
    }
}

bool compare_files(int output, int answer, const struct comparison *rules,
                   struct difference *difference, struct error *err)
{
    const struct rule *rule = &table[rules->mode];
    *difference = (struct difference){0};
    if (!rule->compare)
        return compare_tokens(output, answer, rules, difference, err);
    SCOPED(unmap_sides) struct sides sides = {.rules = rules, .difference = difference, .err = err};
    bool skips_mark = rule->exactness != MINDS_EVERY_BYTE;
    if (!map(output, skips_mark, &sides.found))
        return fail(err, errno, "cannot read the output");
    if (!map(answer, skips_mark, &sides.expected))
        return fail(err, errno, "cannot read the answer");
    rule->compare(&sides);
    return !sides.failed;
}
