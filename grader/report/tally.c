/* How the submissions did on each problem. */
#include "report/tally.h"

#include "base/text.h"
#include "report/formatting.h"
#include "report/scoreboard.h"

#include <math.h>

/* Submissions nearly always list the same names in the same order, which `likely` counts on. */
static struct loss *find_loss(struct losses *losses, const char *name, size_t likely,
                              struct arena *arena)
{
    if (likely < losses->count && text_is(losses->items[likely].name, name))
        return &losses->items[likely];
    for (size_t i = 0; i < losses->count; i++) {
        if (text_is(losses->items[i].name, name))
            return &losses->items[i];
    }
    struct loss *added = ARENA_PUSH(arena, losses->items, losses->count);
    added->name = name;
    return added;
}

/* A subtask that was skipped, as when one that it requires failed, is lost like any other. */
static void count_grading(struct problem_tally *tally, const struct grading *grading,
                          struct arena *arena)
{
    const double rounding = 1e-6;
    tally->has_objective = grading->objective;
    tally->max_score = grading->max_score;
    tally->solved += grading_is_full(grading);
    tally->average += (grading->score - tally->average) / (double)tally->graded;
    for (size_t i = 0; i < grading->group_count; i++) {
        const struct group_result *group = &grading->groups[i];
        struct loss *loss = find_loss(&tally->subtasks, group->name, i, arena);
        bool is_short = isfinite(group->max_score) && group->score < group->max_score - rounding;
        if (group->verdict == VERDICT_AC && !is_short)
            continue;
        loss->count++;
        loss->verdicts[grading->verdict == VERDICT_CE ? VERDICT_CE : group->verdict]++;
    }
    for (size_t i = 0; i < grading->test_count; i++) {
        const struct test_result *test = &grading->tests[i];
        struct loss *loss = tally->graded == 1
                                ? ARENA_PUSH(arena, tally->tests.items, tally->tests.count)
                                : find_loss(&tally->tests, test->name, i, arena);
        loss->name = test->name;
        loss->count += verdict_failed(test->verdict);
        loss->verdicts[test->verdict] += test->verdict != VERDICT_AC;
    }
}

static int by_count(const void *a, const void *b)
{
    const struct loss *left = a, *right = b;
    if (left->count != right->count)
        return left->count > right->count ? -1 : 1;
    return text_natural_order(left->name, right->name);
}

static int by_problem(const void *a, const void *b)
{
    return text_natural_order(((const struct problem_tally *)a)->problem,
                              ((const struct problem_tally *)b)->problem);
}

static struct problem_tally *find_problem(struct class_tally *tally, const char *problem)
{
    for (size_t i = 0; i < tally->problem_count; i++) {
        if (text_is(tally->problems[i].problem, problem))
            return &tally->problems[i];
    }
    struct problem_tally *added = ARENA_PUSH(&tally->arena, tally->problems, tally->problem_count);
    added->problem = problem;
    return added;
}

/* Of a contestant's several attempts at a problem, only the one on the scoreboard counts. */
static bool *find_counted(const struct results *results, struct arena *arena)
{
    SCOPED(scoreboard_free) struct scoreboard board = scoreboard_make(results);
    bool *counted = arena_alloc(arena, results->grading_count * sizeof *counted);
    for (size_t i = 0; i < results->grading_count; i++)
        counted[i] = !results->gradings[i]->contestant;
    for (size_t i = 0; i < board.standing_count; i++) {
        for (size_t p = 0; p < board.problem_count; p++) {
            if (board.standings[i].cells[p])
                counted[board.standings[i].indices[p]] = true;
        }
    }
    return counted;
}

struct class_tally tally_make(const struct results *results)
{
    struct class_tally tally = {0};
    const bool *counted = find_counted(results, &tally.arena);
    for (size_t i = 0; i < results->problem_count; i++)
        find_problem(&tally, results->problems[i].id);
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        struct problem_tally *problem = find_problem(&tally, grading->problem);
        if (counted[i] && grading_has_score(grading)) {
            *ARENA_PUSH(&tally.arena, problem->gradings, problem->graded) = i;
            count_grading(problem, grading, &tally.arena);
        } else {
            problem->ungraded += counted[i];
        }
    }
    SORT(tally.problems, tally.problem_count, by_problem);
    for (size_t i = 0; i < tally.problem_count; i++) {
        struct problem_tally *problem = &tally.problems[i];
        SORT(problem->subtasks.items, problem->subtasks.count, by_count);
        SORT(problem->tests.items, problem->tests.count, by_count);
        mistakes_group(results, problem, &tally.arena);
    }
    return tally;
}

void tally_free(struct class_tally *tally)
{
    arena_free(&tally->arena);
}

const char *tally_words(const struct problem_tally *tally, struct arena *arena)
{
    if (!tally->graded)
        return "none graded";
    const char *head = tally->has_objective ? arena_format(arena, "%zu graded", tally->graded)
                                            : arena_format(arena, "%zu of %zu with the full score",
                                                           tally->solved, tally->graded);
    const char *rest =
        tally->ungraded ? arena_format(arena, "; %zu not graded", tally->ungraded) : "";
    return arena_format(arena, "%s; average %s%s", head,
                        format_score(tally->average, tally->max_score).text, rest);
}
