/* Lists of edges: what they hold, and making them. */
#include "harden/shape/edges.h"

#include "harden/shape/profile.h"

enum { LADDER_WIDTH = 10, DEEP_REACH = 5 };

/* Pairs of numbers, each with a mark that is not 0. It never grows. */
struct pair_table {
    struct pair {
        int64_t low, high;
        unsigned mark;
    } * pairs;
    size_t mask;
};

static struct pair_table table_for(size_t count)
{
    size_t size = 4;
    while (size < count + count / 2)
        size *= 2;
    return (struct pair_table){xcalloc(size, sizeof(struct pair)), size - 1};
}

static void drop_table(struct pair_table *table)
{
    free(table->pairs);
}

/* The mark of the two in either order, which is 0 until the caller sets it. */
static unsigned *mark_of(const struct pair_table *table, int64_t a, int64_t b)
{
    const uint64_t odd = 0x9e3779b97f4a7c15U;
    int64_t low = LESSER(a, b), high = GREATER(a, b);
    size_t at = ((uint64_t)low * odd + (uint64_t)high) * odd >> 32;
    for (;; at++) {
        struct pair *pair = &table->pairs[at & table->mask];
        if (!pair->mark)
            *pair = (struct pair){low, high, 0};
        if (pair->low == low && pair->high == high)
            return &pair->mark;
    }
}

static unsigned repeat_traits(struct edges edges)
{
    SCOPED(drop_table) struct pair_table table = table_for(edges.count);
    unsigned traits = 0;
    for (size_t i = 0; i < edges.count; i++) {
        unsigned direction = edges.from[i] < edges.to[i] ? 1 : 2;
        unsigned *mark = mark_of(&table, edges.from[i], edges.to[i]);
        traits |= (edges.from[i] == edges.to[i] ? TRAIT_LOOP : 0) |
                  (*mark & direction ? TRAIT_REPEATED_EDGE : 0) |
                  (*mark & ~direction ? TRAIT_REVERSED_EDGE : 0);
        *mark |= direction;
    }
    return traits;
}

/* `parents` holds each vertex's parent plus one, and 0 for a root. */
static int64_t root_of(int64_t *parents, int64_t vertex)
{
    while (parents[vertex]) {
        int64_t parent = parents[vertex] - 1;
        if (parents[parent])
            parents[vertex] = parents[parent];
        vertex = parent;
    }
    return vertex;
}

unsigned edges_traits(struct edges edges, int64_t vertices)
{
    const unsigned unknown = TRAIT_CYCLE | TRAIT_DISCONNECTED;
    unsigned traits = repeat_traits(edges);
    if (vertices < 0 || vertices > 2 * (int64_t)edges.count + 1)
        return traits | unknown;
    SCOPED(drop_memory) int64_t *parents = xcalloc((size_t)vertices + 1, sizeof *parents);
    int64_t pieces = vertices;
    for (size_t i = 0; i < edges.count; i++) {
        if ((uint64_t)edges.from[i] > (uint64_t)vertices ||
            (uint64_t)edges.to[i] > (uint64_t)vertices)
            return traits | unknown;
        int64_t a = root_of(parents, edges.from[i]), b = root_of(parents, edges.to[i]);
        if (a == b) {
            traits |= TRAIT_CYCLE;
        } else {
            parents[a] = b + 1;
            pieces--;
        }
    }
    return traits | (pieces > 1 ? TRAIT_DISCONNECTED : 0);
}

/* A graph on the vertices from 0 to size - 1, whose edges lead upwards. */
struct builder {
    struct edges edges;
    size_t made, size;
    size_t cut; /* no edge joins the vertices below it to the others; 0 for no such rule */
    struct pair_table table;
};

static void drop_builder(struct builder *builder)
{
    drop_table(&builder->table);
}

static void join(struct builder *builder, size_t a, size_t b)
{
    size_t low = LESSER(a, b), high = GREATER(a, b);
    if (builder->made == builder->edges.count || a == b ||
        (low < builder->cut && high >= builder->cut))
        return;
    unsigned *mark = mark_of(&builder->table, (int64_t)low, (int64_t)high);
    if (*mark)
        return;
    *mark = 1;
    builder->edges.from[builder->made] = (int64_t)low;
    builder->edges.to[builder->made++] = (int64_t)high;
}

static size_t parent_of(enum graph graph, size_t vertex, size_t size, struct rng *rng)
{
    switch (graph) {
    case GRAPH_STAR:
        return 0;
    case GRAPH_BINARY:
        return (vertex - 1) / 2;
    case GRAPH_CATERPILLAR:
        return (vertex - 1) / 2 * 2;
    case GRAPH_BROOM:
        return LESSER(vertex - 1, size / 2);
    case GRAPH_DEEP:
        return vertex - 1 - rng_below(rng, LESSER(vertex, DEEP_REACH));
    case GRAPH_LADDER:
        return vertex - (vertex % LADDER_WIDTH ? 1 : LADDER_WIDTH);
    case GRAPH_RANDOM:
        return rng_below(rng, vertex);
    default:
        return vertex - 1;
    }
}

/* Short edges keep a long graph long. */
static void join_neighbours(struct builder *builder, size_t first_distance)
{
    for (size_t distance = first_distance;
         distance < builder->size && builder->made < builder->edges.count; distance++) {
        for (size_t vertex = 0; vertex + distance < builder->size; vertex++)
            join(builder, vertex, vertex + distance);
    }
}

static void build(struct builder *builder, enum graph graph, struct rng *rng)
{
    size_t size = builder->size, count = builder->edges.count;
    builder->cut = graph == GRAPH_SPLIT ? 1 + rng_below(rng, size - 1) : 0;
    for (size_t vertex = 1; vertex < size; vertex++)
        join(builder, parent_of(graph, vertex, size, rng), vertex);
    if (graph == GRAPH_LADDER)
        join_neighbours(builder, LADDER_WIDTH);
    bool stays_long = graph == GRAPH_PATH || graph == GRAPH_DEEP || graph == GRAPH_CATERPILLAR;
    for (size_t tries = 0; !stays_long && tries < 2 * count && builder->made < count; tries++)
        join(builder, rng_below(rng, size), rng_below(rng, size));
    join_neighbours(builder, 1);
    builder->cut = 0;
    join_neighbours(builder, 1);
    for (; builder->made < count; builder->made++) {
        builder->edges.from[builder->made] = (int64_t)rng_below(rng, size / 2);
        builder->edges.to[builder->made] = (int64_t)(size - 1 - rng_below(rng, size / 2));
    }
}

static void swap(int64_t *a, int64_t *b)
{
    int64_t kept = *a;
    *a = *b;
    *b = kept;
}

void edges_make(struct graph_plan plan, int64_t first, int64_t vertices, struct rng *rng,
                struct edges edges)
{
    size_t count = edges.count;
    /* With too few edges, the vertices before the last stay unused. */
    size_t size = LESSER(count + 1 + (plan.graph == GRAPH_SPLIT), (size_t)GREATER(vertices, 1));
    SCOPED(drop_builder) struct builder builder = {edges, 0, size, 0, table_for(count)};
    build(&builder, plan.graph, rng);

    SCOPED(drop_memory) int64_t *labels = xcalloc(size, sizeof *labels);
    for (size_t i = 0; i < size; i++)
        labels[i] = first + (i && i + 1 == size ? vertices - 1 : (int64_t)i);
    if (plan.relabelled && size > 2)
        rng_shuffle(rng, labels + 1, size - 2, sizeof *labels);
    for (size_t i = 0; i < count; i++) {
        edges.from[i] = labels[edges.from[i]];
        edges.to[i] = labels[edges.to[i]];
        if (plan.flipped && rng_one_in(rng, 2))
            swap(&edges.from[i], &edges.to[i]);
    }
    for (size_t i = 0; plan.order != EDGES_IN_ORDER && i < count; i++) {
        size_t other =
            plan.order == EDGES_SHUFFLED ? rng_below(rng, i + 1) : LESSER(i, count - 1 - i);
        swap(&edges.from[i], &edges.from[other]);
        swap(&edges.to[i], &edges.to[other]);
    }
}
