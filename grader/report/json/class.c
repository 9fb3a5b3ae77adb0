/* The members of the results document that describe a class: see model/class.h. */
#include "report/json/parts.h"

static const struct field contestant_fields[] = {
    {"contestant", AS_TEXT, IS_REQUIRED, offsetof(struct contestant, key)},
    {"platform", AS_TEXT, IS_USUAL, offsetof(struct contestant, platform)},
    {"name", AS_TEXT, IS_USUAL, offsetof(struct contestant, name)},
    {"id", AS_TEXT, IS_USUAL, offsetof(struct contestant, id)},
    {"late", AS_FLAG, IS_USUAL, offsetof(struct contestant, late)},
    {"mark", AS_TEXT, IS_SPARSE, offsetof(struct contestant, mark)},
    {"kept_mark", AS_TEXT, IS_SPARSE, offsetof(struct contestant, kept_mark)},
    {0},
};

const struct field problem_fields[] = {
    {"problem", AS_TEXT, IS_REQUIRED, offsetof(struct set_problem, id)},
    {"max_score", AS_BOUND, IS_USUAL, offsetof(struct set_problem, max_score)},
    {"weight", AS_BOUND, IS_USUAL, offsetof(struct set_problem, weight)},
    {"scoring", AS_TEXT, IS_USUAL, offsetof(struct set_problem, scoring)},
    {"memory_limit_kib", AS_KIBIBYTES, IS_SPARSE, offsetof(struct set_problem, memory_bytes)},
    {0},
};

static const struct field test_data_fields[] = {
    {"problem", AS_TEXT, IS_REQUIRED, offsetof(struct test_data, problem)},
    {"test", AS_TEXT, IS_REQUIRED, offsetof(struct test_data, test)},
    {"input", AS_TEXT, IS_USUAL, offsetof(struct test_data, input)},
    {"input_base64", AS_EXACT, IS_SPARSE, offsetof(struct test_data, input)},
    {"answer", AS_TEXT, IS_USUAL, offsetof(struct test_data, answer)},
    {0},
};

const struct field source_fields[] = {
    {"name", AS_TEXT, IS_REQUIRED, offsetof(struct source_file, name)},
    {"text", AS_TEXT, IS_REQUIRED, offsetof(struct source_file, text)},
    {"cut", AS_FLAG, IS_USUAL, offsetof(struct source_file, cut)},
    {0},
};

/* An empty list is left out. */
void json_print_class(const struct results *results, FILE *out)
{
    if (results->problem_count)
        JSON_PRINT_LIST("problems", problem_fields, results->problems, results->problem_count, out);
    if (results->contestant_count)
        JSON_PRINT_LIST("contestants", contestant_fields, results->contestants,
                        results->contestant_count, out);
    if (results->test_data_count)
        JSON_PRINT_LIST("test_data", test_data_fields, results->test_data, results->test_data_count,
                        out);
}

bool json_read_class(const cJSON *root, struct results *results, struct error *err)
{
    struct arena *arena = &results->arena;
    return JSON_READ_LIST(root, "problems", problem_fields, arena, results->problems,
                          results->problem_count, err) &&
           JSON_READ_LIST(root, "contestants", contestant_fields, arena, results->contestants,
                          results->contestant_count, err) &&
           JSON_READ_LIST(root, "test_data", test_data_fields, arena, results->test_data,
                          results->test_data_count, err);
}
