/* Our own format: problem.json, in which every key is optional. */
#include "package/formats.h"

#include "base/json.h"
#include "base/text.h"
#include "package/native/jury.h"
#include "package/native/manifest.h"
#include "package/solutions.h"
#include "package/subtasks.h"
#include "package/unit_tests.h"
#include "package/validation_cases.h"

enum { NEWEST_FORMAT = 1 };

static const char *const manifest_keys[] = {"format",
                                            "name",
                                            "url",
                                            "time_limit",
                                            "memory_limit",
                                            "output_limit",
                                            "tests",
                                            "solutions",
                                            "checker",
                                            "interactor",
                                            "validator",
                                            "generator",
                                            "protocol",
                                            "checker_args",
                                            "passes",
                                            "input_file",
                                            "output_file",
                                            "float_tolerance",
                                            "absolute_tolerance",
                                            "relative_tolerance",
                                            "ignore_case",
                                            "exact_space",
                                            "scoring",
                                            "subtasks",
                                            "scores",
                                            "recipe",
                                            "expect",
                                            "generator_args",
                                            "kind",
                                            "checker_score",
                                            "drivers",
                                            "manager",
                                            "processes",
                                            "channel",
                                            "match",
                                            "cases",
                                            "unit_tests",
                                            "setup",
                                            "provides",
                                            "objective",
                                            NULL};

struct native {
    struct reader *reader;
    const cJSON *json;
    struct test pattern; /* what all tests share */
    enum score_rule score_rule;
    struct pairs pairs;
    bool *placed, *units_placed; /* for each pair and function: whether it is a test yet */
    struct subtasks all, cases;
};

static bool read_score_rule(struct reader *reader, const cJSON *json, enum score_rule *rule)
{
    const char *name = NULL;
    struct error why;
    return json_text(json, "scoring", &reader->temporary, &name, reader->err) &&
           (!name || subtasks_find_rule(name, rule, &why) ||
            fail(reader->err, 0, "\"scoring\" %s", why.text));
}

static bool read_settings(struct native *native)
{
    struct reader *reader = native->reader;
    struct problem *problem = reader->problem;
    struct error *err = reader->err;
    const cJSON *json = native->json;
    int format = NEWEST_FORMAT;
    /* First, since a newer format may have keys that this one does not know. */
    if (!manifest_whole(json, "format", 1000000, &format, err))
        return false;
    if (format > NEWEST_FORMAT)
        return fail(err, 0, "it has format %d, and this grader reads up to %d; update the grader",
                    format, NEWEST_FORMAT);
    double seconds = 0, memory = 0, output = 0;
    const char *input_file = NULL, *output_file = NULL;
    if (!json_only_keys(json, manifest_keys, err) ||
        !json_text(json, "name", reader->arena, &problem->title, err) ||
        !json_text(json, "url", reader->arena, &problem->url, err) ||
        !json_number(json, "time_limit", LEAST_SECONDS, MOST_SECONDS, &seconds, err) ||
        !json_number(json, "memory_limit", 1, MOST_MIB, &memory, err) ||
        !json_number(json, "output_limit", 1, MOST_MIB, &output, err) ||
        !manifest_whole(json, "passes", MOST_PASSES, &problem->most_passes, err) ||
        !json_text(json, "input_file", &reader->temporary, &input_file, err) ||
        !json_text(json, "output_file", &reader->temporary, &output_file, err))
        return false;
    reader_set_limits(reader, seconds, memory, output);
    return reader_stream_name(reader, input_file, &problem->input_file) &&
           reader_stream_name(reader, output_file, &problem->output_file) &&
           read_score_rule(reader, json, &native->score_rule);
}

static bool read_objective(struct reader *reader, const cJSON *json)
{
    const char *name = NULL;
    struct error why;
    if (!json_text(json, "objective", &reader->temporary, &name, reader->err))
        return false;
    if (!name)
        return true;
    EACH (key, LIST("scoring", "checker_score")) {
        if (json_member(json, *key))
            return fail(reader->err, 0, "\"%s\" does not apply beside \"objective\"; remove it",
                        *key);
    }
    reader->options.has_objective = true;
    return objective_find(name, &reader->problem->objective, &why) ||
           fail(reader->err, 0, "\"objective\" %s", why.text);
}

static bool read_comparison(struct native *native)
{
    struct error *err = native->reader->err;
    const cJSON *json = native->json;
    struct comparison *comparison = &native->pattern.comparison;
    const double most = 1e18;
    if (!json_number(json, "float_tolerance", 0, most, &comparison->absolute_tolerance, err))
        return false;
    comparison->relative_tolerance = comparison->absolute_tolerance;
    comparison->numeric = json_member(json, "float_tolerance") ||
                          json_member(json, "absolute_tolerance") ||
                          json_member(json, "relative_tolerance");
    return json_number(json, "absolute_tolerance", 0, most, &comparison->absolute_tolerance, err) &&
           json_number(json, "relative_tolerance", 0, most, &comparison->relative_tolerance, err) &&
           native_read_match(native->reader, json, comparison) &&
           json_bool(json, "ignore_case", &comparison->ignore_case, err) &&
           json_bool(json, "exact_space", &comparison->exact_space, err) &&
           json_list(json, "checker_args", native->reader->arena, &native->pattern.checker_args,
                     err);
}

/* Adds a subtask of the pairs not yet placed that are samples, or not, and start with `prefix`. */
static bool place_tests(struct native *native, struct subtask subtask, struct test pattern,
                        const char *prefix)
{
    if (!subtasks_add(native->reader, &native->all, subtask))
        return false;
    for (size_t i = 0; i < native->pairs.count; i++) {
        const struct pair *pair = &native->pairs.items[i];
        if (native->placed[i] || pair->sample != pattern.sample || !text_starts(pair->name, prefix))
            continue;
        native->placed[i] = true;
        pattern.name = pair->name;
        pattern.input = pair->input;
        pattern.answer = pair->answer;
        pattern.recipe = pair->recipe;
        if (!subtasks_append(native->reader, &native->all, pattern))
            return false;
    }
    return true;
}

static bool read_requirements(struct native *native, const cJSON *json, struct subtask *subtask)
{
    struct reader *reader = native->reader;
    const char *const *names = NULL;
    if (!json_list(json, "requires", &reader->temporary, &names, reader->err))
        return false;
    EACH (name, names) {
        size_t index = subtasks_find(&native->all, reader_join(reader, "secret", *name));
        if (index == native->all.count)
            return fail(reader->err, 0, "it requires \"%s\", which is no earlier subtask", *name);
        indexes_add(reader, &subtask->gates, index);
    }
    return true;
}

static bool read_subtask(struct native *native, const cJSON *json)
{
    struct reader *reader = native->reader;
    struct error *err = reader->err;
    struct subtask subtask = {.score_rule = native->score_rule};
    struct test pattern = native->pattern;
    const char *name = NULL;
    if (!json_only_keys(json, LIST("name", "points", "scoring", "requires"), err) ||
        !json_text(json, "name", reader->arena, &name, err) ||
        !json_number(json, "points", 0, MOST_POINTS, &subtask.points, err) ||
        !read_score_rule(reader, json, &subtask.score_rule) ||
        !read_requirements(native, json, &subtask))
        return false;
    if (!name || !json_member(json, "points"))
        return fail(err, 0, "it needs a \"name\" and \"points\"");
    subtask.name = reader_join(reader, "secret", name);
    if (subtasks_find(&native->all, subtask.name) < native->all.count)
        return fail(err, 0, "the name \"%s\" is taken; give each subtask its own", name);
    reader_validate_with(reader, &pattern, LIST("--group", name));
    size_t before = native->all.test_count;
    return place_tests(native, subtask, pattern,
                       arena_format(&reader->temporary, "%s/", subtask.name)) &&
           native_place_unit_tests(reader, name, native->units_placed, &native->all) &&
           (native->all.test_count > before ||
            fail(err, 0, "it has no tests; put them in %s/ in the tests folder, or in the recipe",
                 subtask.name));
}

static bool read_subtasks(struct native *native, const cJSON *subtasks)
{
    enum { MOST_LISTED = 1000 };
    struct reader *reader = native->reader;
    if (!cJSON_IsArray(subtasks) || cJSON_GetArraySize(subtasks) > MOST_LISTED)
        return fail(reader->err, 0, "\"subtasks\" must be a list in [ ] of at most %d",
                    MOST_LISTED);
    size_t number = 1;
    for (const cJSON *subtask = subtasks->child; subtask; subtask = subtask->next, number++) {
        if (!read_subtask(native, subtask))
            return fail_in(reader->err, "subtask %zu", number);
    }
    return true;
}

/* Beside tests in files, cases that state no points are further tests like those. */
static bool cases_have_points(const struct native *native, bool has_others)
{
    bool stated = native->reader->problem->unit_tests.framework != NULL;
    EACH_ITEM (item, json_member(native->json, "cases"))
        stated |= json_member(item, "points") != NULL;
    return native->cases.test_count && (stated || !has_others);
}

static bool add_cases(struct native *native, bool with_points)
{
    bool states_rule = json_member(native->json, "scoring");
    struct subtask own = {.name = "cases",
                          .unlisted = true,
                          .tests_have_points = true,
                          .score_rule = states_rule && native->score_rule != SCORE_SUM
                                            ? SCORE_ALL_OR_NOTHING
                                            : SCORE_SUM};
    return (!with_points || subtasks_add(native->reader, &native->all, own)) &&
           native_place_cases(native->reader, &native->cases, &native->all);
}

static bool read_groups(struct native *native)
{
    struct reader *reader = native->reader;
    struct problem *problem = reader->problem;
    const cJSON *subtasks = json_member(native->json, "subtasks");
    if (cJSON_IsArray(subtasks) && !subtasks->child)
        subtasks = NULL;
    bool scored = subtasks || native->score_rule != SCORE_ALL_OR_NOTHING, only_samples = !subtasks;
    for (size_t i = 0; i < native->pairs.count; i++)
        only_samples &= native->pairs.items[i].sample;
    native->placed = arena_alloc(&reader->temporary, native->pairs.count * sizeof(bool));
    native->units_placed = unit_tests_no_choice(reader);
    if (!subtasks && !native_add_unit_tests(reader, false, native->units_placed, &native->cases))
        return false;
    bool own_points = cases_have_points(native, !subtasks && !only_samples);
    bool only_cases = own_points && only_samples;
    scored |= own_points;
    only_samples &= !only_cases;
    struct subtask rest = subtasks || only_cases ? subtasks_of_the_rest(0, SCORE_ALL_OR_NOTHING)
                                                 : subtasks_of_the_rest(100, native->score_rule);
    struct subtask samples = subtasks_of_samples();
    struct test sample = native->pattern;
    sample.sample = true;
    if (only_samples) { /* then they earn the points */
        samples = rest;
        samples.name = "sample";
        rest.points = 0;
    } else if (scored) {
        sample.checker_score = CHECKER_SCORE_IGNORED; /* a part of the points is no failure */
    }
    if (!place_tests(native, samples, sample, "") ||
        (subtasks && !read_subtasks(native, subtasks)) ||
        !native_add_unit_tests(reader, true, native->units_placed, &native->cases))
        return false;
    size_t placed = native->all.test_count;
    if (!place_tests(native, rest, native->pattern, ""))
        return false;
    size_t count = native->all.test_count - placed;
    if (!add_cases(native, own_points) || !subtasks_declare(reader, &native->all))
        return false;
    problem->scored = scored && (problem->scored || !own_points);
    problem->groups[0].score_rule = scored ? SCORE_SUM : SCORE_ALL_OR_NOTHING;
    if (!subtasks || !count)
        return true;
    const struct test *first = &problem->tests[placed];
    reader_warn(reader, first->input ? first->input : first->recipe->input_place,
                count == 1 ? "%zu test, this one, is in no subtask and earns no points%s"
                           : "%zu tests, from this one on, are in no subtask and earn no points%s",
                count, "; a subtask's tests go in secret/NAME/");
    return true;
}

static bool read_solutions(struct native *native)
{
    struct reader *reader = native->reader;
    const char *path = NULL;
    struct listing listing;
    if (!manifest_path(reader, native->json, "solutions", &path) ||
        !(path ? reader_list(reader, path, &listing)
               : reader_list_inner(reader, reader->top.path, "solutions", &listing)))
        return false;
    listing_sort(&listing);
    if (!solutions_read(reader, &listing, FOLDERS_NATIVE))
        return false;
    solutions_choose_main(reader);
    return true;
}

/* Before tests are looked for, so that the files of the cases are not taken for some. */
static bool read_assignment(struct native *native)
{
    struct reader *reader = native->reader;
    if (json_member(native->json, "match") && reader->problem->checker.source.path)
        return fail(reader->err, 0,
                    "\"match\" does not apply beside a checker; remove one of them");
    if (!native_read_setup(reader, native->json) || !native_read_unit_tests(reader, native->json) ||
        !native_read_cases(reader, native->json, native->pattern, &native->cases))
        return false;
    reader_drop_claimed(reader, &reader->top);
    native->pairs.may_be_empty = native->cases.test_count || reader->problem->unit_tests.framework;
    return true;
}

bool native_read(struct reader *reader)
{
    const char *manifest = NULL;
    SCOPED(drop_json) cJSON *json = NULL;
    if (!reader_json(reader, "problem.json", &manifest, &json))
        return false;
    struct native native = {.reader = reader, .json = json, .all.disjoint = true};
    if (!read_settings(&native) || !read_objective(reader, json) || !read_comparison(&native) ||
        !native_read_drivers(reader, json, manifest) || !native_read_tools(reader, json) ||
        !read_solutions(&native) || !read_assignment(&native))
        return fail_in(reader->err, "%s", manifest);
    if (!native_find_tests(reader, json, &native.pairs) ||
        !validation_cases_read(reader, native.pattern))
        return false;
    return (read_groups(&native) && native_read_promises(reader, json)) ||
           fail_in(reader->err, "%s", manifest);
}
