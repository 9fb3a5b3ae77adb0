/* Finding the file that a silent program wrote, and naming the options that would read it. */
#include "judge/stray_output.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"

enum { MOST_FILES_SEEN = 100, LONGEST_NAME = 60 };

static bool was_given(const struct test_run *test_run, const char *name)
{
    const char *input_file = test_run->prepared->problem.input_file;
    SCOPED(drop_text)
    char *own = test_run->test->files ? path_join(test_run->test->files, name) : NULL;
    return (input_file && text_is(input_file, name)) || (own && path_is_file(own)) ||
           list_has(test_run->program->data_files, name);
}

/* The largest file that the run made, or NULL. */
static char *written_file(const struct run_state *state)
{
    const struct sandbox *sandbox = state->solution.sandbox;
    SCOPED(drop_stream) DIR *stream = folder_stream(sandbox_work_folder(sandbox));
    char *largest = NULL;
    off_t most_bytes = -1;
    size_t seen = 0;
    for (const char *name; seen++ < MOST_FILES_SEEN && (name = folder_next(stream));) {
        SCOPED(drop_fd) int fd = *name == '.' ? -1 : sandbox_fetch(sandbox, name);
        if (fd < 0 || fd_size(fd) <= most_bytes || was_given(state->test_run, name))
            continue;
        most_bytes = fd_size(fd);
        free(largest);
        largest = text_excerpt(name, strlen(name), LONGEST_NAME);
    }
    return largest;
}

static char *usual_input_for(const char *output)
{
    static const char *const words[][2] = {
        {".out", ".in"}, {".OUT", ".IN"}, {"output", "input"}, {"OUTPUT", "INPUT"}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strstr(output, words[i][0]))
            return text_replace(output, words[i][0], words[i][1]);
    }
    return xstrdup("NAME");
}

static const char *add_to_first_line(struct arena *arena, const char *message, const char *more)
{
    message = message ? message : "";
    int length = (int)strcspn(message, "\n");
    return arena_format(arena, "%.*s%s%s%s", length, message, length ? "; " : "", more,
                        message + length);
}

void stray_output_explain(const struct run_state *state, struct arena *arena,
                          struct test_result *result)
{
    const struct problem *problem = state->problem;
    if (problem->kind != KIND_BATCH || problem->output_file || state->test_run->test->write_count ||
        state->test_run->test->command || !state->solution.sandbox ||
        state->solution.result.output_bytes)
        return;
    SCOPED(drop_text) char *output = written_file(state);
    if (!output)
        return;
    SCOPED(drop_text) char *input = usual_input_for(output);
    SCOPED(drop_text) char *input_word = text_shell_word(input);
    SCOPED(drop_text) char *output_word = text_shell_word(output);
    SCOPED(drop_text)
    char *hint = xformat("it printed nothing and wrote the file %s; if the problem uses files, "
                         "pass --input-file %s --output-file %s",
                         output_word, input_word, output_word);
    result->message = add_to_first_line(arena, result->message, hint);
    /* The name could spell out a secret input. */
    result->public_message = add_to_first_line(
        arena, result->public_message,
        "it printed nothing and wrote a file, but this problem reads standard output");
}
