/* A submission's files as they were handed in. */
#include "source/copy.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "source/driver.h"
#include "source/file_kind.h"
#include "source/misnamed.h"
#include "source/own_files.h"

#include <strings.h>

/* Whether a folder belongs to the assignment's layout, and is not just wrapped around the work. */
static bool is_expected(const struct drivers *drivers, const char *name, size_t length)
{
    SCOPED(drop_text) char *folder = xstrndup(name, length);
    SCOPED(drop_text) char *as_path = xformat("%s/", folder);
    SCOPED(drop_text) char *entered = xformat("cd %s", folder);
    SCOPED(list_free) struct list texts = {0};
    list_extend(&texts, drivers->commands);
    list_add(&texts, drivers->setup ? drivers->setup : "");
    for (size_t i = 0; i < drivers->provide_count; i++)
        list_add(&texts, drivers->provides[i].name);
    EACH (text, texts.items) {
        if (strstr(*text, as_path) || strstr(*text, entered))
            return true;
    }
    return list_has(LIST("src", "lib", "include"), folder);
}

/* The length of the folders that are only wrapped around the work for this problem. */
static size_t wrapping_of(const struct source *source)
{
    const char *first = source->own_files->name;
    size_t shared = name_shared_folders(first, first), length = 0;
    for (size_t i = 1; i < source->own_file_count; i++) {
        const struct own_file *own = &source->own_files[i];
        enum file_kind kind = file_kind(own->name);
        if (!own->is_apart && kind != FILE_DOCUMENT && !strcasestr(own->name, "readme"))
            shared = LESSER(shared, name_shared_folders(first, own->name));
    }
    while (length < shared &&
           !is_expected(source->drivers, first + length, strcspn(first + length, "/")))
        length += strcspn(first + length, "/") + 1;
    return length;
}

/* A report would only take up room, unless a command looks for it; a small picture may be data. */
static bool is_ballast(const struct drivers *drivers, const struct own_file *own)
{
    enum { LARGEST_KIB = 256 };
    SCOPED(drop_text) char *commands = list_join(drivers->commands, "\n");
    return file_kind(own->name) == FILE_DOCUMENT && file_size(own->path) > LARGEST_KIB * KIB &&
           !strstr(commands, path_extension(own->name));
}

static bool add_own_files(const struct source *source, struct bundle *bundle, struct error *err)
{
    size_t wrapping = wrapping_of(source);
    for (size_t i = 0; i < source->own_file_count; i++) {
        const struct own_file *own = &source->own_files[i];
        if (strncmp(own->name, source->own_files->name, wrapping) == 0 && !own->trouble &&
            !is_ballast(source->drivers, own) &&
            !bundle_add(bundle, own->path, own->name + wrapping, NULL, err))
            return false;
    }
    return true;
}

/* A lone source comes with what it imports from beside it. */
static bool add_lone_source(const struct source *source, struct bundle *bundle, struct error *err)
{
    SCOPED(bundle_free) struct bundle program = {0};
    struct source alone = *source;
    alone.drivers = NULL;
    if (!bundle_gather(&alone, &program, err))
        return false;
    for (size_t i = 0; i < program.file_count; i++) {
        const struct bundle_file *file = &program.files[i];
        if (!text_starts(file->given_name, "../") &&
            !bundle_add(bundle, file->path, file->given_name, NULL, err))
            return false;
    }
    return true;
}

/* What was built on its author's machine would pass for up to date, and the sources go unread. */
static void drop_products(struct bundle *bundle)
{
    for (size_t i = bundle->file_count; i-- > 0;) {
        struct bundle_file file = bundle->files[i];
        if (!text_starts(file.bytes, "\177ELF") &&
            !list_has(LIST(".o", ".class", ".pyc"), path_extension(file.name)))
            continue;
        bundle->files[i] = bundle->files[bundle->file_count - 1];
        bundle->files[bundle->file_count - 1] = file;
        bundle_drop_last(bundle);
    }
}

static void clean_code(struct bundle_file *file)
{
    if (!language_is_code(file->name) && !text_starts(file->bytes, "#!") &&
        !text_ends(file->name, ".sh") && strcasecmp(path_name(file->name), "Makefile") != 0)
        return;
    SCOPED(buffer_free) struct buffer text = {0};
    buffer_add(&text, file->bytes, file->length);
    clean_text(&text);
    free(file->bytes);
    file->length = text.length;
    file->bytes = buffer_take(&text);
}

bool copy_gather(const struct source *source, struct bundle *bundle, struct error *err)
{
    const struct language *language = language_of_file(source->path);
    if (source->language && !language_find(source->language, &language, err))
        return false;
    bool is_lone = language && !path_is_folder(source->path);
    if (!(source->own_files ? add_own_files(source, bundle, err)
          : is_lone         ? add_lone_source(source, bundle, err)
                            : bundle_add_given(source, bundle, err)))
        return false;
    for (size_t i = 0; !language && i < bundle->file_count; i++)
        language = language_of_file(bundle->files[i].name);
    bundle->language = language;
    if (language)
        drop_products(bundle);
    if (!driver_provide(source->drivers, bundle, err))
        return false;
    for (size_t i = 0; i < bundle->file_count; i++)
        clean_code(&bundle->files[i]);
    misnamed_supply(source->drivers, bundle);
    return true;
}
