/* Output comparison. Parts: a byte that picks the rules, an output, an answer. */
#include "check/compare.h"
#include "base/clean_text.h"
#include "base/file.h"
#include "check/excerpt.h"
#include "tests/fuzz/fuzz.h"

#include <sys/mman.h>

static int file_with(struct part part)
{
    int fd = memfd_create("fuzz", MFD_CLOEXEC);
    REQUIRE(fd_write(fd, part.bytes, part.length));
    return fd;
}

static bool agree(int output, int answer, const struct comparison *rules)
{
    struct difference difference;
    struct error err;
    REQUIRE(compare_files(output, answer, rules, &difference, &err));
    SCOPED(drop_text) char *message = difference.message;
    SCOPED(arena_free) struct arena arena = {0};
    struct excerpt excerpt = excerpt_take(&arena, output, difference.found);
    REQUIRE(excerpt.mark_start + excerpt.mark_length <= strlen(excerpt.text));
    return !message;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct part rest = {(const char *)data, size};
    int choice = next_part(&rest).length ? data[0] : 0;
    struct comparison rules = {.ignore_case = choice & 1,
                               .exact_space = choice & 2,
                               .numeric = choice & 4,
                               .absolute_tolerance = 1e-3};
    SCOPED(drop_fd) int one = file_with(next_part(&rest));
    SCOPED(drop_fd) int other = file_with(rest);
    REQUIRE(agree(one, one, &rules));
    bool equal = agree(one, other, &rules);
    REQUIRE(rules.numeric || equal == agree(other, one, &rules));

    /* A pattern may be broken, so these may fail; they may not crash. */
    for (rules.mode = COMPARE_CLASSROOM_EXACT; rules.mode <= COMPARE_VPL; rules.mode++) {
        struct difference difference;
        struct error err;
        compare_files(one, other, &rules, &difference, &err);
        free(difference.message);
    }

    SCOPED(drop_fd) int clean = file_with((struct part){"", 0});
    REQUIRE(clean_text_copy(other, clean));
    return 0;
}
