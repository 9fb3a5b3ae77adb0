/* What the tests of the bundled problems share. */
#pragma once

#include "base/buffer.h"
#include "base/text.h"
#include "checkers/lib/checker.h"
#include "tests/support/fixture.h"
#include "tests/support/suite.h"

enum { SMALL_N = 9 };

static inline void first_permutation(int *values, int count, int lowest)
{
    for (int i = 0; i < count; i++)
        values[i] = lowest + i;
}

/* In dictionary order; false after the last. */
static inline bool next_permutation(int *values, int count)
{
    int pivot = count - 2;
    while (pivot >= 0 && values[pivot] > values[pivot + 1])
        pivot--;
    if (pivot < 0)
        return false;
    for (int i = pivot + 1, j = count - 1; i < j; i++, j--) {
        int value = values[i];
        values[i] = values[j];
        values[j] = value;
    }
    int larger = pivot + 1;
    while (values[larger] < values[pivot])
        larger++;
    int value = values[pivot];
    values[pivot] = values[larger];
    values[larger] = value;
    return true;
}

static inline void first_tuple(int *values, int count, int low)
{
    for (int i = 0; i < count; i++)
        values[i] = low;
}

/* Counts through low..high in every place; false after the last. */
static inline bool next_tuple(int *values, int count, int low, int high)
{
    for (int i = 0; i < count; i++) {
        if (++values[i] <= high)
            return true;
        values[i] = low;
    }
    return false;
}

static inline bool same_numbers(const int *one, const int *other, int count)
{
    return memcmp(one, other, (size_t)count * sizeof *one) == 0;
}

static inline bool is_permutation(const int *values, int count, int lowest)
{
    SCOPED(drop_memory) bool *seen = xcalloc((size_t)count, sizeof *seen);
    for (int i = 0; i < count; i++) {
        if (values[i] < lowest || values[i] >= lowest + count || seen[values[i] - lowest])
            return false;
        seen[values[i] - lowest] = true;
    }
    return true;
}

static inline const char *numbers_line(const int *values, int count)
{
    SCOPED(buffer_free) struct buffer line = {0};
    for (int i = 0; i < count; i++)
        buffer_format(&line, "%d%c", values[i], i + 1 < count ? ' ' : '\n');
    return text("%s", buffer_text(&line));
}

/* Every ck_assert reports to Check's parent process, which is too slow for millions of cases. */
#define EXPECT(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

/* Heartbeat's F as the statement has it: every edge, and a breadth-first search. */
static inline int distance_by_definition(const int *values, int count)
{
    int steps[SMALL_N] = {0};
    int queue[SMALL_N] = {0};
    for (int head = 0, tail = 1; head < tail; head++) {
        int from = queue[head];
        for (int to = 1; to < count; to++) {
            bool joined = to != from && steps[to] == 0;
            for (int i = LESSER(from, to); joined && i <= GREATER(from, to); i++)
                joined = values[i] >= LESSER(values[from], values[to]) &&
                         values[i] <= GREATER(values[from], values[to]);
            if (joined) {
                steps[to] = steps[from] + 1;
                queue[tail++] = to;
            }
        }
    }
    return steps[count - 1];
}

static inline void distances_by_definition(const int *beats, int count, int *distances)
{
    for (int removed = 0; removed < count; removed++) {
        int others[SMALL_N] = {0};
        for (int i = 0; i + 1 < count; i++)
            others[i] = beats[i + (i >= removed)];
        distances[removed] = distance_by_definition(others, count - 1);
    }
}

static inline struct span span_of(const char *string)
{
    return (struct span){string, strlen(string)};
}

static inline struct ruling check_texts(checker_function *check, const char *input,
                                        const char *output, const char *answer)
{
    return check(&(struct checker_files){span_of(input), span_of(output), span_of(answer)});
}

/* Builds a C file into the test's folder. */
static inline const char *compile_as(const char *name, const char *source)
{
    struct ran ran = RUN("cc", "-std=gnu11", "-o", name, source);
    ck_assert_msg(ran.status == 0, "%s: %.2000s", source, ran.err);
    return here(name);
}

static inline const char *compile_tool(const char *problem, const char *tool)
{
    return compile_as(tool, in_checkout(text("problems/%s/%s.c", problem, tool)));
}
