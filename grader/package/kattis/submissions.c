/* A Kattis package's example submissions, and what submissions.yaml says of them. */
#include "package/kattis/kattis.h"

#include "base/path.h"
#include "base/text.h"
#include "package/solutions.h"

enum { MOST_EXPANSIONS = 1000, MOST_RULES = 10000, LONGEST_PATTERN = 1000 };

static const char *const rule_keys[] = {
    "language", "entrypoint", "authors", "model_solution",     "permitted",
    "required", "score",      "message", "use_for_time_limit", NULL};

/* Adds every pattern that a{b,c} stands for. False past the limit. */
static bool expand_braces(const char *pattern, struct list *patterns, size_t *steps)
{
    const char *close = strchr(pattern, '}');
    const char *open = close ? memrchr(pattern, '{', (size_t)(close - pattern)) : NULL;
    if (++*steps > MOST_EXPANSIONS)
        return false;
    if (!open) {
        list_take(patterns, xstrndup(pattern, strlen(pattern) - text_ends(pattern, "/")));
        return true;
    }
    for (const char *choice = open + 1; choice <= close;) {
        size_t length = strcspn(choice, ",}");
        SCOPED(drop_text)
        char *one =
            xformat("%.*s%.*s%s", (int)(open - pattern), pattern, (int)length, choice, close + 1);
        if (!expand_braces(one, patterns, steps))
            return false;
        choice += length + 1;
    }
    return true;
}

static bool read_glob(struct reader *reader, const char *glob, const char *const **patterns)
{
    SCOPED(list_free) struct list expanded = {0};
    size_t steps = 0;
    if (strlen(glob) > LONGEST_PATTERN || !expand_braces(glob, &expanded, &steps))
        return fail(reader->err, 0, "the pattern is too long or has too many choices; split it");
    *patterns = arena_list(reader->arena, expanded.items);
    return true;
}

static bool read_verdicts(struct reader *reader, const cJSON *rule, const char *key, unsigned *set)
{
    const char *const *ids = NULL;
    if (!yaml_words(reader, rule, key, &ids))
        return false;
    if (ids)
        *set = 0;
    EACH (id, ids) {
        enum verdict verdict = VERDICT_SKIP;
        if (!verdict_from_id(*id, &verdict))
            return fail(reader->err, 0, "%s must list AC, WA, TLE or RTE, not %s", key, *id);
        *set |= verdict == VERDICT_RTE ? SET_CRASH : VERDICT_BIT(verdict);
    }
    return true;
}

static bool read_expectation(struct reader *reader, const cJSON *rule,
                             struct expectation *expectation)
{
    const char *const *score = NULL;
    if (!read_verdicts(reader, rule, "permitted", &expectation->permitted) ||
        !read_verdicts(reader, rule, "required", &expectation->required) ||
        !yaml_text(reader, rule, "message", &expectation->message) ||
        !yaml_words(reader, rule, "score", &score))
        return false;
    if (yaml_member(rule, "permitted")) {
        expectation->permitted_is_advice = false;
        expectation->overall = 0;
    }
    const cJSON *use = yaml_member(rule, "use_for_time_limit");
    const char *bound = cJSON_IsString(use) ? use->valuestring : "";
    if (text_is(bound, "lower") && !expectation->permitted)
        expectation->permitted = SET_AC | SET_WA | SET_CRASH;
    if (text_is(bound, "upper"))
        expectation->required = SET_TLE;
    expectation->untimed |= yaml_is_false(use);
    if (!score)
        return true;
    size_t count = list_length(score);
    expectation->has_score = true;
    return (count <= 2 && text_to_number(score[0], &expectation->least_score) &&
            text_to_number(score[count - 1], &expectation->most_score)) ||
           fail(reader->err, 0, "score must be a number or a list of two");
}

static void expect_if_anything(struct reader *reader, struct solution *solution,
                               struct expectation expectation)
{
    if (expectation.permitted || expectation.required || expectation.has_score ||
        expectation.message)
        solution_expect(reader, solution, expectation);
}

static bool apply_rule(struct reader *reader, const cJSON *rule, struct solution *solution)
{
    const char *name = solution->source.name;
    size_t folder_length = strcspn(name, "/");
    /* A bare folder name changes what that folder promises; any other pattern adds to it. */
    bool overrides =
        strlen(rule->string) == folder_length && strncmp(rule->string, name, folder_length) == 0 &&
        solution->expectation_count && text_starts(solution->expectations[0].origin, "the folder");
    const struct expectation blank = {.origin = "submissions.yaml"};
    struct expectation whole = blank;
    if (!yaml_text(reader, rule, "language", &solution->source.language) ||
        !yaml_text(reader, rule, "entrypoint", &solution->source.entry) ||
        !read_expectation(reader, rule, overrides ? &solution->expectations[0] : &whole))
        return false;
    expect_if_anything(reader, solution, whole);
    /* Alone, opting out can only mean the promises that are made elsewhere. */
    bool only_opts_out = whole.untimed && !whole.permitted && !whole.required;
    for (size_t i = 0; only_opts_out && i < solution->expectation_count; i++)
        solution->expectations[i].untimed = true;
    EACH_ITEM (inner, rule) {
        struct expectation part = blank;
        if (list_has(rule_keys, inner->string) || !cJSON_IsObject(inner))
            continue;
        if (!read_glob(reader, inner->string, &part.scope) ||
            !read_expectation(reader, inner, &part))
            return fail_in(reader->err, "%s", inner->string);
        expect_if_anything(reader, solution, part);
    }
    return solution->expectation_count <= MOST_RULES ||
           fail(reader->err, 0, "more than %d rules for one submission", MOST_RULES);
}

static bool read_rule(struct reader *reader, const char *path, const cJSON *rule)
{
    struct problem *problem = reader->problem;
    const char *const *patterns = NULL;
    if (!cJSON_IsObject(rule) && !cJSON_IsNull(rule))
        return fail(reader->err, 0, "it must be a map, with indented keys below it");
    if (!read_glob(reader, rule->string, &patterns))
        return false;
    bool used = false;
    for (size_t i = 0; i < problem->jury.solution_count; i++) {
        if (!path_matches(patterns, problem->jury.solutions[i].source.name))
            continue;
        used = true;
        if (!apply_rule(reader, rule, &problem->jury.solutions[i]))
            return false;
    }
    if (!used)
        reader_warn(reader, path, "%s matches no submission", rule->string);
    EACH_ITEM (inner, rule) {
        if (!list_has(rule_keys, inner->string) && !cJSON_IsObject(inner))
            reader_warn(reader, path, "the key %s is unknown and has no effect", inner->string);
    }
    return true;
}

static bool read_rules(struct reader *reader, const char *folder)
{
    const char *path = NULL;
    SCOPED(drop_json) cJSON *yaml = NULL;
    if (!reader_find(reader, folder, "submissions.yaml", &path) || !yaml_load(reader, path, &yaml))
        return false;
    if (cJSON_GetArraySize(yaml) > MOST_RULES)
        return fail(reader->err, 0, "%s has more than %d patterns", path, MOST_RULES);
    EACH_ITEM (rule, yaml) {
        if (!read_rule(reader, path, rule))
            return fail_in(reader->err, "%s: %s", path, rule->string);
    }
    return true;
}

/* Since 2025-09, whatever may not time out bounds the limit from below. */
static enum timing_role timing_role_of(const struct solution *solution, bool only_accepted)
{
    enum timing_role role = TIMING_NONE;
    for (size_t i = 0; i < solution->expectation_count; i++) {
        const struct expectation *promise = &solution->expectations[i];
        if (promise->untimed)
            continue;
        if (promise->required == SET_TLE)
            return TIMING_TOO_SLOW;
        bool never_slow = promise->permitted && !(promise->permitted & (SET_TLE | SET_CE));
        if (!promise->scope && (only_accepted ? promise->permitted == SET_AC : never_slow))
            role = TIMING_FAST_ENOUGH;
    }
    return role;
}

bool kattis_read_submissions(struct kattis *kattis)
{
    struct reader *reader = kattis->reader;
    struct problem *problem = reader->problem;
    struct listing listing;
    enum folder_dialect dialect = kattis->legacy_grading           ? FOLDERS_LEGACY
                                  : kattis->version == KATTIS_2025 ? FOLDERS_2025
                                                                   : FOLDERS_NATIVE;
    if (!reader_list_inner(reader, problem->folder, "submissions", &listing) ||
        !solutions_read(reader, &listing, dialect) || !domjudge_read_expectations(kattis) ||
        (listing.path && !read_rules(reader, listing.path)))
        return false;
    for (size_t i = 0; i < problem->jury.solution_count; i++) {
        struct solution *solution = &problem->jury.solutions[i];
        struct source *source = &solution->source;
        solution->timing_role = timing_role_of(solution, dialect != FOLDERS_2025);
        if (!source->language)
            source->language = kattis_python_version(kattis, source->path);
        /* Juries set their limits by PyPy. */
        if (source->language && text_is(source->language, "python3"))
            source->faster_language = "pypy3";
    }
    solutions_choose_main(reader);
    return true;
}
