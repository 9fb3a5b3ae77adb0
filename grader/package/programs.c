/* Finding the jury's programs by their names, and gathering the files that they need. */
#include "package/programs.h"

#include "base/clean_text.h"
#include "base/code.h"
#include "base/path.h"
#include "base/text.h"
#include "package/graders.h"
#include "package/python2.h"
#include "package/solutions.h"

enum { MOST_MODULES = 100 };

/* In order of preference. */
static const char *const source_extensions[] = {
    ".cpp", ".cc", ".cxx", ".c++", ".c",  ".py", ".py3", ".py2", ".java", ".rs", ".go", ".pas",
    ".pp",  ".kt", ".cs",  ".hs",  ".js", ".rb", ".ml",  ".d",   ".php",  ".sh", NULL};

bool programs_is_source(const char *name)
{
    return list_has(source_extensions, path_extension(name));
}

static const struct entry *find_file(const struct listing *listing, const char *const *stems,
                                     const char *extension)
{
    EACH (stem, stems) {
        SCOPED(drop_text) char *name = xformat("%s%s", *stem, extension);
        const struct entry *entry = listing_search(listing, name);
        if (entry && !entry->is_folder)
            return entry;
    }
    return NULL;
}

bool programs_find(struct reader *reader, const struct listing *listing, const char *const *stems,
                   const char **path)
{
    const struct entry *entry = NULL;
    for (const char *const *extension = source_extensions; *extension && !entry; extension++)
        entry = find_file(listing, stems, *extension);
    if (!entry)
        entry = find_file(listing, stems, "");
    *path = NULL;
    return !entry || reader_entry_path(reader, listing, entry, path);
}

/* Empty if the file cannot be read, which building it reports. */
static char *read_code(const char *path, bool keep_strings)
{
    SCOPED(buffer_free) struct buffer text = {0};
    struct error ignored;
    clean_text_read(path, LARGEST_MANIFEST, &text, &ignored);
    return code_without_comments(path, buffer_text(&text), keep_strings);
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

static bool add_imports(struct reader *reader, struct source *source, const char *importer,
                        const struct listing *siblings)
{
    SCOPED(drop_text) char *code = read_code(importer, false);
    SCOPED(list_free) struct list statements = {0};
    list_split(&statements, code, "\n;");
    EACH (statement, statements.items) {
        SCOPED(list_free) struct list words = {0};
        if (code_has_word(*statement, "import"))
            list_split(&words, *statement, BLANKS ",.():");
        EACH (word, words.items) {
            const struct entry *module = find_file(siblings, LIST(*word), ".py");
            const char *path = NULL;
            if (module && !reader_entry_path(reader, siblings, module, &path))
                return false;
            if (module && source->extra_file_count < MOST_MODULES)
                programs_add_file(reader, source, path);
        }
    }
    return true;
}

/* Whether its "#!" line asks for pypy, which is Python 2, as opposed to pypy3. */
static bool asks_for_pypy(const char *path)
{
    SCOPED(buffer_free) struct buffer text = {0};
    struct error ignored; /* building it reports this */
    clean_text_read(path, LARGEST_MANIFEST, &text, &ignored);
    SCOPED(drop_text) char *line = xstrndup(buffer_text(&text), strcspn(buffer_text(&text), "\n"));
    return text_starts(line, "#!") && code_has_word(line, "pypy");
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
    SCOPED(drop_text) char *folder = path_parent(path);
    struct listing siblings;
    source->entry = path_name(path);
    if (asks_for_pypy(path))
        source->language = "python2";
    if (!reader_list(reader, folder, &siblings))
        return false;
    listing_sort(&siblings);
    bool added = add_imports(reader, source, path, &siblings);
    for (size_t i = 0; added && i < source->extra_file_count; i++)
        added = add_imports(reader, source, source->extra_files[i].path, &siblings);
    return added;
}

bool programs_find_tool(struct reader *reader, const struct listing *listing,
                        const char *const *stems, struct source *source)
{
    const char *path = NULL;
    return programs_find(reader, listing, stems, &path) &&
           (!path || programs_tool(reader, path, source));
}

bool programs_supply_testlib(struct reader *reader, struct source *source)
{
    const struct problem *problem = reader->problem;
    SCOPED(drop_text) char *code = read_code(source->path, true);
    SCOPED(drop_text) char *beside = path_parent(source->path);
    if (!(strstr(code, "\"testlib.h\"") || strstr(code, "<testlib.h>")) ||
        has_file(source, "testlib.h"))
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
    for (size_t i = 0; i <= source->extra_file_count; i++) {
        const char *path = i ? source->extra_files[i - 1].path : source->path;
        SCOPED(drop_text) char *code = programs_is_source(path) ? read_code(path, true) : NULL;
        if (code && strstr(code, text))
            return true;
    }
    return false;
}

static bool add_included(struct reader *reader, struct source *source, const char *includer,
                         const struct listing *siblings)
{
    SCOPED(drop_text) char *code = read_code(includer, true);
    SCOPED(list_free) struct list lines = {0};
    list_split(&lines, code, "\n");
    EACH (line, lines.items) {
        SCOPED(list_free) struct list parts = {0};
        if (code_has_word(*line, "include"))
            list_split(&parts, *line, "\"");
        const struct entry *header =
            parts.count > 1 ? find_file(siblings, LIST(parts.items[1]), "") : NULL;
        const char *path = NULL;
        if (!header || programs_is_source(header->name) || source->extra_file_count == MOST_MODULES)
            continue;
        if (!reader_entry_path(reader, siblings, header, &path))
            return false;
        if (!graders_own(reader->problem, path))
            programs_add_file(reader, source, path);
    }
    return true;
}

bool programs_add_headers(struct reader *reader, struct source *source,
                          const struct listing *siblings)
{
    bool added = add_included(reader, source, source->path, siblings);
    for (size_t i = 0; added && i < source->extra_file_count; i++)
        added = add_included(reader, source, source->extra_files[i].path, siblings);
    return added;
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
