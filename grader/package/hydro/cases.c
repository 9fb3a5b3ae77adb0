/* The subtasks and cases of a Hydro configuration, with their limits and points. */
#include "package/hydro/hydro.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"

#include <math.h>
#include <strings.h>

enum { MOST_RATES = 100 };

struct unit {
    const char *name;
    double worth;
};

/* A bare time is in milliseconds if it is a whole number, and in seconds if it has a point. */
static const struct unit time_units[] = {{"s", SECOND_US}, {"ms", MS_US}, {"m", MS_US}, {"us", 1},
                                         {"u", 1},         {"", MS_US},   {NULL, 0}};
static const struct unit memory_units[] = {{"k", KIB}, {"kb", KIB}, {"m", MIB}, {"mb", MIB},
                                           {"g", GIB}, {"gb", GIB}, {"", MIB},  {NULL, 0}};

static bool read_amount(struct reader *reader, const cJSON *map, const char *key,
                        const struct unit *units, double most, int64_t *amount)
{
    const char *text = NULL;
    if (!yaml_text(reader, map, key, &text))
        return false;
    if (!text)
        return true;
    size_t length = strspn(text, "0123456789.");
    SCOPED(drop_text) char *digits = xstrndup(text, length);
    const struct unit *unit = units;
    double number = 0;
    while (unit->name && strcasecmp(unit->name, text + length + strspn(text + length, " ")) != 0)
        unit++;
    if (units == time_units && !text[length] && strchr(text, '.'))
        unit = &time_units[0];
    if (!unit->name || !text_to_number(digits, &number) || number * unit->worth > most)
        return fail(reader->err, 0, "%s: \"%s\" is not a limit such as %s", key, text,
                    units == time_units ? "1s or 500ms" : "256m");
    if (number > 0)
        *amount = GREATER(llround(number * unit->worth), MS_US);
    return true;
}

static bool read_limits(struct reader *reader, const cJSON *map, struct limits *limits)
{
    return read_amount(reader, map, "time", time_units, MOST_SECONDS * SECOND_US,
                       &limits->time_us) &&
           read_amount(reader, map, "memory", memory_units, MOST_MIB * MIB, &limits->memory_bytes);
}

struct rate {
    const char *language;
    double time, memory;
};

struct reading {
    struct hydro *hydro;
    struct subtasks all;
    struct rate *rates;
    size_t rate_count;
    size_t case_number; /* within the subtask, from 1 */
};

/* Hydro's "cc.cc14o2" is our "cc", and its "py.pypy3" our "pypy3". */
static const char *language_of(struct reader *reader, const char *key)
{
    const char *variant = strchr(key, '.');
    return variant && text_starts(variant, ".py")
               ? arena_text(reader->arena, variant + 1)
               : arena_format(reader->arena, "%.*s", (int)strcspn(key, "."), key);
}

static bool read_languages(struct hydro *hydro)
{
    struct reader *reader = hydro->reader;
    SCOPED(list_free) struct list languages = {0};
    const char *const *keys = NULL;
    if (!yaml_words(reader, hydro->config, "langs", &keys))
        return false;
    EACH (key, keys)
        list_add(&languages, language_of(reader, *key));
    reader->problem->languages = arena_list(reader->arena, languages.items);
    return true;
}

static struct rate *rate_for(struct reading *reading, const char *key)
{
    struct reader *reader = reading->hydro->reader;
    const char *language = language_of(reader, key);
    for (size_t i = 0; i < reading->rate_count; i++) {
        if (text_is(reading->rates[i].language, language))
            return &reading->rates[i];
    }
    struct rate *rate = ARENA_PUSH(&reader->temporary, reading->rates, reading->rate_count);
    *rate = (struct rate){language, 1, 1};
    return rate;
}

static bool read_rates(struct reading *reading, const char *key, bool of_time)
{
    struct reader *reader = reading->hydro->reader;
    const cJSON *rates = NULL;
    if (!yaml_map(reader, reading->hydro->config, key, &rates))
        return false;
    if (cJSON_GetArraySize(rates) > MOST_RATES)
        return fail(reader->err, 0, "%s may name %d languages", key, MOST_RATES);
    EACH_ITEM (item, rates) {
        struct rate *rate = rate_for(reading, item->string);
        if (!yaml_number(reader, rates, item->string, 0.01, 100,
                         of_time ? &rate->time : &rate->memory))
            return fail_in(reader->err, "%s", key);
    }
    return true;
}

static void apply_rates(const struct reading *reading, struct test *test)
{
    for (size_t i = 0; i < reading->rate_count; i++) {
        const struct rate *rate = &reading->rates[i];
        *ARENA_PUSH(reading->hydro->reader->arena, test->language_limits,
                    test->language_limit_count) = (struct language_limits){
            rate->language,
            {.time_us = llround((double)test->limits.time_us * rate->time),
             .memory_bytes = llround((double)test->limits.memory_bytes * rate->memory)}};
    }
}

/* The members of a list that state no score share what is left of a total, in whole points. */
struct sharing {
    double left;
    size_t sharers;
};

static bool begin_sharing(struct reader *reader, const cJSON *list, double total,
                          struct sharing *sharing)
{
    *sharing = (struct sharing){.left = total};
    EACH_ITEM (item, list) {
        double score = 0;
        if (!cJSON_IsObject(item) || !cJSON_IsArray(list))
            return fail(reader->err, 0, "subtasks and cases must be lists of maps");
        if (!yaml_number(reader, item, "score", 0, MOST_POINTS, &score))
            return false;
        sharing->left = fmax(sharing->left - score, 0);
        sharing->sharers += score == 0;
    }
    return true;
}

static double stated_score(const cJSON *item)
{
    const char *text = cJSON_GetStringValue(yaml_member(item, "score"));
    double score = 0;
    return text && yaml_to_number(text, &score) ? score : 0;
}

static double take_score(struct sharing *sharing, const cJSON *item)
{
    if (stated_score(item) > 0)
        return stated_score(item);
    double share = floor(sharing->left / (double)sharing->sharers--);
    sharing->left -= share;
    return share;
}

/* The submitted file is named by `filename`, with the case's number for "#", or by the input. */
static bool name_output(struct reading *reading, struct test *test)
{
    struct reader *reader = reading->hydro->reader;
    const char *pattern = NULL, *content = NULL;
    if (!yaml_text(reader, reading->hydro->config, "filename", &pattern))
        return false;
    SCOPED(drop_text) char *number = xformat("%zu", reading->case_number);
    if (!pattern && !reader_text(reader, test->input, reader->arena, &content))
        content = "";
    SCOPED(drop_text) char *name = pattern ? text_replace(pattern, "#", number) : xstrdup(content);
    const char *file = text_trim(name);
    SCOPED(drop_text) char *stem = path_stem(file);
    bool is_name = *path_extension(file) && strlen(file) < 100 && !strpbrk(file, BLANKS "/");
    test->output_name = is_name ? arena_text(reader->arena, stem) : test->name;
    return true;
}

static bool add_case(struct reading *reading, const cJSON *item, struct test test)
{
    struct hydro *hydro = reading->hydro;
    struct reader *reader = hydro->reader;
    const char *input = "/dev/null", *answer = "/dev/null";
    if (!yaml_text(reader, item, "input", &input) || !yaml_text(reader, item, "output", &answer) ||
        !hydro_file(hydro, input, &test.input) || !hydro_file(hydro, answer, &test.answer) ||
        !read_limits(reader, item, &test.limits))
        return false;
    SCOPED(drop_text) char *stem = path_stem(input);
    reading->case_number++;
    if (text_is(input, "/dev/null"))
        test.name = arena_format(reader->arena, "%zu", reading->case_number);
    else /* the number of "a.in3" is in its extension */
        test.name =
            arena_text(reader->arena, strpbrk(path_extension(input), DIGITS) ? input : stem);
    test.comparison = hydro->comparison;
    apply_rates(reading, &test);
    return (reader->problem->kind != KIND_OUTPUT_ONLY || name_output(reading, &test)) &&
           subtasks_append(reader, &reading->all, test);
}

static bool add_subtask(struct reading *reading, const cJSON *item, const char *type,
                        const char *name, double score)
{
    static const enum score_rule rules[] = {SCORE_MIN, SCORE_SUM, SCORE_MAX};
    struct reader *reader = reading->hydro->reader;
    const cJSON *cases = yaml_member(item, "cases");
    struct test test = {.limits = reader->problem->limits};
    struct sharing sharing;
    size_t rule = 0;
    test.limits.output_bytes = 0;
    if (!list_choose(LIST("min", "sum", "max"), type, &rule, reader->err))
        return fail_in(reader->err, "type");
    struct subtask subtask = {.name = name, .score_rule = rules[rule], .tests_have_points = true};
    if (!read_limits(reader, item, &test.limits) ||
        !begin_sharing(reader, cases, score, &sharing) ||
        !subtasks_add(reader, &reading->all, subtask))
        return false;
    /* What it can earn at most is what its rule makes of its cases' points. */
    double most = subtask.score_rule == SCORE_MIN || !(cases && cases->child) ? score : 0;
    reading->case_number = 0;
    EACH_ITEM (one, cases) {
        if (subtask.score_rule == SCORE_SUM) {
            most += test.points = take_score(&sharing, one);
        } else {
            test.points = stated_score(one) > 0 ? stated_score(one) : score;
            if (subtask.score_rule == SCORE_MIN)
                test.points = fmin(test.points, score);
            most = (subtask.score_rule == SCORE_MIN ? fmin : fmax)(most, test.points);
        }
        if (!add_case(reading, one, test))
            return false;
    }
    reading->all.items[reading->all.count - 1].points = most;
    return true;
}

static bool read_gates(struct reading *reading, const cJSON *subtasks)
{
    struct reader *reader = reading->hydro->reader;
    struct subtask *subtask = reading->all.items;
    for (const cJSON *item = subtasks->child; item; item = item->next, subtask++) {
        const char *const *ids = NULL;
        if (!yaml_words(reader, item, "if", &ids))
            return false;
        if (list_length(ids) > reading->all.count)
            return fail(reader->err, 0, "\"if\" lists more subtasks than there are");
        EACH (id, ids) {
            size_t gate = subtasks_find(&reading->all, *id);
            if (gate < reading->all.count)
                indexes_add(reader, &subtask->gates, gate);
            else
                reader_warn(reader, reading->hydro->data.path,
                            "\"if\" names the subtask %s, which does not exist", *id);
        }
    }
    return true;
}

static bool read_subtasks(struct reading *reading, const cJSON *subtasks)
{
    struct reader *reader = reading->hydro->reader;
    struct sharing sharing;
    if (!begin_sharing(reader, subtasks, 100, &sharing))
        return false;
    EACH_ITEM (item, subtasks) {
        const char *type = "min";
        const char *id = arena_format(reader->arena, "%zu", reading->all.count + 1);
        bool read = yaml_text(reader, item, "type", &type) && yaml_text(reader, item, "id", &id);
        bool is_whole = !subtasks->child->next && strcasecmp(type, "sum") == 0;
        if (!read ||
            !add_subtask(reading, item, type, is_whole ? NULL : id, take_score(&sharing, item)))
            return fail_in(reader->err, "subtask %s", id);
    }
    return read_gates(reading, subtasks);
}

struct numbered {
    double id;
    size_t place;
    cJSON *item;
};

static int compare_numbered(const void *left, const void *right)
{
    const struct numbered *a = left, *b = right;
    if (a->id != b->id)
        return a->id < b->id ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

/* Hydro does so before it shares out points. A list in which one has no id keeps its order. */
static void sort_by_id(struct reader *reader, cJSON *list)
{
    struct numbered *all = NULL;
    size_t count = 0;
    for (cJSON *item = cJSON_IsArray(list) ? list->child : NULL; item; item = item->next) {
        const char *text = cJSON_GetStringValue(yaml_member(item, "id"));
        struct numbered next = {.place = count, .item = item};
        if (!text || !yaml_to_number(text, &next.id))
            return;
        *ARENA_PUSH(&reader->temporary, all, count) = next;
    }
    SORT(all, count, compare_numbered);
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(list, cJSON_DetachItemViaPointer(list, all[i].item));
}

static bool lists_cases(const cJSON *map)
{
    const cJSON *cases = yaml_member(map, "cases");
    return cases && cases->child;
}

bool hydro_read_cases(struct hydro *hydro)
{
    struct reader *reader = hydro->reader;
    struct reading reading = {.hydro = hydro};
    const cJSON *subtasks = yaml_member(hydro->config, "subtasks");
    bool listed = false;
    reader_set_limits(reader, 1, 256, 0);
    if (!read_limits(reader, hydro->config, &reader->problem->limits) || !read_languages(hydro) ||
        !read_rates(&reading, "time_limit_rate", true) ||
        !read_rates(&reading, "memory_limit_rate", false))
        return false;
    EACH_ITEM (item, subtasks) {
        listed |= lists_cases(item);
        sort_by_id(reader, (cJSON *)yaml_member(item, "cases"));
    }
    reader->problem->tests_are_listed = listed || lists_cases(hydro->config);
    if (!reader->problem->tests_are_listed && !hydro_find_cases(hydro))
        return false;
    subtasks = yaml_member(hydro->config, "subtasks");
    sort_by_id(reader, (cJSON *)subtasks);
    sort_by_id(reader, (cJSON *)yaml_member(hydro->config, "cases"));
    if (lists_cases(hydro->config) ? !add_subtask(&reading, hydro->config, "sum", NULL, 100)
                                   : !read_subtasks(&reading, subtasks))
        return false;
    return subtasks_declare(reader, &reading.all);
}
