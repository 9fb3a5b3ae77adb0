/* A Sinol package's tests, stored or made by its ingen, with their groups, limits and points. */
#include "package/sinol/sinol.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "package/programs.h"

#include <math.h>

enum { USUAL_MS = 10000, USUAL_KIB = 66000, MOST_LANGUAGES = 20 };

/* A script expects the package's layout around it, and may compile what lies in prog/. */
static const char launcher[] = "#!/bin/sh\n"
                               "mkdir -p in && cd in && script=$(echo ../prog/*ingen.sh) &&\n"
                               "exec \"$PWD/$script\"\n";

static bool stage_script(struct sinol *sinol, struct list_generator *list_generator)
{
    struct reader *reader = sinol->reader;
    const char *start = NULL;
    if (!reader_scratch_file(reader, "ingen.sh", launcher, &start) ||
        !reader_scratch_folder(reader, &list_generator->files))
        return false;
    list_generator->results = "in";
    list_generator->program =
        (struct source){.path = start, .name = list_generator->program.name, .is_tool = true};
    return reader_copy_folder(reader, sinol->programs.path,
                              reader_join(reader, list_generator->files, "prog"));
}

static bool run_ingen(struct sinol *sinol, struct listing *made)
{
    struct reader *reader = sinol->reader;
    struct list_generator list_generator = {.results = "."};
    SCOPED(drop_text) char *script_name = xformat("%singen.sh", sinol->id);
    const struct entry *script = listing_search(&sinol->programs, script_name);
    *made = (struct listing){0};
    if (script) {
        list_generator.program.name = reader_join(reader, "prog", script->name);
        if (!stage_script(sinol, &list_generator))
            return false;
    } else if (!sinol_find_tool(sinol, "ingen", &list_generator.program)) {
        return false;
    }
    if (list_generator.program.path &&
        text_starts(path_extension(list_generator.program.path), ".c"))
        list_generator.program.flags = arena_list(reader->arena, LIST("-D_INGEN"));
    return !list_generator.program.path ||
           programs_run_list_generator(reader, &list_generator, made);
}

struct input {
    const char *name; /* without the task's id: "2b" */
    long group;
    const struct listing *folder;
    const struct entry *entry;
};

struct inputs {
    struct input *items;
    size_t count;
};

static void gather_inputs(struct sinol *sinol, const struct listing *folder, struct inputs *inputs)
{
    struct reader *reader = sinol->reader;
    EACH_ENTRY (entry, folder) {
        bool is_made = folder != &sinol->inputs;
        if (!text_ends(entry->name, ".in") ||
            (is_made && listing_search(&sinol->inputs, entry->name)))
            continue;
        if (!text_starts(entry->name, sinol->id) || !is_digit(entry->name[strlen(sinol->id)])) {
            reader_doubt(reader, DOUBT_TESTS, reader_join(reader, "in", entry->name),
                         "it is no test, as it is not named like %s1a.in; rename or remove it",
                         sinol->id);
            continue;
        }
        SCOPED(drop_text) char *stem = path_stem(entry->name + strlen(sinol->id));
        *ARENA_PUSH(&reader->temporary, inputs->items, inputs->count) =
            (struct input){arena_text(reader->arena, stem),
                           text_ends(stem, "ocen") ? 0 : strtol(stem, NULL, 10), folder, entry};
    }
}

static int compare_inputs(const void *left, const void *right)
{
    const struct input *a = left, *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    return strcmp(a->name, b->name);
}

/* Reads KEY, and then KEYs by the group and by the test, each in place of the one before. */
static bool read_limit(struct reader *reader, const cJSON *map, const char *key,
                       const char *const *places, double most, double *value)
{
    SCOPED(drop_text) char *plural = xformat("%ss", key);
    const cJSON *by_place = NULL;
    bool read =
        yaml_number(reader, map, key, 1, most, value) && yaml_map(reader, map, plural, &by_place);
    EACH (place, places)
        read = read && (yaml_number(reader, by_place, *place, 1, most, value) ||
                        fail_in(reader->err, "%s", plural));
    return read;
}

/* What the map does not state is left 0. */
static bool read_limits(struct reader *reader, const cJSON *map, const char *const *places,
                        struct limits *limits)
{
    double ms = 0, kib = 0;
    if (!read_limit(reader, map, "time_limit", places, MOST_SECONDS * 1000, &ms) ||
        !read_limit(reader, map, "memory_limit", places, MOST_MIB * 1024, &kib))
        return false;
    *limits = (struct limits){.time_us = llround(ms * MS_US), .memory_bytes = llround(kib * KIB)};
    return true;
}

static bool read_test_limits(struct sinol *sinol, const char *const *places, struct test *test)
{
    struct reader *reader = sinol->reader;
    const cJSON *overrides = NULL;
    if (!read_limits(reader, sinol->config, places, &test->limits) ||
        !yaml_map(reader, sinol->config, "override_limits", &overrides))
        return false;
    EACH_ITEM (item, overrides) {
        struct language_limits own = {.language = arena_text(reader->arena, item->string)};
        if (test->language_limit_count == MOST_LANGUAGES)
            return fail(reader->err, 0, "override_limits may name %d languages", MOST_LANGUAGES);
        if (!read_limits(reader, item, places, &own.limits))
            return fail_in(reader->err, "override_limits: %s", item->string);
        *ARENA_PUSH(reader->arena, test->language_limits, test->language_limit_count) = own;
    }
    return true;
}

static bool read_answer(struct sinol *sinol, const struct input *input, struct test *test)
{
    struct reader *reader = sinol->reader;
    const struct problem *problem = reader->problem;
    SCOPED(drop_text) char *name = xformat("%s%s.out", sinol->id, input->name);
    if (problem->kind == KIND_COMMUNICATION)
        return reader_empty_file(reader, &test->answer);
    /* Under another compiler an ingen may make other inputs, which a stored answer does not fit. */
    bool is_remade = input->folder != &sinol->inputs && problem->jury.main_solution;
    return is_remade || reader_listed_file(reader, &sinol->answers, name, &test->answer);
}

static bool add_test(struct sinol *sinol, const struct input *input, bool opens_group)
{
    struct reader *reader = sinol->reader;
    SCOPED(drop_text) char *group = xformat("%ld", input->group);
    struct test test = {.name = input->name, .comparison.mode = COMPARE_TOKENS_BY_LINE};
    if (reader->problem->jury.validator_count)
        reader_validate_with(reader, &test, LIST(input->entry->name));
    struct subtask subtask = {.name = group, .score_rule = SCORE_MIN, .samples = !input->group};
    return (!opens_group || subtasks_add(reader, &sinol->all, subtask)) &&
           reader_data_path(reader, input->folder, input->entry, &test.input) &&
           read_answer(sinol, input, &test) &&
           read_test_limits(sinol, LIST(group, input->name), &test) &&
           subtasks_append(reader, &sinol->all, test);
}

static bool read_scores(struct sinol *sinol)
{
    struct reader *reader = sinol->reader;
    struct subtasks *all = &sinol->all;
    const cJSON *scores = NULL;
    if (!yaml_map(reader, sinol->config, "scores", &scores))
        return false;
    size_t first = all->items[0].samples, scoring = all->count - first;
    for (size_t i = first; i < all->count; i++) {
        struct subtask *group = &all->items[i];
        double even = floor(100 / (double)scoring);
        if (scores && !yaml_member(scores, group->name))
            return fail(reader->err, 0, "scores has nothing for the group %s; add it", group->name);
        group->points = i + 1 < all->count ? even : 100 - even * (double)(scoring - 1);
        if (!yaml_number(reader, scores, group->name, 0, MOST_POINTS, &group->points))
            return fail_in(reader->err, "scores");
    }
    EACH_ITEM (item, scores) {
        if (!text_is(item->string, "0") && subtasks_find(all, item->string) == all->count)
            return fail(reader->err, 0, "scores names the group %s, which has no tests; add some",
                        item->string);
    }
    return true;
}

static bool read_dependencies(struct sinol *sinol)
{
    struct reader *reader = sinol->reader;
    struct subtasks *all = &sinol->all;
    const cJSON *map = NULL;
    if (!yaml_map(reader, sinol->config, "subtask_dependencies", &map))
        return false;
    for (size_t i = 0; map && i < all->count; i++) {
        const char *const *names = NULL;
        if (!yaml_words(reader, map, all->items[i].name, &names))
            return fail_in(reader->err, "subtask_dependencies");
        EACH (name, names) {
            size_t part = subtasks_find(all, *name);
            if (part == all->count || all->items[i].parts.count == all->count)
                return fail(reader->err, 0,
                            "subtask_dependencies must name groups with tests, each once, not %s",
                            *name);
            indexes_add(reader, &all->items[i].parts, part);
        }
    }
    return subtasks_unite(reader, all, false);
}

/* Whether the stored tests are enough to give every group in `scores` some. */
static bool covers_scores(const struct sinol *sinol, const struct inputs *stored)
{
    const cJSON *scores = yaml_member(sinol->config, "scores");
    size_t groups = 0;
    for (size_t i = 0; i < stored->count; i++)
        groups +=
            stored->items[i].group && (!i || stored->items[i].group != stored->items[i - 1].group);
    return groups && groups >= (size_t)cJSON_GetArraySize(scores);
}

static void warn_of_lone_answers(struct sinol *sinol, const struct listing *made)
{
    SCOPED(list_free) struct list lone = {0};
    for (size_t i = 0; i < sinol->answers.count; i++) {
        const char *name = sinol->answers.entries[i].name;
        SCOPED(drop_text) char *stem = path_stem(name);
        SCOPED(drop_text) char *input = xformat("%s.in", stem);
        if (text_ends(name, ".out") && !listing_search(&sinol->inputs, input) &&
            !listing_search(made, input))
            list_take(&lone, path_join(sinol->answers.path, name));
    }
    reader_unused_tests(sinol->reader, &lone, "add its input, or remove it");
}

bool sinol_read_tests(struct sinol *sinol)
{
    struct reader *reader = sinol->reader;
    struct inputs inputs = {0};
    struct listing made;
    gather_inputs(sinol, &sinol->inputs, &inputs);
    SORT(inputs.items, inputs.count, compare_inputs);
    if (run_ingen(sinol, &made))
        gather_inputs(sinol, &made, &inputs);
    else if (covers_scores(sinol, &inputs))
        reader_doubt(reader, DOUBT_TESTS, sinol->programs.path,
                     "there may be more tests than those in in/; mend the ingen, or remove it: %s",
                     reader->err->text);
    else
        return false;
    if (!inputs.count)
        return fail(reader->err, 0, "there are no tests; add in/%s1a.in, or prog/%singen.cpp",
                    sinol->id, sinol->id);
    warn_of_lone_answers(sinol, &made);
    SORT(inputs.items, inputs.count, compare_inputs);
    reader_set_limits(reader, USUAL_MS / 1000.0, USUAL_KIB / 1024.0, 0);
    for (size_t i = 0; i < inputs.count; i++) {
        if (!add_test(sinol, &inputs.items[i],
                      !i || inputs.items[i].group != inputs.items[i - 1].group))
            return false;
    }
    return (sinol->is_icpc || read_scores(sinol)) && read_dependencies(sinol) &&
           subtasks_declare(reader, &sinol->all);
}
