/* Testing the checker on the outputs of changed solutions and suspects that it accepts. */
#include "harden/swaps.h"

#include "base/file.h"
#include "base/text.h"
#include "check/compare.h"
#include "jury/swap.h"

/* Where many outputs are right, nearly every run would cost a second check. */
enum { MOST_SWAPS = 400, SHOWN_BYTES = 240 };

static void add_file(struct buffer *message, const char *title, int fd)
{
    SCOPED(buffer_free) struct buffer bytes = {0};
    if (fd < 0 || !fd_read(fd, 0, SHOWN_BYTES + 1, &bytes))
        return;
    SCOPED(drop_text) char *shown = text_excerpt(buffer_text(&bytes), bytes.length, SHOWN_BYTES);
    buffer_format(message, "\n%s:\n%s", title, text_trim(shown));
}

static void add_path(struct buffer *message, const char *title, const char *path)
{
    SCOPED(drop_fd) int fd = -1;
    struct error ignored; /* the checker has just read it */
    if (file_open(path, &fd, &ignored))
        add_file(message, title, fd);
}

/* The same tokens are no worse than the jury's, however they are spaced. */
static bool repeats_answer(const struct test *test, int output)
{
    SCOPED(drop_fd) int answer = -1;
    struct difference difference = {0};
    bool compared =
        test->answer && file_open(test->answer, &answer, IGNORE_ERROR) &&
        compare_files(output, answer, &(struct comparison){0}, &difference, IGNORE_ERROR);
    SCOPED(drop_text) char *message = difference.message;
    return compared && !message;
}

void swaps_try(struct harden *harden, struct sandbox_pool *pool, const struct test *test,
               int output, const char *solution)
{
    SCOPED(drop_text) char *evidence = NULL;
    struct error err;
    if (!harden_problem(harden)->checker.source.path || harden->swaps >= MOST_SWAPS ||
        repeats_answer(test, output))
        return;
    harden->swaps++;
    if (!swap_check(pool, harden->programs.prepared, test, output, &evidence, &err))
        harden_note(harden, &harden->checker_fault, "%s", err.text);
    if (!evidence)
        return;
    SCOPED(buffer_free) struct buffer message = {0};
    buffer_format(&message, "it accepts an output of %s, but %s", solution, evidence);
    add_path(&message, "Input", test->input);
    add_path(&message, "Answer", test->answer);
    add_file(&message, "Output", output);
    if (swap_is_conclusive(evidence))
        harden->swaps = MOST_SWAPS;
    harden_note(harden, swap_is_conclusive(evidence) ? &harden->leniency : &harden->doubt, "%s",
                message.bytes);
}
