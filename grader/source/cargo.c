/* Gathering a Cargo project. Every file is named from the folder of the program's main file. */
#include "source/cargo.h"

#include "base/clean_text.h"
#include "base/folder.h"
#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "model/problem.h"
#include "source/lexer.h"

#define MANIFEST "Cargo.toml"
#define CHECKSUMS ".cargo-checksum.json"
/* The script in languages.json builds this target. */
#define OWN_TARGET "\n[[bin]]\nname = \"grader-program\"\npath = \"%s\"\n"
#define BARE_PACKAGE "[package]\nname = \"main\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"

enum { MOST_STEPS_UP = 4, DEEPEST = 16, LARGEST_SETTINGS_MIB = 4 };

static const struct language toml = {.syntax = {.indents_blocks = true,
                                                .strings = LIST("\"\"\"", "\"\"\"", "\"", "\""),
                                                .raw_strings = LIST("'''", "'''", "'", "'")}};

struct project {
    const struct source *source;
    struct bundle *bundle;
    const char *home; /* real, as all paths here are */
};

/* The path of `to` from the folder `from`. */
static char *path_from(const char *from, const char *to)
{
    SCOPED(drop_text) char *above = xstrdup(from);
    struct buffer path = {0};
    while (!path_within(to, above)) {
        SCOPED(drop_text) char *inner = above;
        above = path_parent(inner);
        buffer_add_text(&path, "../");
    }
    const char *rest = to + strlen(above);
    buffer_add_text(&path, rest + (*rest == '/'));
    return buffer_take(&path);
}

static char *read_text(const char *path)
{
    struct buffer text = {0};
    struct error ignored; /* as if it were not there */
    clean_text_read(path, LARGEST_SETTINGS_MIB * MIB, &text, &ignored);
    return buffer_take(&text);
}

/* The tables whose headings start with one of `starts`, or else all others; less some keys. */
static char *filter_toml(const char *text, bool wanted, const char *const *starts,
                         const char *const *keys)
{
    SCOPED(tokens_free) struct tokens tokens = {0};
    struct buffer kept = {0};
    bool keeps_table = !wanted;
    tokens_read(&toml, text, &tokens);
    for (size_t first = 0, end = 0; first < tokens.count; first = ++end) {
        while (token_at(&tokens, end)->kind != TOKEN_END)
            end++;
        bool keeps_line = true;
        keeps_table = tokens_match(&tokens, first, "[") ? !wanted : keeps_table;
        EACH (start, starts)
            keeps_table ^= tokens_match(&tokens, first, *start);
        EACH (key, keys)
            keeps_line &= !tokens_match(&tokens, first, *key);
        if (keeps_table && keeps_line && end < tokens.count)
            buffer_format(&kept, "%.*s\n", (int)(tokens.items[end].text - tokens.items[first].text),
                          tokens.items[first].text);
    }
    return buffer_take(&kept);
}

/* Adds each string that follows one of `keys`, such as "path =". */
static void list_values(const char *text, const char *const *keys, struct list *values)
{
    SCOPED(tokens_free) struct tokens tokens = {0};
    tokens_read(&toml, text, &tokens);
    for (size_t at = 2; at < tokens.count; at++) {
        EACH (key, keys) {
            if (tokens.items[at].kind == TOKEN_STRING && tokens_match(&tokens, at - 2, *key))
                list_take(values, token_copy(&tokens.items[at]));
        }
    }
}

char *cargo_read_sources(const char *path, struct list *folders)
{
    SCOPED(drop_text) char *text = read_text(path);
    char *kept = filter_toml(text, true, LIST("[ source", "[ registries"),
                             LIST("token", "credential", "secret"));
    list_values(kept, LIST("directory ="), folders);
    return kept;
}

static bool has_manifest(const char *folder, const char *heading)
{
    SCOPED(drop_text) char *path = path_join(folder, MANIFEST);
    SCOPED(drop_text) char *text = read_text(path);
    SCOPED(drop_text) char *table = filter_toml(text, true, LIST(heading), NULL);
    return *table;
}

/* Work from a class reaches only what was handed in with it, and a package only its own files. */
static bool may_use(const struct project *project, const char *folder)
{
    const struct source *source = project->source;
    SCOPED(drop_text) char *manifest = path_join(folder, MANIFEST);
    for (size_t i = 0; source->is_confined && i < source->own_file_count; i++) {
        const struct own_file *own = &source->own_files[i];
        SCOPED(drop_text) char *real = text_ends(own->name, MANIFEST) ? path_real(own->path) : NULL;
        if (real && !own->trouble && text_is(real, manifest))
            return true;
    }
    return !source->is_confined &&
           (!source->allowed_root || root_allows(source->allowed_root, folder));
}

/* The nearest folder from `start` upwards whose manifest has this heading, or NULL. */
static char *find_above(const struct project *project, const char *start, const char *heading)
{
    char *folder = xstrdup(start);
    for (int step = 0; step <= MOST_STEPS_UP; step++) {
        if (has_manifest(folder, heading) && may_use(project, folder))
            return folder;
        SCOPED(drop_text) char *inner = folder;
        folder = path_parent(inner);
    }
    free(folder);
    return NULL;
}

static struct bundle_file *file_at(const struct project *project, const char *path)
{
    SCOPED(drop_text) char *name = path_from(project->home, path);
    return bundle_find(project->bundle, name);
}

static void set_text(struct bundle_file *file, char *text)
{
    free(file->bytes);
    file->bytes = text;
    file->length = strlen(text);
}

/* `root` is the folder that a link may not leave. The problem's files are never taken. */
static bool add_file(const struct project *project, const char *path, const char *root,
                     struct error *err)
{
    const struct problem *problem = project->source->problem;
    SCOPED(drop_text) char *name = path_from(project->home, path);
    SCOPED(drop_text) char *real = path_is_file(path) ? path_real(path) : NULL;
    bool is_the_problems = real && problem && problem->folder &&
                           path_within(real, problem->folder) &&
                           !path_within(root, problem->folder);
    if (!real || is_the_problems || bundle_find(project->bundle, name))
        return true;
    if (!path_within(real, root))
        return fail(err, 0, "%s leads outside %s; put a copy in place of the link", path, root);
    if (!bundle_add(project->bundle, path, name, NULL, err))
        return false;
    bundle_find(project->bundle, name)->found_in = project->bundle->home;
    return true;
}

/* Of a crate of the user's, src/bin is left out: those are other programs. */
static bool add_tree(const struct project *project, const char *folder, const char *root, int depth,
                     struct error *err)
{
    SCOPED(list_free) struct list names = {0};
    if (!path_is_folder(folder) || depth > DEEPEST || (depth == 1 && text_ends(folder, "/src/bin")))
        return true;
    if (!folder_list(folder, &names, err))
        return false;
    EACH (name, names.items) {
        SCOPED(drop_text) char *path = path_join(folder, *name);
        SCOPED(drop_text) char *real = path_real(path);
        bool is_inner = path_is_folder(path) && real && text_is(real, path);
        if (!path_is_junk(*name) && !(is_inner ? add_tree(project, path, root, depth + 1, err)
                                               : add_file(project, path, root, err)))
            return false;
    }
    return true;
}

/* What a string in its code names, as for include_str!() and in a build script. */
static bool add_named_files(const struct project *project, size_t index, const char *crate,
                            struct error *err)
{
    const struct bundle_file file = project->bundle->files[index];
    SCOPED(drop_text) char *in_crate = path_join(crate, MANIFEST);
    SCOPED(drop_text) char *beside = bundle_name_beside(project->bundle->home, file.name);
    const char *at = text_ends(file.name, ".rs") ? file.bytes : "";
    for (struct token token; (token = token_next(project->bundle->language, at)).length;
         at = token.text + token.length) {
        SCOPED(drop_text) char *string = token.kind == TOKEN_STRING ? token_copy(&token) : NULL;
        EACH (from, string && strchr(string, '.') ? LIST(beside, in_crate) : NULL) {
            SCOPED(drop_text) char *relative = bundle_name_beside(*from, string);
            SCOPED(drop_text) char *path = xformat("/%s", relative);
            if (root_allows(crate, path) && !path_is_junk(path_name(path)) &&
                !add_file(project, path, crate, err))
                return false;
        }
    }
    return true;
}

static bool add_crate(const struct project *project, const char *crate, struct error *err);

/* A path in the manifest is a crate that it depends on, or one of its own files. */
static bool follow_path(const struct project *project, const char *crate, const char *written,
                        struct error *err)
{
    SCOPED(drop_text) char *path = *written == '/' ? xstrdup(written) : path_join(crate, written);
    SCOPED(drop_text) char *real = path_real(path);
    if (real && path_is_file(real) && root_allows(crate, real)) {
        SCOPED(drop_text) char *folder = path_parent(real);
        return text_is(folder, crate) ? add_file(project, real, crate, err)
                                      : add_tree(project, folder, crate, 0, err);
    }
    if (!real || !has_manifest(real, "[ package ]") || !may_use(project, real))
        return true;
    SCOPED(drop_text) char *manifest = path_join(crate, MANIFEST);
    SCOPED(drop_text) char *relative = path_from(crate, real);
    SCOPED(drop_text) char *before = xformat("\"%s\"", written);
    SCOPED(drop_text) char *after = xformat("\"./%s\"", relative);
    struct bundle_file *file = file_at(project, manifest);
    if (!text_is(written, relative))
        set_text(file, text_replace(file->bytes, before, after));
    return add_crate(project, real, err);
}

/* Only the crates that the program needs stay members. */
static bool join_workspace(const struct project *project, const char *crate, struct error *err)
{
    SCOPED(drop_text) char *root = find_above(project, crate, "[ workspace");
    if (!root || text_is(root, crate))
        return true;
    if (!add_crate(project, root, err))
        return false;
    SCOPED(drop_text) char *manifest = path_join(root, MANIFEST);
    SCOPED(drop_text) char *member = path_from(root, crate);
    SCOPED(drop_text) char *members = xformat("[workspace]\nmembers = [\"%s\",", member);
    struct bundle_file *file = file_at(project, manifest);
    if (file)
        set_text(file, text_replace(file->bytes, "[workspace]\nmembers = [", members));
    return true;
}

static bool add_crate(const struct project *project, const char *crate, struct error *err)
{
    SCOPED(drop_text) char *manifest = path_join(crate, MANIFEST);
    SCOPED(drop_text) char *sources = path_join(crate, "src");
    SCOPED(list_free) struct list paths = {0};
    size_t first = project->bundle->file_count;
    if (file_at(project, manifest))
        return true;
    EACH (name, LIST(MANIFEST, "Cargo.lock", "build.rs")) {
        SCOPED(drop_text) char *path = path_join(crate, *name);
        if (!add_file(project, path, crate, err))
            return false;
    }
    if (!file_at(project, manifest))
        return true;
    SCOPED(drop_text) char *text = read_text(manifest);
    SCOPED(drop_text)
    char *kept = filter_toml(text, false, LIST("[ [ bin", "[ [ example", "[ [ test", "[ [ bench"),
                             LIST("members =", "default - members =", "default - run ="));
    set_text(file_at(project, manifest),
             text_replace(kept, "[workspace]\n", "[workspace]\nmembers = []\n"));
    list_values(kept, LIST("path =", "build ="), &paths);
    if (!add_tree(project, sources, crate, 0, err))
        return false;
    for (size_t i = path_within(project->home, crate) ? 0 : first; i < project->bundle->file_count;
         i++) {
        if (!add_named_files(project, i, crate, err))
            return false;
    }
    EACH (path, paths.items) {
        if (!follow_path(project, crate, *path, err))
            return false;
    }
    return join_workspace(project, crate, err);
}

/* Hidden files are not copied, so only the checksum of the whole crate can stay. */
static bool add_vendored(const struct project *project, const char *crate, struct error *err)
{
    SCOPED(drop_text) char *checksums = path_join(crate, CHECKSUMS);
    SCOPED(drop_json) cJSON *json = NULL;
    size_t first = project->bundle->file_count;
    if (!path_is_file(checksums))
        return true;
    if (!json_load(checksums, LARGEST_SETTINGS_MIB * MIB, &json, err) ||
        !add_tree(project, crate, crate, 0, err) || !add_file(project, checksums, crate, err))
        return false;
    const char *sum = cJSON_GetStringValue(json_member(json, "package"));
    struct bundle_file *file = file_at(project, checksums);
    if (file)
        set_text(file, sum ? xformat("{\"files\": {}, \"package\": \"%s\"}", sum)
                           : xstrdup("{\"files\": {}}"));
    for (file = project->bundle->files + first;
         file < project->bundle->files + project->bundle->file_count; file++)
        file->is_unlisted = !text_is(path_name(file->name), MANIFEST);
    return true;
}

/* `cargo vendor` asks for these settings beside the project or above it. */
static bool add_settings(const struct project *project, const char *folder, const char *name,
                         struct error *err)
{
    SCOPED(drop_text) char *path = path_join(folder, name);
    SCOPED(list_free) struct list vendors = {0};
    SCOPED(drop_text) char *text = cargo_read_sources(path, &vendors);
    if (!vendors.count)
        return true;
    if (!add_file(project, path, folder, err))
        return false;
    if (file_at(project, path))
        set_text(file_at(project, path), take_text(&text));
    EACH (written, vendors.items) {
        SCOPED(drop_text) char *joined = path_join(folder, *written);
        SCOPED(drop_text) char *vendor = **written == '/' ? NULL : path_real(joined);
        SCOPED(list_free) struct list crates = {0};
        if (vendor && (path_within(vendor, folder) || may_use(project, vendor)) &&
            !folder_list(vendor, &crates, err))
            return false;
        EACH (crate, crates.items) {
            SCOPED(drop_text) char *inner = path_join(vendor, *crate);
            if (!add_vendored(project, inner, err))
                return false;
        }
    }
    return true;
}

static bool add_settings_above(const struct project *project, const char *crate, struct error *err)
{
    SCOPED(drop_text) char *folder = xstrdup(crate);
    for (int step = 0; step < MOST_STEPS_UP && !text_is(folder, "/"); step++) {
        EACH (name, may_use(project, folder) ? LIST(".cargo/config.toml", ".cargo/config") : NULL) {
            if (!add_settings(project, folder, *name, err))
                return false;
        }
        SCOPED(drop_text) char *inner = folder;
        folder = path_parent(inner);
    }
    return true;
}

/* A file that merely lies in a project's folder, such as a generator, is no part of it. */
static bool is_target(const char *crate, const char *relative)
{
    SCOPED(drop_text) char *manifest = path_join(crate, MANIFEST);
    SCOPED(drop_text) char *text = read_text(manifest);
    return text_starts(relative, "src/") || text_starts(relative, "examples/") ||
           strstr(text, relative);
}

char *cargo_main_of(const char *folder)
{
    SCOPED(drop_text) char *main = path_join(folder, "src/main.rs");
    return path_is_file(main) && has_manifest(folder, "[ package ]") ? take_text(&main) : NULL;
}

bool cargo_join(const struct source *source, struct bundle *bundle, struct error *err)
{
    bool is_stated = bundle->language->tools.uses_cargo;
    if (!is_stated &&
        !(text_is(bundle->language->id, "rust") && !(bundle->driver && bundle->driver->file_count)))
        return true;
    SCOPED(drop_text) char *parent = path_parent(source->path);
    SCOPED(drop_text) char *home = path_real(parent);
    const struct project project = {source, bundle, home};
    SCOPED(drop_text) char *crate = home ? find_above(&project, home, "[ package ]") : NULL;
    SCOPED(drop_text) char *main = crate ? path_join(home, bundle->files->name) : NULL;
    SCOPED(drop_text) char *relative = crate ? path_from(crate, main) : NULL;
    if (!crate || !is_target(crate, relative)) {
        if (is_stated)
            set_text(bundle_entry(bundle, MANIFEST),
                     xformat(BARE_PACKAGE OWN_TARGET, bundle->files->name));
        return true;
    }
    bundle->home = arena_format(&bundle->arena, "%s/", home);
    if (!(is_stated || language_find("cargo", &bundle->language, err)) ||
        !add_crate(&project, crate, err) || !add_settings_above(&project, crate, err))
        return false;
    SCOPED(drop_text) char *manifest = path_join(crate, MANIFEST);
    struct bundle_file *file = file_at(&project, manifest);
    if (file)
        set_text(file, xformat("%s" OWN_TARGET, file->bytes, relative));
    for (file = bundle->files; file < bundle->files + bundle->file_count; file++) {
        SCOPED(drop_text) char *path = bundle_name_beside(bundle->home, file->name);
        SCOPED(drop_text) char *absolute = xformat("/%s", path);
        file->given_name = arena_take(&bundle->arena, path_from(crate, absolute));
    }
    return true;
}
