/* Finding the jury's programs by their names, and gathering the files that they need. */
#include "package/programs.h"

#include "base/clean_text.h"
#include "base/path.h"
#include "base/text.h"
#include "package/graders.h"
#include "package/python2.h"
#include "package/solutions.h"
#include "source/bundle.h"
#include "source/file_kind.h"
#include "source/imports.h"

#include <strings.h>

bool programs_is_source(const char *name)
{
    return language_of_file(name) || strcasecmp(path_extension(name), ".sh") == 0;
}

/* Lower is better: C++, the other languages in the table's order, then all else that can run. */
static size_t rank_program(const char *name)
{
    const struct language *language = language_of_file(name);
    if (language)
        return text_is(language->id, "cpp") ? 0 : 1 + (size_t)(language - language_at(0));
    return language_count() + 1 + !programs_is_source(name) + !*path_extension(name);
}

bool programs_find(struct reader *reader, const struct listing *listing, const char *const *stems,
                   const char **path)
{
    const struct entry *best = NULL;
    EACH (wanted, stems) {
        EACH_IN (entry, listing->entries, listing->count) {
            SCOPED(drop_text) char *stem = path_stem(entry->name);
            if (!entry->is_folder && strcasecmp(stem, *wanted) == 0 &&
                file_may_be_program(entry->name) &&
                (!best || rank_program(entry->name) < rank_program(best->name)))
                best = entry;
        }
    }
    *path = NULL;
    return !best || reader_entry_path(reader, listing, best, path);
}

static bool has_file(const struct source *source, const char *name)
{
    for (size_t i = 0; i < source->extra_file_count; i++) {
        if (text_is(source->extra_files[i].name, name))
            return true;
    }
    return text_is(path_name(source->path), name);
}

void programs_add_file(struct reader *reader, struct source *source, const char *path)
{
    struct added_file *files = (struct added_file *)source->extra_files;
    if (has_file(source, path_name(path)))
        return;
    *ARENA_PUSH(reader->arena, files, source->extra_file_count) =
        (struct added_file){.path = path, .name = path_name(path)};
    source->extra_files = files;
}

/* Whether its "#!" line asks for pypy, which is Python 2, as opposed to pypy3. */
static bool asks_for_pypy(const char *path)
{
    SCOPED(buffer_free) struct buffer text = {0};
    clean_text_read(path, LARGEST_MANIFEST, &text, IGNORE_ERROR); /* building it reports this */
    SCOPED(drop_text) char *line = xstrndup(buffer_text(&text), strcspn(buffer_text(&text), "\n"));
    return text_starts(line, "#!") && strstr(line, "pypy") && !strstr(line, "pypy3");
}

/* Olympiads have long-lived repositories, in which an unmarked program may be Python 2. */
static struct source old_program(struct reader *reader, const char *path, bool is_tool)
{
    struct source source = reader_source(reader, path, is_tool);
    source.fallback.older_standards = true;
    if (python2_is_evident(path))
        source.language = "python2";
    return source;
}

bool programs_tool(struct reader *reader, const char *path, struct source *source)
{
    *source = old_program(reader, path, true);
    if (!text_starts(path_extension(path), ".py"))
        return true;
    source->entry = path_name(path);
    if (asks_for_pypy(path))
        source->language = "python2";
    return true;
}

bool programs_find_tool(struct reader *reader, const struct listing *listing,
                        const char *const *stems, struct source *source)
{
    const char *path = NULL;
    return programs_find(reader, listing, stems, &path) &&
           (!path || programs_tool(reader, path, source));
}

static bool includes_testlib(const char *path)
{
    const struct language *language = language_of_file(path);
    SCOPED(buffer_free) struct buffer text = {0};
    SCOPED(imports_free) struct imports imports = {0};
    struct error ignored; /* building it reports this */
    if (language && clean_text_read(path, LARGEST_MANIFEST, &text, &ignored))
        imports_read(language, path, buffer_text(&text), &imports);
    for (size_t i = 0; i < imports.count; i++) {
        if (text_is(imports.items[i].name, "testlib.h"))
            return true;
    }
    return false;
}

bool programs_supply_testlib(struct reader *reader, struct source *source)
{
    const struct problem *problem = reader->problem;
    SCOPED(drop_text) char *beside = path_parent(source->path);
    if (!includes_testlib(source->path) || has_file(source, "testlib.h"))
        return true;
    EACH (folder, LIST(beside, problem->folder, problem->allowed_root)) {
        const char *header = NULL;
        if (!reader_find(reader, *folder, "testlib.h", &header))
            return false;
        if (header) {
            programs_add_file(reader, source, header);
            return true;
        }
    }
    return path_is_file("/usr/local/include/testlib.h") || path_is_file("/usr/include/testlib.h") ||
           fail(reader->err, 0,
                "%s includes testlib.h, which the judge would supply; put a copy from the testlib "
                "project beside it, in the folder that holds the problems, or in "
                "/usr/local/include",
                source->name);
}

struct solution *programs_add_solution(struct reader *reader, const char *path, const char *name)
{
    struct solution *solution = solutions_add(reader, old_program(reader, path, false));
    solution->source.name = arena_text(reader->arena, name);
    return solution;
}

bool programs_mention(const struct source *source, const char *text)
{
    SCOPED(bundle_free) struct bundle bundle = {0};
    bool gathered = bundle_gather(source, &bundle, IGNORE_ERROR); /* building it reports this */
    for (size_t i = 0; gathered && i < bundle.file_count; i++) {
        const char *at =
            programs_is_source(bundle.files[i].given_name) ? bundle.files[i].bytes : "";
        /* A shell needs no quotes to make one word of a file's name. */
        if (!bundle.language->extensions && strstr(at, text))
            return true;
        for (struct token token; (token = token_next(bundle.language, at)).length;
             at = token.text + token.length) {
            if (token.kind != TOKEN_COMMENT && memmem(token.text, token.length, text, strlen(text)))
                return true;
        }
    }
    return false;
}

bool programs_add_headers(struct reader *reader, struct source *source,
                          const struct listing *siblings)
{
    struct source searching = *source;
    SCOPED(bundle_free) struct bundle bundle = {0};
    struct error ignored; /* building it reports this */
    searching.header_folders = LIST(siblings->path);
    searching.drivers = NULL;
    if (!language_of_file(source->path) || !language_of_file(source->path)->syntax.follows_includes)
        return true;
    if (!bundle_gather(&searching, &bundle, &ignored))
        return true;
    EACH_IN (file, bundle.files, bundle.file_count) {
        if (file->is_helper && !programs_is_source(file->name) &&
            !graders_own(reader->problem, file->path))
            programs_add_file(reader, source, arena_text(reader->arena, file->path));
    }
    return true;
}

void programs_set_main(struct reader *reader, const char *path)
{
    struct jury *jury = &reader->problem->jury;
    for (size_t i = 0; path && i < jury->solution_count; i++) {
        if (text_is(jury->solutions[i].source.path, path))
            jury->main_solution = &jury->solutions[i];
    }
}

bool programs_run_list_generator(struct reader *reader, const struct list_generator *list_generator,
                                 struct listing *made)
{
    const struct load_options *options = &reader->options;
    SCOPED(drop_text) char *folder = NULL;
    if (!options->run_list_generator)
        return fail(reader->err, 0, "the tests are known only once %s has run",
                    list_generator->program.name);
    if (!options->run_list_generator(options->context, list_generator, &folder, reader->err) ||
        !reader_list(reader, arena_text(reader->arena, folder), made))
        return false;
    listing_sort(made);
    return true;
}
