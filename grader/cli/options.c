/* The table of options, and reading their values. */
#include "cli/arguments.h"

#include "base/clock.h"
#include "base/text.h"

#include <math.h>

static bool read_switch(const char *text, void *field, struct error *err)
{
    (void)text;
    (void)err;
    *(bool *)field = true;
    return true;
}

static bool read_text(const char *text, void *field, struct error *err)
{
    *(const char **)field = text;
    return *text || fail(err, 0, "the value is empty");
}

static bool read_another(const char *text, void *field, struct error *err)
{
    list_add(field, text);
    return *text || fail(err, 0, "the value is empty");
}

static bool read_number(const char *text, double least, double most, const char *what,
                        double *number, struct error *err)
{
    return (text_to_number(text, number) && *number >= least && *number <= most) ||
           fail(err, 0, "expected %s from %.10g to %.10g, not \"%s\"", what, least, most, text);
}

static bool read_seconds(const char *text, void *field, struct error *err)
{
    double seconds = 0;
    if (!read_number(text, 0.001, 3600, "a number of seconds", &seconds, err))
        return false;
    *(int64_t *)field = llround(seconds * SECOND_US);
    return true;
}

static bool read_mib(const char *text, void *field, struct error *err)
{
    double mib = 0;
    if (!read_number(text, 0.001, 1024 * 1024, "a number of MiB", &mib, err))
        return false;
    *(int64_t *)field = llround(mib * MIB);
    return true;
}

static bool read_jobs(const char *text, void *field, struct error *err)
{
    const int most = 1024;
    int64_t jobs = 0;
    if (!text_to_integer(text, &jobs) || jobs < 1 || jobs > most)
        return fail(err, 0, "expected a whole number from 1 to %d, not \"%s\"", most, text);
    *(int *)field = (int)jobs;
    return true;
}

static bool read_tolerance(const char *text, void *field, struct error *err)
{
    double tolerance = 0;
    if (!read_number(text, 0, 1e18, "a number such as 1e-6,", &tolerance, err))
        return false;
    *(struct comparison *)field = (struct comparison){
        .numeric = true, .absolute_tolerance = tolerance, .relative_tolerance = tolerance};
    return true;
}

static bool read_shard(const char *text, void *field, struct error *err)
{
    const int most = 1000000;
    size_t slash = strcspn(text, "/");
    SCOPED(drop_text) char *first = xstrndup(text, slash);
    int64_t index = 0;
    int64_t count = 0;
    if (!text[slash] || !text_to_integer(first, &index) ||
        !text_to_integer(text + slash + 1, &count) || index < 1 || index > count || count > most)
        return fail(err, 0, "expected I/N with 1 <= I <= N <= %d, such as 2/8, not \"%s\"", most,
                    text);
    *(struct shard *)field = (struct shard){.index = (int)index, .count = (int)count};
    return true;
}

#define AT(field) offsetof(struct arguments, field)

const struct option_row options[] = {
    {"--json", NULL, FOR_ALL, read_switch, AT(json), "print the results as JSON, and nothing else"},
    {"--out", "FILE", FOR_GRADING | FOR_REPORT, read_another, AT(outs),
     "also write a .json, .html, .csv, .xml or .md report"},
    {"--feedback", "FOLDER", FOR_BATCH | FOR_REPORT, read_text, AT(feedback),
     "also write a page to hand back to each contestant"},
    {"--verbose", NULL, FOR_GRADING | FOR_REPORT, read_switch, AT(verbose),
     "list every test, not only those that fail"},
    {"--time-limit", "SECONDS", FOR_GRADING, read_seconds, AT(request.limits.time_us),
     "CPU time for each test, in place of the problem's"},
    {"--memory-limit", "MIB", FOR_GRADING, read_mib, AT(request.limits.memory_bytes),
     "memory for each test, in place of the problem's"},
    {"--output-limit", "MIB", FOR_GRADING, read_mib, AT(request.limits.output_bytes),
     "output for each test, in place of the problem's"},
    {"--jobs", "N", FOR_GRADING | FOR_DOCTOR, read_jobs, AT(request.judging.jobs),
     "tests to run side by side (default: the cores)"},
    {"--fail-fast", NULL, FOR_GRADING, read_switch, AT(request.judging.fail_fast),
     "skip tests that cannot change verdict or score"},
    {"--language", "ID", FOR_GRADING, read_text, AT(request.language),
     "the submissions' language, whatever their names"},
    {"--checker", "FILE", FOR_GRADING, read_text, AT(request.checker),
     "a checker with testlib's conventions"},
    {"--float-tolerance", "EPS", FOR_GRADING, read_tolerance, AT(request.tolerance),
     "accept numbers within this absolute or relative error"},
    {"--no-cache", NULL, FOR_GRADING, read_switch, AT(request.judging.no_cache),
     "reuse no earlier build or result"},
    {"--shard", "I/N", FOR_BATCH, read_shard, AT(request.shard),
     "do the I-th of N parts, for `grader report` to merge"},
    {"--languages", "FILE", FOR_GRADING | FOR_DOCTOR, read_text, AT(languages),
     "add or change languages, from this JSON file"},
    {"--allow-weak-sandbox", NULL, FOR_GRADING | FOR_DOCTOR, read_switch, AT(allow_weak_sandbox),
     "run even without namespaces and Landlock (unsafe)"},
    {"--help", NULL, FOR_ALL, read_switch, AT(help), "show this help"},
    {"--version", NULL, FOR_ALL, read_switch, AT(version), "show the version"},
    {0},
};
