/* A program's files, gathered in memory. */
#include "source/bundle.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "source/built.h"
#include "source/cargo.h"
#include "source/driver.h"
#include "source/entry.h"
#include "source/gather.h"
#include "source/own_files.h"
#include "source/source_text.h"
#include "source/unit/join.h"

enum { MOST_FILES = 10000, MOST_MIB = 128, DEEPEST = 16 };

/* A jury tool that brings its own `build` and `run`, or is a ready executable. */
static const struct language scripted = {
    .id = "executable",
    .name = "the tool's",
    .build.compile =
        LIST("/bin/sh", "-c", "if [ -f build ]; then ./build || exit; fi; ls run >/dev/null"),
    .build.compile_seconds = 120,
    .runtime.run = LIST("/bin/sh", "-c", "exec \"$0\" \"$@\"", "{program}/run"),
    .tools.reads = LIST("/usr/share/perl*", "/etc/java*", "/usr/share/java"),
};

struct bundle_file *bundle_find(const struct bundle *bundle, const char *name)
{
    for (size_t i = 0; i < bundle->file_count; i++) {
        if (text_is(bundle->files[i].name, name))
            return &bundle->files[i];
    }
    return NULL;
}

struct bundle_file *bundle_find_own(const struct bundle *bundle, const struct own_file *own)
{
    for (size_t i = 0; i < bundle->file_count; i++) {
        if (bundle->files[i].own == own)
            return &bundle->files[i];
    }
    return NULL;
}

char *bundle_name_beside(const char *name, const char *relative)
{
    SCOPED(drop_text)
    char *joined = xformat("%.*s%s", (int)(path_name(name) - name), name, relative);
    SCOPED(list_free) struct list steps = list_of_pieces(joined, "/");
    SCOPED(drop_memory) const char **kept = xcalloc(steps.count + 1, sizeof *kept);
    size_t count = 0;
    EACH (step, steps.items) {
        if (text_is(*step, "..") && count && !text_is(kept[count - 1], ".."))
            kept[--count] = NULL;
        else if (!text_is(*step, "."))
            kept[count++] = *step;
    }
    return list_join(kept, "/");
}

static void set_content(struct bundle_file *file, struct buffer *content)
{
    free(file->bytes);
    file->length = content->length;
    file->bytes = buffer_take(content);
}

static bool check_allowed_root(const char *path, const char *allowed_root, struct error *err)
{
    SCOPED(drop_text) char *real = allowed_root ? path_real(path) : NULL;
    return !real || root_allows_reading(allowed_root, real) ||
           fail(err, 0, "%s leads outside %s; put a copy in place of the link", path, allowed_root);
}

struct bundle_file *bundle_entry(struct bundle *bundle, const char *name)
{
    struct bundle_file *file = bundle_find(bundle, name);
    if (!file) {
        file = ARENA_PUSH(&bundle->arena, bundle->files, bundle->file_count);
        file->name = file->given_name = arena_text(&bundle->arena, name);
    }
    return file;
}

bool bundle_add(struct bundle *bundle, const char *path, const char *name, const char *allowed_root,
                struct error *err)
{
    SCOPED(buffer_free) struct buffer content = {0};
    list_add(&bundle->sought, path);
    if (!check_allowed_root(path, allowed_root, err) ||
        !file_read(path, MOST_MIB * MIB, &content, err))
        return false;
    bundle->total_bytes += content.length;
    if (bundle->file_count == MOST_FILES || bundle->total_bytes > MOST_MIB * MIB)
        return fail(err, 0,
                    "%s: a program may have %d files and %d MiB; leave out what it can spare", path,
                    MOST_FILES, MOST_MIB);
    struct bundle_file *file = bundle_entry(bundle, name);
    file->path = arena_text(&bundle->arena, path);
    set_content(file, &content);
    return true;
}

void bundle_drop_last(struct bundle *bundle)
{
    struct bundle_file *file = &bundle->files[--bundle->file_count];
    free(file->bytes);
    *file = (struct bundle_file){0};
}

static bool add_folder(const struct source *source, struct bundle *bundle, const char *folder,
                       const char *prefix, const char *allowed_root, int depth, struct error *err)
{
    SCOPED(list_free) struct list names = {0};
    if (depth > DEEPEST)
        return fail(err, 0, "%s: folders are nested more than %d deep", folder, DEEPEST);
    if (!check_allowed_root(folder, allowed_root, err) || !folder_list(folder, &names, err))
        return false;
    EACH (name, names.items) {
        SCOPED(drop_text) char *path = path_join(folder, *name);
        SCOPED(drop_text) char *inner = path_join(prefix, *name);
        if (path_is_junk(*name) || (source->portable_names && !path_is_portable(*name)))
            continue;
        /* Folders count too, or links between them could multiply without end. */
        bundle->total_bytes += 4 * KIB;
        if (bundle->total_bytes > MOST_MIB * MIB)
            return fail(err, 0, "%s: a program may have %d files and %d MiB", path, MOST_FILES,
                        MOST_MIB);
        if (!(path_is_folder(path)
                  ? add_folder(source, bundle, path, inner, allowed_root, depth + 1, err)
                  : bundle_add(bundle, path, inner, allowed_root, err)))
            return false;
    }
    return true;
}

bool bundle_add_given(const struct source *source, struct bundle *bundle, struct error *err)
{
    if (source->refusal)
        return fail(err, 0, "%s", source->refusal);
    if (source->own_files)
        return own_file_add(bundle, source->own_files, path_name(source->own_files->name), err);
    if (!path_is_folder(source->path))
        return bundle_add(bundle, source->path, path_name(source->path), source->allowed_root, err);
    SCOPED(drop_text) char *itself = path_real(source->path);
    return add_folder(source, bundle, source->path, "",
                      source->allowed_root ? source->allowed_root : itself, 0, err);
}

/* The language with the most files; between equals the later row, so that C++ wins over C. */
static const struct language *commonest_language(const struct bundle *bundle)
{
    const struct language *best = NULL;
    size_t best_count = 1;
    for (size_t row = 0; row < language_count(); row++) {
        size_t count = 0;
        for (size_t i = 0; i < bundle->file_count; i++)
            count += language_of_file(bundle->files[i].name) == language_at(row);
        if (count >= best_count) {
            best = language_at(row);
            best_count = count;
        }
    }
    return best;
}

/* A "#!" line picks among the languages of an extension, or stands in for a missing one. */
static void follow_shebang(struct bundle *bundle)
{
    for (size_t i = 0; i < bundle->file_count; i++) {
        const struct bundle_file *file = &bundle->files[i];
        const struct language *named = language_of_shebang(file->bytes);
        if (named && (bundle->language ? language_extension(named, file->name) &&
                                             language_extension(bundle->language, file->name)
                                       : bundle->file_count == 1))
            bundle->language = named;
    }
}

static bool settle_language(const struct source *source, struct bundle *bundle, bool lone,
                            struct error *err)
{
    if (source->is_tool && !lone && (bundle_find(bundle, "build") || bundle_find(bundle, "run"))) {
        bundle->language = &scripted;
        return true;
    }
    if (source->language)
        return language_find(source->language, &bundle->language, err);
    bundle->language = commonest_language(bundle);
    follow_shebang(bundle);
    if (!bundle->language && source->is_tool && bundle->file_count == 1) {
        const struct bundle_file *file = &bundle->files[0];
        if (text_starts(file->bytes, "\177ELF") || text_starts(file->bytes, "#!") ||
            text_ends(file->name, ".sh")) {
            bundle->language = &scripted;
            bundle->files[0].name = "run";
        }
    }
    if (!bundle->language && lone && !built_program_take(bundle, err))
        return false;
    return bundle->language ||
           fail(err, 0,
                "cannot tell the language of %s from its name; pass --language, or add the "
                "language in languages.json",
                source->path);
}

static bool add_extra_files(const struct source *source, struct bundle *bundle, struct error *err)
{
    for (size_t i = 0; i < source->extra_file_count; i++) {
        const struct added_file *extra = &source->extra_files[i];
        if (!bundle_find(bundle, extra->name) &&
            !bundle_add(bundle, extra->path, extra->name, source->allowed_root, err))
            return false;
    }
    return true;
}

/* Gives sources the extension that their compiler expects. */
static void mark_sources(struct bundle *bundle, bool lone)
{
    const struct language *language = bundle->language;
    for (size_t i = 0; i < bundle->file_count; i++) {
        struct bundle_file *file = &bundle->files[i];
        const char *extension = language_extension(language, file->name);
        const struct language *natural = language_of_file(file->name);
        if (lone && i == 0 &&
            (!extension || (natural != language && language->syntax.follows_includes)))
            extension = language->extensions[0];
        if (!extension)
            continue;
        int stem_length = (int)(path_extension(file->name) - file->name);
        const char *name =
            arena_format(&bundle->arena, "%.*s%s", stem_length, file->name, extension);
        if (!bundle_find(bundle, name))
            file->name = name;
        file->is_source = true;
    }
}

/* A file that nothing else imports needs no name of its own, which might do harm. */
static void rename_first_file(struct bundle *bundle)
{
    struct bundle_file *file = &bundle->files[0];
    const char *stem = bundle->language->syntax.stem;
    if (!stem || !file->is_source || file->is_imported)
        return;
    const char *name = arena_format(&bundle->arena, "%s%s", stem, path_extension(file->name));
    if (!bundle_find(bundle, name))
        file->name = name;
}

void bundle_clean(const struct source *source, const struct bundle *bundle,
                  struct bundle_file *file)
{
    SCOPED(buffer_free) struct buffer text = {0};
    buffer_add(&text, file->bytes, file->length);
    bool is_header = bundle->language->syntax.follows_includes && language_of_header(file->name);
    if (file->is_source || file->is_helper || is_header)
        source_text_clean(&text);
    else if (bundle->language == &scripted)
        clean_text(&text);
    if (memchr(text.bytes, '\0', text.length))
        return;
    bool substituted = file->is_drivers || !source->substitutes_driver_only;
    for (const char *const *pair = source->substitutions; substituted && pair && *pair; pair += 2) {
        SCOPED(drop_text) char *replaced = text_replace(text.bytes, pair[0], pair[1]);
        buffer_resize(&text, 0);
        buffer_add_text(&text, replaced);
    }
    SCOPED(buffer_free) struct buffer whole = {0};
    buffer_format(&whole, "%s%s", file->prefix ? file->prefix : "", buffer_text(&text));
    set_content(file, &whole);
}

/* If some names start with "..", puts as many of the last folders of the program before all. */
static void make_room_above(const struct source *source, struct bundle *bundle)
{
    size_t steps = 0;
    for (size_t i = 0; i < bundle->file_count; i++) {
        while (strspn(bundle->files[i].name, "./") >= 3 * steps &&
               text_starts(bundle->files[i].name + 3 * steps, "../"))
            steps++;
    }
    SCOPED(drop_text)
    char *own_folder =
        source->own_files && !bundle->home ? path_parent(source->own_files->name) : NULL;
    SCOPED(list_free) struct list folders = {0};
    list_split(&folders, own_folder ? own_folder : bundle->home ? bundle->home : "", "/");
    for (size_t step = steps; step > 0; step--)
        bundle->top =
            arena_format(&bundle->arena, "%s%s/", bundle->top,
                         step <= folders.count ? folders.items[folders.count - step] : "root");
    for (size_t i = 0; steps && i < bundle->file_count; i++) {
        SCOPED(drop_text) char *name = bundle_name_beside(bundle->top, bundle->files[i].name);
        bundle->files[i].name = arena_text(&bundle->arena, name);
    }
}

bool bundle_gather_text(const struct source *source, struct bundle *bundle, struct error *err)
{
    bundle->language = &scripted;
    if (!bundle_add(bundle, source->path, path_name(source->path), source->allowed_root, err))
        return false;
    bundle_clean(source, bundle, bundle->files);
    return strlen(bundle->files->bytes) == bundle->files->length ||
           fail(err, 0, "%s is not text; save it as UTF-8", source->path);
}

bool bundle_gather(const struct source *source, struct bundle *bundle, struct error *err)
{
    if (source->unit_tests)
        return unit_join(source, bundle, err);
    bool lone = !path_is_folder(source->path);
    SCOPED(drop_text)
    char *project_main = lone || source->refusal ? NULL : cargo_main_of(source->path);
    if (project_main) {
        struct source project = *source;
        project.path = project_main;
        return bundle_gather(&project, bundle, err);
    }
    bundle->top = "";
    if (!bundle_add_given(source, bundle, err) || !settle_language(source, bundle, lone, err) ||
        !add_extra_files(source, bundle, err))
        return false;
    bool is_built = built_program_is(bundle->language);
    if (bundle->language != &scripted && !is_built)
        mark_sources(bundle, lone);
    if (source->drivers && !driver_join(source, bundle, err))
        return false;
    if (bundle->complaint || is_built)
        return true;
    bool stands_alone = lone && bundle->file_count == 1;
    for (size_t i = 0; i < bundle->file_count; i++)
        bundle_clean(source, bundle, &bundle->files[i]);
    if (bundle->language == &scripted)
        return true;
    if (!gather_files(source, bundle, err) || (lone && !cargo_join(source, bundle, err)))
        return false;
    if (stands_alone)
        rename_first_file(bundle);
    make_room_above(source, bundle);
    entry_find(source, bundle);
    return true;
}

void bundle_free(struct bundle *bundle)
{
    for (size_t i = 0; i < bundle->file_count; i++)
        free(bundle->files[i].bytes);
    list_free(&bundle->sought);
    arena_free(&bundle->arena);
    *bundle = (struct bundle){0};
}
