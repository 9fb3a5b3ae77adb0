/*
 * A page for each contestant. It is written from a copy of the results that is built up from what
 * that contestant may see, so that a new member of the model stays private until it is added here.
 */
#include "base/clock.h"
#include "base/file.h"
#include "base/file_names.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "report/formats.h"

/* An entry of the list of contestants, a submission or a finding, and whose it is. */
struct share {
    const char *contestant;
    size_t order;
    const struct contestant *entry;
    const struct grading *grading;
    const struct finding *finding;
};

/* A program can steer its time and memory, so the page holds no more digits than it shows. */
static int64_t time_as_shown(int64_t us)
{
    int64_t step = us < 10 * MS_US ? MS_US / 10 : us < SECOND_US ? MS_US : 10 * MS_US;
    return (us + step / 2) / step * step;
}

static int64_t memory_as_shown(int64_t bytes)
{
    int64_t step = bytes < 10 * MIB ? MIB / 10 : MIB;
    return (bytes + step / 2) / step * step;
}

static const struct evidence *public_evidence(const struct test_result *test, struct arena *arena)
{
    if (!test->sample || !test->evidence)
        return NULL;
    struct evidence *copy = arena_alloc(arena, sizeof *copy);
    *copy = *test->evidence;
    if (test->public_errors)
        copy->errors.text = test->public_errors;
    return copy;
}

static struct test_result public_test(const struct test_result *test, struct arena *arena)
{
    return (struct test_result){
        .name = test->name,
        .verdict = test->verdict,
        .sample = test->sample,
        .ran = test->ran,
        .signal = test_was_stopped(test) ? test->signal : 0,
        .cpu_us = time_as_shown(test->cpu_us),
        .memory_bytes = memory_as_shown(test->memory_bytes),
        .message = test->public_message,
        .evidence = public_evidence(test, arena),
    };
}

struct grading *feedback_public_grading(const struct grading *grading, const char *contestant)
{
    bool jury_fault = grading->verdict == VERDICT_JE;
    const char *compile_message = grading->public_compile_message ? grading->public_compile_message
                                                                  : grading->compile_message;
    struct grading *copy = xcalloc(1, sizeof *copy);
    *copy = (struct grading){
        .problem = grading->problem,
        .submission = grading->submission,
        .contestant = contestant,
        .language = grading->language,
        .files = grading->files,
        .verdict = grading->verdict,
        .score = grading->score,
        .max_score = grading->max_score,
        .cpu_us = time_as_shown(grading->cpu_us),
        .memory_bytes = memory_as_shown(grading->memory_bytes),
        .limits = grading->limits,
        .compile_message = jury_fault ? NULL : compile_message,
        .message = jury_fault ? "This could not be graded, through no fault of yours. Ask for it "
                                "to be graded again."
                              : NULL,
        .partial = grading->partial,
        .sources = grading->sources,
        .source_count = grading->source_count,
        .groups = grading->groups,
        .group_count = grading->group_count,
        .test_count = grading->test_count,
    };
    copy->tests = arena_alloc(&copy->arena, grading->test_count * sizeof *copy->tests);
    for (size_t i = 0; i < grading->test_count; i++)
        copy->tests[i] = public_test(&grading->tests[i], &copy->arena);
    return copy;
}

static int by_contestant(const void *a, const void *b)
{
    const struct share *left = a;
    const struct share *right = b;
    int order = strcmp(left->contestant, right->contestant);
    return order ? order : ORDER(left->order, right->order);
}

static struct share *list_shares(const struct results *results, size_t *count)
{
    struct share *shares =
        xcalloc(results->contestant_count + results->grading_count + results->finding_count + 1,
                sizeof *shares);
    for (size_t i = 0; i < results->contestant_count; i++, ++*count)
        shares[*count] =
            (struct share){results->contestants[i].key, *count, .entry = &results->contestants[i]};
    for (size_t i = 0; i < results->grading_count; i++, ++*count) {
        const struct grading *grading = results->gradings[i];
        const char *owner = grading->contestant ? grading->contestant : grading->submission;
        shares[*count] = (struct share){owner, *count, .grading = grading};
    }
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct finding *finding = &results->findings[i];
        if (!finding->contestant)
            continue;
        shares[*count] = (struct share){finding->contestant, *count, .finding = finding};
        ++*count;
    }
    SORT(shares, *count, by_contestant);
    return shares;
}

static void add_samples(const struct results *results, const struct grading *grading,
                        struct results *own)
{
    for (size_t i = 0; i < grading->test_count; i++) {
        const struct test_result *test = &grading->tests[i];
        const struct test_data *data =
            test->sample && verdict_failed(test->verdict)
                ? results_find_test_data(results, grading->problem, test->name)
                : NULL;
        if (data)
            results_add_test_data(own, *data);
    }
}

/* Takes the shares of one contestant, from `share` on, and returns the next one's first. */
static const struct share *gather(const struct results *results, const struct share *share,
                                  struct results *own)
{
    const char *key = share->contestant;
    struct contestant who = share->entry ? *share->entry : (struct contestant){.key = key};
    who.mark = who.kept_mark = NULL; /* the teacher may not have released them */
    results_add_contestant(own, who);
    for (; share->contestant && text_is(share->contestant, key); share++) {
        if (share->grading) {
            results_add(own, feedback_public_grading(share->grading, key));
            add_samples(results, share->grading, own);
        } else if (share->finding) {
            results_add_finding(own, *share->finding);
        }
    }
    return share;
}

/* Before 4.1, Moodle needed the "_" at the end; since then it takes the folder either way. */
static char *place_for_moodle(const struct contestant *who)
{
    if (!who->platform || !text_is(who->platform, PLATFORM_MOODLE) || !who->id || !who->name)
        return NULL;
    char *folder = xformat("%s_%s" MOODLE_MARKER "file%s", who->name, who->id,
                           text_ends(who->key, MOODLE_MARKER "file") ? "" : "_");
    for (char *at = folder; (at = strchr(at, '/'));)
        *at = ' ';
    return folder;
}

bool report_save_feedback(const struct results *results, const char *folder, bool for_moodle,
                          struct error *err)
{
    size_t count = 0;
    SCOPED(drop_memory) struct share *shares = list_shares(results, &count);
    SCOPED(list_free) struct list keys = {0};
    SCOPED(list_free) struct list names = {0};
    for (size_t i = 0; i < count; i++) {
        if (!i || !text_is(shares[i - 1].contestant, shares[i].contestant))
            list_add(&keys, shares[i].contestant);
    }
    file_names_make(&keys, &names);
    const struct share *next = shares;
    EACH (name, names.items) {
        SCOPED(results_free)
        struct results own = {.version = results->version,
                              .isolation = results->isolation,
                              .late_penalty = results->late_penalty};
        for (size_t p = 0; p < results->problem_count; p++)
            results_add_problem(&own, results->problems[p]);
        next = gather(results, next, &own);
        results_list_problems(&own);
        SCOPED(drop_text) char *place = for_moodle ? place_for_moodle(own.contestants) : NULL;
        SCOPED(drop_text)
        char *path = place ? xformat("%s/%s/feedback.html", folder, place)
                           : xformat("%s/%s.html", folder, *name);
        SCOPED(drop_text) char *parent = path_parent(path);
        if (!folder_make(parent, err) || !report_write(report_html_feedback, &own, path, err))
            return false;
    }
    return true;
}

bool report_is_feedback(const char *path)
{
    return report_is_ours(path) && file_has_mark(path, "<title>Feedback for ");
}
