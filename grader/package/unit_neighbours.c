/*
 * Files beside the unit tests that these name. One may be a helper, or else a solution, a stub or a
 * result that students must make themselves, so none is handed out unless the manifest says so.
 */
#include "package/unit_tests.h"

#include "base/path.h"
#include "base/text.h"
#include "source/lexer.h"

static bool is_among(const struct added_file *files, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (path_within(files[i].name, name))
            return true;
    }
    return false;
}

static bool is_named_by(const struct tokens *tokens, const char *name)
{
    SCOPED(drop_text) char *stem = path_stem(name);
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        SCOPED(drop_text) char *text = token->kind == TOKEN_STRING ? token_copy(token) : NULL;
        if (text ? path_within(text, name) : language_is_code(name) && token_is(token, stem))
            return true;
    }
    return false;
}

void unit_tests_warn_of_neighbours(struct reader *reader)
{
    const struct unit_tests *tests = &reader->problem->unit_tests;
    SCOPED(list_free) struct list names = {0};
    SCOPED(list_free) struct list stems = {0};
    bool has_data = false;
    for (size_t i = 0; i < tests->file_count; i++) {
        SCOPED(tokens_free) struct tokens tokens = {0};
        tokens_load(tests->files[i].path, &tokens);
        EACH_ENTRY (entry, &reader->top) {
            const char *name = entry->name;
            if (entry->is_folder || list_has(names.items, name) ||
                is_among(tests->files, tests->file_count, name) || !is_named_by(&tokens, name))
                continue;
            SCOPED(drop_text) char *stem = path_stem(name);
            list_add(&names, name);
            has_data |= !language_is_code(name);
            if (!list_has(stems.items, stem))
                list_add(&stems, stem);
        }
    }
    if (!has_data && stems.count < 2) /* a lone module is what students write */
        return;
    list_sort(&names, strcmp);
    SCOPED(drop_text) char *all = list_join(names.items, ", ");
    reader_warn(reader, reader->top.path,
                "the tests name %s, which submissions do not get; list under \"provides\" in "
                "problem.json what students do not write themselves",
                all);
}
