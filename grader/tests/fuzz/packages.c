/*
 * The package readers and the scoring of what they read. Each part is a file: its name on the first
 * line, then its content, or "-> TARGET" for a link. A file p.zip is read in place of the folder.
 */
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "judge/scoring.h"
#include "package/package.h"
#include "tests/fuzz/fuzz.h"

/* Plain names only, so that nothing is written outside the scratch folder. */
static bool is_plain(const char *name)
{
    return *name && *name != '/' && !strstr(name, "..") && strlen(name) < 100;
}

/* Links come last and are never written through. */
static void lay_out(const char *folder, struct part rest, bool links)
{
    while (rest.length) {
        struct part part = next_part(&rest);
        const char *line_end = memchr(part.bytes, '\n', part.length);
        if (!line_end)
            continue;
        SCOPED(drop_text) char *name = xstrndup(part.bytes, (size_t)(line_end - part.bytes));
        size_t length = part.length - (size_t)(line_end + 1 - part.bytes);
        if (text_is(name, "p.zip")) { /* binary, so it takes all that follows */
            length = (size_t)(rest.bytes + rest.length - line_end - 1);
            rest.length = 0;
        }
        SCOPED(drop_text) char *content = xstrndup(line_end + 1, length);
        SCOPED(drop_text) char *path = path_join(folder, name);
        SCOPED(drop_text) char *parent = path_parent(path);
        struct error ignored;
        if (!is_plain(name) || (!links && !folder_make(parent, &ignored)))
            continue;
        if (!links && !text_starts(content, "-> "))
            file_write(path, line_end + 1, length, &ignored);
        else if (links && text_starts(content, "-> ") && is_plain(content + 3))
            (void)!symlink(content + 3, path);
    }
}

static bool always_accept(void *context, const char *const *args, const char *input,
                          struct buffer *output, struct error *err)
{
    (void)context, (void)args, (void)input, (void)err;
    buffer_add_text(output, "AC 1\n");
    return true;
}

static void score(const struct problem *problem, size_t failing)
{
    struct grading *grading = xcalloc(1, sizeof *grading);
    grading->test_count = problem->test_count;
    grading->tests = arena_alloc(&grading->arena, problem->test_count * sizeof *grading->tests);
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test *test = &problem->tests[i];
        REQUIRE(test->name && test->same_as <= i && test->group < problem->group_count);
        scoring_test_matters(problem, &(struct outlook){grading->tests, &failing, i > failing, i});
        grading->tests[i] = (struct test_result){.name = test->name,
                                                 .verdict = i == failing ? VERDICT_WA : VERDICT_AC,
                                                 .score = i == failing ? 0 : test->points};
    }
    scoring_fold(problem, &(struct custom_grader){always_accept, NULL}, grading);
    REQUIRE(grading->score == grading->score && grading->verdict != VERDICT_SKIP);
    grading_free(grading);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCOPED(drop_text) char *scratch = NULL;
    struct error err;
    REQUIRE(place_scratch(&scratch, &err));
    SCOPED(drop_text) char *folder = path_join(scratch, "problem");
    SCOPED(drop_text) char *archive = path_join(folder, "p.zip");
    lay_out(folder, (struct part){(const char *)data, size}, false);
    lay_out(folder, (struct part){(const char *)data, size}, true);
    SCOPED(problem_free) struct problem problem = {0};
    if (package_load(path_is_file(archive) ? archive : folder, &problem, &err)) {
        REQUIRE(problem.test_count && problem.limits.memory_bytes > 0);
        score(&problem, size % (problem.test_count + 1));
    }
    place_clean_up();
    return 0;
}
