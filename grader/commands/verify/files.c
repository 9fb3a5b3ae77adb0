/* Verifying test files by themselves: their form, and inputs that occur twice. */
#include "commands/verify/verify.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"

struct input {
    const struct test *test;
    off_t size;
    struct digest digest; /* empty unless another input has its size */
};

/* We bear with all of these, but a contest's own judge may not. */
static const char *flaw_of(int fd)
{
    SCOPED(buffer_free) struct buffer start = {0};
    char last = '\n';
    if (!fd_read(fd, 0, 4 * KIB, &start) || !start.length)
        return NULL;
    if (is_utf16(start.bytes, start.length) || text_starts(start.bytes, UTF8_BOM))
        return "starts with a byte order mark";
    if (strlen(start.bytes) < start.length)
        return NULL; /* binary */
    if (strstr(start.bytes, "\r\n"))
        return "has CRLF line ends";
    if (pread(fd, &last, 1, fd_size(fd) - 1) == 1 && last != '\n')
        return "does not end with a line end";
    return NULL;
}

static bool check_form(struct verification *verification, const struct test *test, const char *path,
                       off_t *size)
{
    SCOPED(drop_fd) int fd = -1;
    if (!file_open(path, &fd, verification->err))
        return false;
    *size = fd_size(fd);
    bool is_case = !test->recipe && !path_within(path, verification->prepared.problem.allowed_root);
    const char *flaw = verification->prepared.problem.crlf_is_usual || is_case ? NULL : flaw_of(fd);
    if (flaw)
        verify_report_case(verification,
                           (struct case_of){SEVERITY_WARNING, FINDING_FILE_FORM,
                                            verify_file_of(verification, test, path), NULL, NULL},
                           "it %s, which other judges may mind", flaw);
    return true;
}

static int compare_inputs(const void *left, const void *right)
{
    const struct input *a = left, *b = right;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    int order = strcmp(a->digest.hex, b->digest.hex);
    return order ? order : ORDER(a->test, b->test);
}

static bool find_duplicates(struct verification *verification, struct input *inputs, size_t count)
{
    SORT(inputs, count, compare_inputs);
    for (size_t i = 0; i < count; i++) {
        if (!(i && inputs[i - 1].size == inputs[i].size) &&
            !(i + 1 < count && inputs[i + 1].size == inputs[i].size))
            continue;
        struct hash hash = {0};
        hash_list(&hash, inputs[i].test->args);
        hash_text(&hash, inputs[i].test->files);
        if (!hash_file(&hash, inputs[i].test->input, verification->err))
            return false;
        inputs[i].digest = hash_finish(&hash);
    }
    SORT(inputs, count, compare_inputs);
    for (size_t i = 1, first = 0; i < count; i++) {
        const struct test *test = inputs[i].test;
        if (!*inputs[i].digest.hex || !text_is(inputs[i].digest.hex, inputs[first].digest.hex))
            first = i;
        else if (!text_is(test->input, inputs[first].test->input))
            verify_report_case(verification,
                               (struct case_of){SEVERITY_NOTE, FINDING_DUPLICATE_INPUT,
                                                verify_file_of(verification, test, test->input), "",
                                                arena_format(&verification->arena, "%s as %s",
                                                             test->name, inputs[first].test->name)},
                               "%s has the same input as %s", test->name, inputs[first].test->name);
    }
    return true;
}

bool verify_files(struct verification *verification)
{
    const struct problem *problem = &verification->prepared.problem;
    SCOPED(drop_memory) struct input *inputs = xcalloc(problem->test_count, sizeof *inputs);
    size_t count = 0;
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test *test = &problem->tests[i];
        off_t answer_size = 0;
        if (test->same_as != i)
            continue;
        inputs[count].test = test;
        if (!check_form(verification, test, test->input, &inputs[count++].size) ||
            !check_form(verification, test, test->answer, &answer_size))
            return false;
    }
    return find_duplicates(verification, inputs, count);
}
