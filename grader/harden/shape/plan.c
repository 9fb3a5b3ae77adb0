/* Choosing what a new input is to be like. */
#include "harden/shape/plan.h"

#include <math.h>

enum { ORDINARY_SIZE = 6 };

static int64_t allowed_size(const struct profile *allowed, int field, int64_t size)
{
    struct extent range = allowed->fields[field].values;
    return extent_is_empty(range) ? 0 : GREATER(range.least, LESSER(size, range.most));
}

static void set_sizes(const struct shape *shape, const struct profile *allowed, int64_t size,
                      struct plan *plan)
{
    for (int i = 0; i < shape->field_count; i++)
        plan->fields[i].size = allowed_size(allowed, i, i == shape->cases.field ? 1 : size);
}

void plan_all_values(enum window window, enum pattern pattern, struct plan *plan)
{
    for (int i = 0; i < SHAPE_MOST_FIELDS; i++) {
        plan->fields[i].window = window;
        plan->fields[i].pattern = pattern;
    }
}

struct plan plan_ordinary(const struct shape *shape, const struct profile *allowed, int variant)
{
    static const struct {
        enum window window;
        enum pattern pattern;
        enum graph graph;
    } variants[PLAN_VARIANTS] = {
        {WINDOW_SMALL, PATTERN_RANDOM, GRAPH_PATH},
        {WINDOW_WHOLE, PATTERN_RANDOM, GRAPH_STAR},
        {WINDOW_LEAST, PATTERN_EQUAL, GRAPH_PATH},
        {WINDOW_WHOLE, PATTERN_ASCENDING, GRAPH_BINARY},
        {WINDOW_MOST, PATTERN_EQUAL, GRAPH_PATH},
        {WINDOW_WHOLE, PATTERN_TWO_HALVES, GRAPH_NONE},
        {WINDOW_SMALL, PATTERN_DESCENDING, GRAPH_NONE},
    };
    struct plan plan = {.graph.graph = variants[variant].graph,
                        .sparse = variants[variant].window == WINDOW_LEAST};
    set_sizes(shape, allowed, ORDINARY_SIZE, &plan);
    plan_all_values(variants[variant].window, variants[variant].pattern, &plan);
    for (int i = 0; i < SHAPE_MOST_FIELDS; i++)
        plan.fields[i].forced = (struct extent){INT64_MIN, INT64_MAX};
    return plan;
}

void plan_least_sizes(const struct shape *shape, const struct profile *allowed, struct plan *plan)
{
    set_sizes(shape, allowed, 1, plan);
}

void plan_most_sizes(const struct shape *shape, const struct profile *allowed, struct plan *plan)
{
    set_sizes(shape, allowed, INT64_MAX, plan);
}

void plan_random_sizes(const struct shape *shape, const struct profile *allowed, int64_t most,
                       struct rng *rng, struct plan *plan)
{
    for (int i = 0; i < shape->field_count; i++) {
        int64_t size = (int64_t)rng_below(rng, (size_t)most + 1);
        if (i == shape->cases.field)
            size = rng_one_in(rng, 2) ? 1 : 1 + size % ORDINARY_SIZE;
        plan->fields[i].size = allowed_size(allowed, i, size);
    }
    plan->uneven = true;
}

/* The first choice of each kind is the ordinary one, and gets a larger share. */
static size_t choose(struct rng *rng, size_t count)
{
    return rng_one_in(rng, 3) ? 0 : rng_below(rng, count);
}

static void choose_graph(struct rng *rng, struct plan *plan)
{
    plan->graph.graph = rng_below(rng, GRAPH_COUNT);
    plan->graph.relabelled = rng_one_in(rng, 2);
    plan->graph.flipped = rng_one_in(rng, 2);
    plan->graph.order = rng_below(rng, EDGE_ORDER_COUNT);
}

void plan_random_values(const struct shape *shape, struct rng *rng, struct plan *plan)
{
    enum window window = rng_below(rng, WINDOW_COUNT);
    plan_all_values(window, choose(rng, PATTERN_COUNT), plan);
    for (int i = rng_one_in(rng, 3) ? shape->field_count : 0; i < shape->field_count; i++) {
        plan->fields[i].window = choose(rng, WINDOW_COUNT);
        plan->fields[i].pattern = choose(rng, PATTERN_COUNT);
    }
    choose_graph(rng, plan);
    plan->form = rng_one_in(rng, 2) ? 0 : rng_below(rng, SHAPE_MOST_FORMS);
    plan->seed = (int64_t)rng_below(rng, INT32_MAX);
}

void plan_change_one(const struct shape *shape, struct rng *rng, struct plan *plan)
{
    int field = (int)rng_below(rng, (size_t)shape->field_count);
    for (int i = 0; i < shape->field_count && shape->fields[field].counts; i++)
        field = (field + 1) % shape->field_count;
    plan->seed = (int64_t)rng_below(rng, INT32_MAX);
    bool is_end = shape->fields[field].vertices != NO_FIELD || shape_ends_edge(shape, field);
    if (shape->fields[field].in_rows && rng_one_in(rng, 6)) {
        plan->form = rng_below(rng, SHAPE_MOST_FORMS);
    } else if (is_end && plan->graph.graph != GRAPH_NONE) {
        choose_graph(rng, plan);
    } else {
        plan->fields[field].window = choose(rng, WINDOW_COUNT);
        plan->fields[field].pattern = rng_below(rng, PATTERN_COUNT);
    }
}

static void force(const struct shape *shape, const struct profile *allowed, int field,
                  struct extent range, struct plan *plan);

/* So that the field can have a value within `range`. */
static void make_room(const struct shape *shape, const struct profile *allowed, int field,
                      struct extent range, struct plan *plan)
{
    const struct field_profile *own = &allowed->fields[field];
    for (int other = 0; other < field; other++) {
        int64_t offset = 0;
        struct extent needed = {INT64_MIN, INT64_MAX};
        if (range.least > INT64_MIN && profile_caps(own, other, &offset))
            needed.least = range.least - offset;
        if (range.most < INT64_MAX && profile_floors(own, other, &offset))
            needed.most = range.most - offset;
        if (needed.least > INT64_MIN || needed.most < INT64_MAX)
            force(shape, allowed, other, needed, plan);
    }
}

/* Only as far as the field itself is known to go: the rule may be one of chance. */
static void force(const struct shape *shape, const struct profile *allowed, int field,
                  struct extent range, struct plan *plan)
{
    struct extent *forced = &plan->fields[field].forced;
    struct extent known = allowed->fields[field].values;
    if (shape->fields[field].in_rows)
        known = (struct extent){INT64_MIN + 1, INT64_MAX - 1};
    forced->least = GREATER(forced->least, LESSER(range.least, known.most));
    forced->most = LESSER(forced->most, GREATER(range.most, known.least));
    make_room(shape, allowed, field, *forced, plan);
}

/* Many edges need many vertices, and many distinct items a wide range. */
static void make_room_for_count(const struct shape *shape, const struct profile *allowed, int count,
                                int64_t value, struct plan *plan)
{
    for (int i = 0; i < shape->part_count && value > 0; i++) {
        const struct shape_part *part = &shape->parts[i];
        const struct shape_form *form = part->forms;
        for (int field = form->first;
             part->rows.field == count && field < form->first + form->width; field++) {
            int vertices = shape->fields[field].vertices;
            struct extent needed = {(int64_t)sqrt(2 * (double)value) + 2, INT64_MAX};
            if (vertices != NO_FIELD && vertices != count)
                force(shape, allowed, vertices, needed, plan);
        }
    }
}

void plan_except(const struct shape *shape, const struct profile *allowed,
                 struct exception exception, struct plan *plan)
{
    int field = exception.field;
    plan->exception = exception;
    if (exception.kind == EXCEPT_VALUE) {
        make_room(shape, allowed, field, (struct extent){exception.value, exception.value}, plan);
        make_room_for_count(shape, allowed, field, exception.value, plan);
    } else if (exception.kind == EXCEPT_TOTAL) {
        int64_t most = GREATER(allowed->fields[field].values.most, 1);
        plan->fields[shape->cases.field].size = (exception.value + most - 1) / most;
    } else if (exception.kind == EXCEPT_TRAIT && exception.value == TRAIT_DISCONNECTED) {
        plan->graph.graph = GRAPH_SPLIT;
    }
}
