/* Graders and stubs as CMS builds them with a submission. */
#include "package/graders.h"

#include "base/path.h"
#include "base/text.h"
#include "source/language.h"

/* The languages that CMS has, and the flag that it compiles some of them with. */
static const struct grader_language {
    const char *id;
    const char *const *flags;
} languages[] = {
    {"cpp", LIST("-DEVAL")},
    {"c", LIST("-DEVAL")},
    {"pascal", LIST("-dEVAL")},
    {"java", NULL},
    {"python3", NULL},
    {"rust", NULL},
    {"go", NULL},
    {"csharp", NULL},
    {"haskell", NULL},
    {"kotlin", NULL},
    {"php", NULL},
};

static bool goes_with(const struct language *language, const struct graders *graders,
                      const char *name)
{
    return (language->syntax.follows_includes && language_of_header(name)) ||
           (language_of_file(name) == language &&
            (graders->with_helpers || text_ends(name, "lib.pas")));
}

static bool add_driver(struct reader *reader, const struct listing *listing,
                       const struct grader_language *row, const struct graders *graders,
                       const struct entry *grader)
{
    const struct language *language = language_of_file(grader->name);
    struct driver driver = {
        .language = language->id,
        .entry = arena_text(reader->arena, grader->name),
        .submission = arena_format(reader->arena, "%s%s", graders->task, language->extensions[0]),
        .flags = row->flags};
    EACH_IN (entry, listing->entries, listing->count) {
        const char *path = NULL;
        if (entry->is_folder || (entry != grader && !goes_with(language, graders, entry->name)))
            continue;
        if (!reader_entry_path(reader, listing, entry, &path))
            return false;
        *ARENA_PUSH(reader->arena, driver.files, driver.file_count) =
            (struct added_file){.path = path, .name = path_name(path)};
    }
    reader_study_driver(reader, &driver);
    reader_add_driver(reader, driver);
    reader->problem->drivers.required = true;
    return true;
}

static const struct entry *find_grader(const struct listing *listing, const char *const *stems,
                                       const char *id)
{
    EACH (wanted, stems) {
        EACH_IN (entry, listing->entries, listing->count) {
            SCOPED(drop_text) char *stem = path_stem(entry->name);
            const struct language *language = language_of_file(entry->name);
            if (language && text_is(language->id, id) && text_is(stem, *wanted))
                return entry;
        }
    }
    return NULL;
}

bool graders_read(struct reader *reader, const struct listing *listing, struct graders graders)
{
    if (!reader_stream_name(reader, graders.task, &graders.task) || !graders.task)
        return fail(reader->err, 0, "the task's name must be fit for a file, such as sum");
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        const struct entry *grader = find_grader(listing, graders.stems, languages[i].id);
        if (grader && !add_driver(reader, listing, &languages[i], &graders, grader))
            return false;
    }
    return true;
}

void graders_finish(struct reader *reader)
{
    for (size_t i = 0; !reader->problem->drivers.required && i < COUNT_OF(languages); i++) {
        if (languages[i].flags)
            reader_add_driver(
                reader, (struct driver){.language = languages[i].id, .flags = languages[i].flags});
    }
}

bool graders_own(const struct problem *problem, const char *path)
{
    for (size_t i = 0; i < problem->drivers.count; i++) {
        const struct driver *driver = &problem->drivers.items[i];
        for (size_t at = 0; at < driver->file_count; at++) {
            if (text_is(driver->files[at].path, path))
                return true;
        }
    }
    return false;
}
