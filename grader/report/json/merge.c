/* Putting saved results together again. One part's text is in memory at a time. */
#include "base/list.h"
#include "base/text.h"
#include "report/contents.h"
#include "report/report.h"

enum { MOST_NAMED = 20 };

/* A submission or a shard, and the index of the file that holds it. */
struct origin {
    const struct grading *grading;
    int shard;
    size_t part;
};

struct merge {
    const char *const *paths;
    struct results *whole;
    struct origin *shards, *gradings;
    size_t shard_count, grading_count;
};

static void merge_free(struct merge *merge)
{
    free(merge->shards);
    free(merge->gradings);
}

static int order_texts(const char *a, const char *b)
{
    return text_natural_order(a ? a : "", b ? b : "");
}

static int order_gradings(const struct grading *a, const struct grading *b)
{
    int order = order_texts(a->contestant, b->contestant);
    order = order ? order : order_texts(a->problem, b->problem);
    return order ? order : order_texts(a->submission, b->submission);
}

static int by_grading(const void *a, const void *b)
{
    return order_gradings(*(struct grading *const *)a, *(struct grading *const *)b);
}

static int by_finding(const void *a, const void *b)
{
    const struct finding *left = a;
    const struct finding *right = b;
    int order = order_texts(left->contestant, right->contestant);
    order = order ? order : order_texts(left->file, right->file);
    order = order ? order : order_texts(left->problem, right->problem);
    return order ? order : order_texts(left->message, right->message);
}

static int by_origin(const void *a, const void *b)
{
    const struct origin *left = a;
    const struct origin *right = b;
    int order =
        left->grading ? order_gradings(left->grading, right->grading) : left->shard - right->shard;
    return order ? order : ORDER(left->part, right->part);
}

static int by_key(const void *a, const void *b)
{
    return order_texts(((const struct contestant *)a)->key, ((const struct contestant *)b)->key);
}

static void sort_contestants(struct results *results)
{
    struct contestant *contestants = results->contestants;
    size_t kept = 0;
    SORT(contestants, results->contestant_count, by_key);
    for (size_t i = 0; contestants && i < results->contestant_count; i++) {
        if (!kept || by_key(&contestants[kept - 1], &contestants[i]) != 0)
            contestants[kept++] = contestants[i];
    }
    results->contestant_count = kept;
}

void report_sort_batch(struct results *results)
{
    sort_contestants(results);
    SORT(results->gradings, results->grading_count, by_grading);
    SORT(results->findings, results->finding_count, by_finding);
    size_t kept = 0;
    for (size_t i = 0; i < results->finding_count; i++) {
        if (!kept || by_finding(&results->findings[kept - 1], &results->findings[i]) != 0)
            results->findings[kept++] = results->findings[i];
    }
    /* ARENA_PUSH counts on zeroed room past the end. */
    for (size_t i = kept; i < results->finding_count; i++)
        results->findings[i] = (struct finding){0};
    results->finding_count = kept;
}

static const char *command_of(const struct results *results)
{
    return results->command ? results->command : "judge";
}

static bool check_fit(const struct merge *merge, const struct results *part, const char *path,
                      struct error *err)
{
    const struct results *whole = merge->whole;
    const char *first = merge->paths[0];
    if (!text_is(command_of(whole), command_of(part)))
        return fail(err, 0, "%s comes from %s but %s from %s; report on each by itself", first,
                    command_of(whole), path, command_of(part));
    if (whole->hardening || part->hardening || results_hold(part, PART_SEARCH))
        return fail(err, 0, "%s and %s come from %s; report on each by itself", first, path,
                    command_of(part));
    if (whole->late_penalty != part->late_penalty)
        return fail(err, 0, "%s and %s have different late penalties; run them again with the same",
                    first, path);
    if (!whole->shard.count != !part->shard.count)
        return fail(err, 0, "%s is a shard but %s is not; give the shards of one batch alone",
                    part->shard.count ? path : first, part->shard.count ? first : path);
    if (whole->shard.count != part->shard.count)
        return fail(err, 0, "%s is one of %d shards but %s one of %d; give the shards of one batch",
                    first, whole->shard.count, path, part->shard.count);
    if (part->shard.count && !text_is(whole->shard.batch_id, part->shard.batch_id))
        return fail(err, 0,
                    "%s and %s are shards of different batches: the problems, submissions, options "
                    "or grader differed; run them again with the same",
                    first, path);
    return true;
}

/* The whole claims only the isolation that every part had. */
static void keep_common_isolation(struct results *whole, const struct results *part)
{
    SCOPED(list_free) struct list common = {0};
    EACH (layer, whole->isolation) {
        if (list_has(part->isolation, *layer))
            list_add(&common, *layer);
    }
    whole->isolation = arena_list(&whole->arena, common.items);
}

static void absorb(struct results *whole, struct results *part)
{
    struct arena *arena = &whole->arena;
    keep_common_isolation(whole, part);
    for (size_t i = 0; i < part->grading_count; i++)
        results_add(whole, part->gradings[i]);
    part->grading_count = 0;
    for (size_t i = 0; i < part->finding_count; i++)
        results_add_finding(whole, part->findings[i]);
    for (size_t i = 0; i < part->problem_count; i++)
        results_add_problem(whole, part->problems[i]);
    for (size_t i = 0; i < part->contestant_count; i++)
        results_add_contestant(whole, part->contestants[i]);
    for (size_t i = 0; i < part->test_data_count; i++)
        results_add_test_data(whole, part->test_data[i]);
    for (size_t i = 0; i < part->timing_count; i++) {
        struct timing timing = part->timings[i];
        timing.problem = arena_text(arena, timing.problem);
        timing.slowest_accepted = arena_text(arena, timing.slowest_accepted);
        timing.fastest_too_slow = arena_text(arena, timing.fastest_too_slow);
        timing.advice = arena_text(arena, timing.advice);
        *ARENA_PUSH(arena, whole->timings, whole->timing_count) = timing;
    }
}

static bool add_part(struct merge *merge, size_t index, struct error *err)
{
    SCOPED(results_free) struct results later = {0};
    struct results *part = index ? &later : merge->whole;
    const char *path = merge->paths[index];
    if (!report_load(path, part, err) || (index && !check_fit(merge, part, path, err)))
        return false;
    if (part->shard.count)
        *PUSH(merge->shards, merge->shard_count) =
            (struct origin){.shard = part->shard.index, .part = index};
    for (size_t i = 0; i < part->grading_count; i++)
        *PUSH(merge->gradings, merge->grading_count) =
            (struct origin){.grading = part->gradings[i], .part = index};
    if (index)
        absorb(merge->whole, part);
    return true;
}

static bool check_shards(struct merge *merge, struct error *err)
{
    int count = merge->whole->shard.count;
    struct origin *shards = merge->shards;
    if (!shards)
        return true;
    SORT(shards, merge->shard_count, by_origin);
    for (size_t i = 1; i < merge->shard_count; i++) {
        if (shards[i - 1].shard == shards[i].shard)
            return fail(err, 0, "%s and %s are both shard %d/%d; give each shard once",
                        merge->paths[shards[i - 1].part], merge->paths[shards[i].part],
                        shards[i].shard, count);
    }
    size_t absent = (size_t)count - merge->shard_count;
    if (!absent)
        return true;
    SCOPED(list_free) struct list missing = {0};
    size_t next = 0;
    for (int shard = 1; missing.count < LESSER(absent, (size_t)MOST_NAMED); shard++) {
        if (next < merge->shard_count && shards[next].shard == shard)
            next++;
        else
            list_take(&missing, xformat("%d/%d", shard, count));
    }
    SCOPED(drop_text) char *names = list_join(missing.items, ", ");
    return fail(err, 0, "the batch of %s is missing shard %s%s; run %s and give every shard",
                merge->paths[0], names, absent > MOST_NAMED ? " and more" : "",
                absent > 1 ? "them" : "it");
}

/* Yesterday's a.cpp is held against today's under the names of their files. */
static void name_saved_runs(const struct merge *merge)
{
    for (size_t i = 0; i < merge->grading_count && merge->paths[1]; i++) {
        struct grading *grading = merge->whole->gradings[i];
        if (grading->objective && !grading->contestant)
            grading->submission = arena_format(&grading->arena, "%s (%s)", grading->submission,
                                               merge->paths[merge->gradings[i].part]);
    }
}

/* Every contest's folder is called tools, and every seed's input 0000. */
static bool check_inputs(const struct merge *merge, const char *problem, struct error *err)
{
    SCOPED(arena_free) struct arena arena = {0};
    struct scored_test *tests = NULL;
    size_t count = objective_rate_tests(merge->whole, problem, &arena, &tests);
    for (size_t i = 0; i < count; i++) {
        const struct test_result *const *runs = tests[i].results;
        size_t first = SIZE_MAX;
        for (size_t at = 0; at < merge->grading_count; at++) {
            if (!runs[at] || !runs[at]->input_digest)
                continue;
            first = LESSER(first, at);
            if (!text_is(runs[first]->input_digest, runs[at]->input_digest))
                return fail(
                    err, 0,
                    "%s and %s ran on different inputs for the test %s of %s; judge one again",
                    merge->paths[merge->gradings[first].part],
                    merge->paths[merge->gradings[at].part], tests[i].name, problem);
        }
    }
    return true;
}

static bool check_objectives(const struct merge *merge, struct error *err)
{
    for (size_t i = 0; i < merge->grading_count; i++) {
        const struct origin *origin = &merge->gradings[i], *first = merge->gradings;
        while (!text_is(first->grading->problem, origin->grading->problem))
            first++;
        if (first == origin && first->grading->objective &&
            !check_inputs(merge, first->grading->problem, err))
            return false;
        if (first->grading->objective != origin->grading->objective)
            return fail(err, 0, "%s and %s judged %s with different objectives; judge one again",
                        merge->paths[first->part], merge->paths[origin->part],
                        origin->grading->problem);
    }
    return true;
}

static bool check_repeats(struct merge *merge, struct error *err)
{
    struct origin *origins = merge->gradings;
    if (!origins)
        return true;
    SORT(origins, merge->grading_count, by_origin);
    for (size_t i = 1; i < merge->grading_count; i++) {
        const struct grading *grading = origins[i].grading;
        if (origins[i - 1].part != origins[i].part &&
            order_gradings(origins[i - 1].grading, grading) == 0)
            return fail(err, 0, "%s and %s both hold %s for %s; give only one of them",
                        merge->paths[origins[i - 1].part], merge->paths[origins[i].part],
                        grading->submission, grading->problem);
    }
    return true;
}

/* Each machine infers its own limit for a package that states none. */
static bool check_time_limits(const struct merge *merge, struct error *err)
{
    SCOPED(drop_memory) const struct origin **firsts = NULL; /* one for each problem */
    size_t count = 0;
    for (size_t i = 0; i < merge->grading_count && merge->shards; i++) {
        const struct origin *origin = &merge->gradings[i];
        const struct grading *grading = origin->grading;
        size_t at = 0;
        while (at < count && !text_is(firsts[at]->grading->problem, grading->problem))
            at++;
        if (at == count)
            *PUSH(firsts, count) = origin;
        if (firsts[at]->grading->limits.time_us != grading->limits.time_us)
            return fail(err, 0,
                        "%s and %s graded %s with different time limits; state one in the problem "
                        "or with --time-limit, and run them again",
                        merge->paths[firsts[at]->part], merge->paths[origin->part],
                        grading->problem);
    }
    return true;
}

bool report_merge(const char *const *paths, struct results *results, struct error *err)
{
    SCOPED(merge_free) struct merge merge = {.paths = paths, .whole = results};
    for (size_t i = 0; paths[i]; i++) {
        if (!add_part(&merge, i, err))
            return false;
    }
    name_saved_runs(&merge);
    if (!check_objectives(&merge, err) || !check_shards(&merge, err) ||
        !check_repeats(&merge, err) || !check_time_limits(&merge, err))
        return false;
    results->shard = (struct shard){0};
    objective_relate(results);
    if (results_hold(results, PART_CLASS))
        report_sort_batch(results);
    return true;
}
