/* Adding to and looking up what the results say of a class. */
#include "model/results.h"

#include "base/text.h"

void results_add_contestant(struct results *results, struct contestant contestant)
{
    struct arena *arena = &results->arena;
    contestant.key = arena_text(arena, contestant.key);
    contestant.platform = arena_text(arena, contestant.platform);
    contestant.name = arena_text(arena, contestant.name);
    contestant.id = arena_text(arena, contestant.id);
    contestant.mark = arena_text(arena, contestant.mark);
    contestant.kept_mark = arena_text(arena, contestant.kept_mark);
    *ARENA_PUSH(arena, results->contestants, results->contestant_count) = contestant;
}

struct contestant *results_find_contestant(const struct results *results, const char *key)
{
    for (size_t i = 0; i < results->contestant_count; i++) {
        if (text_is(results->contestants[i].key, key))
            return &results->contestants[i];
    }
    return NULL;
}

struct set_problem *results_find_problem(const struct results *results, const char *id)
{
    for (size_t i = 0; i < results->problem_count; i++) {
        if (text_is(results->problems[i].id, id))
            return &results->problems[i];
    }
    return NULL;
}

void results_add_problem(struct results *results, struct set_problem problem)
{
    if (results_find_problem(results, problem.id))
        return;
    problem.id = arena_text(&results->arena, problem.id);
    problem.scoring = arena_text(&results->arena, problem.scoring);
    *ARENA_PUSH(&results->arena, results->problems, results->problem_count) = problem;
}

void results_list_problems(struct results *results)
{
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        if (grading->contestant)
            results_add_problem(results, (struct set_problem){grading->problem, grading->max_score,
                                                              .weight = grading->max_score});
    }
}

const struct test_data *results_find_test_data(const struct results *results, const char *problem,
                                               const char *test)
{
    for (size_t i = 0; i < results->test_data_count; i++) {
        const struct test_data *data = &results->test_data[i];
        if (text_is(data->test, test) && text_is(data->problem, problem))
            return data;
    }
    return NULL;
}

void results_add_test_data(struct results *results, struct test_data data)
{
    if (results_find_test_data(results, data.problem, data.test))
        return;
    struct arena *arena = &results->arena;
    *ARENA_PUSH(arena, results->test_data, results->test_data_count) =
        (struct test_data){arena_text(arena, data.problem), arena_text(arena, data.test),
                           arena_text(arena, data.input), arena_text(arena, data.answer)};
}
