/*
 * `grader verify [PROBLEM...]`: finding the problems, and checking several side by side. Much of
 * one problem's checking can use only one core, such as building its checker; the others fill the
 * rest.
 */
#include "commands/verify/verify.h"

#include "base/interrupt.h"
#include "judge/workers.h"

#include <pthread.h>

enum { MOST_AT_ONCE = 12 };

/* One problem among several. */
struct contest_entry {
    const struct found_problems *found;
    struct found_problem problem;
    struct results results;
    enum status status;
};

struct contest {
    struct request request;
    void (*progress)(const char *activity, size_t done, size_t total);
    struct found_problems *searches; /* one for each operand */
    size_t search_count;
    struct contest_entry *entries;
    size_t count;

    pthread_mutex_t mutex; /* guards the progress */
    size_t done;
};

static void drop_contest(struct contest *contest)
{
    for (size_t i = 0; i < contest->count; i++)
        results_free(&contest->entries[i].results);
    for (size_t i = 0; i < contest->search_count; i++)
        found_problems_free(&contest->searches[i]);
    free(contest->entries);
    free(contest->searches);
}

static bool is_surely_a_contest(const struct found_problems *found)
{
    for (size_t i = 0; found->is_contest && i < found->count; i++) {
        if (!found->items[i].doubtful)
            return true;
    }
    return false;
}

static void add_entry(struct contest *contest, const struct found_problems *found,
                      struct found_problem problem)
{
    *PUSH(contest->entries, contest->count) =
        (struct contest_entry){.found = found, .problem = problem};
}

/* What makes it unusable is a finding, and the others are still checked. */
static void note_fault(struct contest_entry *entry, struct error *fault)
{
    const struct found_problem *problem = &entry->problem;
    found_problems_reword(entry->found, fault);
    bool is_none = problem->doubtful && entry->status == STATUS_WRONG_CALL;
    const char *name = entry->found->unpacked ? problem->id : problem->operand;
    results_add_finding(
        &entry->results,
        (struct finding){.severity = is_none ? SEVERITY_NOTE : SEVERITY_ERROR,
                         .kind = is_none ? FINDING_NOT_A_PROBLEM : FINDING_UNUSABLE_PROBLEM,
                         .problem = name,
                         .file = name,
                         .message = fault->text});
    entry->status = is_none ? STATUS_GOOD : entry->status;
}

static void report_progress(struct contest *contest, size_t newly_done)
{
    pthread_mutex_lock(&contest->mutex);
    contest->done += newly_done;
    if (contest->progress)
        contest->progress("verifying problems", contest->done, contest->count);
    pthread_mutex_unlock(&contest->mutex);
}

static bool verify_entry(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    (void)pool;
    struct contest *contest = context;
    struct contest_entry *entry = &contest->entries[index];
    *err->text = '\0';
    entry->status = verify_problem(&contest->request, &entry->problem, &entry->results, err);
    if (*err->text && !interrupted())
        note_fault(entry, err);
    report_progress(contest, 1);
    return true;
}

static enum status verify_entries(struct contest *contest, struct results *results)
{
    struct judge_options *options = &contest->request.judging;
    bool side_by_side = options->jobs > 1 && contest->count > 1;
    if (side_by_side) {
        contest->progress = options->progress;
        options->progress = NULL;
        workers_share(options->jobs);
    }
    report_progress(contest, 0);
    struct error ignored; /* only an interrupt ends it early */
    workers_each(side_by_side ? LESSER(options->jobs + 2, MOST_AT_ONCE) : 1, contest->count,
                 verify_entry, contest, &ignored);
    workers_share(0);
    enum status worst = STATUS_GOOD;
    for (size_t i = 0; i < contest->count; i++) {
        results_absorb(results, &contest->entries[i].results);
        worst = GREATER(worst, contest->entries[i].status);
    }
    return worst;
}

static enum status verify_operands(const struct request *request, struct results *results,
                                   struct error *err)
{
    size_t count = list_length(request->operands);
    SCOPED(drop_contest)
    struct contest contest = {.request = *request,
                              .searches = xcalloc(count, sizeof *contest.searches),
                              .mutex = PTHREAD_MUTEX_INITIALIZER};
    EACH (operand, request->operands) {
        struct found_problems *found = &contest.searches[contest.search_count++];
        struct found_problem itself = {.operand = *operand};
        bool searched = package_find(*operand, request->encoding, found, err);
        if (!searched && count == 1)
            return STATUS_WRONG_CALL;
        *err->text = '\0'; /* loading it fails too */
        if (searched && is_surely_a_contest(found)) {
            found_problems_add_notes(found, results);
            for (size_t i = 0; i < found->count; i++)
                add_entry(&contest, found, found->items[i]);
        } else if (count == 1) {
            return verify_problem(request, &itself, results, err);
        } else {
            found_problems_free(found);
            *found = (struct found_problems){0};
            add_entry(&contest, found, itself);
        }
    }
    return verify_entries(&contest, results);
}

enum status command_verify(const struct request *request, struct results *results,
                           struct error *err)
{
    enum status status = verify_operands(request, results, err);
    if (!interrupted())
        return status;
    results_add_finding(
        results,
        (struct finding){
            .severity = SEVERITY_ERROR,
            .kind = FINDING_INCOMPLETE,
            .message = "incomplete: verify was interrupted, and this is what it had finished"});
    *err->text = '\0';
    return STATUS_JUDGE_ERROR;
}
