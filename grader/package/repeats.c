/* Finding tests whose runs would be the very same, as when one is linked into several groups. */
#include "package/reader.h"

#include "base/text.h"
#include "model/test_key.h"

#include <sys/stat.h>

struct identity {
    dev_t device;
    ino_t inode;
    size_t test;
};

static int compare_identities(const void *left, const void *right)
{
    const struct identity *a = left, *b = right;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    if (a->inode != b->inode)
        return a->inode < b->inode ? -1 : 1;
    return ORDER(a->test, b->test);
}

static bool same_file(const char *a, const char *b)
{
    if (!a || !b)
        return a == b;
    struct stat first, second;
    return text_is(a, b) || (stat(a, &first) == 0 && stat(b, &second) == 0 &&
                             first.st_dev == second.st_dev && first.st_ino == second.st_ino);
}

static struct digest settings_of(const struct problem *problem, const struct test *test)
{
    struct hash hash = {0};
    test_key_add_settings(&hash, problem, test);
    return hash_finish(&hash);
}

/* For two tests with one input. */
static bool same_run(const struct problem *problem, const struct test *a, const struct test *b)
{
    return !a->write_count && text_is(settings_of(problem, a).hex, settings_of(problem, b).hex) &&
           same_file(a->files, b->files) && same_file(a->answer, b->answer);
}

/* Marks the repeats among tests that share an input, given in test order. */
static void mark_among(struct problem *problem, const struct identity *sharing, size_t count)
{
    struct test *tests = problem->tests;
    /* A missed repeat is merely run again, so the search is bounded to keep loading linear. */
    size_t originals[16], original_count = 0;
    for (size_t i = 0; i < count; i++) {
        struct test *test = &tests[sharing[i].test];
        size_t at = 0;
        while (at < original_count && !same_run(problem, &tests[originals[at]], test))
            at++;
        if (at < original_count)
            test->same_as = originals[at];
        else if (original_count < COUNT_OF(originals))
            originals[original_count++] = sharing[i].test;
    }
}

void reader_mark_repeats(struct reader *reader)
{
    struct problem *problem = reader->problem;
    SCOPED(drop_memory) struct identity *inputs = xcalloc(problem->test_count + 1, sizeof *inputs);
    size_t count = 0;
    for (size_t i = 0; i < problem->test_count; i++) {
        struct stat status;
        problem->tests[i].same_as = i;
        if (problem->tests[i].unit)
            inputs[count++] = (struct identity){(dev_t)-1, (uintptr_t)problem->tests[i].unit, i};
        else if (problem->tests[i].input && stat(problem->tests[i].input, &status) == 0)
            inputs[count++] = (struct identity){status.st_dev, status.st_ino, i};
        else if (problem->tests[i].recipe) /* until it is made, its recipe stands for the file */
            inputs[count++] = (struct identity){(dev_t)-1, (uintptr_t)problem->tests[i].recipe, i};
    }
    SORT(inputs, count, compare_identities);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && inputs[end].device == inputs[start].device &&
               inputs[end].inode == inputs[start].inode)
            end++;
        mark_among(problem, inputs + start, end - start);
    }
}
