/* Students rename their file, and wrap their work in a folder; the tests know neither. */
#include "source/unit/placing.h"

#include "base/path.h"
#include "base/text.h"
#include "source/imports.h"

#include <strings.h>

#define PACKAGE_FILE "__init__.py"

static bool ends_with_path(const char *path, const char *tail)
{
    size_t length = strlen(path), tail_length = strlen(tail);
    return text_ends(path, tail) &&
           (length == tail_length || path[length - tail_length - 1] == '/');
}

static bool has_file_ending_with(const struct bundle *bundle, const char *tail)
{
    for (size_t i = 0; i < bundle->file_count; i++) {
        if (ends_with_path(bundle->files[i].name, tail))
            return true;
    }
    return false;
}

static void add_wanted(const struct bundle_file *importer, const struct import *import,
                       struct list *wanted)
{
    EACH (path, import->paths) {
        bool is_beside = !import->from_top || text_starts(*path, "../");
        SCOPED(drop_text) char *name = bundle_name_beside(is_beside ? importer->name : "", *path);
        if (!text_starts(name, "../") && !list_has(wanted->items, name))
            list_take(wanted, take_text(&name));
    }
}

void unit_files_wanted(const struct bundle *jury, struct list *wanted)
{
    const struct language *language = jury->language;
    EACH_IN (file, jury->files, jury->file_count) {
        SCOPED(imports_free) struct imports imports = {0};
        if (file->is_drivers && language_is_code(file->name) &&
            !language->syntax.names_files_for_classes)
            imports_read(language, file->name, file->bytes, &imports);
        EACH_IN (import, imports.items, imports.count) {
            bool is_library = language->syntax.follows_includes ? !import->from_importer
                                                                : import->may_be_standard;
            if (!is_library)
                add_wanted(file, import, wanted);
        }
    }
}

const char *unit_library_of(const struct framework *framework, const char *wanted)
{
    SCOPED(drop_text) char *first = xstrndup(wanted, strcspn(wanted, "./"));
    EACH (library, framework->libraries) {
        if (text_is(*library, first))
            return *library;
    }
    return NULL;
}

static size_t depth_of(const char *name)
{
    size_t depth = 0;
    for (; *name; name++)
        depth += *name == '/';
    return depth;
}

/* Whether the tests will find it as things are. */
static bool is_in_place(const struct bundle *own, const char *wanted)
{
    SCOPED(drop_text) char *in_sources = path_join("src", wanted);
    return own->language->syntax.follows_includes
               ? has_file_ending_with(own, wanted)
               : bundle_find(own, wanted) || bundle_find(own, in_sources);
}

/* Puts the file in the wanted place, and moves what lies around it in the same way. */
static void move(struct bundle *own, struct bundle_file *file, const char *wanted)
{
    const char *name = file->name;
    size_t from = (size_t)(path_name(name) - name), to = (size_t)(path_name(wanted) - wanted);
    for (size_t f = from, t = to; f && t && name[f - 1] == wanted[t - 1]; f--, t--) {
        if ((f == 1 || name[f - 2] == '/') && (t == 1 || wanted[t - 2] == '/')) {
            from = f - 1;
            to = t - 1;
        }
    }
    EACH_IN (other, own->files, own->file_count) {
        if (other != file && strncmp(other->name, name, from) == 0)
            other->name = arena_format(&own->arena, "%.*s%s", (int)to, wanted, other->name + from);
    }
    file->name = arena_text(&own->arena, wanted);
}

/* How much of its name a file shares with the wanted one. */
enum likeness { SAME_PATH, SAME_NAME, SAME_ENDING };

static bool is_like(const char *name, const char *wanted, enum likeness likeness)
{
    if (likeness == SAME_PATH)
        return ends_with_path(name, wanted);
    if (text_is(path_name(name), PACKAGE_FILE))
        return false;
    return likeness == SAME_NAME ? strcasecmp(path_name(name), path_name(wanted)) == 0
                                 : strcasecmp(path_extension(name), path_extension(wanted)) == 0;
}

/* Of files with one name, the highest is meant. No guess is made between equals. */
static struct bundle_file *stand_in(struct bundle *own, const char *wanted, enum likeness likeness)
{
    struct bundle_file *found = NULL, *rival = NULL;
    EACH_IN (file, own->files, own->file_count) {
        if (file->found_in || !is_like(file->name, wanted, likeness))
            continue;
        if (found && (likeness == SAME_ENDING || depth_of(file->name) == depth_of(found->name))) {
            rival = file;
        } else if (!found || depth_of(file->name) < depth_of(found->name)) {
            found = file;
            rival = NULL;
        }
    }
    if (rival && likeness != SAME_ENDING)
        own->complaint = arena_format(&own->arena, "both %s and %s may be meant; hand in one",
                                      found->name, rival->name);
    return rival ? NULL : found;
}

static int by_depth(const char *a, const char *b)
{
    return depth_of(a) != depth_of(b) ? (depth_of(a) < depth_of(b) ? -1 : 1) : strcmp(a, b);
}

static void list_missing(const struct framework *framework, const struct bundle *jury,
                         struct list *missing)
{
    SCOPED(list_free) struct list wanted = {0};
    unit_files_wanted(jury, &wanted);
    EACH (name, wanted.items) {
        if (!unit_library_of(framework, *name) && !has_file_ending_with(jury, *name))
            list_add(missing, *name);
    }
    list_sort(missing, by_depth);
}

/* An import of a.b may mean a/b.py, but then no file of another name is taken for it. */
static const char *only_wanted(const struct bundle *own, const struct list *missing)
{
    bool all_count = own->language->syntax.follows_includes;
    return missing->count == 1 || (missing->count && !all_count &&
                                   depth_of(missing->items[1]) > depth_of(missing->items[0]))
               ? missing->items[0]
               : NULL;
}

void unit_files_place(const struct framework *framework, const char *declared,
                      const struct bundle *jury, struct bundle *own)
{
    SCOPED(list_free) struct list missing = {0};
    if (own->language->syntax.names_files_for_classes) /* the compiler finds a class anywhere */
        return;
    if (declared)
        list_add(&missing, declared);
    else
        list_missing(framework, jury, &missing);
    EACH (name, missing.items) {
        if (is_in_place(own, *name))
            return;
    }
    for (enum likeness likeness = SAME_PATH; likeness < SAME_ENDING; likeness++) {
        EACH (name, missing.items) {
            struct bundle_file *file = stand_in(own, *name, likeness);
            if (file)
                move(own, file, *name);
            if (file || own->complaint)
                return;
        }
    }
    const char *only = only_wanted(own, &missing);
    struct bundle_file *file = only ? stand_in(own, only, SAME_ENDING) : NULL;
    if (file)
        move(own, file, only);
    else if (declared)
        own->complaint =
            arena_format(&own->arena, "the tests need %s; give your file that name", declared);
}
