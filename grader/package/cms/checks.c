/* task-maker's comments "@check-KIND: NAMES", which promise a result on subtasks. */
#include "package/cms/cms.h"

#include "base/text.h"
#include "package/solutions.h"

#include <fnmatch.h>

#define MARK "@check-"

enum { MOST_CHECKS = 10000 };

static const struct check {
    const char *kind;
    struct expectation expectation;
} checks[] = {
    {"accepted", {.permitted = SET_AC, .has_score = true}},
    {"partial-score", {.overall = SET_AC, .partial = true}},
    {"zero", {.required = SET_FAILURE}},
    {"wrong-answer", {.required = SET_WA}},
    {"time-limit-exceeded", {.required = SET_TLE}},
    {"wall-time-limit-exceeded", {.required = SET_TLE}},
    {"memory-limit-exceeded", {.required = SET_MLE}},
    {"runtime-error", {.required = SET_CRASH & ~SET_MLE}},
};

/* False if the pattern matches no subtask. */
static bool expect(struct reader *reader, struct solution *solution, const struct check *check,
                   const char *pattern)
{
    const struct problem *problem = reader->problem;
    size_t before = solution->expectation_count;
    for (size_t i = 1; i < problem->group_count; i++) {
        const struct group *group = &problem->groups[i];
        if (fnmatch(pattern, group->name, 0) != 0)
            continue;
        struct expectation expectation = check->expectation;
        expectation.origin = arena_format(reader->arena, MARK "%s", check->kind);
        expectation.scope = group->listed ? subtasks_scope(reader, group->name) : NULL;
        expectation.least_score = expectation.most_score = group->max_score;
        expectation.partial &= group->max_score > 0;
        solution_expect(reader, solution, expectation);
        if (expectation.required == SET_TLE)
            solution->timing_role = TIMING_TOO_SLOW;
    }
    return solution->expectation_count > before;
}

bool cms_read_checks(struct reader *reader, struct solution *solution)
{
    struct lines lines;
    size_t patterns = 0;
    if (!reader_lines(reader, solution->source.path, &lines))
        return true; /* building it says what is wrong */
    for (char *line; (line = lines_next(&lines));) {
        char *rest = strstr(line, MARK);
        if (!rest)
            continue;
        rest += strlen(MARK);
        const struct check *check = ROW_NAMED(checks, strsep(&rest, ":"));
        if (!check || !rest) {
            reader_warn(reader, solution->source.path,
                        "line %zu is no check that task-maker knows, and promises nothing",
                        lines.number);
            continue;
        }
        EACH (pattern, reader_words(reader, rest)) {
            if (++patterns + solution->expectation_count > MOST_CHECKS)
                return fail(reader->err, 0, "%s has more than %d checks", lines.name, MOST_CHECKS);
            if (!text_is(*pattern, "*/") && !expect(reader, solution, check, *pattern))
                reader_warn(reader, solution->source.path, "line %zu: no subtask matches %s",
                            lines.number, *pattern);
        }
    }
    return true;
}
