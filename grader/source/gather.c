/*
 * A submission's neighbours are copied into its bundle, so the compiler sees no folder of the
 * user's and the build's key covers them.
 */
#include "source/gather.h"

#include "base/buffer.h"
#include "base/folder.h"
#include "base/near_miss.h"
#include "base/path.h"
#include "base/text.h"
#include "model/problem.h"
#include "source/imports.h"
#include "source/includes.h"
#include "source/scan.h"
#include "source/source_text.h"

enum { MOST_SOUGHT = 20000, MOST_MISSES = 256 };

#define OUTSIDE "it lies outside the source's own files; pass its folder with -I"

struct walk {
    const struct source *source;
    struct bundle *bundle;
    char *itself, *home; /* real paths; no home if it may use nothing beside it */
    struct list folders; /* real paths, from -I */
    struct list others;  /* real paths */
    const char *refusal; /* why the last file that exists was not taken */
};

static void drop_walk(struct walk *walk)
{
    free(walk->itself);
    free(walk->home);
    list_free(&walk->folders);
    list_free(&walk->others);
}

static void add_real_paths(struct list *list, const char *const *paths)
{
    EACH (path, paths) {
        char *real = path_real(*path);
        if (real)
            list_take(list, real);
    }
}

/* A folder inside another operand, as a contestant's is in a class, was meant to be used. */
static bool lends(const struct walk *walk, const char *folder, const char *real)
{
    EACH (other, walk->others.items) {
        if (path_within(real, *other) && !path_within(folder, *other))
            return false;
    }
    return root_allows(folder, real);
}

static bool in_library(const struct walk *walk, const char *real)
{
    EACH (folder, walk->folders.items) {
        if (lends(walk, *folder, real))
            return true;
    }
    return false;
}

static bool is_header(const char *path)
{
    return list_has(LIST(".h", ".hpp", ".hh", ".hxx", ".h++", ".H", ".inc", ".inl", ".ipp", ".tcc"),
                    path_extension(path));
}

static bool is_part_of(const struct source *program, const char *real)
{
    SCOPED(drop_text) char *path = program->path ? path_real(program->path) : NULL;
    return path && path_within(real, path);
}

/* A jury's solution that is being judged as a submission keeps its own files. */
static bool is_the_jurys(const struct walk *walk, const char *real)
{
    const struct problem *problem = walk->source->problem;
    bool found = false;
    if (!problem || path_within(real, walk->itself))
        return false;
    for (const struct test *test = problem->tests; test != problem->tests + problem->test_count;
         test++)
        found |= (test->input && text_is(test->input, real)) ||
                 (test->answer && text_is(test->answer, real));
    for (size_t i = 0; i < problem->jury.solution_count; i++)
        found |= is_part_of(&problem->jury.solutions[i].source, real);
    for (size_t i = 0; i < problem->jury.validator_count; i++)
        found |= is_part_of(&problem->jury.validators[i].source, real);
    for (size_t i = 0; i < problem->jury.generator_count; i++)
        found |= is_part_of(&problem->jury.generators[i], real);
    return found || is_part_of(&problem->jury.generator, real) ||
           is_part_of(&problem->checker.source, real) ||
           is_part_of(&problem->interactor.source, real) ||
           is_part_of(&problem->manager.source, real);
}

/* NULL if the file may be used, as far as its place and name tell. */
static const char *objection_to(const struct walk *walk, const char *real)
{
    const struct language *language = walk->bundle->language;
    bool of_library = in_library(walk, real);
    if (!of_library && !(walk->home && lends(walk, walk->home, real)))
        return OUTSIDE;
    if (is_the_jurys(walk, real))
        return "it belongs to the problem";
    if (!language->syntax.follows_includes)
        return language_extension(language, real) ? NULL : "it is not a module";
    if (is_header(real))
        return NULL;
    const struct language *natural = language_of_file(real);
    if (*path_extension(real) && !(natural && natural->syntax.follows_includes))
        return "it is not a header";
    /* Where a driver has the main(), nothing tells a solution from a piece of a library. */
    return of_library || (natural && !walk->bundle->driver)
               ? NULL
               : "it is not named as a header; rename it, or pass its folder with -I";
}

static bool is_a_program(const struct bundle *bundle, const char *name, const char *code)
{
    SCOPED(skim_free) struct skim skim = {0};
    if (language_of_file(name) && !is_header(name))
        skim_code(bundle->language, name, code, &skim);
    return skim.has_main || skim.solves_when_loaded;
}

/* Sets *found if the bundle has `name` afterwards. */
static bool take(struct walk *walk, const char *folder, const char *relative, bool *found,
                 struct error *err)
{
    struct bundle *bundle = walk->bundle;
    SCOPED(drop_text) char *name = includes_tidy(relative);
    *found = *found || bundle_find(bundle, name);
    if (*found || !folder || bundle->sought.count >= MOST_SOUGHT)
        return true;
    SCOPED(drop_text) char *path = path_join(folder, name);
    SCOPED(drop_text) char *real = path_is_file(path) ? path_real(path) : NULL;
    list_add(&bundle->sought, path);
    if (!real && text_starts(name, "../")) /* the advice must not tell what exists there */
        walk->refusal = OUTSIDE;
    if (!real || text_is(real, walk->itself))
        return true;
    const char *objection = objection_to(walk, real);
    if (objection || (text_starts(name, "../") && !bundle->language->syntax.follows_includes)) {
        walk->refusal = objection;
        return true;
    }
    if (!bundle_add(bundle, real, name, NULL, err))
        return false;
    struct bundle_file *file = bundle_find(bundle, name);
    struct buffer text = {file->bytes, file->length, file->length + 1};
    source_text_clean(&text);
    if (!in_library(walk, real) && is_a_program(bundle, name, text.bytes)) {
        walk->refusal = "it is a whole program, and may be a solution; pass its folder with -I";
        buffer_free(&text);
        *file = (struct bundle_file){0}; /* the next file takes its place */
        bundle->file_count--;
        return true;
    }
    file->length = text.length;
    file->bytes = buffer_take(&text);
    file->found_in = arena_text(&bundle->arena, folder);
    return *found = true;
}

static bool take_from_any(struct walk *walk, const char *home, const char *name, bool *found,
                          struct error *err)
{
    if (!take(walk, home, name, found, err))
        return false;
    EACH (folder, walk->folders.items) {
        if (!take(walk, *folder, name, found, err))
            return false;
    }
    return true;
}

static void note_miss(struct walk *walk, const char *wanted)
{
    struct bundle *bundle = walk->bundle;
    EACH (folder, walk->folders.items) {
        SCOPED(drop_text) char *above = xformat("%s/../%s", *folder, wanted);
        if (!walk->refusal && path_within(wanted, path_name(*folder)) && path_is_file(above))
            walk->refusal = "-I names the folder that it is in; name the folder above that";
    }
    if (bundle->miss_count < MOST_MISSES)
        *ARENA_PUSH(&bundle->arena, bundle->misses, bundle->miss_count) =
            (struct bundle_miss){arena_text(&bundle->arena, wanted), walk->refusal};
}

/* In the compiler's order; but <math.h> must not find a file that happens to lie beside the source.
 */
static bool follow_includes(struct walk *walk, struct bundle_file includer, struct error *err)
{
    SCOPED(drop_text) char *beside = path_parent(includer.name);
    for (const char *line = includer.bytes; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        bool quoted = false;
        bool found = false;
        SCOPED(drop_text) char *wanted = includes_name(line, &quoted);
        if (!wanted || !*wanted || *wanted == '/')
            continue;
        SCOPED(drop_text) char *near = path_join(beside, wanted);
        walk->refusal = NULL;
        if ((quoted &&
             !take(walk, includer.found_in ? includer.found_in : walk->home, near, &found, err)) ||
            !take_from_any(walk, quoted ? walk->home : NULL, wanted, &found, err))
            return false;
        if (!found)
            note_miss(walk, wanted);
    }
    return true;
}

static bool follow_imports(struct walk *walk, struct bundle_file importer, struct error *err)
{
    const struct language *language = walk->bundle->language;
    const struct import_syntax *syntax = import_syntax_find(language->syntax.imports);
    SCOPED(list_free) struct list names = {0};
    if (syntax && language_extension(language, importer.name))
        syntax->list(importer.name, importer.bytes, &names);
    EACH (name, names.items) {
        if (!take_from_any(walk, walk->home, *name, &(bool){false}, err))
            return false;
    }
    return true;
}

bool neighbours_add(const struct source *source, struct bundle *bundle, struct error *err)
{
    if (!source->choices ||
        !(bundle->language->syntax.follows_includes || bundle->language->syntax.imports))
        return true;
    bool lone = !path_is_folder(source->path);
    SCOPED(drop_text) char *folder = lone ? path_parent(source->path) : xstrdup(source->path);
    SCOPED(drop_walk)
    struct walk walk = {.source = source,
                        .bundle = bundle,
                        .itself = path_real(source->path),
                        .home = source->owns_its_folder ? path_real(folder) : NULL};
    if (!walk.itself)
        return fail(err, errno, "cannot read %s", source->path);
    add_real_paths(&walk.folders, source->choices->include_folders.items);
    add_real_paths(&walk.others, source->others);
    bundle->home = arena_text(&bundle->arena, walk.home);
    for (size_t i = 0; i < bundle->file_count; i++) {
        if (!(bundle->language->syntax.follows_includes ? follow_includes : follow_imports)(
                &walk, bundle->files[i], err))
            return false;
    }
    includes_make_room(bundle, walk.home ? walk.home : "");
    return true;
}

static const char *const usual_headers[] = {"bits/stdc++.h",
                                            "algorithm",
                                            "array",
                                            "bitset",
                                            "cassert",
                                            "climits",
                                            "cmath",
                                            "cstdint",
                                            "cstdio",
                                            "cstdlib",
                                            "cstring",
                                            "deque",
                                            "functional",
                                            "iomanip",
                                            "iostream",
                                            "map",
                                            "numeric",
                                            "queue",
                                            "random",
                                            "set",
                                            "sstream",
                                            "stack",
                                            "string",
                                            "tuple",
                                            "vector",
                                            "unordered_map",
                                            "unordered_set",
                                            "assert.h",
                                            "ctype.h",
                                            "limits.h",
                                            "math.h",
                                            "stdbool.h",
                                            "stdint.h",
                                            "stdio.h",
                                            "stdlib.h",
                                            "string.h",
                                            NULL};

static char *advise_on(const struct bundle *bundle, const struct bundle_miss *miss)
{
    if (miss->refusal)
        return xformat("%s was not used, because %s", miss->name, miss->refusal);
    SCOPED(list_free) struct list beside = {0};
    SCOPED(list_free) struct list choices = {0};
    struct error ignored;
    if (bundle->home)
        folder_list(bundle->home, &beside, &ignored);
    EACH (name, beside.items) {
        if (is_header(*name))
            list_add(&choices, *name);
    }
    if (list_has(choices.items, miss->name))
        return xformat("to use the %s beside it, write its name in quotes", miss->name);
    list_extend(&choices, usual_headers);
    if (list_has(choices.items, miss->name))
        return xformat("%s is C++; name the file .cpp, or pass --language cpp", miss->name);
    const char *meant = near_miss(miss->name, choices.items);
    return meant ? xformat("for %s, did you mean %s?", miss->name, meant)
                 : xformat("if %s is in a library of yours, pass its folder with -I", miss->name);
}

char *neighbours_advise(const struct bundle *bundle, const char *complaint)
{
    for (size_t i = 0; i < bundle->miss_count; i++) {
        const struct bundle_miss *miss = &bundle->misses[i];
        SCOPED(drop_text) char *by_gcc = xformat(" %s: No such file", miss->name);
        SCOPED(drop_text) char *by_clang = xformat("'%s' file not found", miss->name);
        if (strstr(complaint, by_gcc) || strstr(complaint, by_clang))
            return advise_on(bundle, miss);
    }
    return NULL;
}
