/* Checker for heartbeat: accepts any permutation a with f(a) = b. Hints play no part. */
#include "lib/checker.h"
#include "lib/heartbeat_path.h"

struct heartbeat_test {
    int n;
    int *wanted; /* owns one block, which also has room for the answer under review: */
    int *beats;
    int *found;
};

static bool heartbeat_read(struct span input, struct heartbeat_test *test, struct ruling *ruling)
{
    struct scanner scanner = scanner_open(input);
    struct wanted_int size = {"n", 0, HEARTBEAT_MIN_N, HEARTBEAT_MAX_N};
    if (!scan_int(&scanner, size, &test->n, ruling))
        return false;
    test->wanted = ruling_allocate(ruling, 3 * test->n);
    if (!test->wanted)
        return false;
    test->beats = test->wanted + test->n;
    test->found = test->beats + test->n;

    for (int i = 0; i < test->n; i++) {
        struct wanted_int distance = {"distance", i + 1, 1, test->n - 2};
        if (!scan_int(&scanner, distance, &test->wanted[i], ruling))
            return false;
    }
    return true;
}

static bool heartbeat_verify(void *context, struct span proposal, struct ruling *ruling)
{
    struct heartbeat_test *test = context;
    struct wanted_int beat = {.name = "beat", .low = 1, .high = test->n};
    if (!scan_permutation(proposal, beat, test->beats, ruling))
        return false;
    if (!heartbeat_distances(test->beats, test->n, test->found))
        return rule(ruling, RULING_JURY_FAULT, "out of memory");
    for (int i = 0; i < test->n; i++)
        if (test->found[i] != test->wanted[i])
            return rule(ruling, RULING_WRONG, "removing beat %d gives a path of %d, wanted %d",
                        i + 1, test->found[i], test->wanted[i]);
    return rule(ruling, RULING_ACCEPTED, "all %d distances match", test->n);
}

static inline struct ruling heartbeat_check(const struct checker_files *files)
{
    struct ruling ruling;
    struct heartbeat_test test = {0};
    if (heartbeat_read(files->input, &test, &ruling))
        ruling = checker_verify_given(files, heartbeat_verify, &test);
    else
        ruling = ruling_against_jury("input", &ruling);
    free(test.wanted);
    return ruling;
}

#ifndef CHECKER_NO_MAIN
int main(int argc, char **argv)
{
    return checker_main(argc, argv, heartbeat_check);
}
#endif
