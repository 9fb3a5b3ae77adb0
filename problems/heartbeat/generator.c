/* Generator for heartbeat: draws a permutation a from one of the families and prints f(a), so every
 * input has a solution. These words vary it:
 *
 *   ends, near-ends        1 and n are the outermost cells, or their neighbours (subtasks 3 and 4)
 *   reversed               the mirror image
 *   path-hint, all-hints   add the first hint line, or all n + 1 (subtasks 6 and 5) */
#include "families.h"

enum { NO_REMOVAL = -1, ALL_HINTS_MAX_N = 5000 };

static void print_hint(const int *beats, int n, int removed)
{
    static int remaining[HEARTBEAT_MAX_N];
    static int keys[HEARTBEAT_MAX_N];
    static char line[HEARTBEAT_MAX_N + 1];
    int count = heartbeat_copy_without(beats, 0, n - 1, removed, remaining);
    int length = heartbeat_path(remaining, count, keys);
    memset(line, '0', (size_t)n);
    for (int key = 0; key <= length; key++)
        line[keys[key] + (removed != NO_REMOVAL && keys[key] >= removed)] = '1';
    puts(line);
}

int main(int argc, char **argv)
{
    static int beats[HEARTBEAT_MAX_N];
    static int distances[HEARTBEAT_MAX_N];
    struct request request = request_parse(argc, argv, HEARTBEAT_MIN_N, HEARTBEAT_MAX_N);
    int margin = request_take(&request, "ends");
    if (request_take(&request, "near-ends"))
        margin = 2;
    bool reversed = request_take(&request, "reversed");
    bool path_hint = request_take(&request, "path-hint");
    bool all_hints = request_take(&request, "all-hints");
    const struct family *family =
        request_family(&request, heartbeat_families, GENERATOR_COUNT(heartbeat_families));
    int n = request.n > 2 * margin ? request.n : 2 * margin + 1;
    if (all_hints && n > ALL_HINTS_MAX_N) {
        fprintf(stderr, "generator: all-hints prints n^2 bytes; use a size up to %d\n",
                ALL_HINTS_MAX_N);
        return GENERATOR_WRONG_CALL;
    }

    family_draw(family, &request.dice, n, margin, beats);
    if (reversed)
        family_reverse(beats, n);
    family_distances(beats, n, distances);
    printf("%d\n", n);
    generator_print_line(distances, n);
    if (path_hint || all_hints)
        print_hint(beats, n, NO_REMOVAL);
    for (int removed = 0; all_hints && removed < n; removed++)
        print_hint(beats, n, removed);
    return generator_finish();
}
