/* Where a program starts. */
#include "lang/entry.h"

#include "base/path.h"
#include "base/text.h"
#include "lang/java.h"

#include <strings.h>

/* Whether another source names this one, as an import would. */
static bool is_mentioned(const struct bundle *bundle, const struct bundle_file *file)
{
    SCOPED(drop_text) char *stem = path_stem(file->name);
    for (size_t i = 0; i < bundle->file_count; i++) {
        const struct bundle_file *other = &bundle->files[i];
        if (other != file && other->is_source && strstr(other->bytes, stem))
            return true;
    }
    return false;
}

/* Higher is likelier to be the main file. */
static int rank_file(const struct source *source, const struct bundle *bundle,
                     const struct bundle_file *file)
{
    SCOPED(drop_text) char *stem = path_stem(file->name);
    bool stated = source->entry && text_is(file->name, source->entry);
    bool customary = strcasecmp(stem, "main") == 0 || text_is(stem, "__main__");
    return 8 * stated + 4 * !strchr(file->name, '/') + 2 * customary + !is_mentioned(bundle, file);
}

static void find_main_file(const struct source *source, struct bundle *bundle)
{
    int best = -1;
    for (size_t i = 0; i < bundle->file_count; i++) {
        const struct bundle_file *file = &bundle->files[i];
        int rank = file->is_source ? rank_file(source, bundle, file) : -1;
        if (rank > best) {
            best = rank;
            bundle->main = file->name;
        }
    }
    if (!bundle->main)
        bundle->complaint =
            arena_format(&bundle->arena, "there is no %s source file", bundle->language->name);
}

static void name_for_class(struct bundle *bundle, struct bundle_file *file, const char *class)
{
    int folder_length = (int)(path_name(file->name) - file->name);
    const char *name = arena_format(&bundle->arena, "%.*s%s%s", folder_length, file->name, class,
                                    path_extension(file->name));
    if (!bundle_find(bundle, name))
        file->name = name;
}

static void find_main_class(const struct source *source, struct bundle *bundle)
{
    int best = -1;
    for (size_t i = 0; i < bundle->file_count; i++) {
        struct bundle_file *file = &bundle->files[i];
        if (!file->is_source)
            continue;
        struct java_outline outline = java_outline(file->bytes, &bundle->arena);
        if (outline.public_class)
            name_for_class(bundle, file, outline.public_class);
        const char *class = outline.main_class;
        int rank = !class ? -1 : text_is(class, "Main") || text_ends(class, ".Main");
        if (rank > best) {
            best = rank;
            bundle->main_class = class;
        }
    }
    if (source->entry)
        bundle->main_class = source->entry;
    if (!bundle->main_class)
        bundle->complaint = "no class has a method `public static void main(String[] args)`";
}

void entry_find(const struct source *source, struct bundle *bundle)
{
    if (bundle->language->names_files_for_classes)
        find_main_class(source, bundle);
    find_main_file(source, bundle);
}
