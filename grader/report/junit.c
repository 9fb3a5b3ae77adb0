/* JUnit XML for CI. A case fails where the command's user would want the build to fail. */
#include "base/clock.h"
#include "base/text.h"
#include "report/conclusion.h"
#include "report/contents.h"
#include "report/formats.h"
#include "report/markup.h"

enum outcome { PASSED, FAILED, BROKEN, SKIPPED, OUTCOME_COUNT };

struct test_case {
    const char *name;
    enum outcome outcome;
    const char *type, *message, *details;
    int64_t cpu_us;
};

struct suite {
    struct arena arena;
    const char *name;
    struct test_case *cases;
    size_t case_count;
};

static void suite_free(struct suite *suite)
{
    arena_free(&suite->arena);
}

static void add_case(struct suite *suite, struct test_case test_case)
{
    *ARENA_PUSH(&suite->arena, suite->cases, suite->case_count) = test_case;
}

static enum outcome outcome_of(enum verdict verdict)
{
    return verdict == VERDICT_AC     ? PASSED
           : verdict == VERDICT_SKIP ? SKIPPED
           : verdict == VERDICT_JE   ? BROKEN
                                     : FAILED;
}

static const char *describe_evidence(struct arena *arena, const struct evidence *evidence)
{
    if (!evidence)
        return NULL;
    const char *input = evidence->input.text;
    const char *expected = evidence->expected.text;
    const char *found = evidence->found.text;
    const char *dialogue = evidence->dialogue.text;
    const char *errors = evidence->errors.text;
    return arena_format(arena, "Input:\n%s\nExpected:\n%s\nFound:\n%s%s%s%s%s", input ? input : "",
                        expected ? expected : "", found ? found : "",
                        dialogue ? "\nDialogue:\n" : "", dialogue ? dialogue : "",
                        errors ? "\nStandard error:\n" : "", errors ? errors : "");
}

static void add_tests(struct suite *suite, const struct grading *grading)
{
    for (size_t i = 0; i < grading->test_count; i++) {
        const struct test_result *test = &grading->tests[i];
        add_case(suite,
                 (struct test_case){
                     .name = test->name,
                     .outcome = outcome_of(test->verdict),
                     .type = verdict_id(test->verdict),
                     .message = test->message ? test->message : verdict_meaning(test->verdict),
                     .details = describe_evidence(&suite->arena, test->evidence),
                     .cpu_us = test->ran ? test->cpu_us : 0,
                 });
    }
    /* A compile error or a partial score fails no test, and must not pass for a success. */
    if (!grading_is_full(grading) && !grading_failure(grading))
        add_case(suite,
                 (struct test_case){
                     .name = grading->verdict == VERDICT_CE ? "compile" : "result",
                     .outcome = grading->verdict == VERDICT_JE ? BROKEN : FAILED,
                     .type = verdict_id(grading->verdict),
                     .message = grading->message ? grading->message : format_outcome(grading),
                     .details = grading->compile_message,
                 });
}

/* A solution that is meant to be wrong passes by being wrong. */
static void add_expectation(struct suite *suite, const struct grading *grading)
{
    bool met = !grading->expected || grading->as_expected;
    add_case(suite, (struct test_case){
                        .name = "expectation",
                        .outcome = grading->verdict == VERDICT_JE ? BROKEN
                                   : met                          ? PASSED
                                                                  : FAILED,
                        .type = verdict_id(grading->verdict),
                        .message = grading->expected,
                        .details = grading_reason(grading),
                        .cpu_us = grading->cpu_us,
                    });
}

/* An error fails; a lesser finding shows as skipped, with its message. */
static void add_findings(struct suite *suite, const struct results *results)
{
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct finding *finding = &results->findings[i];
        const char *kind = finding_kind_id(finding->kind);
        const char *subject = finding->file ? finding->file : finding->problem;
        add_case(suite, (struct test_case){
                            .name = arena_format(&suite->arena, "%s: %s", kind ? kind : "finding",
                                                 subject ? subject : ""),
                            .outcome = finding->severity == SEVERITY_ERROR ? FAILED : SKIPPED,
                            .type = kind,
                            .message = finding->message,
                        });
    }
}

/* A search that found nothing passes only if it was really made. */
static struct test_case search_case(struct suite *suite, const struct results *results,
                                    const char *name)
{
    struct conclusion conclusion = results_conclude(results, &suite->arena);
    return (struct test_case){.name = name,
                              .outcome = conclusion.tone == TONE_BROKEN ? SKIPPED : PASSED,
                              .message = conclusion.headline};
}

static void add_search(struct suite *suite, const struct results *results)
{
    const struct counterexample *found = results->counterexample;
    struct test_case search = search_case(suite, results, "search for a failing input");
    if (found) {
        struct evidence evidence = {.input.text = found->input,
                                    .expected.text = found->expected,
                                    .found.text = found->found};
        search.outcome = FAILED;
        search.type = verdict_id(found->verdict);
        search.message = found->message;
        search.details = describe_evidence(&suite->arena, &evidence);
    }
    add_case(suite, search);
}

static void add_holes(struct suite *suite, const struct hole_list *holes)
{
    for (size_t i = 0; i < holes->count; i++) {
        const struct hole *hole = &holes->items[i];
        struct evidence evidence = {
            .input.text = hole->input, .expected.text = hole->expected, .found.text = hole->found};
        const char *name = hole->change ? arena_format(&suite->arena, "%s:%lld %s", hole->file,
                                                       (long long)hole->line, hole->change)
                                        : hole->file;
        add_case(suite, (struct test_case){.name = name,
                                           .outcome = FAILED,
                                           .type = verdict_id(hole->verdict),
                                           .message = format_hole_reason(hole),
                                           .details = describe_evidence(&suite->arena, &evidence)});
    }
}

static void add_hardening(struct suite *suite, const struct results *results)
{
    const struct hardening *found = results->hardening;
    add_holes(suite, &found->holes);
    add_holes(suite, &found->disagreements);
    if (!found->holes.count)
        add_case(suite, search_case(suite, results, "search for holes"));
}

static void print_attribute(const char *name, const char *value, FILE *out)
{
    SCOPED(drop_text) char *line = format_line(value);
    fprintf(out, " %s=\"", name);
    markup_text(line, out);
    fputc('"', out);
}

static void print_case(const struct suite *suite, const struct test_case *test_case, FILE *out)
{
    static const char *const elements[] = {
        [FAILED] = "failure", [BROKEN] = "error", [SKIPPED] = "skipped"};
    fputs("    <testcase", out);
    print_attribute("classname", suite->name, out);
    print_attribute("name", test_case->name, out);
    fprintf(out, " time=\"%.6f\"", (double)test_case->cpu_us / SECOND_US);
    if (test_case->outcome == PASSED) {
        fputs("/>\n", out);
        return;
    }
    fprintf(out, "><%s", elements[test_case->outcome]);
    if (test_case->outcome != SKIPPED)
        print_attribute("type", test_case->type, out);
    print_attribute("message", test_case->message, out);
    fputc('>', out);
    /* GitLab shows this text, and not the attribute. */
    const char *details = test_case->details;
    markup_text(test_case->message, out);
    if (details && *details && !(test_case->message && text_is(details, test_case->message))) {
        fputs(test_case->message ? "\n\n" : "", out);
        markup_text(details, out);
    }
    fprintf(out, "</%s></testcase>\n", elements[test_case->outcome]);
}

static void print_suite(const struct suite *suite, FILE *out)
{
    if (!suite->case_count)
        return;
    size_t counts[OUTCOME_COUNT] = {0};
    double cpu_us = 0;
    for (size_t i = 0; i < suite->case_count; i++) {
        counts[suite->cases[i].outcome]++;
        cpu_us += (double)suite->cases[i].cpu_us;
    }
    fputs("  <testsuite", out);
    print_attribute("name", suite->name, out);
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
            suite->case_count, counts[FAILED], counts[BROKEN], counts[SKIPPED], cpu_us / SECOND_US);
    for (size_t i = 0; i < suite->case_count; i++)
        print_case(suite, &suite->cases[i], out);
    fputs("  </testsuite>\n", out);
}

void report_junit(const struct results *results, FILE *out)
{
    bool of_solutions = results_hold(results, PART_VERIFICATION);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"grader\">\n", out);
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        SCOPED(suite_free) struct suite suite = {0};
        suite.name = arena_format(&suite.arena, "%s: %s", grading->problem, grading->submission);
        if (of_solutions)
            add_expectation(&suite, grading);
        else
            add_tests(&suite, grading);
        print_suite(&suite, out);
    }
    SCOPED(suite_free) struct suite rest = {.name = results_title(results)};
    add_findings(&rest, results);
    if (results_hold(results, PART_SEARCH))
        add_search(&rest, results);
    if (results->hardening)
        add_hardening(&rest, results);
    print_suite(&rest, out);
    fputs("</testsuites>\n", out);
}
