/* Contestants by problems, ranked by total score. */
#include "report/scoreboard.h"

#include "base/text.h"

#include <math.h>

static int by_id(const void *a, const void *b)
{
    return text_natural_order(((const struct set_problem *)a)->id,
                              ((const struct set_problem *)b)->id);
}

static int by_key(const void *a, const void *b)
{
    return strcmp(((const struct standing *)a)->contestant.key,
                  ((const struct standing *)b)->contestant.key);
}

/* Of a contestant's entries, the one that tells most comes first. */
static int by_key_and_origin(const void *a, const void *b)
{
    size_t left = ((const struct standing *)a)->rank;
    size_t right = ((const struct standing *)b)->rank;
    int order = by_key(a, b);
    return order ? order : ORDER(left, right);
}

static int by_label(const void *a, const void *b)
{
    int order = text_natural_order(((const struct standing *)a)->label,
                                   ((const struct standing *)b)->label);
    return order ? order : by_key(a, b);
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
    return by_label(a, b);
}

static size_t find_column(const struct scoreboard *board, const char *id)
{
    size_t column = 0;
    while (column < board->problem_count && !text_is(board->problems[column].id, id))
        column++;
    return column;
}

static void list_problems(const struct results *results, struct scoreboard *board)
{
    for (size_t i = 0; i < results->problem_count; i++)
        *ARENA_PUSH(&board->arena, board->problems, board->problem_count) = results->problems[i];
    SORT(board->problems, board->problem_count, by_id);
    for (size_t p = 0; p < board->problem_count; p++)
        board->most += board->problems[p].weight;
}

static void list_contestants(const struct results *results, struct scoreboard *board)
{
    size_t most = results->contestant_count + results->grading_count + results->finding_count;
    SCOPED(drop_memory) struct standing *named = xcalloc(most + 1, sizeof *named);
    size_t count = 0;
    for (size_t i = 0; i < results->contestant_count; i++)
        named[count++] = (struct standing){results->contestants[i], .rank = 0};
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        if (grading->contestant)
            named[count++] =
                (struct standing){{grading->contestant, .name = grading->contestant_name,
                                   .id = grading->contestant_id},
                                  .rank = 1};
    }
    for (size_t i = 0; i < results->finding_count; i++) {
        if (results->findings[i].contestant)
            named[count++] = (struct standing){{.key = results->findings[i].contestant}, .rank = 2};
    }
    SORT(named, count, by_key_and_origin);
    for (size_t i = 0; i < count; i++) {
        if (i && by_key(&named[i - 1], &named[i]) == 0)
            continue;
        struct standing *row = ARENA_PUSH(&board->arena, board->standings, board->standing_count);
        row->contestant = named[i].contestant;
        row->label = row->contestant.name ? row->contestant.name : row->contestant.key;
        row->cells = arena_alloc(&board->arena, board->problem_count * sizeof *row->cells);
        row->indices = arena_alloc(&board->arena, board->problem_count * sizeof *row->indices);
        row->ungraded = arena_alloc(&board->arena, board->problem_count * sizeof *row->ungraded);
    }
}

static struct standing *find_row(const struct scoreboard *board, const char *key)
{
    struct standing wanted = {.contestant.key = key};
    return bsearch(&wanted, board->standings, board->standing_count, sizeof wanted, by_key);
}

/* Of several attempts, one that could not be judged may be the best, unless another is full. */
static double merit(const struct grading *grading)
{
    return grading->verdict == VERDICT_JE ? nextafter(grading->max_score - 1e-6, 0)
                                          : grading->score;
}

static void fill_cells(const struct results *results, const struct scoreboard *board)
{
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        if (!grading->contestant)
            continue;
        struct standing *row = find_row(board, grading->contestant);
        size_t column = find_column(board, grading->problem);
        if (!row->cells[column] || merit(grading) > merit(row->cells[column])) {
            row->cells[column] = grading;
            row->indices[column] = i;
        }
    }
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct finding *finding = &results->findings[i];
        if (!finding->contestant || finding->severity != SEVERITY_ERROR)
            continue;
        struct standing *row = find_row(board, finding->contestant);
        size_t column = finding->problem ? find_column(board, finding->problem) : SIZE_MAX;
        for (size_t p = 0; p < board->problem_count; p++)
            row->ungraded[p] |= !row->cells[p] && (p == column || column >= board->problem_count);
    }
}

static void tell_namesakes_apart(struct scoreboard *board)
{
    struct standing *rows = board->standings;
    SORT(rows, board->standing_count, by_label);
    for (size_t first = 0, end = 1; first < board->standing_count; first = end++) {
        while (end < board->standing_count && text_is(rows[end].label, rows[first].label))
            end++;
        for (size_t i = first; end - first > 1 && i < end; i++) {
            const struct contestant *who = &rows[i].contestant;
            rows[i].label =
                who->id ? arena_format(&board->arena, "%s (%s)", rows[i].label, who->id) : who->key;
        }
    }
}

static double weigh(const struct set_problem *problem, double score)
{
    if (problem->weight == 0 && problem->max_score != 0)
        return 0;
    bool scaled = problem->weight != problem->max_score && isfinite(problem->max_score) &&
                  problem->max_score > 0;
    return scaled ? score / problem->max_score * problem->weight : score;
}

static void rank(struct scoreboard *board, double late_penalty)
{
    struct standing *rows = board->standings;
    for (size_t i = 0; i < board->standing_count; i++) {
        for (size_t p = 0; p < board->problem_count; p++) {
            const struct grading *cell = rows[i].cells[p];
            if (cell && cell->verdict == VERDICT_JE)
                rows[i].has_judge_error |= board->problems[p].weight != 0;
            else if (cell)
                rows[i].total += weigh(&board->problems[p], cell->score);
            rows[i].solved += cell && grading_is_full(cell);
        }
        if (rows[i].contestant.late)
            rows[i].total -= fabs(rows[i].total) * late_penalty / 100;
    }
    SORT(rows, board->standing_count, by_total);
    for (size_t i = 0; i < board->standing_count; i++) {
        bool tied = i && comparable(rows[i].total) == comparable(rows[i - 1].total);
        rows[i].rank = tied ? rows[i - 1].rank : i + 1;
    }
}

struct scoreboard scoreboard_make(const struct results *results)
{
    struct scoreboard board = {0};
    list_problems(results, &board);
    list_contestants(results, &board);
    if (board.standing_count) {
        fill_cells(results, &board);
        tell_namesakes_apart(&board);
        rank(&board, results->late_penalty);
    }
    return board;
}

void scoreboard_free(struct scoreboard *board)
{
    arena_free(&board->arena);
}

double standing_points(const struct scoreboard *board, const struct standing *row, size_t problem)
{
    const struct grading *cell = row->cells[problem];
    if (!grading_has_score(cell))
        return NAN;
    return board->problems[problem].weight == 0 ? cell->score
                                                : weigh(&board->problems[problem], cell->score);
}

/* Why the total lacks some of the work, or NULL. */
static const char *shortfall(const struct scoreboard *board, const struct standing *row)
{
    if (row->has_judge_error)
        return "a submission got a judge error";
    for (size_t p = 0; p < board->problem_count; p++) {
        if (board->problems[p].weight == 0)
            continue;
        if (row->cells[p] && row->cells[p]->partial)
            return "only some of the tests were run";
        if (row->ungraded[p])
            return "some of the work was not graded";
    }
    return NULL;
}

bool standing_is_settled(const struct scoreboard *board, const struct standing *row)
{
    return !shortfall(board, row);
}

struct words standing_rank(const struct standing *row)
{
    return format_points(row->has_judge_error ? NAN : (double)row->rank);
}

char *standing_total(const struct scoreboard *board, const struct standing *row)
{
    bool settled = standing_is_settled(board, row);
    if (!settled && row->total == 0)
        return xstrdup("?");
    return xformat("%s%s", format_points(row->total).text, settled ? "" : "+");
}

const char *standing_gap(const struct scoreboard *board, const struct standing *row)
{
    const char *gap = shortfall(board, row);
    for (size_t p = 0; p < board->problem_count; p++) {
        if (row->cells[p])
            return gap;
    }
    return gap ? gap : "nothing was handed in";
}
