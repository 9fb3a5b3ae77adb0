/* A submission that is the outputs themselves. The jury's solutions may still be programs. */
#include "judge/kinds/kinds.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <strings.h>

static const char *name_of(const struct test *test)
{
    return test->output_name ? test->output_name : test->name;
}

static bool ends_in(const char *path, const char *tail)
{
    size_t length = strlen(path), tail_length = strlen(tail);
    return length >= tail_length && strcasecmp(path + length - tail_length, tail) == 0 &&
           (length == tail_length || path[length - tail_length - 1] == '/');
}

/* Adds the submitted files for `name`, in whatever folders they are wrapped: the least wrapped. */
static void find_files(const char *const *submitted, const char *name, struct list *found)
{
    const char *base = path_name(name);
    SCOPED(drop_text) char *plain = xformat("%s.out", name);
    SCOPED(drop_text) char *cms = xformat("%.*soutput_%s.txt", (int)(base - name), name, base);
    EACH (path, submitted) {
        if (!ends_in(*path, plain) && !ends_in(*path, cms))
            continue;
        if (found->count && text_count(*path, '/') < text_count(found->items[0], '/'))
            list_free(found);
        if (!found->count || text_count(*path, '/') == text_count(found->items[0], '/'))
            list_add(found, *path);
    }
}

/* The test's name without its folders, unless another test ends in that too. */
static const char *shortest_name(const struct problem *problem, const struct test *test)
{
    const char *base = path_name(name_of(test));
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test *other = &problem->tests[i];
        if (ends_in(name_of(other), base) && !text_is(name_of(other), name_of(test)))
            return name_of(test);
    }
    return base;
}

/* An output that was made by hand is read as people save files. */
static bool open_output(struct run_state *state, const char *name, struct error *err)
{
    SCOPED(drop_text) char *path = path_join(state->test_run->program->folder, name);
    SCOPED(drop_fd) int saved = -1;
    if (!file_open(path, &saved, err))
        return false;
    if (fd_size(saved) > state->limits.output_bytes) {
        run_state_reject(state, "%s is larger than the output limit of %g MiB", name,
                         (double)state->limits.output_bytes / (double)MIB);
        state->check_result.verdict = VERDICT_OLE;
        return true;
    }
    if (comparison_exactness(&state->test_run->test->comparison) == MINDS_EVERY_BYTE)
        state->fetched_output = take_fd(&saved);
    else if (!clean_text_open(path, &state->fetched_output, err))
        return false;
    state->output = state->fetched_output;
    return true;
}

bool run_output_only(struct run_state *state, struct error *err)
{
    const struct program *program = state->test_run->program;
    const struct test *test = state->test_run->test;
    if (program->language)
        return run_batch(state, err);
    const char *name = shortest_name(state->problem, test);
    SCOPED(list_free) struct list found = {0};
    find_files(program->outputs, name_of(test), &found);
    if (!found.count)
        find_files(program->outputs, name, &found);
    if (!found.count)
        run_state_reject(state, "no output was submitted; name it %s.out", name);
    else if (found.count > 1)
        run_state_reject(state, "both %s and %s are outputs for this test; submit only one",
                         found.items[0], found.items[1]);
    else if (!open_output(state, found.items[0], err))
        return false;
    return state->output < 0 || run_state_check_solution(state, err);
}
