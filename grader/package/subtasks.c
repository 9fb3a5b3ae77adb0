/* Subtasks over shared tests. */
#include "package/subtasks.h"

#include "base/buffer.h"
#include "base/text.h"

void indexes_add(struct reader *reader, struct indexes *indexes, size_t index)
{
    *ARENA_PUSH(&reader->temporary, indexes->items, indexes->count) = index;
}

size_t subtasks_find(const struct subtasks *all, const char *name)
{
    size_t index = 0;
    while (index < all->count && !(all->items[index].name && text_is(all->items[index].name, name)))
        index++;
    return index;
}

bool subtasks_add(struct reader *reader, struct subtasks *all, struct subtask subtask)
{
    if (all->count == MOST_SUBTASKS)
        return fail(reader->err, 0, "there are more than %d subtasks; merge some", MOST_SUBTASKS);
    if (subtask.name && !*subtask.name)
        return fail(reader->err, 0, "a subtask has an empty name; give it one");
    if (subtask.name && subtasks_find(all, subtask.name) < all->count)
        return fail(reader->err, 0, "two subtasks are named %s; rename one", subtask.name);
    subtask.name = arena_text(reader->arena, subtask.name);
    *ARENA_PUSH(&reader->temporary, all->items, all->count) = subtask;
    return true;
}

static bool too_many(struct reader *reader)
{
    return fail(reader->err, 0, "the subtasks hold more than %d tests together; split the problem",
                MOST_TESTS);
}

bool subtasks_add_test(struct reader *reader, struct subtasks *all, struct test test)
{
    if (all->test_count == MOST_TESTS)
        return too_many(reader);
    *ARENA_PUSH(&reader->temporary, all->tests, all->test_count) = test;
    return true;
}

bool subtasks_put(struct reader *reader, struct subtasks *all, size_t subtask, size_t test)
{
    if (++all->memberships > MOST_TESTS)
        return too_many(reader);
    indexes_add(reader, &all->items[subtask].tests, test);
    return true;
}

bool subtasks_append(struct reader *reader, struct subtasks *all, struct test test)
{
    return subtasks_add_test(reader, all, test) &&
           subtasks_put(reader, all, all->count - 1, all->test_count - 1);
}

static int compare_indexes(const void *left, const void *right)
{
    size_t a = *(const size_t *)left, b = *(const size_t *)right;
    return ORDER(a, b);
}

bool subtasks_include(struct reader *reader, struct subtasks *all, size_t subtask,
                      struct indexes tests)
{
    struct indexes *own = &all->items[subtask].tests;
    /* The sorting counts against the bound too, or many small additions would take too long. */
    all->memberships += own->count / 16;
    for (size_t i = 0; i < tests.count; i++) {
        if (!subtasks_put(reader, all, subtask, tests.items[i]))
            return false;
    }
    SORT(own->items, own->count, compare_indexes);
    struct indexes distinct = {0};
    for (size_t i = 0; i < own->count; i++) {
        if (!i || own->items[i] != own->items[i - 1])
            indexes_add(reader, &distinct, own->items[i]);
    }
    *own = distinct;
    return all->memberships <= MOST_TESTS || too_many(reader);
}

/* Adds the tests that a subtask's parts have of their own. `seen` marks parts with `index + 1`. */
static bool gather(struct reader *reader, struct subtasks *all, size_t index, bool transitive,
                   size_t *seen, struct indexes *tests)
{
    struct indexes queue = {0};
    indexes_add(reader, &queue, index);
    seen[index] = index + 1;
    for (size_t next = 0; next < queue.count && (transitive || !next); next++) {
        const struct indexes *parts = &all->items[queue.items[next]].parts;
        for (size_t i = 0; i < parts->count; i++) {
            size_t part = parts->items[i];
            const struct indexes *own = &all->items[part].tests;
            if (++all->memberships + own->count > MOST_TESTS)
                return too_many(reader);
            if (seen[part] == index + 1)
                continue;
            seen[part] = index + 1;
            all->memberships += own->count;
            indexes_add(reader, &queue, part);
            for (size_t at = 0; at < own->count; at++)
                indexes_add(reader, tests, own->items[at]);
        }
    }
    return true;
}

bool subtasks_unite(struct reader *reader, struct subtasks *all, bool transitive)
{
    SCOPED(drop_memory) size_t *seen = xcalloc(all->count + 1, sizeof *seen);
    SCOPED(drop_memory) struct indexes *gained = xcalloc(all->count + 1, sizeof *gained);
    size_t memberships = all->memberships;
    for (size_t i = 0; i < all->count; i++) {
        if (!gather(reader, all, i, transitive, seen, &gained[i]))
            return false;
    }
    all->memberships = memberships; /* including them counts them again */
    for (size_t i = 0; i < all->count; i++) {
        if (gained[i].count && !subtasks_include(reader, all, i, gained[i]))
            return false;
    }
    return true;
}

struct subtask subtasks_of_samples(void)
{
    return (struct subtask){.name = "sample", .unlisted = true, .score_ignored = true};
}

struct subtask subtasks_of_the_rest(double points, enum score_rule rule)
{
    return (struct subtask){
        .name = "secret", .unlisted = true, .points = points, .score_rule = rule};
}

bool subtasks_find_rule(const char *name, enum score_rule *rule, struct error *err)
{
    static const char *const names[] = {
        [SCORE_ALL_OR_NOTHING] = "all", [SCORE_SUM] = "sum", [SCORE_MIN] = "min", NULL};
    size_t index = *rule;
    bool found = list_choose(names, name, &index, err);
    *rule = (enum score_rule)index;
    return found;
}

static bool declare_one(struct reader *reader, struct subtasks *all, struct subtask *subtask)
{
    struct problem *problem = reader->problem;
    problem->groups[0].max_score += subtask->points;
    subtask->group =
        reader_add_group(reader, 0,
                         (struct group){.name = subtask->name ? subtask->name : "",
                                        .max_score = subtask->points,
                                        .score_rule = subtask->score_rule,
                                        .threshold = subtask->threshold,
                                        .score_ignored = subtask->score_ignored,
                                        .listed = subtask->name && !subtask->unlisted});
    for (size_t i = 0; i < subtask->tests.count; i++) {
        struct test test = all->tests[subtask->tests.items[i]];
        if (problem->kind == KIND_OUTPUT_ONLY && !test.output_name)
            test.output_name = test.name;
        if (subtask->name && !all->disjoint)
            test.name = reader_join(reader, subtask->name, test.name);
        test.group = subtask->group;
        test.sample |= subtask->samples;
        if (subtask->score_rule != SCORE_ALL_OR_NOTHING)
            test.checker_score = CHECKER_SCORE_OPTIONAL;
        if (all->disjoint)
            all->tests[subtask->tests.items[i]] = test;
        else if (!reader_add_test(reader, test))
            return false;
    }
    return true;
}

void reader_widen_limits(struct reader *reader)
{
    struct problem *problem = reader->problem;
    struct limits widest = {0};
    for (size_t i = 0; i < problem->test_count; i++) {
        struct limits *own = &problem->tests[i].limits;
        own->time_us = own->time_us ? own->time_us : problem->limits.time_us;
        own->memory_bytes = own->memory_bytes ? own->memory_bytes : problem->limits.memory_bytes;
        widest.time_us = GREATER(widest.time_us, own->time_us);
        widest.memory_bytes = GREATER(widest.memory_bytes, own->memory_bytes);
    }
    problem->limits.time_us = widest.time_us;
    problem->limits.memory_bytes = widest.memory_bytes;
    for (size_t i = 0; i < problem->test_count; i++) {
        struct limits *own = &problem->tests[i].limits;
        own->time_us = own->time_us == widest.time_us ? 0 : own->time_us;
        own->memory_bytes = own->memory_bytes == widest.memory_bytes ? 0 : own->memory_bytes;
    }
}

bool subtasks_declare(struct reader *reader, struct subtasks *all)
{
    struct problem *problem = reader->problem;
    reader_add_group(reader, 0, (struct group){.name = "", .score_rule = SCORE_SUM});
    EACH_IN (subtask, all->items, all->count) {
        if (!subtask->tests.count && subtask->points > 0)
            return fail(reader->err, 0, "the subtask %s has points but no tests; add some",
                        subtask->name ? subtask->name : "without a name");
        if (subtask->tests.count && !declare_one(reader, all, subtask))
            return false;
    }
    for (size_t i = 0; all->disjoint && i < all->test_count; i++) {
        if (!reader_add_test(reader, all->tests[i]))
            return false;
    }
    if (!problem->test_count)
        return fail(reader->err, 0, "there are no tests; add some");
    for (size_t i = 0; i < all->count; i++) {
        const struct subtask *subtask = &all->items[i];
        if (subtask->group && !subtask->tests_have_points)
            reader_share_points(reader, subtask->group);
        for (size_t at = 0; subtask->group && at < subtask->gates.count; at++) {
            size_t gate = all->items[subtask->gates.items[at]].group;
            if (gate && gate != subtask->group)
                reader_require(reader, &problem->groups[subtask->group], gate);
        }
    }
    problem->scored = problem->groups[0].max_score > 0;
    reader_widen_limits(reader);
    return true;
}

const char *const *subtasks_scope(struct reader *reader, const char *name)
{
    SCOPED(buffer_free) struct buffer pattern = {0};
    for (; *name; name++)
        buffer_format(&pattern, "%s%c", strchr("*?[]{}\\", *name) ? "\\" : "", *name);
    return arena_list(reader->arena, LIST(buffer_text(&pattern)));
}
