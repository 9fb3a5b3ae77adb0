/* How an Italian task is scored: by its subtasks, or by CMS's score type and its parameters. */
#include "package/cms/cms.h"

#include "base/text.h"
#include "syntax/pattern.h"

#include <strings.h>

static const struct score_type {
    const char *name;
    enum score_rule rule;
} score_types[] = {
    {"Sum", SCORE_SUM},          {"GroupMin", SCORE_MIN},       {"min", SCORE_MIN},
    {"GroupMul", SCORE_PRODUCT}, {"GroupThreshold", SCORE_MIN},
};

static bool read_rule(struct cms *cms, const char *name, enum score_rule *rule)
{
    const struct score_type *type = ROW_NAMED(score_types, name);
    if (!type)
        return fail(cms->reader->err, 0,
                    "the score_type %s is not supported, only Sum, GroupMin, GroupMul and "
                    "GroupThreshold",
                    name);
    *rule = type->rule;
    return true;
}

static bool to_points(const cJSON *node, double *points)
{
    return cJSON_IsString(node) && yaml_to_number(node->valuestring, points) && *points >= 0 &&
           *points <= MOST_POINTS;
}

static bool put_matching(struct cms *cms, const char *expression)
{
    struct reader *reader = cms->reader;
    struct subtasks *all = &cms->all;
    SCOPED(pattern_free) struct pattern pattern = {0};
    if (!pattern_compile(expression, false, &pattern, reader->err))
        return false;
    all->memberships += all->test_count / 16; /* so that many patterns cannot take long */
    for (size_t i = 0; i < all->test_count; i++) {
        bool matches = false;
        if (!pattern_match(&pattern, all->tests[i].name, &matches, reader->err) ||
            (matches && !subtasks_put(reader, all, all->count - 1, i)))
            return false;
    }
    return true;
}

static bool put_named(struct cms *cms, const cJSON *names)
{
    struct subtasks *all = &cms->all;
    EACH_ITEM (name, names) {
        int64_t number = -1;
        if (!cJSON_IsString(name) || !text_to_integer(name->valuestring, &number) || number < 0 ||
            (size_t)number >= all->test_count)
            return fail(cms->reader->err, 0, "testcases must list tests by their numbers");
        if (!subtasks_put(cms->reader, all, all->count - 1, (size_t)number))
            return false;
    }
    return true;
}

/* `which` is a list of names, a pattern, or a count of the tests from *next on. */
static bool put_tests(struct cms *cms, const cJSON *which, size_t *next)
{
    struct reader *reader = cms->reader;
    int64_t count = 0;
    if (cJSON_IsArray(which))
        return put_named(cms, which);
    if (!cJSON_IsString(which))
        return fail(reader->err, 0, "a subtask needs a count of tests, or a pattern");
    /* Tests are named 000, 001, ..., and so a pattern may look like a number. */
    if (yaml_is_quoted(which) || (*which->valuestring == '0' && which->valuestring[1]) ||
        !text_to_integer(which->valuestring, &count))
        return put_matching(cms, which->valuestring);
    if (count < 0 || (size_t)count > cms->all.test_count - *next)
        return fail(reader->err, 0, "the subtasks count more tests than the %zu that there are",
                    cms->all.test_count);
    while (count--) {
        if (!subtasks_put(reader, &cms->all, cms->all.count - 1, (*next)++))
            return false;
    }
    return true;
}

/* Then a subtask's third item is its threshold, and not its title. */
static bool has_thresholds(const struct cms *cms)
{
    const char *type = cJSON_GetStringValue(yaml_member(cms->yaml, "score_type"));
    return type && strcasecmp(type, "GroupThreshold") == 0;
}

static bool replace_subtasks(struct cms *cms, const cJSON *parameters, enum score_rule rule)
{
    struct reader *reader = cms->reader;
    struct subtasks *all = &cms->all;
    const struct subtasks before = *all;
    bool same_count = before.count == (size_t)cJSON_GetArraySize(parameters);
    size_t next = 0;
    all->items = NULL;
    all->count = 0;
    if (!same_count)
        cms->validation_count = 0; /* they were for other subtasks */
    EACH_ITEM (item, parameters) {
        bool is_map = cJSON_IsObject(item);
        const cJSON *points = is_map ? yaml_member(item, "max_score") : item->child;
        struct subtask subtask = {.name = same_count ? before.items[all->count].name : NULL,
                                  .score_rule = rule};
        if (!to_points(points, &subtask.points))
            return fail(reader->err, 0, "a subtask must be [points, count] or [points, pattern]");
        const cJSON *third = is_map ? yaml_member(item, "threshold") : cJSON_GetArrayItem(item, 2);
        const char *title = has_thresholds(cms) ? NULL : cJSON_GetStringValue(third);
        if (has_thresholds(cms) && !(to_points(third, &subtask.threshold) && subtask.threshold > 0))
            return fail(
                reader->err, 0,
                "GroupThreshold needs [points, tests, threshold], with a threshold above 0");
        if (title && *title)
            subtask.name = subtasks_find(all, title) == all->count ? title : NULL;
        if (!subtasks_add(reader, all, subtask) ||
            !put_tests(cms, is_map ? yaml_member(item, "testcases") : points->next, &next))
            return false;
    }
    cms->has_subtasks = true;
    return true;
}

static bool apply_parameters(struct cms *cms, const cJSON *parameters, enum score_rule rule)
{
    struct reader *reader = cms->reader;
    struct subtasks *all = &cms->all;
    double each = 0;
    if (cJSON_IsArray(parameters))
        return replace_subtasks(cms, parameters, rule);
    if (rule != SCORE_SUM || !to_points(parameters, &each))
        return fail(reader->err, 0, "give a test's points for Sum, and else a list of subtasks");
    all->items = NULL;
    all->count = 0;
    cms->validation_count = cms->has_subtasks ? 0 : cms->validation_count;
    cms->has_subtasks = false;
    bool put = subtasks_add(
        reader, all,
        (struct subtask){.points = each * (double)all->test_count, .score_rule = rule});
    for (size_t i = 0; put && i < all->test_count; i++)
        put = subtasks_put(reader, all, 0, i);
    return put;
}

bool cms_read_scores(struct cms *cms)
{
    struct reader *reader = cms->reader;
    struct subtasks *all = &cms->all;
    const cJSON *parameters = yaml_member(cms->yaml, "score_type_parameters");
    const char *type = NULL;
    double total = 100, stated = -1;
    bool sums = !cms->has_subtasks || (cms->is_task_makers && all->count == 1);
    enum score_rule rule = sums ? SCORE_SUM : SCORE_MIN;
    if (!yaml_text(reader, cms->yaml, "score_type", &type) ||
        !yaml_number(reader, cms->yaml, "total_value", 0, MOST_POINTS, &total) ||
        !yaml_number(reader, cms->yaml, "n_input", 0, MOST_TESTS, &stated) ||
        (type && !read_rule(cms, type, &rule)))
        return false;
    bool miscounts = stated >= 0 && stated != (double)all->test_count;
    if (miscounts && cms->has_recipe && !parameters)
        reader_warn(reader, cms->manifest,
                    "n_input is %.0f, but there are %zu tests; as in task-maker, they all count",
                    stated, all->test_count);
    else if (miscounts)
        return fail(reader->err, 0,
                    "n_input is %.0f, but there are %zu tests; correct it, or add them", stated,
                    all->test_count);
    if (type && parameters && stated >= 0)
        return apply_parameters(cms, parameters, rule) ||
               fail_in(reader->err, "score_type_parameters");
    if (has_thresholds(cms))
        return fail(reader->err, 0,
                    "GroupThreshold needs score_type_parameters and n_input; add them");
    if (!cms->is_task_makers && parameters)
        reader_doubt(reader, DOUBT_SETTINGS, cms->manifest,
                     "CMS heeds score_type_parameters only with score_type and n_input; give all "
                     "three, or remove it");
    else if (!cms->is_task_makers && type)
        reader_warn(reader, cms->manifest,
                    "CMS heeds score_type only with score_type_parameters and n_input; here, "
                    "as in task-maker, score_type alone applies");
    else if (!type && !sums && all->count == 1)
        reader_warn(reader, cms->manifest,
                    "the only subtask earns its lowest share, as in CMS; task-maker would add up "
                    "its tests");
    for (size_t i = 0; i < all->count; i++) {
        all->items[i].score_rule = rule;
        all->items[i].points = cms->has_subtasks ? all->items[i].points : total;
    }
    return true;
}
