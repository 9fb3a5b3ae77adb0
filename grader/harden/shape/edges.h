/* Lists of edges: what they hold, and making them. */
#pragma once

#include "harden/rng.h"

struct edges {
    int64_t *from, *to;
    size_t count;
};

/* A set of `enum trait`. */
unsigned edges_traits(struct edges edges, int64_t vertices);

enum graph {
    GRAPH_RANDOM,
    GRAPH_PATH,
    GRAPH_STAR,
    GRAPH_BINARY,
    GRAPH_CATERPILLAR,
    GRAPH_BROOM,
    GRAPH_DEEP,
    GRAPH_LADDER,
    GRAPH_SPLIT, /* in two pieces, if the edges fit */
    GRAPH_NONE,  /* the two ends are columns like any others */
    GRAPH_COUNT,
};

struct graph_plan {
    enum graph graph;
    bool relabelled; /* but for the first and the last vertex */
    bool flipped;    /* some edges; otherwise no cycle follows their directions */
    enum { EDGES_IN_ORDER, EDGES_REVERSED, EDGES_SHUFFLED, EDGE_ORDER_COUNT } order;
};

/*
 * Fills `edges` with vertices from `first` on: a spanning tree as far as they go, and then others.
 * Loops and repeats come only when nothing else is left.
 */
void edges_make(struct graph_plan plan, int64_t first, int64_t vertices, struct rng *rng,
                struct edges edges);
