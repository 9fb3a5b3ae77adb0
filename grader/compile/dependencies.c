/*
 * The files outside a program that it depends on. They are many and large, so they are known by
 * their stamps and not by their content. A folder's stamp changes when a file is added or removed.
 */
#include "compile/dependencies.h"

#include "base/clock.h"
#include "base/content.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "sandbox/view.h"

#include <pthread.h>
#include <sys/stat.h>

#define LIST_NAME "dependencies"

enum { WHOLE_TREE = 24, LARGEST_LIST_MIB = 256 };

void dependencies_parse(const char *rule, struct list *paths)
{
    for (const char *at = rule; *(at += strspn(at, BLANKS));) {
        SCOPED(buffer_free) struct buffer word = {0};
        for (; *at && !is_blank(*at); at++) {
            at += (*at == '\\' && (at[1] == ' ' || at[1] == '#')) || (*at == '$' && at[1] == '$');
            buffer_add(&word, at, 1);
        }
        if (word.bytes && *word.bytes == '/')
            list_take(paths, buffer_take(&word));
    }
}

/* A package manager replaces a file and never edits it, so its folder shows the change. */
static bool is_packaged(const char *path)
{
    return (path_within(path, "/usr") && !path_within(path, "/usr/local")) ||
           path_within(path, "/etc");
}

/* Links below the first level are not followed into folders, as they may lead in circles. */
static void add_tree(const char *path, int depth, int level, struct list *paths)
{
    list_add(paths, path);
    SCOPED(list_free) struct list names = {0};
    struct error ignored; /* it is a file, or one that no program can read either */
    struct stat status;
    if (level == depth || (level > 1 && lstat(path, &status) == 0 && !S_ISDIR(status.st_mode)) ||
        !folder_list(path, &names, &ignored))
        return;
    EACH (name, names.items) {
        SCOPED(drop_text) char *inner = path_join(path, *name);
        if (**name != '.' && !text_is(*name, "__pycache__"))
            add_tree(inner, depth, level + 1, paths);
    }
}

static void add_trees(const char *const *roots, int depth, struct list *paths)
{
    EACH (root, roots)
        add_tree(*root, is_packaged(*root) ? 0 : depth, 0, paths);
}

/* Adds the paths in words such as -I/opt/acl and PYTHONPATH=/a:/b, if a sandbox shows them. */
static void add_named_paths(const char *const *words, const char *const *view, struct list *roots)
{
    EACH (word, words) {
        SCOPED(list_free) struct list pieces = list_of_pieces(*word, ":,=*");
        EACH (piece, pieces.items) {
            const char *path = strstr(*piece, "{program}") ? NULL : strchr(*piece, '/');
            EACH (shown, view) {
                if (path && path_within(path, *shown) && !list_has(roots->items, path))
                    list_add(roots, path);
            }
        }
    }
}

void dependencies_complete(const struct compilation *compilation, struct compiled *compiled)
{
    const struct toolchain *toolchain = compilation->toolchain;
    const struct language *language = toolchain->language;
    SCOPED(list_free) struct list view = {0};
    SCOPED(list_free) struct list roots = {0};
    view_list(toolchain->reads.items, &view);
    list_extend(&roots, toolchain->row_reads.items);
    add_named_paths(compilation->flags, view.items, &roots);
    add_named_paths(compilation->command, view.items, &roots);
    add_named_paths(language->runtime.run, view.items, &roots);
    add_named_paths(language->tools.environment, view.items, &roots);
    add_named_paths(language->build.compile_environment, view.items, &roots);
    bool listed = compiled->succeeded && compiled->dependencies.count;
    add_trees(roots.items, listed ? 1 : WHOLE_TREE, &compiled->dependencies);
    if (!toolchain->runtime || !compiled->succeeded)
        add_trees(toolchain->libraries.items, 1, &compiled->dependencies);
}

/* Returns when the last of them changed, but for times in the future, which a wrong clock gave. */
static int64_t hash_stamps(struct hash *hash, const char *const *paths)
{
    int64_t newest = 0;
    EACH (path, paths) {
        struct stat status = {0};
        stat(*path, &status);
        hash_text(hash, *path);
        /* Machines that share a cache have the same packages, but installed at other times. */
        hash_stamp(hash, &status, !is_packaged(*path));
        int64_t changed = timespec_to_us(status.st_ctim);
        if (changed > newest && changed < content_now_us() + SECOND_US)
            newest = changed;
    }
    return newest;
}

bool dependencies_save(const char *folder, const char *const *paths, int64_t started,
                       struct digest *state)
{
    struct hash hash = {0};
    int64_t newest = hash_stamps(&hash, paths);
    *state = hash_finish(&hash);
    SCOPED(drop_text) char *lines = list_join(paths, "\n");
    SCOPED(drop_text) char *text = xformat("%s\n%s", state->hex, lines);
    SCOPED(drop_text) char *path = path_join(folder, LIST_NAME);
    return newest < started && file_write(path, text, strlen(text), IGNORE_ERROR);
}

bool dependencies_load(const char *folder, struct list *paths, struct digest *state)
{
    SCOPED(drop_text) char *path = path_join(folder, LIST_NAME);
    SCOPED(buffer_free) struct buffer text = {0};
    SCOPED(list_free) struct list lines = {0};
    if (file_read(path, LARGEST_LIST_MIB * MIB, &text, IGNORE_ERROR))
        list_split(&lines, text.bytes, "\n");
    if (!lines.count)
        return false;
    struct hash hash = {0};
    hash_stamps(&hash, lines.items + 1);
    *state = hash_finish(&hash);
    list_extend(paths, lines.items + 1);
    return text_is(state->hex, lines.items[0]);
}

/* What is installed for one runtime, looked at once in a process. */
static struct modules {
    struct modules *next;
    const struct toolchain *toolchain;
    struct list names;
    struct digest top, whole; /* `whole` is empty until it is needed */
} * installed;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static struct digest state_of_libraries(const struct toolchain *toolchain, int depth)
{
    SCOPED(list_free) struct list paths = {0};
    EACH (root, toolchain->libraries.items)
        add_tree(*root, depth, 0, &paths);
    struct hash hash = {0};
    hash_stamps(&hash, paths.items);
    return hash_finish(&hash);
}

static struct modules *modules_of(const struct toolchain *toolchain)
{
    for (struct modules *known = installed; known; known = known->next) {
        if (known->toolchain == toolchain)
            return known;
    }
    struct modules *modules = xcalloc(1, sizeof *modules);
    *modules = (struct modules){installed, toolchain, .top = state_of_libraries(toolchain, 0)};
    EACH (root, toolchain->libraries.items)
        folder_list(*root, &modules->names, IGNORE_ERROR);
    return installed = modules;
}

/*
 * A scientific installation has a hundred thousand files, and most programs use none. So they are
 * looked at only for a program that holds the name of a module; it may then reach any other.
 */
void dependencies_hash_modules(struct hash *hash, const struct toolchain *toolchain,
                               const char *code)
{
    pthread_mutex_lock(&mutex);
    struct modules *modules = modules_of(toolchain);
    bool imports = false;
    EACH (name, modules->names.items) {
        SCOPED(drop_text) char *stem = xstrndup(*name, strcspn(*name, "."));
        imports = imports || text_has_word(code, stem);
    }
    if (imports && !*modules->whole.hex)
        modules->whole = state_of_libraries(toolchain, WHOLE_TREE);
    hash_text(hash, imports ? modules->whole.hex : modules->top.hex);
    pthread_mutex_unlock(&mutex);
}
