/* Where a program starts. */
#include "source/entry.h"

#include "base/path.h"
#include "base/text.h"
#include "source/java.h"

#include <strings.h>

/* What the problem's driver declares comes before what is said of the submission. */
static const char *stated_entry(const struct source *source, const struct bundle *bundle)
{
    return bundle->driver && bundle->driver->entry ? bundle->driver->entry : source->entry;
}

static bool is_stated(const struct source *source, const struct bundle *bundle,
                      const struct bundle_file *file)
{
    const char *entry = stated_entry(source, bundle);
    bool from_driver = entry != source->entry;
    return entry && file->is_drivers == from_driver && text_is(file->given_name, entry);
}

/* Higher is likelier to be the main file. */
static int rank_file(const struct source *source, const struct bundle *bundle,
                     const struct bundle_file *file)
{
    SCOPED(drop_text) char *stem = path_stem(file->name);
    bool customary = strcasecmp(stem, "main") == 0 || text_is(stem, "__main__");
    bool is_provided_main = customary && file->is_drivers && !bundle->driver;
    return 16 * is_stated(source, bundle, file) + 8 * (!file->is_drivers || is_provided_main) +
           4 * !strchr(file->given_name, '/') + 2 * customary + !file->is_imported;
}

static void find_main_file(const struct source *source, struct bundle *bundle)
{
    int best = -1;
    for (size_t i = 0; i < bundle->file_count; i++) {
        const struct bundle_file *file = &bundle->files[i];
        int rank = file->is_source && !file->is_helper ? rank_file(source, bundle, file) : -1;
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
    bool names_file = false;
    for (size_t i = 0; i < bundle->file_count; i++) {
        struct bundle_file *file = &bundle->files[i];
        if (!file->is_source)
            continue;
        struct java_outline outline = java_outline(bundle->language, file->bytes, &bundle->arena);
        if (outline.public_class)
            name_for_class(bundle, file, outline.public_class);
        const char *class = file->is_helper ? NULL : outline.main_class;
        bool stated = is_stated(source, bundle, file);
        names_file |= stated;
        int rank = !class ? -1
                          : 4 * stated + 2 * !file->is_drivers +
                                (text_is(class, "Main") || text_ends(class, ".Main"));
        if (rank > best) {
            best = rank;
            bundle->main_class = class;
        }
    }
    if (stated_entry(source, bundle) && !names_file)
        bundle->main_class = stated_entry(source, bundle);
    if (!bundle->main_class)
        bundle->complaint = "no class has a method `public static void main(String[] args)`";
}

void entry_find(const struct source *source, struct bundle *bundle)
{
    if (bundle->language->syntax.names_files_for_classes)
        find_main_class(source, bundle);
    find_main_file(source, bundle);
}
