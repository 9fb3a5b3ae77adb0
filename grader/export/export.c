/* The table of the formats that can be written, and what none of them can express. */
#include "export/export.h"

#include "base/text.h"
#include "export/adapter.h"

static const struct format {
    const char *name;
    package_writer *write;
} formats[] = {
    {"cms", cms_write},
    {"kattis", kattis_write},
    {"domjudge", domjudge_write},
};

bool export_find_writer(const char *format, package_writer **write, struct error *err)
{
    const char *names[COUNT_OF(formats) + 1] = {0};
    size_t index = 0;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        names[i] = formats[i].name;
    if (!list_choose(names, format, &index, err))
        return false;
    *write = formats[index].write;
    return true;
}

static const char *const loss_names[LOSS_COUNT + 1] = {[LOSS_COMPARISON] = "comparison",
                                                       [LOSS_LIMITS] = "limits",
                                                       [LOSS_SCORES] = "scores",
                                                       [LOSS_INTERFACE] = "interface"};

bool export_find_losses(const char *const *names, unsigned *losses, struct error *err)
{
    SCOPED(list_free) struct list words = {0};
    EACH (name, names)
        list_split(&words, *name, ", ");
    EACH (word, words.items) {
        size_t loss = 0;
        if (!list_choose(loss_names, *word, &loss, err))
            return false;
        *losses |= 1U << loss;
    }
    return true;
}

/* Contest judges give a program its input, and look at nothing but its output. */
static const char *beyond_judges(const struct test *test)
{
    if (test->unit)
        return "calls a unit test";
    if (test->command)
        return "runs a command";
    if (test->status.rule != EXIT_ZERO)
        return "states an exit status";
    if (test->write_count)
        return "compares files that the program writes";
    return test->any_output ? "accepts any output" : NULL;
}

static bool check_tests(const struct problem *problem, struct error *err)
{
    if (problem->unit_tests.framework)
        return fail(err, 0, "no contest judge runs unit tests; make them inputs and answers");
    if (problem->drivers.setup || problem->drivers.provide_count)
        return fail(err, 0, "no contest judge has its \"%s\"; remove that, or use \"drivers\"",
                    problem->drivers.setup ? "setup" : "provides");
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test *test = &problem->tests[i];
        const char *what = beyond_judges(test);
        if (what)
            return fail(err, 0,
                        "the test %s %s, which no contest judge does; make it an input and an "
                        "answer",
                        test->name, what);
    }
    return true;
}

static bool check_scoring(struct writer *writer)
{
    const struct problem *problem = writer->problem;
    for (size_t i = 0; i < problem->group_count; i++) {
        if (problem->groups[i].threshold > 0)
            return fail(writer->err, 0,
                        "the subtask %s has a threshold, which cannot be written; have the checker "
                        "apply it",
                        problem->groups[i].name);
    }
    bool in_message = problem->checker.protocol != PROTOCOL_KATTIS;
    if (problem->checker.scores_rejections && problem->scored && (in_message || writer->scores))
        writer_lose(writer, LOSS_SCORES, NULL, "an output that is rejected will earn no points");
    if (problem->objective || protocol_row(problem->checker.protocol)->reader >= READ_SCORE_LINE ||
        protocol_row(problem->interactor.protocol)->reader >= READ_SCORE_LINE)
        return fail(
            writer->err, 0,
            "an objective and its raw scores cannot be written; have the checker give a share");
    if (problem->slow_runs_earn_less)
        writer_lose(writer, LOSS_SCORES, NULL,
                    "a run that takes over half of the time limit will earn its full points");
    return true;
}

static bool check_losses(const struct writer *writer, unsigned allowed)
{
    enum { MOST_SHOWN = 4 };
    SCOPED(list_free) struct list kinds = {0};
    SCOPED(list_free) struct list reasons = {0};
    for (size_t i = 0; i < writer->note_count; i++) {
        const struct export_note *note = &writer->notes[i];
        if (note->loss == LOSS_NONE || allowed & 1U << note->loss)
            continue;
        list_add_once(&kinds, loss_names[note->loss]);
        if (reasons.count < MOST_SHOWN)
            list_add(&reasons, note->message);
    }
    SCOPED(drop_text) char *option = list_join(kinds.items, ",");
    SCOPED(drop_text) char *lines = list_join(reasons.items, "\n  ");
    return !kinds.count || fail(writer->err, 0,
                                "verdicts or scores would change. Change the problem, or accept "
                                "this with --allow-loss %s:\n  %s",
                                option, lines);
}

/* The other judge passes over this file; the grader needs it to read the package back. */
static bool declare_processes(struct writer *writer)
{
    const struct drivers *drivers = &writer->problem->drivers;
    EACH_IN (driver, drivers->items, drivers->count) {
        if (driver->starts_processes)
            return writer_text(writer, PROCESSES_FILE, "true\n");
    }
    return true;
}

bool export_write(struct writer *writer, package_writer *write, unsigned allowed)
{
    return check_tests(writer->problem, writer->err) && adapter_find_scores(writer) &&
           check_scoring(writer) && write(writer) && declare_processes(writer) &&
           check_losses(writer, allowed);
}
