/* Finding a problem's statements, which are passed on as they are. */
#include "export/writer.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"

#include <fnmatch.h>

/* The best first. A folder that ends in a slash stands for each language's folder under it. */
static const struct place {
    const char *folder, *pattern;
    bool with_neighbours;
} places[] = {
    {"statement", "problem*", true},
    {"problem_statement", "problem*", true},
    {"statements/.pdf/", "problem.pdf", false},
    {"statement", "statement*", true},
    {"statement", "index.*", true},
    {"statement", "*.pdf", false},
    {"testo", "testo.*", true},
    {"doc", "*zad*.pdf", false},
    {"", "statement*", false},
    {"", "problem[._]*", false},
    {"statements/.html/", "problem.html", true},
    {"statements/", "problem.tex", true},
    {"statements", "*", true},
};

struct finder {
    struct writer *writer;
    struct statement *found;
    size_t count;
};

/* From a folder such as english/, or a name such as problem.sv.tex or problem_zh.md. */
static const char *language_of(struct writer *writer, const char *folder, const char *name)
{
    static const char *const codes[][2] = {
        {"english", "en"},   {"russian", "ru"}, {"chinese", "zh"},    {"spanish", "es"},
        {"french", "fr"},    {"german", "de"},  {"portuguese", "pt"}, {"polish", "pl"},
        {"ukrainian", "uk"}, {"kazakh", "kk"},  {"vietnamese", "vi"}, {"japanese", "ja"},
        {"korean", "ko"},    {"arabic", "ar"},  {"persian", "fa"},    {"italian", "it"},
        {"testo", "it"}};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        if (text_is(path_name(folder), codes[i][0]))
            return codes[i][1];
    }
    SCOPED(drop_text) char *stem = path_stem(name);
    const char *code = stem + strcspn(stem, "._");
    bool is_code = *code && (!fnmatch("[a-z][a-z]", code + 1, 0) ||
                             !fnmatch("[a-z][a-z]-[A-Z][A-Z]", code + 1, 0));
    return is_code ? arena_text(&writer->arena, code + 1) : "en";
}

static void look_in(struct finder *finder, const struct place *place, const char *folder)
{
    struct writer *writer = finder->writer;
    SCOPED(list_free) struct list names = {0};
    if (!folder_list(folder, &names, IGNORE_ERROR))
        return;
    size_t earlier = finder->count;
    EACH (name, names.items) {
        const char *ending = path_extension(*name);
        if (fnmatch(place->pattern, *name, FNM_CASEFOLD) != 0 ||
            !list_has(LIST(".md", ".tex", ".pdf", ".html", ".txt"), ending))
            continue;
        struct statement statement = {
            writer_format(writer, "%s/%s", folder, *name), language_of(writer, folder, *name),
            place->with_neighbours ? arena_text(&writer->arena, folder) : NULL};
        bool known = !path_is_file(statement.path);
        for (size_t i = 0; i < finder->count; i++)
            known |= text_is(finder->found[i].language, statement.language) &&
                     (i < earlier || text_is(path_extension(finder->found[i].path), ending));
        if (!known)
            *ARENA_PUSH(&writer->arena, finder->found, finder->count) = statement;
    }
}

size_t writer_find_statements(struct writer *writer, struct statement **statements)
{
    struct finder finder = {.writer = writer};
    EACH_IN (place, places, COUNT_OF(places)) {
        SCOPED(drop_text) char *folder = path_join(writer->problem->folder, place->folder);
        SCOPED(list_free) struct list languages = {0};
        if (!text_ends(place->folder, "/"))
            look_in(&finder, place, folder);
        else
            folder_list(folder, &languages, IGNORE_ERROR);
        EACH (language, languages.items) {
            SCOPED(drop_text) char *inner = xformat("%s%s", folder, *language);
            if (!path_is_junk(*language))
                look_in(&finder, place, inner);
        }
    }
    *statements = finder.found;
    return finder.count;
}
