/*
 * What a package leaves unsaid of a driver, told from the driver's own tokens. None of that is a
 * permission: a driver that seems to need one which is not declared cannot be used.
 */
#include "package/reader.h"

#include "base/clean_text.h"
#include "base/path.h"
#include "base/text.h"
#include "source/imports.h"
#include "source/scan.h"

#include <strings.h>

const char *driver_language_of(const char *name)
{
    const struct language *language = language_of_file(name);
    return language ? language->id : language_of_header(name) ? "cpp" : NULL;
}

static bool is_own_module(const struct driver *driver, const char *module)
{
    for (size_t i = 0; i < driver->file_count; i++) {
        SCOPED(list_free) struct list steps = list_of_pieces(driver->files[i].name, "/.");
        if (list_has(steps.items, module))
            return true;
    }
    return false;
}

/* Adds the modules that a Python file imports and that only the submission can be. */
static bool add_unknown_imports(const struct driver *driver, const struct language *language,
                                const char *code, struct list *unknown)
{
    SCOPED(imports_free) struct imports imports = {0};
    bool any = false;
    imports_read(language, "", code, &imports);
    EACH_IN (import, imports.items, imports.count) {
        if (!import->from_top || import->may_be_standard || strchr(import->paths[1], '/') ||
            is_own_module(driver, import->name))
            continue;
        any = true;
        list_add_once(unknown, import->name);
    }
    return any;
}

/* C's linker, and those like it, find the entry point by themselves. */
static bool looks_like_entry(const struct scan *scan, bool is_python)
{
    const struct language_syntax *syntax = &scan->language->syntax;
    EACH (sign,
          is_python ? LIST("runpy", "importlib", "__import__", "exec (", "execfile (") : NULL) {
        if (tokens_have(&scan->tokens, *sign))
            return true;
    }
    return (scan->role.has_main && !syntax->follows_includes) ||
           token_is_any(token_at(&scan->tokens, 0), LIST("program", "Program", "PROGRAM"));
}

/* Above 0 if it may be the entry point; the highest is. */
static int rank_entry(const char *name, bool has_entry_sign)
{
    SCOPED(drop_text) char *stem = path_stem(name);
    bool customary = strcasecmp(stem, "main") == 0 || text_is(stem, "__main__");
    bool driver_like = strcasecmp(stem, "grader") == 0 || strcasecmp(stem, "stub") == 0 ||
                       strcasecmp(stem, "driver") == 0;
    if (!customary && !has_entry_sign)
        return 0;
    return 1 + 4 * customary + 2 * driver_like + !strchr(name, '/');
}

/* Other formats than ours have no key for it. */
static void settle_processes(struct reader *reader, struct driver *driver, const char *name)
{
    SCOPED(drop_text) char *path = path_join(reader->problem->folder, PROCESSES_FILE);
    SCOPED(buffer_free) struct buffer text = {0};
    const char *stated =
        clean_text_read(path, KIB, &text, IGNORE_ERROR) && text.length ? text_trim(text.bytes) : "";
    driver->starts_processes = strcasecmp(stated, "true") == 0;
    if (!driver->starts_processes && strcasecmp(stated, "false") != 0)
        driver->refusal =
            arena_format(reader->arena,
                         "the problem's driver %s seems to start processes; say whether "
                         "submissions may, as true or "
                         "false: in the driver's \"starts_processes\" in problem.json, or in a "
                         "file " PROCESSES_FILE " in the problem's folder",
                         name);
}

/* NULL if the file is no code in the driver's language. */
static const struct language *language_in(const struct driver *driver, const char *name)
{
    const struct language *own = language_named(driver->language);
    if (!own)
        return language_of_file(name);
    return language_extension(own, name) ||
                   (own->syntax.follows_includes && language_of_header(name))
               ? own
               : NULL;
}

void reader_study_driver(struct reader *reader, struct driver *driver)
{
    SCOPED(list_free) struct list unknown = {0};
    int best = driver->entry ? INT32_MAX : 0;
    for (size_t i = 0; i < driver->file_count; i++) {
        const struct added_file *file = &driver->files[i];
        const struct language *language = language_in(driver, file->name);
        SCOPED(buffer_free) struct buffer text = {0};
        SCOPED(scan_free) struct scan scan = {0};
        struct error ignored; /* building it reports that */
        if (!language)
            continue;
        clean_text_read(file->path, LARGEST_MANIFEST, &text, &ignored);
        scan_code(language, buffer_text(&text), &scan);
        if (scan_starts_processes(&scan))
            settle_processes(reader, driver, file->name);
        bool is_python = language->syntax.imports && text_is(language->syntax.imports, "python");
        bool imports_submission =
            is_python && add_unknown_imports(driver, language, buffer_text(&text), &unknown);
        int rank = rank_entry(file->name, imports_submission || looks_like_entry(&scan, is_python));
        if (rank > best) {
            best = rank;
            driver->entry = file->name;
        }
    }
    if (!driver->submission && driver->entry && unknown.count == 1)
        driver->submission = arena_format(reader->arena, "%s.py", unknown.items[0]);
}

void reader_add_driver(struct reader *reader, struct driver driver)
{
    struct drivers *drivers = &reader->problem->drivers;
    *ARENA_PUSH(reader->arena, drivers->items, drivers->count) = driver;
}
