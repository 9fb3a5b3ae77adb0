/* The edits that shrinking tries: they reach the usual input formats, and always make progress. */
#include "stress/edits.h"

#include "base/text.h"
#include "tests/support/fixture.h"
#include "tests/support/suite.h"

static void all_edited(const char *input, struct list *edited)
{
    SCOPED(outline_free) struct outline outline = {0};
    outline_read(input, strlen(input), &outline);
    for (int kind = 0; kind < EDIT_KIND_COUNT; kind++) {
        SCOPED(edit_list_free) struct edit_list edits = {0};
        edits_plan(&outline, (enum edit_kind)kind, &edits);
        for (size_t i = 0; i < edits.count; i++) {
            SCOPED(buffer_free) struct buffer result = {0};
            if (edit_apply(&outline, &edits.items[i], &result))
                list_add(edited, buffer_text(&result));
        }
    }
}

static const char *const steps[][2] = {
    {"3\n7 8 9\n", "2\n7 9\n"},
    {"3 7 8 9\n", "2 7 9\n"},
    {"3\n7\n8\n9\n", "2\n7\n9\n"},
    {"3\n7 8 9\n4 5 6\n", "2\n7 9\n4 6\n"},
    {"3 3\n7 8 9\n4 5 6\n", "3 2\n7 8 9\n4 6\n"},
    {"4\n3 1 4 2\n", "3\n2 3 1\n"},
    {"3\n2 50\n0 51\n1 52\n", "2\n1 50\n0 52\n"},
    {"4\n1 2\n1 3\n3 4\n", "3\n1 2\n2 3\n"},
    {"2\n2\n5 6\n3\n7 8 9\n", "1\n3\n7 8 9\n"},
    {"2\n2\n5 6\n3\n7 8 9\n", "2\n2\n5 6\n2\n7 9\n"},
    {"3 2\n7 8 9\n1 2\n2 3\n", "3 1\n7 8 9\n2 3\n"},
    {"3\n1 2 3\n4 5 6\n7 8 9\n", "2\n1 3\n7 9\n"},
    {"2 3\n.#.\n#..\n", "2 2\n..\n#.\n"},
    {"4\nabcd\n", "3\nabd\n"},
    {"4\n1011\n", "3\n111\n"},
    {"abcd\n", "cd\n"},
    {"-80 5\n", "-40 5\n"},
    {"1000000000000000000\n", "1\n"},
    {"12:34:56\n", "12:00:56\n"},
};

START_TEST(one_edit_takes_the_step)
{
    SCOPED(list_free) struct list edited = {0};
    all_edited(steps[_i][0], &edited);
    ck_assert_msg(list_has(edited.items, steps[_i][1]), "no edit makes\n%sof\n%s", steps[_i][1],
                  steps[_i][0]);
}

START_TEST(every_edit_of_any_text_changes_it_and_adds_nothing)
{
    static const char *const tokens[] = {"0",   "1",
                                         "2",   "3",
                                         "4",   "-5",
                                         "-",   "007",
                                         "abc", "9223372036854775807",
                                         "0.5", "\xff",
                                         "1:2", "-9223372036854775808"};
    unsigned state = 1;
    for (int round = 0; round < 300; round++) {
        SCOPED(buffer_free) struct buffer input = {0};
        for (int lines = rand_r(&state) % 12; lines > 0; lines--) {
            for (int count = rand_r(&state) % 6; count > 0; count--)
                buffer_format(&input, "%s%s", tokens[(size_t)rand_r(&state) % COUNT_OF(tokens)],
                              count > 1 ? " " : "");
            buffer_add_text(&input, "\n");
        }
        SCOPED(list_free) struct list edited = {0};
        all_edited(buffer_text(&input), &edited);
        EACH (result, edited.items) {
            if (text_is(*result, buffer_text(&input)) || strlen(*result) > input.length)
                ck_abort_msg("an edit makes\n%sof\n%s", *result, buffer_text(&input));
        }
    }
}

SUITE(edits)
{
    ADD_LOOP(one_edit_takes_the_step, COUNT_OF(steps));
    ADD(every_edit_of_any_text_changes_it_and_adds_nothing);
}
