/* Holding a solution's results against what the package promises of it. */
#include "commands/verify/verify.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "package/solutions.h"

#include <math.h>

/* One promise, and the results to hold it against. */
struct review {
    const struct expectation *promise;
    const struct grading *grading;
    struct buffer fault;               /* the first way in which it is broken */
    const struct test_result *witness; /* the test that shows it, or NULL */
    bool passes;                       /* it fails no test, where it should */
};

static bool has(unsigned set, enum verdict verdict)
{
    return set & VERDICT_BIT(verdict);
}

static bool covers(const struct expectation *promise, const char *name)
{
    return !promise->scope || path_matches(promise->scope, name);
}

static void add_verdicts(struct buffer *text, unsigned set)
{
    if ((set & SET_CRASH) == SET_CRASH)
        set = (set & ~SET_CRASH) | VERDICT_BIT(VERDICT_RTE);
    const char *separator = "";
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (has(set, verdict)) {
            buffer_format(text, "%s%s", separator, verdict_id(verdict));
            separator = " or ";
        }
    }
}

static void start_clause(struct buffer *text)
{
    if (text->length)
        buffer_add_text(text, ", ");
}

static void describe(const struct expectation *promise, struct buffer *text)
{
    if (promise->required) {
        start_clause(text);
        add_verdicts(text, promise->required);
        buffer_add_text(text, promise->required == SET_CE ? "" : " on some test");
    }
    if (promise->partial) {
        start_clause(text);
        buffer_add_text(text, "part of the score");
    } else if (promise->permitted && !promise->permitted_is_advice) {
        start_clause(text);
        add_verdicts(text, promise->permitted);
        buffer_add_text(text, " on every test");
    } else if (promise->overall && !promise->required) {
        start_clause(text);
        add_verdicts(text, promise->overall);
    }
    if (promise->has_score) {
        start_clause(text);
        buffer_format(text, "score %g", promise->least_score);
        if (promise->most_score > promise->least_score)
            buffer_format(text, " to %g", promise->most_score);
    }
    if (promise->message) {
        start_clause(text);
        buffer_format(text, "the message \"%s\"", promise->message);
    }
    if (promise->scope) {
        SCOPED(drop_text) char *scope = list_join(promise->scope, " and ");
        buffer_format(text, " in %s", scope);
    }
}

/* The first test that the promise covers with one of the verdicts, or NULL. */
static const struct test_result *first_with(const struct review *review, unsigned set)
{
    const struct grading *grading = review->grading;
    for (size_t i = 0; i < grading->test_count; i++) {
        const struct test_result *test = &grading->tests[i];
        if (has(set, test->verdict) && covers(review->promise, test->name))
            return test;
    }
    return NULL;
}

static void add_test(struct buffer *text, const struct test_result *test)
{
    const char *message = test->message ? test->message : "";
    buffer_format(text, "%s on %s", verdict_id(test->verdict), test->name);
    if (*message)
        buffer_format(text, " (%.*s)%s", (int)strcspn(message, "\n"), message,
                      strchrnul(message, '\n'));
}

static const struct test_result *first_forbidden(const struct review *review)
{
    unsigned permitted = review->promise->permitted;
    return permitted ? first_with(review, ~(permitted | VERDICT_BIT(VERDICT_SKIP))) : NULL;
}

/* The verdict of the submission; or, under a scope, that of the first subtask that strays. */
static enum verdict overall_verdict(const struct review *review)
{
    const struct expectation *promise = review->promise;
    const struct grading *grading = review->grading;
    if (!promise->scope)
        return grading->verdict;
    enum verdict verdict = VERDICT_SKIP;
    for (size_t i = 0; i < grading->group_count; i++) {
        const struct group_result *group = &grading->groups[i];
        if (covers(promise, group->name) &&
            (verdict == VERDICT_SKIP || has(promise->overall, verdict)))
            verdict = group->verdict;
    }
    if (verdict != VERDICT_SKIP)
        return verdict;
    /* The scope is a mere folder, or a subtask that requires one that failed. */
    const struct test_result *failure = first_with(review, SET_FAILURE);
    return failure ? failure->verdict : VERDICT_AC;
}

static bool keeps_verdicts(struct review *review)
{
    const struct expectation *promise = review->promise;
    enum verdict verdict = overall_verdict(review);
    const struct test_result *witness =
        promise->permitted_is_advice ? NULL : first_forbidden(review);
    bool lacks = promise->required && !first_with(review, promise->required);
    bool ends_wrongly = promise->overall && !has(promise->overall, verdict);
    if (!witness && !lacks && !ends_wrongly)
        return true;
    if (!witness)
        witness = first_with(review, ends_wrongly ? VERDICT_BIT(verdict) & ~SET_AC : SET_FAILURE);
    buffer_add_text(&review->fault, witness ? "it gets " : "it is accepted");
    if (witness)
        add_test(&review->fault, witness);
    else if (promise->required == SET_TLE && !promise->scope)
        buffer_format(&review->fault, ", in at most %.3f s of %g s",
                      (double)review->grading->cpu_us / SECOND_US,
                      (double)review->grading->limits.time_us / SECOND_US);
    review->witness = witness;
    review->passes = !witness;
    return false;
}

static bool score_fits(struct review *review, double score, bool is_full)
{
    /* Scores are written with two decimals. */
    const double rounding = 0.005 + 1e-9;
    const struct expectation *promise = review->promise;
    review->passes = is_full;
    if (promise->partial && is_full)
        buffer_format(&review->fault, "it gets the full score, %g", score);
    else if (promise->has_score &&
             (score < promise->least_score - rounding || score > promise->most_score + rounding))
        buffer_format(&review->fault, "it scores %g", score);
    return !review->fault.length;
}

static bool keeps_score(struct review *review)
{
    const struct grading *grading = review->grading;
    if (covers(review->promise, "secret"))
        return score_fits(review, grading->score,
                          isfinite(grading->max_score) && grading_is_full(grading));
    for (size_t i = 0; i < grading->group_count; i++) {
        const struct group_result *group = &grading->groups[i];
        bool is_full = group->verdict == VERDICT_AC && group->score >= group->max_score;
        if (covers(review->promise, group->name) && !score_fits(review, group->score, is_full))
            return false;
    }
    return true;
}

static bool keeps_message(struct review *review)
{
    const struct expectation *promise = review->promise;
    for (size_t i = 0; promise->message && i < review->grading->test_count; i++) {
        const struct test_result *test = &review->grading->tests[i];
        if (test->message && covers(promise, test->name) && strstr(test->message, promise->message))
            return true;
    }
    if (promise->message && *promise->message)
        buffer_add_text(&review->fault, "no test has that message");
    return !review->fault.length;
}

static bool keeps_promise(struct review *review)
{
    const struct expectation *promise = review->promise;
    const struct grading *grading = review->grading;
    if (grading->verdict != VERDICT_CE)
        return keeps_verdicts(review) && keeps_score(review) && keeps_message(review);
    if (has(promise->required | promise->overall, VERDICT_CE))
        return true;
    const char *message = grading->compile_message ? grading->compile_message : "";
    SCOPED(drop_text) char *start = text_excerpt(message, strlen(message), 1500);
    buffer_format(&review->fault, "it does not compile:\n%s", text_trim(start));
    return false;
}

static void drop_review(struct review *review)
{
    buffer_free(&review->fault);
}

/* What is worth a look although the promise is kept. */
static void warn_of(struct verification *verification, const char *file, struct review *review)
{
    const struct expectation *promise = review->promise;
    const struct grading *grading = review->grading;
    const struct test_result *stray = first_forbidden(review);
    if (stray) {
        add_test(&review->fault, stray);
        const char *fault = review->fault.bytes, *rest = strchrnul(fault, '\n');
        verify_report(verification, SEVERITY_WARNING, FINDING_STRAY_VERDICT, file,
                      "it also gets %.*s, which %s does not provide for%s", (int)(rest - fault),
                      fault, promise->origin, rest);
    } else if (promise->permitted == SET_AC && !promise->scope && !grading_is_full(grading)) {
        verify_report(verification, SEVERITY_WARNING, FINDING_PARTIAL_SCORE, file,
                      "it is accepted, but scores only %g of %g", grading->score,
                      grading->max_score);
    } else if (promise->scope && !first_with(review, ~0U)) {
        verify_report(verification, SEVERITY_WARNING, FINDING_PACKAGE, file,
                      "%s has a rule for %s, which matches no test", promise->origin,
                      promise->scope[0]);
    }
}

static void note_single_catch(struct verification *verification, const char *file,
                              const struct grading *grading)
{
    const struct problem *problem = &verification->prepared.problem;
    size_t catcher = SIZE_MAX;
    for (size_t i = 0; i < grading->test_count; i++) {
        enum verdict verdict = grading->tests[i].verdict;
        if (verdict == VERDICT_AC ||
            (catcher < i && problem->tests[catcher].same_as == problem->tests[i].same_as))
            continue;
        if (verdict == VERDICT_SKIP || catcher < i)
            return;
        catcher = i;
    }
    if (catcher < grading->test_count && grading->test_count > 1)
        verify_report(verification, SEVERITY_NOTE, FINDING_SINGLE_CATCH, file,
                      "only one test catches it: %s", grading->tests[catcher].name);
}

static void report_judge_error(struct verification *verification, const char *file,
                               const struct grading *grading)
{
    struct review everything = {.promise = &(struct expectation){0}, .grading = grading};
    const struct test_result *test = first_with(&everything, VERDICT_BIT(VERDICT_JE));
    const char *reason = test ? test->message : grading->message;
    reason = reason ? reason : "";
    verify_report_case(verification,
                       (struct case_of){SEVERITY_ERROR, FINDING_JUDGE_ERROR, file,
                                        verify_gist(verification, "", reason), NULL},
                       "it cannot be judged%s%s: %s", test ? " on " : "", test ? test->name : "",
                       reason);
}

/* What a broken promise may have in common with those of other solutions; NULL if nothing known. */
static const char *cause_of(const struct verification *verification, const struct review *review,
                            struct buffer *advice)
{
    const struct problem *problem = &verification->prepared.problem;
    bool must_pass = review->promise->permitted == SET_AC;
    if (review->passes && problem->absent_test) {
        buffer_format(
            advice,
            "\nthe tests that catch it may be those that are absent or unused, such as %s; "
            "restore them before changing the limit or the solution",
            problem_short_path(problem, problem->absent_test));
        return "absent tests";
    }
    if (must_pass && verify_tolerance_for(review->grading) > 0) {
        buffer_format(
            advice,
            "\nit misses by no more than a last digit; if the answers are approximate, try "
            "--float-tolerance %g, and state that tolerance in the package",
            verification->tolerance);
        return "last digit";
    }
    return must_pass && review->witness && review->witness->verdict == VERDICT_TLE ? "time limit"
                                                                                   : NULL;
}

/* Other judges let a program that prints for ever run into the time limit; we stop it sooner. */
static void allow_endless_output(struct verification *verification, const char *file,
                                 struct expectation *promise, const struct grading *grading)
{
    const struct review review = {.promise = promise, .grading = grading};
    const struct test_result *flood = first_with(&review, SET_OLE);
    if (promise->required != SET_TLE || !flood)
        return;
    if (!first_with(&review, SET_TLE))
        verify_report(verification, SEVERITY_WARNING, FINDING_CUT_SHORT, file,
                      "the output limit stops it on %s, so it is taken to be too slow, but says "
                      "nothing about the time limit",
                      flood->name);
    promise->required |= SET_OLE;
    promise->permitted |= promise->permitted ? SET_OLE : 0;
    promise->overall |= promise->overall ? SET_OLE : 0;
}

void verify_promises(struct verification *verification, const struct solution *solution,
                     struct grading *grading)
{
    const char *file = solution->source.path;
    SCOPED(list_free) struct list expected = {0};
    SCOPED(buffer_free) struct buffer faults = {0};
    SCOPED(buffer_free) struct buffer advice = {0};
    struct case_of finding = {SEVERITY_ERROR, FINDING_UNEXPECTED_RESULT, file, NULL, NULL};
    grading->as_expected = grading->verdict != VERDICT_JE;
    if (!grading->as_expected)
        report_judge_error(verification, file, grading);
    for (size_t i = 0; i < solution->expectation_count; i++) {
        struct expectation promise = solution->expectations[i];
        SCOPED(drop_review) struct review review = {.promise = &promise, .grading = grading};
        struct buffer promised = {0};
        describe(&promise, &promised);
        allow_endless_output(verification, file, &promise, grading);
        list_take(&expected, buffer_take(&promised));
        if (grading->verdict == VERDICT_JE || (grading->verdict == VERDICT_CE && i))
            continue;
        if (keeps_promise(&review)) {
            warn_of(verification, file, &review);
            continue;
        }
        if (grading->as_expected)
            finding.cause = cause_of(verification, &review, &advice);
        else if (!review.passes)
            finding.cause = NULL; /* a further fault must not be merged away */
        grading->as_expected = false;
        buffer_format(&faults, "%s%s promises %s, but %s", faults.length ? "\n" : "",
                      review.promise->origin, expected.items[i], review.fault.bytes);
    }
    if (faults.length)
        verify_report_case(verification, finding, "%s%s", faults.bytes, buffer_text(&advice));
    SCOPED(drop_text) char *all = list_join(expected.items, "; ");
    grading->expected = arena_text(&grading->arena, all);
    if (grading->as_expected)
        note_single_catch(verification, file, grading);
}

static bool failed_with(const struct problem *problem, const struct expectation *promise,
                        const struct outlook *outlook, unsigned set)
{
    for (size_t i = 0; i < outlook->failure_count; i++) {
        size_t test = outlook->failures[i];
        if (has(set, outlook->results[test].verdict) && covers(promise, problem->tests[test].name))
            return true;
    }
    return false;
}

bool promises_need_test(const struct problem *problem, const struct solution *solution,
                        const struct outlook *outlook, bool fail_fast)
{
    for (size_t i = 0; i < solution->expectation_count; i++) {
        const struct expectation *promise = &solution->expectations[i];
        if (!covers(promise, problem->tests[outlook->next].name))
            continue;
        unsigned forbidden = promise->permitted && !promise->permitted_is_advice
                                 ? SET_FAILURE & ~promise->permitted
                                 : 0;
        if (failed_with(problem, promise, outlook, forbidden))
            continue;
        if ((forbidden && !fail_fast) || promise->message ||
            (promise->scope && promise->overall &&
             !failed_with(problem, promise, outlook, SET_FAILURE)) ||
            (promise->required && !failed_with(problem, promise, outlook, promise->required)))
            return true;
    }
    return false;
}
