/*
 * Following a program's imports. What they lead to is copied into its bundle, so the compiler sees
 * no folder of the user's and the build's key covers it.
 */
#include "source/gather.h"

#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "model/problem.h"
#include "source/imports.h"
#include "source/own_files.h"
#include "source/scan.h"

enum { MOST_SOUGHT = 50000, MOST_MISSES = 256 };

#define OUTSIDE "it lies outside the source's own files; pass its folder with -I"

struct walk {
    const struct source *source;
    struct bundle *bundle;
    char *itself, *home;   /* real paths; no home if it may use nothing beside it */
    struct list libraries; /* real paths, from -I */
    struct list others;    /* real paths */
    size_t lookups;
};

/* One import on its way to a file. */
struct search {
    size_t importer; /* its index in the bundle */
    const struct import *import;
    bool for_companion; /* the source that goes with a header, which nothing asks for by name */
    struct bundle_file *found;
    const char *refusal; /* why a file that exists was not taken */
};

static void drop_walk(struct walk *walk)
{
    free(walk->itself);
    free(walk->home);
    list_free(&walk->libraries);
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
    EACH (folder, walk->libraries.items) {
        if (lends(walk, *folder, real))
            return true;
    }
    return false;
}

static bool is_part_of(const struct source *program, const char *real)
{
    SCOPED(drop_text) char *path = program->path ? path_real(program->path) : NULL;
    return path && path_within(real, path);
}

static bool is_the_jurys(const struct problem *problem, const char *real)
{
    bool found = false;
    EACH_IN (test, problem->tests, problem->test_count)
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

/* NULL if a submission may use the file, as far as its place and name tell. */
static const char *objection_to(const struct walk *walk, const char *real)
{
    const struct language *language = walk->bundle->language;
    bool of_library = in_library(walk, real);
    if (!of_library && !(walk->home && lends(walk, walk->home, real)))
        return OUTSIDE;
    if (walk->source->problem && is_the_jurys(walk->source->problem, real))
        return "it belongs to the problem";
    if (!language->syntax.follows_includes)
        return language_extension(language, real) ? NULL : "it is not a module";
    if (language_of_header(real))
        return NULL;
    const struct language *natural = language_of_file(real);
    if (*path_extension(real) && !(natural && natural->syntax.follows_includes))
        return "it is not a header";
    /* Where a driver has the main(), nothing tells a solution from a piece of a library. */
    return of_library || (natural && !walk->bundle->driver)
               ? NULL
               : "it is not named as a header; rename it, or pass its folder with -I";
}

/*
 * Whether the file that was just added is a program of its own, and no part of this one. Among
 * solutions, queue.py is likelier to be that to "Queue" than a module. A `foreign` one may be
 * someone else's, and lends nothing but the members of a class.
 */
static bool stands_alone(const struct walk *walk, const struct search *search, bool foreign)
{
    const struct language *language = walk->bundle->language;
    const struct bundle_file *file = search->found;
    bool doubtful = search->import->may_be_standard && !(language->syntax.names_files_for_classes &&
                                                         file->own && !file->own->is_apart);
    if (!(foreign || doubtful || search->for_companion) || !language_of_file(file->name))
        return false;
    SCOPED(scan_free) struct scan used = {0};
    SCOPED(scan_free) struct scan user = {0};
    scan_code(language, file->bytes, &used);
    if (search->for_companion)
        return used.role.has_main && (foreign || !used.role.main_is_conditional);
    if (foreign && !language->syntax.names_files_for_classes &&
        (used.role.has_main || used.role.solves_when_loaded))
        return true;
    if (!doubtful || !(used.role.has_main || used.role.script))
        return false;
    scan_code(language, walk->bundle->files[search->importer].bytes, &user);
    return !scan_uses_member(&user, search->import->name, &used);
}

static void keep_or_drop(struct walk *walk, struct search *search, bool foreign)
{
    struct bundle *bundle = walk->bundle;
    const struct language *language = bundle->language;
    struct bundle_file *file = search->found = &bundle->files[bundle->file_count - 1];
    file->is_helper = true;
    file->is_source = (search->for_companion || !language->syntax.follows_includes) &&
                      language_extension(language, file->name);
    bundle_clean(walk->source, bundle, file);
    if (!stands_alone(walk, search, foreign))
        return;
    if (foreign && !search->import->may_be_standard)
        search->refusal = "it is a whole program, and may be a solution; pass its folder with -I";
    bundle_drop_last(bundle);
    search->found = NULL;
}

/* Looks for `folder`/`wanted` on disk, to be called `name`. */
static bool try_folder(struct walk *walk, struct search *search, const char *folder,
                       const char *wanted, const char *name, struct error *err)
{
    const struct source *source = walk->source;
    struct bundle *bundle = walk->bundle;
    if (search->found || !folder)
        return true;
    if (walk->lookups++ == MOST_SOUGHT)
        return fail(err, 0, "%s: a program may import %d names; leave out what it can spare",
                    source->path, MOST_SOUGHT);
    SCOPED(drop_text) char *path = path_join(folder, wanted);
    SCOPED(drop_text) char *real = path_is_file(path) ? path_real(path) : NULL;
    list_add(&bundle->sought, path);
    if (!real && text_starts(name, "../")) /* the advice must not tell what exists there */
        search->refusal = OUTSIDE;
    if (!real || text_is(real, walk->itself) ||
        (text_starts(name, "../") && !bundle->language->syntax.follows_includes))
        return true;
    const char *objection = source->choices ? objection_to(walk, real) : NULL;
    if (objection) {
        search->refusal = objection;
        return true;
    }
    if (!bundle_add(bundle, path, name, source->allowed_root, err))
        return false;
    bundle_find(bundle, name)->found_in = arena_take(&bundle->arena, path_parent(path));
    keep_or_drop(walk, search, source->choices && !in_library(walk, real));
    return true;
}

static bool try_own(struct walk *walk, struct search *search, const struct own_file *own,
                    const char *name, struct error *err)
{
    struct bundle *bundle = walk->bundle;
    if (search->found || !own)
        return true;
    /* A class, or a source that is compiled, may be there only once. */
    bool once = search->for_companion || bundle->language->syntax.names_files_for_classes;
    if ((once || own == walk->source->own_files) && (search->found = bundle_find_own(bundle, own)))
        return true;
    if (!own_file_add(bundle, own, name, err))
        return false;
    keep_or_drop(walk, search, false);
    return true;
}

static bool try_beside_importer(struct walk *walk, struct search *search, const char *wanted,
                                struct error *err)
{
    const struct source *source = walk->source;
    const struct bundle_file importer = walk->bundle->files[search->importer];
    SCOPED(drop_text) char *name = bundle_name_beside(importer.name, wanted);
    if (!*name || (search->found = bundle_find(walk->bundle, name)))
        return true;
    const struct own_file *own = importer.own ? own_file_beside(source, importer.own, wanted)
                                 : importer.found_in
                                     ? NULL
                                     : own_file_beside(source, source->own_files, name);
    if (!try_own(walk, search, own, name, err) ||
        !(importer.found_in ? try_folder(walk, search, importer.found_in, wanted, name, err)
                            : try_folder(walk, search, walk->home, name, name, err)))
        return false;
    EACH (folder, strstr(wanted, "..") ? NULL : source->header_folders) {
        if (!try_folder(walk, search, *folder, wanted, name, err))
            return false;
    }
    return true;
}

/* <math.h> must not find a file that happens to lie beside a submission, nor <vector> any. */
static bool try_from_top(struct walk *walk, struct search *search, const char *wanted,
                         struct error *err)
{
    const struct source *source = walk->source;
    const struct import *import = search->import;
    SCOPED(drop_text) char *name = bundle_name_beside("", wanted);
    if (!*name || (search->found = bundle_find(walk->bundle, name)))
        return true;
    bool angled = walk->bundle->language->syntax.follows_includes && !import->from_importer;
    if (!angled || (!import->may_be_standard && language_of_header(name))) {
        if (!try_own(walk, search, own_file_beside(source, source->own_files, name), name, err) ||
            !try_folder(walk, search, angled && source->choices ? NULL : walk->home, name, name,
                        err))
            return false;
        EACH (folder, strstr(name, "..") ? NULL : source->header_folders) {
            if (!try_folder(walk, search, *folder, name, name, err))
                return false;
        }
    }
    EACH (folder, walk->libraries.items) {
        if (!try_folder(walk, search, *folder, name, name, err))
            return false;
    }
    return true;
}

/* A project's settings would name the other folders to search, such as include/ and src/. */
static bool try_anywhere(struct walk *walk, struct search *search, const char *wanted,
                         struct error *err)
{
    const struct bundle_file *importer = &walk->bundle->files[search->importer];
    const struct own_file *own = NULL;
    SCOPED(drop_text) char *name = bundle_name_beside("", wanted);
    if (search->import->may_be_standard || !*name || text_starts(name, "../"))
        return true;
    return own_file_nearest(walk->source, importer->own, name,
                            walk->bundle->language->syntax.follows_includes, &own, err) &&
           try_own(walk, search, own, name, err);
}

/* In the compiler's order. */
static bool resolve(struct walk *walk, struct search *search, struct error *err)
{
    const struct import *import = search->import;
    bool (*const ways[])(struct walk *, struct search *, const char *, struct error *) = {
        import->from_importer ? try_beside_importer : NULL, import->from_top ? try_from_top : NULL,
        import->from_top && walk->source->own_files ? try_anywhere : NULL};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        EACH (path, import->paths) {
            if (ways[i] && !search->found && !ways[i](walk, search, *path, err))
                return false;
        }
    }
    return true;
}

static void note_miss(struct walk *walk, const struct search *search)
{
    struct bundle *bundle = walk->bundle;
    const char *wanted = search->import->name;
    const char *refusal = search->refusal;
    EACH (folder, walk->libraries.items) {
        SCOPED(drop_text) char *above = xformat("%s/../%s", *folder, wanted);
        if (!refusal && path_within(wanted, path_name(*folder)) && path_is_file(above))
            refusal = "-I names the folder that it is in; name the folder above that";
    }
    if (bundle->miss_count < MOST_MISSES && (refusal || bundle->language->syntax.follows_includes))
        *ARENA_PUSH(&bundle->arena, bundle->misses, bundle->miss_count) =
            (struct bundle_miss){arena_text(&bundle->arena, wanted), refusal};
}

/* A submission's add.h comes with its add.c. */
static bool add_companion(struct walk *walk, size_t header, struct error *err)
{
    const struct bundle_file *file = &walk->bundle->files[header];
    if (!walk->source->choices || !language_of_header(file->name))
        return true;
    SCOPED(drop_text) char *real = file->found_in ? path_real(file->path) : NULL;
    SCOPED(drop_text) char *stem = path_stem(file->name);
    SCOPED(list_free) struct list paths = {0};
    EACH (ending, real && in_library(walk, real) ? NULL : walk->bundle->language->extensions)
        list_take(&paths, xformat("%s%s", stem, *ending));
    struct import import = {stem, paths.items, .from_importer = true, .from_top = file->own};
    return resolve(walk, &(struct search){header, &import, .for_companion = true}, err);
}

static bool follow(struct walk *walk, size_t index, struct error *err)
{
    struct bundle *bundle = walk->bundle;
    const struct language *language = bundle->language;
    const struct bundle_file importer = bundle->files[index]; /* a copy, as the array grows */
    SCOPED(imports_free) struct imports imports = {0};
    bool includes = language->syntax.follows_includes;
    if (includes ? importer.is_helper || language_is_code(importer.name)
                 : language_extension(language, importer.name) != NULL)
        imports_read(language, importer.name, importer.bytes, &imports);
    EACH_IN (import, imports.items, imports.count) {
        struct search search = {.importer = index, .import = import};
        if (!resolve(walk, &search, err))
            return false;
        struct bundle_file *file = search.found;
        if (!file)
            note_miss(walk, &search);
        if (!file || file == &bundle->files[index])
            continue;
        file->is_imported |= !import->may_be_standard && !importer.is_drivers;
        file->depth = GREATER(file->depth, importer.depth + 1);
        /* A source that another includes would define everything twice if it were compiled too. */
        if (includes && (file->is_helper || (walk->source->entry && !bundle->driver &&
                                             !text_is(file->given_name, walk->source->entry))))
            file->is_source = false;
    }
    return !includes || !importer.is_helper || add_companion(walk, index, err);
}

/* A jury's solution has its own files alone, and the headers that its package names. */
static bool start_walk(struct walk *walk, struct error *err)
{
    const struct source *source = walk->source;
    SCOPED(drop_text)
    char *folder = path_is_folder(source->path) ? xstrdup(source->path) : path_parent(source->path);
    if (!(walk->itself = path_real(source->path)))
        return fail(err, errno, "cannot read %s", source->path);
    if (source->is_tool || (source->choices && !source->own_files))
        walk->home = path_real(folder);
    add_real_paths(&walk->libraries,
                   source->choices ? source->choices->include_folders.items : NULL);
    const struct language *language = walk->bundle->language;
    EACH (library, source->choices && language ? language->syntax.include_folders : NULL) {
        bool at_home = text_starts(*library, "~/") && place_home();
        SCOPED(drop_text)
        char *path = at_home ? path_join(place_home(), *library + 2) : xstrdup(*library);
        add_real_paths(&walk->libraries, LIST(path));
    }
    add_real_paths(&walk->others, source->others);
    walk->bundle->home = arena_text(&walk->bundle->arena, walk->home);
    return true;
}

bool gather_files(const struct source *source, struct bundle *bundle, struct error *err)
{
    SCOPED(drop_walk) struct walk walk = {.source = source, .bundle = bundle};
    SCOPED(linker_free) struct linker *linker = NULL;
    if (!start_walk(&walk, err))
        return false;
    for (size_t followed = 0; followed < bundle->file_count;) {
        if (!follow(&walk, followed++, err))
            return false;
        if (followed == bundle->file_count && !own_files_link(source, bundle, &linker, err))
            return false;
        if (followed == bundle->file_count && !own_files_add_data(source, bundle, err))
            return false;
    }
    return true;
}
