/* The built-in comparison. */
#include "base/file.h"
#include "base/text.h"
#include "check/compare.h"
#include "check/excerpt.h"
#include "tests/support/fixture.h"
#include "tests/support/suite.h"

#include <strings.h>
#include <sys/mman.h>

static int file_with(const char *content)
{
    int fd = memfd_create("test", MFD_CLOEXEC);
    ck_assert(fd_write(fd, content, strlen(content)));
    return fd;
}

/* The message, or "" if they agree. */
static const char *compare(const char *output, const char *answer, struct comparison rules)
{
    SCOPED(drop_fd) int output_fd = file_with(output);
    SCOPED(drop_fd) int answer_fd = file_with(answer);
    struct difference difference;
    struct error err;
    ASSERT_OK(compare_files(output_fd, answer_fd, &rules, &difference, &err));
    SCOPED(drop_text) char *message = difference.message;
    return text("%s", message ? message : "");
}

#define WITHIN(absolute, relative)                                                                 \
    {                                                                                              \
        .numeric = true, .absolute_tolerance = (absolute), .relative_tolerance = (relative)        \
    }

static const struct {
    const char *output, *answer;
    struct comparison rules;
    const char *message;
} cases[] = {
    {"", "\n\n", {0}, ""},
    {" 1\t2\r\n\r\n", UTF8_BOM "1\n2", {0}, ""},
    {"1\n2\n35\n", "1 2 34", {0}, "line 3: expected \"34\", found \"35\""},
    {"12", "1 2", {0}, "line 1: expected \"1\", found \"12\""},
    {"1 2", "12", {0}, "line 1: expected \"12\", found \"1\""},
    {"1\n", "1\n2\n", {0}, "line 2: expected \"2\", found the end of the output"},
    {"1\n\nx", "1\n", {0}, "line 3: expected the end of the output, found \"x\""},
    {"\033\xff", "a", {0}, "line 1: expected \"a\", found \"\\x1b\\xff\""},
    {"yes", "YES", {0}, "line 1: expected \"YES\", found \"yes\""},
    {"yes No", "YES nO", {.ignore_case = true}, ""},
    {"1.0", "1", {0}, "line 1: expected \"1\", found \"1.0\""},
    {"1 2\n", "1 2\n", {.exact_space = true}, ""},
    {"1",
     "1\n",
     {.exact_space = true},
     "line 1: expected a line break, found the end of the output; white space counts here"},
    {"1  2",
     "1 2",
     {.exact_space = true},
     "line 1: expected a token, found a space; white space counts here"},
    {"0.100001 1e2 -0 .5", "0.1 100 0 +0.50", WITHIN(1e-6, 0), ""},
    {"0.1000011", "0.1", WITHIN(1e-6, 0),
     "line 1: expected \"0.1\", found \"0.1000011\", which is off by 1.1e-06"},
    {"1000001", "1000000", WITHIN(0, 1e-6), ""},
    {"nan", "1", WITHIN(1e9, 1), "line 1: expected \"1\", found \"nan\""},
    {"0x10", "16", WITHIN(1, 1), "line 1: expected \"16\", found \"0x10\""},
    {"inf", "inf", WITHIN(1, 1), ""},
    {"-inf", "inf", WITHIN(1, 1), "line 1: expected \"inf\", found \"-inf\""},
};

START_TEST(cases_give_their_messages)
{
    ck_assert_str_eq(compare(cases[_i].output, cases[_i].answer, cases[_i].rules),
                     cases[_i].message);
}

START_TEST(long_tokens_compare_and_show_their_difference)
{
    ck_assert_str_eq(compare(text("0.5%0300d1", 0), "0.5", (struct comparison)WITHIN(1e-9, 0)), "");
    const char *message =
        compare(text("%0200000d", 7), text("%0200000d", 8), (struct comparison){0});
    ASSERT_HAS(message, "expected \"...000000000000000000008\"");
}

static bool plainly_equal(const char *output, const char *answer, struct comparison rules)
{
    SCOPED(list_free) struct list found = {0};
    SCOPED(list_free) struct list expected = {0};
    list_split(&found, output, BLANKS);
    list_split(&expected, answer, BLANKS);
    bool equal = found.count == expected.count;
    for (size_t i = 0; equal && i < found.count; i++) {
        double a = 0;
        double b = 1;
        equal = (rules.ignore_case ? strcasecmp : strcmp)(found.items[i], expected.items[i]) == 0 ||
                (rules.numeric && text_to_number(found.items[i], &a) &&
                 text_to_number(expected.items[i], &b) && a == b);
    }
    return equal;
}

/* Short random texts, some behind a prefix that puts them across the edge of the window. */
START_TEST(it_agrees_with_splitting_into_tokens)
{
    unsigned seed = 1;
    int equal_count = 0;
    for (int round = 0; round < 6000; round++) {
        struct comparison rules = {.ignore_case = round & 1, .numeric = round & 2};
        int padding = round % 15 ? 0 : 65526 + rand_r(&seed) % 12;
        SCOPED(buffer_free) struct buffer output = {0};
        SCOPED(buffer_free) struct buffer answer = {0};
        buffer_format(&output, "%*s", padding, "");
        buffer_format(&answer, "%*s", padding, "");
        for (int length = rand_r(&seed) % 14; length; length--) {
            const char *letter = &"  \n001.aA"[rand_r(&seed) % 9];
            int fate = rand_r(&seed) % 12;
            buffer_add(&output, letter, fate != 0);
            buffer_add(&answer, fate == 2 ? "a" : letter, fate != 1);
        }
        bool equal = plainly_equal(output.bytes, answer.bytes, rules);
        ck_assert_msg(equal == !*compare(output.bytes, answer.bytes, rules), "round %d: '%s' '%s'",
                      round, output.bytes + padding, answer.bytes + padding);
        equal_count += equal;
    }
    ck_assert(equal_count > 1000 && equal_count < 5000);
}

START_TEST(an_excerpt_marks_the_difference)
{
    SCOPED(drop_fd) int fd = file_with("1\n2\n3\n4\n\033\r\nab cd\n7\n");
    struct excerpt excerpt = excerpt_take(test_arena(), fd, (struct span){14, 2});
    ck_assert_str_eq(excerpt.text, "3\n4\n\\x1b\nab cd\n7\n");
    ck_assert(excerpt.first_line == 3 && excerpt.cut_before && !excerpt.cut_after);
    ck_assert(excerpt.mark_length == 2 && text_starts(excerpt.text + excerpt.mark_start, "cd"));
}

SUITE(compare)
{
    ADD_LOOP(cases_give_their_messages, COUNT_OF(cases));
    ADD(long_tokens_compare_and_show_their_difference);
    ADD(it_agrees_with_splitting_into_tokens);
    ADD(an_excerpt_marks_the_difference);
}
