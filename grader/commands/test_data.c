/* Keeping the whole of the tests that failures show. */
#include "commands/test_data.h"

#include "base/file.h"

#include <string.h>

enum { LARGEST_SECRET = 64 * 1024, LARGEST_SAMPLE = 256 * 1024 };

static const char *read_whole(const char *path, size_t limit, struct buffer *content)
{
    bool is_text = path && file_read(path, limit, content, IGNORE_ERROR) &&
                   strlen(buffer_text(content)) == content->length;
    return is_text ? buffer_text(content) : NULL;
}

void test_data_keep(const struct problem *problem, const struct grading *grading,
                    struct results *results)
{
    for (size_t i = 0; i < LESSER(grading->test_count, problem->test_count); i++) {
        const struct test *test = &problem->tests[i];
        const struct test_result *result = &grading->tests[i];
        if (test->unit || !verdict_failed(result->verdict) || !(result->evidence || test->sample) ||
            results_find_test_data(results, grading->problem, test->name))
            continue;
        size_t limit = test->sample ? LARGEST_SAMPLE : LARGEST_SECRET;
        SCOPED(buffer_free) struct buffer input = {0};
        SCOPED(buffer_free) struct buffer answer = {0};
        results_add_test_data(
            results,
            (struct test_data){grading->problem, test->name, read_whole(test->input, limit, &input),
                               read_whole(test->sample ? test->answer : NULL, limit, &answer)});
    }
}
