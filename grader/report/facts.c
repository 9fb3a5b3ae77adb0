/* The short facts that stand under a report's title. */
#include "report/facts.h"

#include "base/list.h"
#include "report/conclusion.h"
#include "report/contents.h"
#include "report/headings.h"

#include <inttypes.h>
#include <math.h>

static void add_count(struct list *facts, size_t count, const char *noun)
{
    list_add(facts, format_count(count, noun).text);
}

static size_t count_problems(const struct results *results)
{
    SCOPED(list_free) struct list ids = {0};
    for (size_t i = 0; i < results->problem_count; i++)
        list_add(&ids, results->problems[i].id);
    for (size_t i = 0; i < results->grading_count; i++)
        list_add_once(&ids, results->gradings[i]->problem);
    return ids.count;
}

static void add_gradings(struct list *facts, const struct results *results, const char *noun)
{
    size_t reused = 0;
    for (size_t i = 0; i < results->grading_count; i++)
        reused += results->gradings[i]->reused;
    add_count(facts, count_problems(results), "problem");
    add_count(facts, results->grading_count, noun);
    if (reused)
        list_take(facts, xformat("%zu reused", reused));
}

static void add_class(struct list *facts, const struct results *results)
{
    SCOPED(scoreboard_free) struct scoreboard board = scoreboard_make(results);
    SCOPED(results_free) struct results ungraded = findings_under(results, HEADING_NOT_GRADED);
    size_t errors = results_count_findings(&ungraded, SEVERITY_ERROR);
    if (results->shard.count)
        list_take(facts,
                  xformat("Shard %d of %d only", results->shard.index, results->shard.count));
    add_count(facts, board.standing_count, "contestant");
    add_gradings(facts, results, "submission");
    if (errors)
        list_take(facts, xformat("%zu not graded", errors));
    if (results->late_penalty > 0)
        list_take(facts, xformat("late work loses %g%%", results->late_penalty));
}

const char *const *results_facts(const struct results *results, struct arena *arena)
{
    SCOPED(list_free) struct list facts = {0};
    const struct hardening *hardening = results->hardening;
    if (hardening) {
        list_add(&facts, hardening->problem);
        list_take(&facts, xformat("seed %" PRId64, hardening->seed));
        if (!hardening->validated)
            list_add(&facts, "the inputs are unproven");
    } else if (results_hold(results, PART_CLASS)) {
        add_class(&facts, results);
    } else if (results_hold(results, PART_VERIFICATION)) {
        add_gradings(&facts, results, "solution");
        add_count(&facts, results_count_findings(results, SEVERITY_ERROR), "error");
        add_count(&facts, results_count_findings(results, SEVERITY_WARNING), "warning");
    } else if (results_hold(results, PART_SUBMISSIONS)) {
        add_gradings(&facts, results, "submission");
    } else if (results->grading_count) {
        list_extend(&facts, LIST(results->gradings[0]->submission, results->gradings[0]->problem));
    }
    return arena_list(arena, facts.items);
}

const char *const *feedback_facts(const struct results *results, struct arena *arena)
{
    SCOPED(list_free) struct list facts = {0};
    SCOPED(scoreboard_free) struct scoreboard board = scoreboard_make(results);
    const struct standing *own = board.standings;
    if (own->has_judge_error && own->total == 0)
        list_add(&facts, "no total yet");
    else
        list_take(&facts, xformat("%s points%s", format_share(own->total, board.most).text,
                                  standing_is_settled(&board, own) ? "" : " so far"));
    add_count(&facts, results->grading_count, "submission");
    if (own->contestant.late)
        list_add(&facts, "handed in late");
    if (own->contestant.late && results->late_penalty > 0)
        list_take(&facts, xformat("%g%% is taken off for that", results->late_penalty));
    return arena_list(arena, facts.items);
}
