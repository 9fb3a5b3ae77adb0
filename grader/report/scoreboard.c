/* Contestants by problems, ranked by total score. */
#include "report/scoreboard.h"

#include "base/text.h"

#include <math.h>

static int by_name(const void *a, const void *b)
{
    return text_natural_order(*(const char *const *)a, *(const char *const *)b);
}

/* Sums of the same points in another order must tie. */
static double comparable(double total)
{
    return round(total * 1e6);
}

static int by_total(const void *a, const void *b)
{
    const struct standing *left = a;
    const struct standing *right = b;
    if (comparable(left->total) != comparable(right->total))
        return left->total > right->total ? -1 : 1;
    return text_natural_order(left->contestant, right->contestant);
}

/* Sorts, drops repeats, and returns how many are left. */
static size_t make_distinct(const char **names, size_t count)
{
    qsort(names, count, sizeof *names, by_name);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!kept || !text_is(names[kept - 1], names[i]))
            names[kept++] = names[i];
    }
    return kept;
}

static size_t position(const char **names, size_t count, const char *name)
{
    const char **found = bsearch(&name, names, count, sizeof *names, by_name);
    return (size_t)(found - names);
}

static void rank(struct scoreboard *board)
{
    struct standing *rows = board->standings;
    for (size_t i = 0; i < board->standing_count; i++) {
        for (size_t p = 0; p < board->problem_count; p++) {
            const struct grading *cell = rows[i].cells[p];
            rows[i].total += cell ? cell->score : 0;
            rows[i].solved += cell && grading_is_full(cell);
        }
    }
    qsort(rows, board->standing_count, sizeof *rows, by_total);
    for (size_t i = 0; i < board->standing_count; i++) {
        bool tied = i && comparable(rows[i].total) == comparable(rows[i - 1].total);
        rows[i].rank = tied ? rows[i - 1].rank : i + 1;
    }
}

struct scoreboard scoreboard_make(const struct results *results)
{
    struct scoreboard board = {0};
    struct arena *arena = &board.arena;
    size_t most = results->grading_count + results->finding_count;
    const char **contestants = arena_alloc(arena, most * sizeof *contestants);
    board.problems = arena_alloc(arena, results->grading_count * sizeof *board.problems);
    size_t named = 0;
    for (size_t i = 0; i < results->grading_count; i++) {
        board.problems[i] = results->gradings[i]->problem;
        if (results->gradings[i]->contestant)
            contestants[named++] = results->gradings[i]->contestant;
    }
    for (size_t i = 0; i < results->finding_count; i++) {
        if (results->findings[i].contestant)
            contestants[named++] = results->findings[i].contestant;
    }
    board.problem_count = make_distinct(board.problems, results->grading_count);
    board.standing_count = make_distinct(contestants, named);

    board.standings = arena_alloc(arena, board.standing_count * sizeof *board.standings);
    for (size_t i = 0; i < board.standing_count; i++) {
        struct standing *row = &board.standings[i];
        row->contestant = contestants[i];
        row->cells = arena_alloc(arena, board.problem_count * sizeof *row->cells);
    }
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        if (!grading->contestant)
            continue;
        size_t row = position(contestants, board.standing_count, grading->contestant);
        size_t column = position(board.problems, board.problem_count, grading->problem);
        const struct grading **cell = &board.standings[row].cells[column];
        if (!*cell || grading->score > (*cell)->score)
            *cell = grading;
    }
    rank(&board);
    return board;
}

void scoreboard_free(struct scoreboard *board)
{
    arena_free(&board->arena);
}
