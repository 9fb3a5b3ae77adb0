/* What DOMjudge adds to a Kattis package. */
#include "package/kattis/kattis.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "package/solutions.h"

#include <math.h>

static bool read_seconds(struct reader *reader, const char *file, const char *text)
{
    /* Notes sometimes follow the number. */
    text += strspn(text, BLANKS);
    SCOPED(drop_text) char *number = xstrndup(text, strspn(text, "0123456789."));
    const char *rest = text + strlen(number);
    double seconds = 0;
    bool misread = (*rest && strchr(",eE", *rest) && is_digit(rest[1])) ||
                   text_starts(rest + strspn(rest, " "), "ms");
    if (misread || !text_to_number(number, &seconds) || seconds < LEAST_SECONDS ||
        seconds > MOST_SECONDS)
        return fail(reader->err, 0, "the time limit must be seconds from %g to %g, such as 2.5",
                    LEAST_SECONDS, MOST_SECONDS);
    double stated = (double)reader->problem->limits.time_us / SECOND_US;
    if (stated == 0)
        reader_set_limits(reader, seconds, 0, 0);
    else if (fabs(stated - seconds) >= LEAST_SECONDS)
        reader_warn(reader, reader_join(reader, reader->top.path, file),
                    "its time limit of %g s gives way to the %g s that the package also states; "
                    "problem.yaml comes first, then domjudge-problem.ini, then .timelimit",
                    seconds, stated);
    return true;
}

static bool read_setting(struct kattis *kattis, const char *key, const char *value)
{
    struct reader *reader = kattis->reader;
    if (text_is(key, "timelimit"))
        return read_seconds(reader, "domjudge-problem.ini", value);
    if (text_is(key, "name") && !reader->problem->title)
        reader->problem->title = arena_text(reader->arena, value);
    /* These name programs on a server; the package must then bring its own. */
    if (text_is(key, "special_compare") && !text_is(value, "compare"))
        kattis->validator_wanted = true;
    if (text_is(key, "special_run") && !text_is(value, "run"))
        kattis->interactive = true;
    if (text_is(key, "special_compare_args") && !kattis->validator_flags)
        kattis->validator_flags = reader_words(reader, value);
    return true;
}

static bool read_ini(struct kattis *kattis, struct lines *lines)
{
    for (char *key; (key = lines_next(lines));) {
        char *value = strchr(key, '=');
        if (!value)
            continue;
        *value = '\0';
        value = text_trim(value + 1);
        if (*value == '"' || *value == '\'') {
            char quote = *value++;
            *strchrnul(value, quote) = '\0';
        }
        if (*value && !read_setting(kattis, text_trim(key), value))
            return false;
    }
    return true;
}

bool domjudge_read_settings(struct kattis *kattis)
{
    struct reader *reader = kattis->reader;
    const char *ini = NULL, *limit = NULL, *seconds = NULL;
    struct lines lines = {0};
    if (!reader_manifest(reader, "domjudge-problem.ini", &ini) ||
        !reader_find(reader, reader->top.path, ".timelimit", &limit) ||
        (ini && !reader_lines(reader, ini, &lines)) ||
        !reader_text(reader, limit, &reader->temporary, &seconds))
        return false;
    kattis->is_domjudge = ini && kattis->version == KATTIS_LEGACY;
    if (!read_ini(kattis, &lines))
        return fail_in(reader->err, "%s", ini);
    return !limit || read_seconds(reader, ".timelimit", seconds) ||
           fail_in(reader->err, "%s", limit);
}

/* The verdicts that the rest of a line names; 0 if it names one that only a person can give. */
static unsigned verdicts_named(const char *line)
{
    static const struct verdict_name {
        const char *name;
        unsigned set;
    } names[] = {
        {"CORRECT", SET_AC},       {"ACCEPTED", SET_AC},          {"WRONG-ANSWER", SET_WA},
        {"NO-OUTPUT", SET_WA},     {"TIMELIMIT", SET_TLE},        {"TIME-LIMIT-EXCEEDED", SET_TLE},
        {"RUN-ERROR", SET_CRASH},  {"RUN-TIME-ERROR", SET_CRASH}, {"OUTPUT-LIMIT", SET_OLE},
        {"MEMORY-LIMIT", SET_MLE}, {"COMPILER-ERROR", SET_CE},
    };
    SCOPED(drop_text) char *spelled = text_replace(line, "_", "-");
    SCOPED(list_free) struct list words = list_of_pieces(spelled, BLANKS ",*/)}");
    unsigned set = 0;
    EACH (word, words.items) {
        const struct verdict_name *known = ROW_NAMED(names, *word);
        set |= known ? known->set : 0;
    }
    return set;
}

/* Returns whether the solution states a score. */
static bool read_tags(struct reader *reader, struct solution *solution)
{
    SCOPED(buffer_free) struct buffer text = {0};
    solution_text(reader, solution, &text);
    SCOPED(drop_text) char *results = solution_tag(&text, "@EXPECTED_RESULTS@:");
    SCOPED(drop_text) char *score = solution_tag(&text, "@EXPECTED_SCORE@:");
    /* In the format's own four folders, the folder decides. */
    if (results &&
        !path_matches(LIST("accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"),
                      solution->source.name)) {
        struct expectation tagged = {.origin = "@EXPECTED_RESULTS@",
                                     .overall = verdicts_named(results)};
        solution->expectation_count = 0;
        if (tagged.overall)
            solution_expect(reader, solution, tagged);
    }
    SCOPED(list_free) struct list words = list_of_pieces(score ? score : "", BLANKS "*/");
    double points = 0;
    if (words.count && text_to_number(words.items[0], &points))
        solution_expect_score(reader, solution, "@EXPECTED_SCORE@", points, points);
    return score != NULL;
}

bool domjudge_read_expectations(struct kattis *kattis)
{
    struct reader *reader = kattis->reader;
    bool tagged_scores = false;
    struct problem *problem = reader->problem;
    const char *path = NULL;
    SCOPED(drop_json) cJSON *details = NULL;
    if (!reader_json(reader, "submissions.json", &path, &details))
        return false;
    for (size_t i = 0; i < problem->jury.solution_count; i++) {
        struct source *source = &problem->jury.solutions[i].source;
        tagged_scores |= read_tags(reader, &problem->jury.solutions[i]);
        SCOPED(drop_text) char *key = xformat("submissions/%s/", source->name);
        if (!json_text(json_member(details, key), "entry_point", reader->arena, &source->entry,
                       reader->err))
            return fail_in(reader->err, "%s", path);
    }
    /* DOMjudge reads testdata.yaml in a way of its own, and only these signs tell its packages. */
    kattis->domjudge_scoring =
        problem->scored && kattis->version == KATTIS_LEGACY &&
        (tagged_scores || listing_find(&reader->top, "domjudge-problem.ini"));
    if (kattis->domjudge_scoring) {
        problem->format = "domjudge";
        kattis->is_domjudge = true;
        problem->checker.scores_rejections = problem->interactor.scores_rejections = true;
    }
    return true;
}
