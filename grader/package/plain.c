/* A folder of inputs and answers with no manifest. */
#include "package/formats.h"

#include "base/path.h"
#include "base/text.h"
#include "package/pairs.h"
#include "package/solutions.h"
#include "package/test_names.h"

/* The first folder on a test's way, unless it is named as groups of tests are; else NULL. */
static char *unexplained_folder(const struct pair *pair)
{
    static const char *const group_words[] = {
        "small",  "medium", "large",  "big",    "tiny",   "easy",    "hard",     "random",
        "manual", "edge",   "corner", "hidden", "public", "private", "pretests", NULL};
    const char *slash = strchr(pair->name, '/');
    /* 1/input.txt and 2/input.txt are two tests. */
    if (!slash || (text_starts(slash + 1, "in") && !strpbrk(slash, DIGITS)))
        return NULL;
    SCOPED(drop_text) char *folder = xstrndup(pair->name, (size_t)(slash - pair->name));
    enum folder_use use = test_name_folder_use(folder);
    bool explained =
        use == FOLDER_OF_SOME_TESTS || use == FOLDER_OF_ALL_TESTS || list_has(group_words, folder);
    return explained ? NULL : take_text(&folder);
}

/* A/1.in and B/1.in, in the top folder or in data/, are also how people keep two problems. */
static void doubt_merged_folders(struct reader *reader, const struct listing *tests,
                                 const struct pairs *pairs)
{
    SCOPED(drop_text) char *first = NULL;
    if (tests->entries != reader->top.entries && !text_is(path_name(tests->path), "data"))
        return;
    for (size_t i = 0; i < pairs->count; i++) {
        SCOPED(drop_text) char *folder = unexplained_folder(&pairs->items[i]);
        if (folder && first && !text_is(folder, first)) {
            reader_doubt(reader, DOUBT_TESTS, tests->path,
                         "the tests in %s/ and %s/ may be those of two problems; if they are, "
                         "name each folder by itself, and if not, add a problem.json that holds {}",
                         first, folder);
            return;
        }
        if (!first)
            first = take_text(&folder);
    }
}

bool plain_read(struct reader *reader)
{
    struct listing folder;
    struct pairs pairs = {.may_be_unanswered = true};
    if (!pairs_usual_folder(reader, &folder) || !pairs_find(reader, &folder, &pairs))
        return false;
    reader_add_group(reader, 0, (struct group){.name = "", .max_score = 100});
    for (size_t at = 0; at < pairs.count; at++) {
        const struct pair *pair = &pairs.items[at];
        struct test test = {.name = pair->name,
                            .input = pair->input,
                            .answer = pair->answer,
                            .sample = pair->sample};
        if (!reader_add_test(reader, test))
            return false;
    }
    doubt_merged_folders(reader, &folder, &pairs);
    return solutions_read_usual(reader);
}
