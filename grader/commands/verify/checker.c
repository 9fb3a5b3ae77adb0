/* Verifying that the checker takes the jury's answers, and rejects others without crashing. */
#include "commands/verify/verify.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "commands/verify/corrupt.h"
#include "commands/verify/stored.h"
#include "judge/workers.h"
#include "jury/swap.h"

#include <sys/stat.h>

enum { TESTS_CORRUPTED = 8, LARGEST_CORRUPTED = 4 * 1024 * 1024 };

/* One output for the checker to judge. */
struct probe {
    const struct test *test;
    const char *output;
    const struct corruption *corruption; /* to apply to `output` first, or NULL */
    struct check_result result;          /* SKIP if the corruption does not apply */
};

struct probes {
    const struct verification *verification;
    struct probe *items;
    size_t count;
    _Atomic bool hung; /* each further try would take the checker's whole time limit */
};

static void drop_probes(struct probes *probes)
{
    for (size_t i = 0; i < probes->count; i++)
        check_result_free(&probes->items[i].result);
    free(probes->items);
}

/* Leaves *fd at -1 if there is nothing to try. */
static bool make_output(const struct probe *probe, int *fd, struct error *err)
{
    if (!probe->corruption)
        return clean_text_open(probe->output, fd, err);
    SCOPED(buffer_free) struct buffer good = {0};
    SCOPED(buffer_free) struct buffer corrupted = {0};
    if (!clean_text_read(probe->output, LARGEST_CORRUPTED, &good, IGNORE_ERROR) ||
        !probe->corruption->corrupt(buffer_text(&good), probe->corruption->detail, &corrupted))
        return true;
    return verify_scratch_file(&corrupted, fd, err);
}

static bool run_probe(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    struct probes *probes = context;
    const struct verification *verification = probes->verification;
    struct probe *probe = &probes->items[index];
    SCOPED(drop_fd) int output = -1;
    if (probes->hung)
        return true;
    if (!make_output(probe, &output, err) ||
        (output >= 0 && !stored_check_output(verification->store, pool, &verification->prepared,
                                             probe->test, output, &probe->result, err)))
        return fail_in(err, "checking %s", probe->test->name);
    if (probe->result.hung)
        probes->hung = true;
    return true;
}

static bool run_probes(struct verification *verification, struct probes *probes)
{
    return workers_each(verification->options->jobs, probes->count, run_probe, probes,
                        verification->err);
}

static const char *reason_of(const struct probe *probe)
{
    const char *message = probe->result.message;
    return message && *message ? message : "it gives no reason";
}

static bool earns_something(const struct check_result *result)
{
    return result->verdict == VERDICT_AC &&
           (result->given.kind == GIVEN_NONE || result->given.value > 0);
}

/* Whether a Kattis sample shows contestants another file than its answer. */
static bool has_stand_in(const struct test *test)
{
    int stem_length = (int)(path_extension(test->answer) - test->answer);
    SCOPED(drop_text) char *output = xformat("%.*s.out", stem_length, test->answer);
    SCOPED(drop_text) char *shown = xformat("%s.statement", test->answer);
    return path_is_file(output) || path_is_file(shown);
}

static void report_answer(struct verification *verification, const struct probe *probe)
{
    const struct problem *problem = &verification->prepared.problem;
    const struct test *test = probe->test;
    struct stat answer;
    if (!verdict_failed(probe->result.verdict) ||
        (problem->answers_may_be_notes && !test->sample && stat(test->answer, &answer) == 0 &&
         !answer.st_size))
        return;
    bool excused = problem->answers_may_be_notes &&
                   (!test->sample || problem->samples_may_be_notes || has_stand_in(test));
    enum severity severity = excused ? SEVERITY_WARNING : SEVERITY_ERROR;
    const char *cause = verify_gist(verification, "answer", reason_of(probe));
    if (probe->result.verdict == VERDICT_JE && !probe->result.jury_at_fault)
        verify_report_case(verification,
                           (struct case_of){severity, FINDING_CHECKER_CRASH,
                                            problem->checker.source.path, cause, test->name},
                           "on the jury's answer to %s: %s", test->name, reason_of(probe));
    else
        verify_report_case(
            verification,
            (struct case_of){severity, FINDING_REJECTED_ANSWER,
                             verify_file_of(verification, test, test->answer), cause, test->name},
            "the checker rejects the jury's answer to %s: %s", test->name, reason_of(probe));
}

/* An exception's words quote the output, and so differ each time; its place does not. */
static const char *crash_cause(struct verification *verification, const struct check_result *result)
{
    const char *message = result->message ? result->message : "";
    if (result->jury_at_fault)
        return verify_gist(verification, "refusal", message);
    SCOPED(buffer_free) struct buffer cause = {0};
    SCOPED(list_free) struct list lines = list_of_pieces(message, "\n");
    EACH (line, lines.items) {
        const char *words = strstr(*line, ": ");
        buffer_add(&cause, *line, words ? (size_t)(words - *line) : strlen(*line));
    }
    return arena_text(&verification->arena, buffer_text(&cause));
}

void verify_report_crash(struct verification *verification, const struct check_result *result,
                         const char *output, const char *name)
{
    verify_report_case(verification,
                       (struct case_of){SEVERITY_ERROR, FINDING_CHECKER_CRASH,
                                        verification->prepared.problem.checker.source.path,
                                        crash_cause(verification, result), name},
                       "given %s, it must say wrong answer, but: %s", output,
                       result->message && *result->message ? result->message
                                                           : "it gives no reason");
}

void verify_report_lenient(struct verification *verification, const char *output,
                           const struct test *test, const char *evidence)
{
    enum severity severity = swap_is_conclusive(evidence) ? SEVERITY_ERROR : SEVERITY_WARNING;
    verify_report_case(verification,
                       (struct case_of){severity, FINDING_LENIENT_CHECKER,
                                        verification->prepared.problem.checker.source.path,
                                        verify_gist(verification, "evidence", evidence),
                                        test->name},
                       "the checker accepts %s, but %s", output, evidence);
}

/* Reports the first crash and the first acceptance of each kind. False if all were accepted. */
static bool report_corrupted(struct verification *verification, const struct probes *probes)
{
    const char *checker = verification->prepared.problem.checker.source.path;
    bool any_tried = false, any_refused = false;
    for (size_t at = 0; at < probes->count; at++) {
        const struct probe *probe = &probes->items[at];
        any_tried |= probe->result.verdict != VERDICT_SKIP;
        any_refused |= probe->result.verdict != VERDICT_SKIP && !earns_something(&probe->result);
    }
    if (any_tried && !any_refused) {
        verify_report(verification, SEVERITY_ERROR, FINDING_CHECKER_ACCEPTS_ANYTHING, checker,
                      "the checker accepts every output that was tried, even garbage");
        return false;
    }
    for (const struct corruption *corruption = output_corruptions; corruption->description;
         corruption++) {
        const struct probe *crash = NULL, *accepted = NULL;
        for (size_t i = probes->count; i-- > 0;) {
            const struct probe *probe = &probes->items[i];
            if (probe->corruption == corruption && probe->result.verdict == VERDICT_JE)
                crash = probe;
            if (probe->corruption == corruption && earns_something(&probe->result))
                accepted = probe;
        }
        if (crash)
            verify_report_crash(verification, &crash->result,
                                arena_format(&verification->arena, "%s on %s",
                                             corruption->description, crash->test->name),
                                corruption->description);
        if (accepted && !corruption->may_be_right)
            verify_report(verification, SEVERITY_WARNING, FINDING_LENIENT_CHECKER, checker,
                          "the checker accepts %s on %s; make sure that this can be right",
                          corruption->description, accepted->test->name);
    }
    return true;
}

static bool try_answers(struct verification *verification)
{
    const struct problem *problem = &verification->prepared.problem;
    SCOPED(drop_probes) struct probes answers = {.verification = verification};
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test *test = &problem->tests[i];
        if (test->same_as == i)
            *PUSH(answers.items, answers.count) = (struct probe){test, test->answer, NULL, {0}};
    }
    if (!run_probes(verification, &answers))
        return false;
    SCOPED(drop_memory) const struct test **sound = NULL;
    SCOPED(drop_memory) const struct test **accepted = NULL;
    size_t count = 0, accepted_count = 0;
    for (size_t i = 0; i < answers.count; i++) {
        report_answer(verification, &answers.items[i]);
        if (answers.items[i].result.verdict != VERDICT_JE)
            *PUSH(sound, count) = answers.items[i].test;
        if (answers.items[i].result.verdict == VERDICT_AC)
            *PUSH(accepted, accepted_count) = answers.items[i].test;
    }
    SCOPED(drop_probes)
    struct probes corrupted = {.verification = verification, .hung = answers.hung};
    size_t chosen = LESSER(count, TESTS_CORRUPTED);
    for (size_t i = 0; i < chosen; i++) {
        const struct test *test = sound[i * (count - 1) / GREATER(chosen - 1, 1)];
        for (const struct corruption *corruption = output_corruptions; corruption->description;
             corruption++)
            *PUSH(corrupted.items, corrupted.count) =
                (struct probe){test, test->answer, corruption, {0}};
    }
    if (!run_probes(verification, &corrupted))
        return false;
    return !report_corrupted(verification, &corrupted) || corrupted.hung ||
           verify_near_misses(verification, accepted, accepted_count);
}

static bool try_own_cases(struct verification *verification, bool valid)
{
    const struct problem *problem = &verification->prepared.problem;
    SCOPED(drop_probes) struct probes probes = {.verification = verification};
    for (size_t i = 0; i < problem->jury.validation_case_count; i++) {
        const struct validation_case *own = &problem->jury.validation_cases[i];
        if (own->kind == (valid ? CASE_VALID_OUTPUT : CASE_INVALID_OUTPUT))
            *PUSH(probes.items, probes.count) = (struct probe){&own->test, own->output, NULL, {0}};
    }
    if (!run_probes(verification, &probes))
        return false;
    for (size_t at = 0; at < probes.count; at++) {
        const struct probe *probe = &probes.items[at];
        enum verdict verdict = probe->result.verdict;
        if (verdict != VERDICT_SKIP && verdict != (valid ? VERDICT_AC : VERDICT_WA))
            verify_report(verification, SEVERITY_ERROR, FINDING_VALIDATION_CASE, probe->output,
                          "it is filed as %s output, but gets %s: %s",
                          valid ? "a valid" : "an invalid", verdict_id(verdict), reason_of(probe));
    }
    return true;
}

bool verify_checker(struct verification *verification)
{
    const struct problem *problem = &verification->prepared.problem;
    /* Where there is a dialogue, no file stands for an output; the solutions test such tools. */
    if (!problem_has_outputs(problem))
        return true;
    if (verification->options->progress)
        verification->options->progress("trying the checker", 0, 0);
    return (!problem->checker.source.path || try_answers(verification)) &&
           try_own_cases(verification, true) && try_own_cases(verification, false);
}
