/* Input validator for heartbeat: `validator [--group SUBTASK]`.
 *
 * It decides exactly whether b has a solution, whether one has the path of the first hint, and the
 * constraints of subtasks 1 to 6, 8 and 9. Two things it cannot decide: that a was drawn uniformly
 * (subtask 7), which no single test shows, and that one solution has all n + 1 hinted paths at
 * once. Of the later hints it checks what must hold for each alone. */
#include "../validator.h"
#include "feasible.h"

enum { DISTANCE_LINE = 2, FIRST_HINT_LINE = 3 };

enum hints { ANY_HINTS, NO_HINTS, PATH_HINT, ALL_HINTS };

struct test {
    int n;
    int distances[HEARTBEAT_MAX_N];
    char path[HEARTBEAT_MAX_N];
};

static void require_all_ones(const struct test *test)
{
    for (int i = 0; i < test->n; i++)
        if (test->distances[i] != 1)
            strict_reject(DISTANCE_LINE, "b_%d is %d, but this subtask has only ones", i + 1,
                          test->distances[i]);
}

static void require_ends(const struct test *test)
{
    if (!feasible_with_tips_at(test->n, test->distances, 0))
        strict_reject(DISTANCE_LINE, "no solution has a_1 = 1 and a_n = n");
}

static void require_near_ends(const struct test *test)
{
    if (!feasible_with_tips_at(test->n, test->distances, 1))
        strict_reject(DISTANCE_LINE, "no solution has a_2 = 1 and a_(n-1) = n");
}

static const struct subtask {
    const char *name;
    int min_n;
    int max_n;
    enum hints hints;
    void (*require)(const struct test *test);
} subtasks[] = {
    {"1", HEARTBEAT_MIN_N, 7, ANY_HINTS, NULL},
    {"2", HEARTBEAT_MIN_N, HEARTBEAT_MAX_N, ANY_HINTS, require_all_ones},
    {"3", 90000, HEARTBEAT_MAX_N, ANY_HINTS, require_ends},
    {"4", 90000, HEARTBEAT_MAX_N, ANY_HINTS, require_near_ends},
    {"5", HEARTBEAT_MIN_N, 100, ALL_HINTS, NULL},
    {"6", HEARTBEAT_MIN_N, 100, PATH_HINT, NULL},
    {"7", 100, 100, ANY_HINTS, NULL},
    {"8", HEARTBEAT_MIN_N, 100, ANY_HINTS, NULL},
    {"9", HEARTBEAT_MIN_N, HEARTBEAT_MAX_N, ANY_HINTS, NULL},
};

/* Reads a hint line and returns the number of edges on the path that it marks. */
static int read_hint(struct strict_reader *reader, int n, char *marks)
{
    strict_advance(reader);
    int nodes = 0;
    for (int i = 0; i < n; i++) {
        int byte = getchar();
        if (byte != '0' && byte != '1')
            strict_reject(reader->line, "wanted 0 or 1 as character %d of a hint, found %s", i + 1,
                          strict_describe(byte));
        marks[i] = (char)byte;
        nodes += byte == '1';
    }
    reader->separator = getchar();
    strict_expect(reader, '\n', "the n characters of a hint");
    return nodes - 1;
}

static void validate_path_hint(struct strict_reader *reader, struct test *test)
{
    int length = read_hint(reader, test->n, test->path);
    struct path_claim claim = {test->n, test->distances, length, test->path};
    if (!feasible_claim(&claim))
        strict_reject(reader->line, "no solution has this shortest path");
}

/* The position two keys away from `key`, or the end of the array if that comes first. */
static int second_key_from(const struct test *test, int key, int step)
{
    for (int passed = 0; passed < 2 && key + step >= 0 && key + step < test->n;) {
        key += step;
        passed += test->path[key] == '1';
    }
    return key;
}

static void validate_removal_hint(struct strict_reader *reader, const struct test *test,
                                  int removed)
{
    static char marks[HEARTBEAT_MAX_N];
    int last = test->n - 1;
    int length = read_hint(reader, test->n, marks);
    if (marks[removed] == '1')
        strict_reject(reader->line, "the path visits the removed position %d", removed + 1);
    if (marks[removed == 0] != '1' || marks[last - (removed == last)] != '1')
        strict_reject(reader->line, "the path does not join the first and last positions");
    if (length != test->distances[removed])
        strict_reject(reader->line, "the path has length %d, but b_%d is %d", length, removed + 1,
                      test->distances[removed]);

    /* The shortest path is unique, and only the removal of a key changes it, near that key. */
    bool is_key = test->path[removed] == '1';
    int from = is_key ? second_key_from(test, removed, -1) : removed;
    int to = is_key ? second_key_from(test, removed, 1) : removed;
    for (int i = 0; i <= last; i++)
        if (i != removed && (i <= from || i >= to) && marks[i] != test->path[i])
            strict_reject(reader->line, "removing position %d cannot change the path at %d",
                          removed + 1, i + 1);
}

static enum hints validate_hints(struct strict_reader *reader, struct test *test)
{
    if (strict_at_end())
        return NO_HINTS;
    validate_path_hint(reader, test);
    if (strict_at_end())
        return PATH_HINT;
    for (int removed = 0; removed < test->n; removed++)
        validate_removal_hint(reader, test, removed);
    strict_end(reader);
    return ALL_HINTS;
}

static const struct subtask *find_subtask(int argc, char **argv)
{
    const size_t count = sizeof subtasks / sizeof subtasks[0];
    if (argc == 1)
        return &subtasks[count - 1]; /* the one without further constraints */
    for (size_t i = 0; argc == 3 && i < count; i++)
        if (strcmp(argv[1], "--group") == 0 && strcmp(argv[2], subtasks[i].name) == 0)
            return &subtasks[i];
    return NULL;
}

int main(int argc, char **argv)
{
    static struct test test;
    const struct subtask *subtask = find_subtask(argc, argv);
    if (!subtask)
        strict_usage("validator [--group 1..9]");

    struct strict_reader reader = strict_open();
    test.n = strict_int(&reader, "n", subtask->min_n, subtask->max_n, '\n');
    for (int i = 0; i < test.n; i++)
        test.distances[i] =
            strict_int(&reader, "a distance", 1, test.n - 2, strict_separator(i, test.n));
    if (!feasible_distances(test.n, test.distances))
        strict_reject(DISTANCE_LINE, "no permutation has these distances");
    if (subtask->require)
        subtask->require(&test);

    enum hints hints = validate_hints(&reader, &test);
    if (subtask->hints != ANY_HINTS && hints != subtask->hints)
        strict_reject(FIRST_HINT_LINE, "this subtask has %s",
                      subtask->hints == ALL_HINTS ? "all n + 1 hint lines"
                                                  : "exactly one hint line");
    return 0;
}
