/* Our own format: problem.json, in which every key is optional. */
#include "package/formats.h"

#include "base/json.h"
#include "base/text.h"
#include "package/native/jury.h"
#include "package/native/manifest.h"
#include "package/solutions.h"

enum { NEWEST_FORMAT = 1 };

static const char *const manifest_keys[] = {"format",
                                            "name",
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
                                            NULL};

struct native {
    struct reader *reader;
    const cJSON *json;
    struct test pattern; /* what all tests share */
    enum score_rule score_rule;
    struct pairs pairs;
    bool *placed; /* for each pair: whether it is a test yet */
};

static bool read_score_rule(struct reader *reader, const cJSON *json, enum score_rule *rule)
{
    static const char *const names[] = {
        [SCORE_ALL_OR_NOTHING] = "all", [SCORE_SUM] = "sum", [SCORE_MIN] = "min", NULL};
    size_t index = *rule;
    bool read = manifest_choice(reader, json, "scoring", names, &index);
    *rule = (enum score_rule)index;
    return read;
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
           json_bool(json, "ignore_case", &comparison->ignore_case, err) &&
           json_bool(json, "exact_space", &comparison->exact_space, err) &&
           json_list(json, "checker_args", native->reader->arena, &native->pattern.checker_args,
                     err);
}

/* Makes tests of the pairs not yet placed that are samples, or not, and start with `prefix`. */
static bool place_tests(struct native *native, struct test pattern, const char *prefix)
{
    for (size_t i = 0; i < native->pairs.count; i++) {
        const struct pair *pair = &native->pairs.items[i];
        if (native->placed[i] || pair->sample != pattern.sample || !text_starts(pair->name, prefix))
            continue;
        native->placed[i] = true;
        pattern.name = pair->name;
        pattern.input = pair->input;
        pattern.answer = pair->answer;
        pattern.recipe = pair->recipe;
        if (native->reader->problem->kind == KIND_OUTPUT_ONLY)
            pattern.output_name = pair->name;
        if (!reader_add_test(native->reader, pattern))
            return false;
    }
    reader_share_points(native->reader, pattern.group);
    return true;
}

static bool read_requirements(struct reader *reader, const cJSON *json, struct group *group)
{
    const struct problem *problem = reader->problem;
    const char *const *names = NULL;
    if (!json_list(json, "requires", &reader->temporary, &names, reader->err))
        return false;
    EACH (name, names) {
        SCOPED(drop_text) char *full = xformat("secret/%s", *name);
        size_t index = reader_group_named(reader, full);
        if (index == problem->group_count)
            return fail(reader->err, 0, "it requires \"%s\", which is no earlier subtask", *name);
        *ARENA_PUSH(reader->arena, group->required, group->required_count) = index;
    }
    return true;
}

static bool read_subtask(struct native *native, const cJSON *json)
{
    struct reader *reader = native->reader;
    struct problem *problem = reader->problem;
    struct error *err = reader->err;
    struct group group = {.score_rule = native->score_rule, .listed = true};
    const char *name = NULL;
    if (!json_only_keys(json, LIST("name", "points", "scoring", "requires"), err) ||
        !json_text(json, "name", reader->arena, &name, err) ||
        !json_number(json, "points", 0, MOST_POINTS, &group.max_score, err) ||
        !read_score_rule(reader, json, &group.score_rule) ||
        !read_requirements(reader, json, &group))
        return false;
    if (!name || !json_member(json, "points"))
        return fail(err, 0, "it needs a \"name\" and \"points\"");
    group.name = reader_join(reader, "secret", name);
    if (reader_group_named(reader, group.name) < problem->group_count)
        return fail(err, 0, "the name \"%s\" is taken; give each subtask its own", name);
    struct validator_args *args = arena_alloc(reader->arena, sizeof *args);
    args->args = arena_list(reader->arena, LIST("--group", name));
    struct test pattern = native->pattern;
    pattern.group = reader_add_group(reader, 0, group);
    pattern.validator_args = args;
    pattern.validator_args_count = 1;
    problem->groups[0].max_score += group.max_score;
    if (!place_tests(native, pattern, arena_format(&reader->temporary, "%s/", group.name)))
        return false;
    if (!problem->groups[pattern.group].member_count)
        return fail(err, 0,
                    "it has no tests; put them in %s/ in the tests folder, or in the recipe",
                    group.name);
    return true;
}

static bool read_subtasks(struct native *native, const cJSON *subtasks)
{
    enum { MOST_SUBTASKS = 1000 };
    struct reader *reader = native->reader;
    if (!cJSON_IsArray(subtasks) || cJSON_GetArraySize(subtasks) > MOST_SUBTASKS)
        return fail(reader->err, 0, "\"subtasks\" must be a list in [ ] of at most %d",
                    MOST_SUBTASKS);
    size_t number = 1;
    for (const cJSON *subtask = subtasks->child; subtask; subtask = subtask->next, number++) {
        if (!read_subtask(native, subtask))
            return fail_in(reader->err, "subtask %zu", number);
    }
    return true;
}

static bool read_groups(struct native *native)
{
    struct reader *reader = native->reader;
    struct problem *problem = reader->problem;
    const cJSON *subtasks = json_member(native->json, "subtasks");
    if (cJSON_IsArray(subtasks) && !subtasks->child)
        subtasks = NULL;
    problem->scored = subtasks || native->score_rule != SCORE_ALL_OR_NOTHING;
    native->placed = arena_alloc(&reader->temporary, native->pairs.count * sizeof(bool));
    reader_add_group(
        reader, 0,
        (struct group){.name = "",
                       .score_rule = problem->scored ? SCORE_SUM : SCORE_ALL_OR_NOTHING,
                       .max_score = subtasks ? 0 : 100});
    struct test pattern = native->pattern;
    pattern.sample = true;
    if (problem->scored)
        pattern.checker_score = CHECKER_SCORE_IGNORED; /* a part of the points is no failure */
    pattern.group =
        reader_add_group(reader, 0, (struct group){.name = "sample", .score_ignored = true});
    if (!place_tests(native, pattern, "") || (subtasks && !read_subtasks(native, subtasks)))
        return false;
    size_t placed = problem->test_count;
    struct group rest = {.name = "secret"};
    if (!subtasks) {
        rest.score_rule = native->score_rule;
        rest.max_score = 100;
    }
    pattern = native->pattern;
    pattern.group = reader_add_group(reader, 0, rest);
    if (!place_tests(native, pattern, ""))
        return false;
    if (!subtasks || placed == problem->test_count)
        return true;
    const struct test *first = &problem->tests[placed];
    size_t count = problem->test_count - placed;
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

bool native_read(struct reader *reader)
{
    const char *manifest = NULL;
    SCOPED(drop_json) cJSON *json = NULL;
    if (!reader_manifest(reader, "problem.json", &manifest) ||
        !json_load(manifest, LARGEST_MANIFEST, &json, reader->err))
        return false;
    struct native native = {.reader = reader, .json = json};
    if (!read_settings(&native) || !read_comparison(&native) ||
        !native_read_drivers(reader, json, manifest) || !native_read_tools(reader, json) ||
        !read_solutions(&native))
        return fail_in(reader->err, "%s", manifest);
    if (!native_find_tests(reader, json, &native.pairs))
        return false;
    plain_warn_of_unused_programs(reader, "it is not used; to use it, name it in problem.json");
    return (read_groups(&native) && native_read_promises(reader, json)) ||
           fail_in(reader->err, "%s", manifest);
}
