/* `grader batch PROBLEMS SUBMISSIONS` */
#include "commands/commands.h"

#include "base/interrupt.h"
#include "base/path.h"
#include "base/text.h"
#include "base/version.h"
#include "class/sources.h"
#include "commands/class_outputs.h"
#include "commands/fingerprint.h"
#include "commands/secrets.h"
#include "commands/store.h"
#include "commands/test_data.h"
#include "judge/queue.h"
#include "package/find.h"
#include "report/report.h"

#include <math.h>

struct assignment {
    struct prepared_problem prepared;
    struct digest fingerprint;
    size_t submission_count;
    size_t next_turn;  /* for dealing its submissions out to the shards */
    const char *fault; /* why it cannot be used, or NULL */
};

struct batch {
    const struct request *request;
    struct results *results;
    struct found_problems found; /* `names` and `assignments` are in the same order */
    struct names names;
    struct assignment *assignments;
    const struct problem **problems;
    struct course course;
    struct roster roster;
};

static void batch_free(struct batch *batch)
{
    for (size_t i = 0; batch->assignments && i < batch->found.count; i++)
        prepared_problem_free(&batch->assignments[i].prepared);
    free(batch->assignments);
    free(batch->problems);
    found_problems_free(&batch->found);
    names_free(&batch->names);
    roster_free(&batch->roster);
}

static const char *describe_scoring(const struct problem *problem)
{
    if (!problem->scored || problem->groups[0].score_rule == SCORE_ALL_OR_NOTHING)
        return SCORING_ALL_OR_NOTHING;
    size_t subtasks = 0;
    for (size_t i = 1; i < problem->group_count; i++) {
        const struct group *group = &problem->groups[i];
        if (!group->listed || group->max_score <= 0)
            continue;
        if (group->score_rule != SCORE_ALL_OR_NOTHING && group->score_rule != SCORE_MIN)
            return NULL;
        subtasks++;
    }
    return subtasks ? SCORING_WHOLE_SUBTASKS : NULL;
}

static void set_fault(struct batch *batch, struct assignment *assignment, struct error *err)
{
    found_problems_reword(&batch->found, err);
    assignment->fault = arena_text(&batch->results->arena, err->text);
}

/* Every problem is read, so that its faults show. */
static void load_problem(struct batch *batch, size_t index)
{
    static const struct problem unloaded;
    const struct found_problem *item = &batch->found.items[index];
    struct assignment *assignment = &batch->assignments[index];
    struct problem *problem = &assignment->prepared.problem;
    struct set_problem entry = {item->id, INFINITY, INFINITY, NULL, 0};
    struct error err;
    if (command_load(batch->request, item->operand, &assignment->prepared, &err)) {
        entry.max_score = entry.weight = problem->scored ? problem->groups[0].max_score : 100;
        entry.scoring = describe_scoring(problem);
        entry.memory_bytes = problem->limits.memory_bytes;
    } else {
        set_fault(batch, assignment, &err);
    }
    problem->id = item->id; /* a link's own name, not its target's */
    batch->problems[index] = assignment->fault ? &unloaded : problem;
    names_add(&batch->names, item->id);
    if (assignment->fault && item->doubtful)
        return;
    batch->names.only = batch->results->problem_count ? NO_PROBLEM : index;
    results_add_problem(batch->results, entry);
}

static bool load_problems(struct batch *batch, struct error *err)
{
    const struct request *request = batch->request;
    struct found_problems *found = &batch->found;
    if (!package_find(request->operands[0], request->encoding, found, err))
        return false;
    found_problems_add_notes(found, batch->results);
    batch->assignments = xcalloc(found->count, sizeof *batch->assignments);
    batch->problems = xcalloc(found->count, sizeof *batch->problems);
    bool any = false;
    for (size_t i = 0; i < found->count; i++) {
        load_problem(batch, i);
        any |= !batch->assignments[i].fault;
    }
    batch->course =
        (struct course){&batch->names, batch->problems, .unpacking.encoding = request->encoding,
                        .all_attempts = request->class.best_attempt, .results = batch->results};
    return (any || fail(err, 0, "%s", batch->assignments[found->count - 1].fault)) &&
           (!request->language || language_find(request->language, &batch->course.language, err));
}

static bool make_public(struct batch *batch, const char *pattern, struct error *err)
{
    bool any = false;
    for (size_t i = 0; i < batch->found.count; i++) {
        const struct problem *problem = batch->problems[i];
        EACH_IN (test, problem->tests, problem->test_count) {
            SCOPED(drop_text) char *whole = path_join(problem->id, test->name);
            if (path_matches(LIST(pattern), test->name) || path_matches(LIST(pattern), whole))
                any = test->sample = true;
        }
    }
    return any || fail(err, 0,
                       "--public %s matches no test; give names as `grader judge --verbose` lists "
                       "them, with PROBLEM/ before them if need be",
                       pattern);
}

static bool apply_options(struct batch *batch, struct error *err)
{
    const struct request *request = batch->request;
    EACH (pattern, request->class.public_tests.items) {
        if (!make_public(batch, *pattern, err))
            return false;
    }
    return class_outputs_weigh(request, batch->results, err);
}

static void note_unusable(struct batch *batch, size_t index)
{
    /* A folder of notes or scripts among the problems is worth no more than a mention. */
    const struct assignment *assignment = &batch->assignments[index];
    const char *id = batch->names.ids.items[index];
    bool meant = assignment->submission_count || !batch->found.items[index].doubtful;
    if (meant)
        results_add_problem(batch->results, (struct set_problem){id, INFINITY, INFINITY, NULL, 0});
    results_add_finding(
        batch->results,
        (struct finding){.severity = meant ? SEVERITY_ERROR : SEVERITY_NOTE,
                         .kind = meant ? FINDING_UNUSABLE_PROBLEM : FINDING_NOT_A_PROBLEM,
                         .problem = id,
                         .message = assignment->fault});
}

/* Only the problems that someone tried are built. */
static bool prepare_problems(struct batch *batch, struct error *err)
{
    size_t usable = 0;
    for (size_t i = 0; i < batch->roster.submission_count; i++)
        batch->assignments[batch->roster.submissions[i].problem].submission_count++;
    for (size_t i = 0; i < batch->found.count && !interrupted(); i++) {
        struct assignment *assignment = &batch->assignments[i];
        struct prepared_problem *prepared = &assignment->prepared;
        if (!assignment->fault && assignment->submission_count &&
            !(command_prepare(batch->request, prepared, err) &&
              fingerprint_problem(&prepared->problem, &assignment->fingerprint, err)))
            set_fault(batch, assignment, err);
        if (assignment->fault)
            note_unusable(batch, i);
        else
            command_add_warnings(&prepared->problem, batch->results);
        usable += !assignment->fault;
    }
    if (!usable)
        return false;
    *err->text = '\0';
    return true;
}

static struct source source_of(const struct batch *batch, const struct class_submission *sent)
{
    struct source source =
        command_submission(batch->request, &batch->assignments[sent->problem].prepared, sent->path);
    source.name = sent->name;
    source.own_files = sent->own_files;
    source.is_confined = true;
    source.own_file_count = sent->own_file_count;
    return source;
}

/* The time limit is left out, as machines may infer different ones; merging compares it. */
static const char *batch_id(const struct batch *batch)
{
    struct hash hash = {0};
    hash_text(&hash, GRADER_VERSION);
    hash_number(&hash, batch->request->judging.fail_fast);
    hash_number(&hash, (double)batch->request->limits.time_us);
    for (size_t i = 0; i < batch->found.count; i++) {
        const struct assignment *assignment = &batch->assignments[i];
        hash_text(&hash, batch->names.ids.items[i]);
        hash_text(&hash, assignment->fingerprint.hex);
    }
    for (size_t i = 0; i < batch->results->problem_count; i++)
        hash_number(&hash, batch->results->problems[i].weight);
    for (size_t i = 0; i < batch->roster.submission_count; i++) {
        struct source source = source_of(batch, &batch->roster.submissions[i]);
        hash_text(&hash, source.name);
        fingerprint_source(&hash, &source);
    }
    return arena_text(&batch->results->arena, hash_finish(&hash).hex);
}

/* Submissions are dealt out like cards, problem by problem, so that shards get even shares. */
static void choose_submissions(struct batch *batch, bool *chosen)
{
    const struct shard *shard = &batch->request->shard;
    for (size_t i = 1; i < batch->found.count; i++) {
        const struct assignment *before = &batch->assignments[i - 1];
        batch->assignments[i].next_turn =
            before->next_turn + (before->fault ? 0 : before->submission_count);
    }
    for (size_t i = 0; i < batch->roster.submission_count; i++) {
        const struct class_submission *sent = &batch->roster.submissions[i];
        struct assignment *assignment = &batch->assignments[sent->problem];
        if (assignment->fault)
            results_add_finding(batch->results,
                                (struct finding){SEVERITY_ERROR, FINDING_UNUSABLE_PROBLEM,
                                                 assignment->prepared.problem.id, sent->name,
                                                 "its problem is broken; the jury must mend it",
                                                 sent->contestant->key});
        else
            chosen[i] = !shard->count ||
                        assignment->next_turn++ % (size_t)shard->count + 1 == (size_t)shard->index;
    }
}

static void record(struct batch *batch, const struct class_submission *sent,
                   struct grading *grading)
{
    grading->contestant_name = arena_text(&grading->arena, sent->contestant->name);
    grading->contestant_id = arena_text(&grading->arena, sent->contestant->id);
    sources_attach(sent, batch->request->encoding, grading);
    secrets_hide(batch->problems[sent->problem], grading);
    test_data_keep(batch->problems[sent->problem], grading, batch->results);
    results_add(batch->results, grading);
}

static bool grade(struct batch *batch, const bool *chosen, struct error *err)
{
    const struct roster *roster = &batch->roster;
    struct judge_options options = batch->request->judging;
    SCOPED(store_close) struct store *store = store_open(&options);
    SCOPED(drop_memory)
    struct submission *submissions = xcalloc(roster->submission_count + 1, sizeof *submissions);
    size_t count = 0;
    for (size_t i = 0; i < roster->submission_count; i++) {
        const struct class_submission *sent = &roster->submissions[i];
        if (chosen[i])
            submissions[count++] =
                (struct submission){.prepared = &batch->assignments[sent->problem].prepared,
                                    .source = source_of(batch, sent),
                                    .contestant = sent->contestant->key,
                                    .context = sent};
    }
    if (!queue_grade(submissions, count, &options, err))
        return false;
    for (size_t i = 0; i < count; i++)
        record(batch, submissions[i].context, submissions[i].grading);
    sources_note_identical(roster, &batch->course);
    objective_relate(batch->results);
    report_sort_batch(batch->results);
    return true;
}

enum status command_batch(const struct request *request, struct results *results, struct error *err)
{
    SCOPED(batch_free)
    struct batch batch = {.request = request, .results = results, .names.only = NO_PROBLEM};
    SCOPED(gradebook_free) struct gradebook book = {0};
    if (!class_outputs_prepare(request, &book, err) || !load_problems(&batch, err) ||
        !apply_options(&batch, err) ||
        !roster_read(request->operands[1], &batch.course, &batch.roster, err) ||
        !class_outputs_penalise(request, &book, results, err))
        return STATUS_WRONG_CALL;
    if (!command_note_isolation(results, err))
        return STATUS_JUDGE_ERROR;
    if (!prepare_problems(&batch, err))
        return STATUS_WRONG_CALL;
    if (request->shard.count) {
        results->shard = request->shard;
        results->shard.batch_id = batch_id(&batch);
    }
    SCOPED(drop_memory) bool *chosen = xcalloc(batch.roster.submission_count + 1, sizeof *chosen);
    choose_submissions(&batch, chosen);
    if (request->class.collect &&
        !sources_collect(&batch.roster, &batch.course, request->class.collect, err))
        return STATUS_WRONG_CALL;
    return grade(&batch, chosen, err) ? class_outputs_marks(request, &book, results)
                                      : STATUS_JUDGE_ERROR;
}
