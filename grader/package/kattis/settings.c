/* testdata.yaml, test_group.yaml and a test's own YAML file, in the spellings of every version. */
#include "package/kattis/kattis.h"

#include "base/text.h"

#include <math.h>
#include <strings.h>

#define LEGACY_GRADING_KEYS                                                                        \
    "on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"

static const char *const known_keys[] = {LEGACY_GRADING_KEYS,
                                         "input_validator_flags",
                                         "output_validator_flags",
                                         "scoring",
                                         "max_score",
                                         "score_aggregation",
                                         "require_pass",
                                         "args",
                                         "input_validator_args",
                                         "output_validator_args",
                                         "input_visualizer_args",
                                         "output_visualizer_args",
                                         "static_validator_args",
                                         "full_feedback",
                                         "hint",
                                         "description",
                                         NULL};

struct kattis_settings kattis_default_settings(void)
{
    return (struct kattis_settings){
        .stop_at_failure = true, .accept_score = 1, .greatest_score = INFINITY};
}

/* Legacy's form of a map, for a single validator. */
static bool is_name_and_flags(const cJSON *node)
{
    return cJSON_IsString(yaml_member(node, "name")) && yaml_member(node, "flags");
}

static bool read_input_args(struct reader *reader, const cJSON *yaml, const char *key,
                            struct kattis_settings *settings)
{
    enum { MOST_VALIDATORS = 1000 };
    const cJSON *node = yaml_member(yaml, key);
    if (!node)
        return true;
    bool by_name = cJSON_IsObject(node) && !is_name_and_flags(node);
    size_t count = by_name ? (size_t)cJSON_GetArraySize(node) : 1;
    if (count > MOST_VALIDATORS)
        return fail(reader->err, 0, "%s names more than %d validators", key, MOST_VALIDATORS);
    struct validator_args *args = arena_alloc(reader->arena, count * sizeof *args);
    settings->validator_args = args;
    settings->validator_args_count = count;
    if (!cJSON_IsObject(node))
        return yaml_words(reader, yaml, key, &args->args);
    if (!by_name)
        return yaml_text(reader, node, "name", &args->validator) &&
               yaml_words(reader, node, "flags", &args->args);
    for (const cJSON *item = node->child; item; item = item->next, args++) {
        args->validator = arena_text(reader->arena, item->string);
        if (!yaml_words(reader, node, item->string, &args->args))
            return false;
    }
    return true;
}

static bool read_arguments(struct reader *reader, const cJSON *yaml,
                           struct kattis_settings *settings)
{
    const cJSON *flags = yaml_member(yaml, "output_validator_flags");
    bool named = is_name_and_flags(flags);
    return yaml_words(reader, yaml, "args", &settings->args) &&
           yaml_words(reader, named ? flags : yaml, named ? "flags" : "output_validator_flags",
                      &settings->output_validator_args) &&
           yaml_words(reader, yaml, "output_validator_args", &settings->output_validator_args) &&
           read_input_args(reader, yaml, "input_validator_flags", settings) &&
           read_input_args(reader, yaml, "input_validator_args", settings);
}

/* For a key that has one of two words. */
static bool read_switch(struct reader *reader, const cJSON *yaml, const char *key, const char *on,
                        const char *off, bool *value)
{
    size_t index = !*value;
    if (!yaml_choice(reader, yaml, key, LIST(on, off), &index))
        return fail(reader->err, 0, "%s must be %s or %s", key, on, off);
    *value = !index;
    return true;
}

static bool read_legacy_grading(struct reader *reader, const cJSON *yaml,
                                struct kattis_settings *settings)
{
    const char *const *range = NULL;
    if (!read_switch(reader, yaml, "on_reject", "break", "continue", &settings->stop_at_failure) ||
        !read_switch(reader, yaml, "grading", "custom", "default", &settings->custom_grader) ||
        !yaml_words(reader, yaml, "grader_flags", &settings->grader_flags) ||
        !yaml_number(reader, yaml, "accept_score", -MOST_POINTS, MOST_POINTS,
                     &settings->accept_score) ||
        !yaml_number(reader, yaml, "reject_score", -MOST_POINTS, MOST_POINTS,
                     &settings->reject_score) ||
        !yaml_words(reader, yaml, "range", &range))
        return false;
    if (!range)
        return true;
    settings->greatest_score = INFINITY;
    return (list_length(range) == 2 && (list_has(LIST("inf", "+inf"), range[1]) ||
                                        text_to_number(range[1], &settings->greatest_score))) ||
           fail(reader->err, 0, "range must be two numbers, such as 0 100 or -inf +inf");
}

static bool read_scoring(struct reader *reader, const cJSON *map, const char *score_key,
                         const char *rule_key, struct own_scoring *own)
{
    static const char *const rules[] = {
        [SCORE_ALL_OR_NOTHING] = "pass-fail", [SCORE_SUM] = "sum", [SCORE_MIN] = "min", NULL};
    const char *score = NULL;
    size_t rule = own->rule;
    if (!yaml_choice(reader, map, rule_key, rules, &rule))
        return fail(reader->err, 0, "%s must be pass-fail, sum or min", rule_key);
    own->has_rule |= yaml_member(map, rule_key) != NULL;
    own->rule = (enum score_rule)rule;
    if (!yaml_text(reader, map, score_key, &score) ||
        !yaml_words(reader, map, "require_pass", &own->require_pass) ||
        !yaml_words(reader, map, "require-pass", &own->require_pass))
        return false;
    own->has_max_score |= score != NULL;
    if (!score || !list_has_in_any_case(LIST("unbounded"), score))
        return yaml_number(reader, map, score_key, 0, MOST_POINTS, &own->max_score);
    own->max_score = INFINITY;
    return true;
}

bool kattis_read_settings(struct kattis *kattis, const char *path, struct kattis_settings *settings)
{
    struct reader *reader = kattis->reader;
    SCOPED(drop_json) cJSON *yaml = NULL;
    const cJSON *draft = NULL;
    settings->own = (struct own_scoring){.given = path != NULL};
    if (kattis->domjudge_scoring) {
        settings->grader_flags = NULL;
        settings->accept_score = 0;
        settings->greatest_score = INFINITY;
    }
    if (!path)
        return true;
    if (!yaml_load(reader, path, &yaml))
        return false;
    if (yaml_member(yaml, "static_validation_score"))
        return fail(reader->err, 0,
                    "%s: static validators are not supported; remove static_validation_score to "
                    "judge without one",
                    path);
    yaml_warn_of_keys(reader, path, yaml, known_keys, LIST(KATTIS_VITAL_KEYS));
    if (!read_arguments(reader, yaml, settings) || !read_legacy_grading(reader, yaml, settings) ||
        !yaml_map(reader, yaml, "scoring", &draft) ||
        !read_scoring(reader, draft, "score", "aggregation", &settings->own) ||
        !read_scoring(reader, draft, "max_score", "aggregation", &settings->own) ||
        !read_scoring(reader, yaml, "max_score", "score_aggregation", &settings->own))
        return fail_in(reader->err, "%s", path);
    if (kattis->legacy_grading && (settings->own.has_max_score || settings->own.has_rule))
        return fail(reader->err, 0,
                    "%s scores as 2025-09 does, in a package with legacy grading; set "
                    "problem_format_version, and use one version's keys throughout",
                    path);
    return true;
}

/* `folder` is data/ or lies under it. */
static bool find_settings(struct kattis *kattis, const char *folder, const char *name,
                          const char **path)
{
    const char *inner = folder + strlen(kattis->reader->top.path) + strlen("/data");
    const struct planned_file *planned = plan_find(&kattis->plan, inner + (*inner == '/'), name);
    *path = planned && planned->absent ? planned->source : NULL;
    return *path || reader_find(kattis->reader, folder, name, path);
}

bool kattis_settings_path(struct kattis *kattis, const char *folder, const char **path)
{
    return find_settings(kattis, folder, "test_group.yaml", path) &&
           (*path || find_settings(kattis, folder, "testdata.yaml", path));
}

static bool look_for_legacy_keys(struct kattis *kattis, const char *folder)
{
    static const char *const keys[] = {LEGACY_GRADING_KEYS, NULL};
    const char *path = NULL;
    SCOPED(drop_json) cJSON *yaml = NULL;
    if (!find_settings(kattis, folder, "testdata.yaml", &path) ||
        !yaml_load(kattis->reader, path, &yaml))
        return false;
    EACH (key, keys)
        kattis->legacy_grading |= yaml_member(yaml, *key) != NULL;
    return true;
}

bool kattis_detect_grading(struct kattis *kattis)
{
    struct reader *reader = kattis->reader;
    struct listing secret;
    kattis->legacy_grading = kattis->version == KATTIS_LEGACY;
    if (kattis->legacy_grading)
        return true;
    const char *data = reader_join(reader, reader->top.path, "data");
    if (!look_for_legacy_keys(kattis, data) || !reader_list_inner(reader, data, "secret", &secret))
        return false;
    plan_complete(reader, &kattis->plan, "secret", &secret);
    if (secret.path && !look_for_legacy_keys(kattis, secret.path))
        return false;
    EACH_ENTRY (entry, &secret) {
        if (entry->is_folder &&
            !look_for_legacy_keys(kattis, reader_join(reader, secret.path, entry->name)))
            return false;
    }
    return true;
}

static bool read_comparison(const char *const *flags, struct comparison *comparison,
                            struct error *err)
{
    *comparison = (struct comparison){.ignore_case = true};
    EACH (flag, flags) {
        bool absolute =
            list_has_in_any_case(LIST("float_tolerance", "float_absolute_tolerance"), *flag);
        bool relative =
            list_has_in_any_case(LIST("float_tolerance", "float_relative_tolerance"), *flag);
        double tolerance = 0;
        if (strcasecmp(*flag, "case_sensitive") == 0) {
            comparison->ignore_case = false;
        } else if (strcasecmp(*flag, "space_change_sensitive") == 0) {
            comparison->exact_space = true;
        } else if (!absolute && !relative) {
            return fail(err, 0, "the default output validator has no flag %s; correct it", *flag);
        } else if (!flag[1] || !text_to_number(flag[1], &tolerance) || tolerance < 0) {
            return fail(err, 0, "%s needs a number after it, such as 1e-6", *flag);
        } else {
            comparison->numeric = true;
            comparison->absolute_tolerance = absolute ? tolerance : comparison->absolute_tolerance;
            comparison->relative_tolerance = relative ? tolerance : comparison->relative_tolerance;
            flag++;
        }
    }
    return true;
}

static const char *const *concatenate(struct reader *reader, const char *const *first,
                                      const char *const *second)
{
    if (!first || !second)
        return first ? first : second;
    SCOPED(list_free) struct list both = {0};
    list_extend(&both, first);
    list_extend(&both, second);
    return arena_list(reader->arena, both.items);
}

bool kattis_apply_settings(struct kattis *kattis, const struct kattis_settings *settings,
                           struct test *test)
{
    struct reader *reader = kattis->reader;
    const struct problem *problem = reader->problem;
    const char *const *flags =
        kattis->is_domjudge && settings->output_validator_args
            ? settings->output_validator_args
            : concatenate(reader, kattis->validator_flags, settings->output_validator_args);
    test->args = settings->args;
    test->validator_args = settings->validator_args;
    test->validator_args_count = settings->validator_args_count;
    if (kattis->legacy_grading && problem->scored) {
        test->points = settings->accept_score;
        test->failed_points = settings->reject_score;
    }
    if (!problem->checker.source.path && !problem->interactor.source.path)
        return read_comparison(flags, &test->comparison, reader->err);
    test->checker_args = flags;
    return true;
}
