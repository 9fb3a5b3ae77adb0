/* A Kattis package's include/ folder: a driver for each language, or default/ for any. */
#include "package/kattis/kattis.h"

#include "base/text.h"

/* What its code in one language says must not bear on another, so each gets a driver. */
static void add_default(struct reader *reader, struct driver shared)
{
    SCOPED(list_free) struct list languages = {0};
    for (size_t i = 0; i < shared.file_count; i++) {
        struct driver driver = shared;
        driver.language = driver_language_of(shared.files[i].name);
        if (!driver.language || list_has(languages.items, driver.language))
            continue;
        list_add(&languages, driver.language);
        reader_study_driver(reader, &driver);
        reader_add_driver(reader, driver);
    }
    reader_add_driver(reader, shared);
}

bool kattis_read_drivers(struct reader *reader)
{
    struct listing folders;
    struct driver shared = {0};
    if (!reader_list_inner(reader, reader->problem->folder, "include", &folders))
        return false;
    EACH_ENTRY (entry, &folders) {
        struct driver driver = {.language = arena_text(reader->arena, entry->name)};
        bool is_default = text_is(entry->name, "default");
        const char *path = NULL;
        if (!entry->is_folder)
            continue;
        if (!reader_entry_path(reader, &folders, entry, &path) ||
            !reader_driver_folder(reader, path, is_default ? &shared : &driver))
            return false;
        if (!is_default) {
            reader_study_driver(reader, &driver);
            reader_add_driver(reader, driver);
        }
    }
    if (shared.file_count)
        add_default(reader, shared);
    return true;
}
