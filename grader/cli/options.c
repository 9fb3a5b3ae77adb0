/* The table of options, and reading their values. */
#include "cli/arguments.h"

#include "base/clock.h"
#include "base/encoding.h"
#include "base/path.h"
#include "base/text.h"
#include "source/source_text.h"

#include <inttypes.h>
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

static bool read_encoding(const char *text, void *field, struct error *err)
{
    *(const char **)field = text;
    source_text_set_encoding(text);
    return encoding_check(text, err);
}

static bool read_another(const char *text, void *field, struct error *err)
{
    list_add(field, text);
    return *text || fail(err, 0, "the value is empty");
}

static bool read_definition(const char *text, void *field, struct error *err)
{
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    list_add(field, text);
    return (length && !is_digit(*text) && strchr("=(", text[length])) ||
           fail(err, 0, "expected NAME or NAME=VALUE, not \"%s\"", text);
}

static bool read_include_folder(const char *text, void *field, struct error *err)
{
    list_add(field, text);
    return path_is_folder(text) || fail(err, 0, "%s is not a folder", text);
}

bool option_is_repeatable(const struct option_row *option)
{
    return option->read == read_another || option->read == read_definition ||
           option->read == read_include_folder;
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

static bool read_whole(const char *text, int64_t least, int64_t most, int64_t *number,
                       struct error *err)
{
    return (text_to_integer(text, number) && *number >= least && *number <= most) ||
           fail(err, 0, "expected a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"",
                least, most, text);
}

static bool read_count(const char *text, int most, int *count, struct error *err)
{
    int64_t number = 0;
    if (!read_whole(text, 1, most, &number, err))
        return false;
    *count = (int)number;
    return true;
}

static bool read_jobs(const char *text, void *field, struct error *err)
{
    return read_count(text, 1024, field, err);
}

static bool read_tolerance(const char *text, void *field, struct error *err)
{
    struct tolerance *tolerance = field;
    tolerance->given = true;
    return read_number(text, 0, 1e18, "a number such as 1e-6,", &tolerance->amount, err);
}

static bool read_passes(const char *text, void *field, struct error *err)
{
    return read_count(text, 1000, field, err);
}

static bool read_port(const char *text, void *field, struct error *err)
{
    int64_t number = 0;
    if (!read_whole(text, 0, UINT16_MAX, &number, err))
        return false;
    *(struct port *)field = (struct port){true, (int)number};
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

static bool read_runs(const char *text, void *field, struct error *err)
{
    return read_whole(text, 1, SEARCH_MOST_RUNS, field, err);
}

static bool read_seed(const char *text, void *field, struct error *err)
{
    struct stress_request *stress = field;
    stress->seeded = true;
    return read_whole(text, 0, SEARCH_MOST_SEED, &stress->bounds.seed, err);
}

static bool read_sizes(const char *text, void *field, struct error *err)
{
    struct search_bounds *bounds = field;
    const char *dots = strstr(text, "..");
    SCOPED(drop_text) char *least = dots ? xstrndup(text, (size_t)(dots - text)) : xstrdup(text);
    return (read_whole(least, 1, SEARCH_MOST_SIZE, &bounds->least_size, err) &&
            read_whole(dots ? dots + 2 : text, bounds->least_size, SEARCH_MOST_SIZE,
                       &bounds->most_size, err)) ||
           fail_in(err, "give one size, or a range such as 1..50");
}

static bool read_attempt(const char *text, void *field, struct error *err)
{
    size_t index = 0;
    bool known = list_choose(LIST("last", "best"), text, &index, err);
    *(bool *)field = index == 1;
    return known;
}

static bool read_penalty(const char *text, void *field, struct error *err)
{
    struct class_request *class = field;
    SCOPED(drop_text) char *number = xstrndup(text, strlen(text) - text_ends(text, "%"));
    class->penalty_given = true;
    return read_number(number, 0, 100, "a percentage", &class->late_penalty, err);
}

static bool read_optional_text(const char *text, void *field, struct error *err)
{
    *(const char **)field = "";
    return !text || read_text(text, field, err);
}

#define AT(field) offsetof(struct arguments, field)
#define OVERRIDE(field) AT(request.overrides.field)

/* The commands that take the options that stand in for a manifest. */
enum { FOR_OVERRIDES = FOR_GRADING | FOR_HARDEN };

const struct option_row options[] = {
    {"--test", "PATTERN", FOR_JUDGE, read_another, AT(request.tests),
     "run only the tests or folders that match this glob"},
    {"--input", "FILE", FOR_RUN, read_text, AT(input), "in place of standard input"},
    {"--watch", NULL, FOR_JUDGE | FOR_RUN, read_switch, AT(watch),
     "do it again whenever a source or test is saved"},
    {"--debug", NULL, FOR_JUDGE | FOR_RUN | FOR_STRESS, read_switch, AT(request.build.debug),
     "build with sanitizers and LOCAL, without ONLINE_JUDGE"},
    {"-D", "NAME[=VALUE]", FOR_JUDGE | FOR_RUN | FOR_STRESS | FOR_BATCH, read_definition,
     AT(request.build.defines), "define this for the submission's compiler"},
    {"-I", "FOLDER", FOR_JUDGE | FOR_RUN | FOR_STRESS | FOR_BATCH, read_include_folder,
     AT(request.build.include_folders), "look here too for its headers and modules"},
    {"--template", "FILE", FOR_RECEIVE, read_text, AT(template),
     "copy it beside each problem, as a.cpp for \"A. Sum\""},
    {"--port", "N", FOR_RECEIVE, read_port, AT(port), "listen on this port (default: 10043)"},
    {"--once", NULL, FOR_RECEIVE, read_switch, AT(once), "stop after one problem or contest"},
    {"--kind", "KIND", FOR_NEW, read_text, AT(request.setting.kind),
     "batch, interactive, communication, output-only, ..."},
    {"--check", NULL, FOR_GENERATE, read_switch, AT(request.setting.check),
     "write nothing, and fail if a test is out of date"},
    {"--format", "NAME", FOR_EXPORT, read_text, AT(request.setting.format),
     "kattis, domjudge or cms"},
    {"--to", "PATH", FOR_EXPORT, read_text, AT(request.setting.to),
     "a new or empty folder, or a new .zip"},
    {"--allow-loss", "KIND", FOR_EXPORT, read_another, AT(request.setting.losses),
     "let comparison, limits, scores or interface differ"},
    {"--json", NULL, FOR_ALL & ~(FOR_RUN | FOR_RECEIVE), read_switch, AT(json),
     "print the results as JSON, and nothing else"},
    {"--out", "FILE", FOR_GRADING | FOR_REPORT | FOR_HARDEN, read_another, AT(outs),
     "also write a .json, .html, .csv, .xml or .md report"},
    {"--feedback", "FOLDER", FOR_BATCH | FOR_REPORT, read_text, AT(feedback),
     "also write each contestant a page; a .zip for Moodle"},
    {"--gradescope", "FILE", FOR_JUDGE, read_text, AT(gradescope),
     "also write Gradescope's results.json"},
    {"--attempt", "last|best", FOR_BATCH, read_attempt, AT(request.class.best_attempt),
     "which of a student's attempts counts (default: last)"},
    {"--late-penalty", "PERCENT", FOR_BATCH | FOR_REPORT, read_penalty, AT(request.class),
     "late work loses this share of its total"},
    {"--public", "PATTERN", FOR_BATCH, read_another, AT(request.class.public_tests),
     "let contestants see these tests, as they see samples"},
    {"--weight", "PROBLEM=POINTS", FOR_BATCH | FOR_REPORT, read_another, AT(request.class.weights),
     "what a problem's full score counts in totals"},
    {"--gradebook", "FILE", FOR_BATCH | FOR_REPORT, read_text, AT(request.class.gradebook),
     "Moodle's grading worksheet or Canvas's gradebook"},
    {"--gradebook-out", "FILE", FOR_BATCH | FOR_REPORT, read_text, AT(request.class.gradebook_out),
     "write a copy of the gradebook with the marks in it"},
    {"--gradebook-column", "NAME", FOR_BATCH | FOR_REPORT, read_text,
     AT(request.class.gradebook_column), "the gradebook's column for the marks"},
    {"--replace-marks", NULL, FOR_BATCH | FOR_REPORT, read_switch, AT(request.class.replace_marks),
     "also write over marks that are there already"},
    {"--collect", "FOLDER", FOR_BATCH, read_text, AT(request.class.collect),
     "copy the graded sources to FOLDER/PROBLEM/CONTESTANT/"},
    {"--verbose", NULL, FOR_GRADING | FOR_REPORT, read_switch, AT(verbose),
     "list every test, and show every failure"},
    {"--time-limit", "SECONDS", FOR_GRADING | FOR_RUN | FOR_HARDEN | FOR_EXPORT, read_seconds,
     AT(request.limits.time_us), "CPU time for each test, in place of the problem's"},
    {"--memory-limit", "MIB", FOR_GRADING | FOR_RUN | FOR_HARDEN | FOR_EXPORT, read_mib,
     AT(request.limits.memory_bytes), "memory for each test, in place of the problem's"},
    {"--output-limit", "MIB", FOR_GRADING | FOR_RUN | FOR_HARDEN, read_mib,
     AT(request.limits.output_bytes), "output for each test, in place of the problem's"},
    {"--jobs", "N", FOR_GRADING | FOR_DOCTOR | FOR_HARDEN | FOR_GENERATE | FOR_EXPORT, read_jobs,
     AT(request.judging.jobs), "tests to run side by side (default: the cores)"},
    {"--fail-fast", NULL, FOR_GRADING, read_switch, AT(request.judging.fail_fast),
     "skip tests that cannot change verdict or score"},
    {"--language", "ID", FOR_GRADING | FOR_RUN, read_text, AT(request.language),
     "the submissions' language, whatever their names"},
    {"--encoding", "NAME", FOR_GRADING | FOR_RUN | FOR_GENERATE | FOR_EXPORT | FOR_HARDEN,
     read_encoding, AT(request.encoding), "of sources and of names in archives, if not UTF-8"},
    {"--checker", "FILE", FOR_OVERRIDES, read_text, OVERRIDE(checker),
     "a program that says whether an output is right"},
    {"--interactor", "FILE", FOR_OVERRIDES, read_text, OVERRIDE(interactor),
     "a program that talks with the submission"},
    {"--protocol", "NAME", FOR_OVERRIDES, read_text, OVERRIDE(protocol),
     "their conventions: testlib (default), kattis, ..."},
    {"--checker-score", "SCALE", FOR_OVERRIDES, read_text, OVERRIDE(checker_score),
     "what their number is: share, percent or points"},
    {"--checker-arg", "WORD", FOR_OVERRIDES, read_another, OVERRIDE(checker_args),
     "one more argument for them"},
    {"--passes", "N", FOR_OVERRIDES, read_passes, OVERRIDE(passes),
     "runs on each test, in a multi-pass problem"},
    {"--float-tolerance", "E", FOR_OVERRIDES, read_tolerance, OVERRIDE(tolerance),
     "accept numbers within this absolute or relative error"},
    {"--absolute-tolerance", "E", FOR_OVERRIDES, read_tolerance, OVERRIDE(absolute_tolerance),
     "accept numbers within this absolute error"},
    {"--relative-tolerance", "E", FOR_OVERRIDES, read_tolerance, OVERRIDE(relative_tolerance),
     "accept numbers within this relative error"},
    {"--objective", "max|min", FOR_OVERRIDES, read_text, OVERRIDE(objective),
     "the checker gives a raw score; no answers needed"},
    {"--match", "RULE", FOR_OVERRIDES, read_text, OVERRIDE(match),
     "tokens, ends-with, contains, numbers, regex, ..."},
    {"--ignore-case", NULL, FOR_OVERRIDES, read_switch, OVERRIDE(ignore_case),
     "accept YES for yes"},
    {"--exact-space", NULL, FOR_OVERRIDES, read_switch, OVERRIDE(exact_space),
     "white space must be the answer's too"},
    {"--input-file", "NAME", FOR_OVERRIDES | FOR_RUN, read_text, OVERRIDE(input_file),
     "the program reads this file, not standard input"},
    {"--output-file", "NAME", FOR_OVERRIDES | FOR_RUN, read_text, OVERRIDE(output_file),
     "the program writes this file, not standard output"},
    {"--scoring", "RULE", FOR_OVERRIDES, read_text, OVERRIDE(scoring),
     "all (or nothing), sum (tests share the points) or min"},
    {"--explain", NULL, FOR_JUDGE | FOR_STRESS, read_switch, AT(request.explain),
     "name the fault and source line of the first failure"},
    {"--generator", "FILE", FOR_STRESS, read_text, AT(request.stress.generator),
     "prints an input, given SEED SIZE; or \"FILE ARGUMENTS\""},
    {"--reference", "FILE", FOR_STRESS, read_text, AT(request.stress.reference),
     "a solution that is right"},
    {"--validator", "FILE", FOR_STRESS, read_text, AT(request.stress.validator),
     "exits with 0 on a valid input; lets inputs be shrunk"},
    {"--runs", "N", FOR_STRESS, read_runs, AT(request.stress.bounds.runs),
     "inputs to try (default: 1000, within a minute)"},
    {"--duration", "SECONDS", FOR_STRESS, read_seconds, AT(request.stress.bounds.duration_us),
     "search for this long"},
    {"--seed", "S", FOR_STRESS | FOR_HARDEN, read_seed, AT(request.stress),
     "the first seed (default: 1)"},
    {"--size", "N[..M]", FOR_STRESS, read_sizes, AT(request.stress.bounds),
     "the size, or range of sizes, to ask the generator for"},
    {"--save", "[PATH]", FOR_STRESS, read_optional_text, AT(request.stress.save),
     "keep the failing input as a new test"},
    {"--duration", "SECONDS", FOR_HARDEN, read_seconds, AT(request.stress.bounds.duration_us),
     "work for at most this long (default: 60)"},
    {"--runs", "N", FOR_HARDEN, read_runs, AT(request.stress.bounds.runs),
     "make at most this many new inputs"},
    {"--save", "[FOLDER]", FOR_HARDEN, read_optional_text, AT(request.stress.save),
     "add the fewest tests that shut every hole"},
    {"--verbose", NULL, FOR_HARDEN, read_switch, AT(verbose),
     "also list the changes that showed no fault"},
    {"--no-cache", NULL, FOR_GRADING | FOR_RUN | FOR_HARDEN | FOR_GENERATE | FOR_EXPORT,
     read_switch, AT(request.judging.no_cache), "reuse no earlier build or result"},
    {"--shard", "I/N", FOR_BATCH, read_shard, AT(request.shard),
     "do the I-th of N parts, for `grader report` to merge"},
    {"--languages", "FILE",
     FOR_GRADING | FOR_RUN | FOR_DOCTOR | FOR_HARDEN | FOR_GENERATE | FOR_EXPORT, read_text,
     AT(request.languages), "add or change languages, from this JSON file"},
    {"--allow-weak-sandbox", NULL,
     FOR_GRADING | FOR_RUN | FOR_DOCTOR | FOR_HARDEN | FOR_GENERATE | FOR_EXPORT, read_switch,
     AT(allow_weak_sandbox), "run even without namespaces and Landlock (unsafe)"},
    {"--help", NULL, FOR_ALL, read_switch, AT(help), "show this help"},
    {"--version", NULL, FOR_ALL, read_switch, AT(version), "show the version"},
    {0},
};
