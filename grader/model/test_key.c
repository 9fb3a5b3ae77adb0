/* What a problem says about running one of its tests. */
#include "model/test_key.h"

#include "base/content.h"
#include "base/list.h"
#include "base/path.h"

#include <string.h>

static bool passes_points(const char *const *args)
{
    EACH (arg, args) {
        if (strstr(*arg, "{points}"))
            return true;
    }
    return false;
}

static void add_tool(struct hash *hash, const struct problem *problem, const struct tool *tool,
                     const struct test *test)
{
    hash_number(hash, tool->source.path != NULL);
    if (!tool->source.path)
        return;
    HASH_NUMBERS(hash, tool->protocol, tool->scores_rejections, problem->checker_scale,
                 tool->protocol_assumed, tool->args != NULL);
    hash_list(hash, tool->args);
    hash_list(hash, test->checker_args);
    if (passes_points(tool->args) || passes_points(protocol_row(tool->protocol)->args))
        HASH_NUMBERS(hash, test->points, test->checker_score,
                     problem->group_count ? problem->groups[test->group].max_score : 0);
}

static void add_unit_test(struct hash *hash, const struct unit_tests *tests,
                          const struct unit_test *test)
{
    struct error ignored; /* building a submission reports that */
    hash_list(hash, LIST(tests->framework, test->file, test->suite, test->function));
    hash_text(hash, tests->submission);
    for (size_t i = 0; i < tests->file_count; i++) {
        hash_text(hash, tests->files[i].name);
        content_add(hash, NULL, tests->files[i].path, &ignored);
    }
}

void test_key_add_task(struct hash *hash, const struct problem *problem, const struct test *test)
{
    const struct communication *communication = &problem->communication;
    HASH_NUMBERS(hash, problem->objective != OBJECTIVE_NONE, test->unjudged, problem->kind,
                 problem->most_passes, test->binary, communication->processes,
                 communication->over_fifos, communication->always_index,
                 communication->time_of_each, communication->descriptor_numbers);
    hash_text(hash, problem->input_file);
    hash_text(hash, problem->output_file);
    hash_list(hash, test->args);
    hash_text(hash, test->command);
    HASH_NUMBERS(hash, test->status.rule, test->status.value, test->errors_are_output,
                 (double)test->write_count);
    for (size_t i = 0; i < test->write_count; i++)
        hash_text(hash, test->writes[i].name);
    if (problem->kind == KIND_OUTPUT_ONLY) { /* these pick the submitted file */
        hash_text(hash, test->output_name);
        hash_text(hash, test->name);
    }
    if (test->unit)
        add_unit_test(hash, &problem->unit_tests, test->unit);
    add_tool(hash, problem, &problem->interactor, test);
    add_tool(hash, problem, &problem->manager, test);
}

void test_key_add_checking(struct hash *hash, const struct problem *problem,
                           const struct test *test)
{
    const struct comparison *comparison = &test->comparison;
    HASH_NUMBERS(hash, test->any_output, comparison->mode, comparison->blank_lines,
                 comparison->ignore_case, comparison->exact_space, comparison->numeric,
                 comparison->absolute_tolerance, comparison->relative_tolerance,
                 comparison->line_weights != NULL);
    hash_bytes(hash, comparison->line_weights, comparison->line_weight_count * sizeof(double));
    add_tool(hash, problem, &problem->checker, test);
}

void test_key_add_settings(struct hash *hash, const struct problem *problem,
                           const struct test *test)
{
    test_key_add_task(hash, problem, test);
    test_key_add_checking(hash, problem, test);
    hash_bytes(hash, &test->limits, sizeof test->limits);
    hash_number(hash, (double)test->language_limit_count);
    for (size_t i = 0; i < test->language_limit_count; i++) {
        hash_text(hash, test->language_limits[i].language);
        hash_bytes(hash, &test->language_limits[i].limits, sizeof(struct limits));
    }
}

void test_key_add_validation(struct hash *hash, const struct jury *jury, const struct test *test)
{
    for (size_t i = 0; i < jury->validator_count; i++) {
        const struct tool *validator = &jury->validators[i];
        hash_text(hash, validator->source.name);
        hash_text(hash, path_name(validator->source.path));
        HASH_NUMBERS(hash, validator->protocol, validator->on_call, validator->args != NULL);
        hash_list(hash, validator->args);
    }
    hash_number(hash, (double)test->validator_args_count);
    for (size_t i = 0; i < test->validator_args_count; i++) {
        hash_text(hash, test->validator_args[i].validator);
        hash_list(hash, test->validator_args[i].args);
        hash_list(hash, test->validator_args[i].environment);
    }
    hash_list(hash, test->args);
}

bool test_key_add_files(struct hash *hash, struct hash *stamps, const struct test *test,
                        struct error *err)
{
    bool added = content_add(hash, stamps, test->input, err) &&
                 content_add(hash, stamps, test->answer, err) &&
                 content_add(hash, stamps, test->files, err);
    for (size_t i = 0; added && i < test->write_count; i++)
        added = content_add(hash, stamps, test->writes[i].answer, err);
    return added || fail_in(err, "test %s", test->name);
}
