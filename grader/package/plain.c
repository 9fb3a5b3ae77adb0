/* A folder of inputs and answers with no manifest. */
#include "package/formats.h"

#include "base/path.h"
#include "base/text.h"
#include "package/pairs.h"
#include "package/solutions.h"
#include "package/spelling.h"

#include <strings.h>

static bool could_be_program(struct reader *reader, const char *name)
{
    const char *ending = path_extension(name);
    return !*ending ||
           (!list_has(LIST(".h", ".hpp", ".md", ".o", ".exe", ".class", ".log"), ending) &&
            !spelling_of_file(&reader->temporary, name, ROLE_NONE).role);
}

bool plain_find_program(struct reader *reader, const char *stem, const char **path)
{
    const struct entry *source = NULL, *bare = NULL;
    size_t length = strlen(stem);
    *path = NULL;
    for (size_t i = 0; i < reader->top.count; i++) {
        const struct entry *entry = &reader->top.entries[i];
        if (strncasecmp(entry->name, stem, length) != 0 ||
            path_extension(entry->name) != entry->name + length ||
            !could_be_program(reader, entry->name))
            continue;
        if (entry->name[length] && source)
            return fail(reader->err, 0, "%s has both %s and %s; name one in problem.json",
                        reader->top.path, source->name, entry->name);
        *(entry->name[length] ? &source : &bare) = entry;
    }
    /* Beside its source, a bare name is what someone compiled from it. */
    const struct entry *found = source ? source : bare;
    return !found || reader_entry_path(reader, &reader->top, found, path);
}

/* Nothing says how such a program is called, and a guess could accept every output. */
static void remark_on_unused_programs(struct reader *reader)
{
    static const char *const stems[] = {"checker", "check", "chk", "spj", "interactor", NULL};
    EACH (stem, stems) {
        const char *path = NULL;
        if (plain_find_program(reader, *stem, &path) && path)
            reader_remark(reader, path,
                          "a folder without a manifest is compared token by token; to use this "
                          "program, pass --checker or name it in a problem.json");
    }
}

bool plain_read(struct reader *reader)
{
    struct listing folder, solutions;
    struct pairs pairs = {0};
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
    remark_on_unused_programs(reader);
    if (!reader_list_inner(reader, reader->top.path, "solutions", &solutions) ||
        !solutions_read(reader, &solutions, FOLDERS_NATIVE))
        return false;
    solutions_choose_main(reader);
    return true;
}
