/* Laying the jury's unit tests over a submission, and choosing what is compiled. */
#include "source/unit/join.h"

#include "base/path.h"
#include "base/text.h"
#include "source/entry.h"
#include "source/own_files.h"
#include "source/unit/placing.h"

#include <sys/stat.h>

enum { LARGEST_DATA_MIB = 8 };

#define EACH_FILE(file, bundle) EACH_IN (file, (bundle)->files, (bundle)->file_count)

/* A stated variant of the framework's language, such as cpp17, or else that language. */
static const char *language_for(const struct framework *framework, const char *stated)
{
    const struct language *language = language_named(stated);
    SCOPED(list_free) struct list names = {0};
    if (language)
        language_names(language, &names);
    return list_has(names.items, framework->language) ? stated : framework->language;
}

static bool is_c(const char *name)
{
    const struct language *language = language_of_file(name);
    return language && text_is(language->id, "c");
}

static bool is_code(const struct language *language, const char *name)
{
    return language_extension(language, name) ||
           (language->syntax.follows_includes && (language_of_header(name) || is_c(name)));
}

/* The author's own tests, what would change how ours are run, and what no source stands behind. */
static bool is_left_out(const struct framework *framework, const struct bundle *bundle,
                        const struct bundle_file *file)
{
    if (list_has(LIST(".pyc", ".so", ".class", ".jar", ".o"), path_extension(file->name)) ||
        list_has(LIST("conftest.py", "module-info.java"), path_name(file->name)) ||
        text_starts(file->name, "META-INF/") ||
        (!*path_extension(file->name) && text_starts(file->bytes, "\177ELF")))
        return true;
    if (text_starts(file->name, "src/test/") || strstr(file->name, "/src/test/"))
        return language_is_code(file->name);
    if (bundle->file_count == 1 || !framework_names_test(framework, file->name))
        return false;
    SCOPED(tokens_free) struct tokens tokens = {0};
    SCOPED(test_outline_free) struct test_outline outline = {0};
    tokens_read(bundle->language, file->bytes, &tokens);
    framework->outline(file->name, &tokens, &outline);
    return outline_has_functions(&outline) || framework_is_used(framework, &tokens);
}

static void leave_out_some(const struct framework *framework, struct bundle *bundle)
{
    size_t kept = 0;
    bool has_code = false;
    EACH_FILE (file, bundle) {
        if (is_left_out(framework, bundle, file)) {
            free(file->bytes);
            continue;
        }
        has_code |= is_code(bundle->language, file->name);
        bundle->files[kept++] = *file;
    }
    while (bundle->file_count > kept)
        bundle->files[--bundle->file_count] = (struct bundle_file){0};
    bundle->complaint =
        has_code
            ? NULL
            : arena_format(&bundle->arena, "the tests are for %s, and there is no such source file",
                           bundle->language->name);
}

/* A file by itself, with what it imports, or a folder of the jury's. */
static bool gather_given(struct source source, const char *language, struct bundle *bundle,
                         struct error *err)
{
    bool is_stated = source.language != NULL;
    source.unit_tests = NULL;
    source.drivers = NULL;
    source.language = language;
    if (!bundle_gather(&source, bundle, err))
        return false;
    /* It may have been given a name to start by, or the language's ending. */
    EACH_FILE (file, bundle) {
        bool is_named_for_class = bundle->language->syntax.names_files_for_classes &&
                                  language_extension(bundle->language, file->given_name);
        if (!is_named_for_class && (!is_stated || is_code(bundle->language, file->given_name)))
            file->name =
                arena_format(&bundle->arena, "%.*s%s", (int)(path_name(file->name) - file->name),
                             file->name, path_name(file->given_name));
    }
    return true;
}

static bool is_handed_in(const struct own_file *own)
{
    struct stat status;
    if (own->is_apart || language_is_code(own->name))
        return !own->is_apart;
    return !own->trouble && stat(own->path, &status) == 0 &&
           status.st_size <= LARGEST_DATA_MIB * MIB;
}

/* The length of the folders that wrap all of a person's work. */
static size_t wrapping_of(const struct source *source)
{
    const char *first = source->own_files->name, *sources = strstr(first, "/src/");
    size_t length = text_starts(first, "src/") ? 0
                    : sources                  ? (size_t)(sources + 1 - first)
                                               : SIZE_MAX;
    for (size_t i = 0; i < source->own_file_count; i++) {
        if (is_handed_in(&source->own_files[i]))
            length = LESSER(length, name_shared_folders(first, source->own_files[i].name));
    }
    return length;
}

/* No file is where the program starts, so all are taken. */
static bool gather_own(const struct source *source, const char *language, struct bundle *bundle,
                       struct error *err)
{
    bundle->top = "";
    if (!language_find(language, &bundle->language, err))
        return false;
    const struct language_syntax *syntax = &bundle->language->syntax;
    /* For a script, a folder may be a package. */
    size_t skipped =
        syntax->follows_includes || syntax->names_files_for_classes ? wrapping_of(source) : 0;
    EACH_IN (own, source->own_files, source->own_file_count) {
        if (!is_handed_in(own))
            continue;
        if (!own_file_add(bundle, own, own->name + skipped, err))
            return false;
        struct bundle_file *file = bundle_find(bundle, own->name + skipped);
        file->is_helper = is_code(bundle->language, file->name);
        file->is_source = language_extension(bundle->language, file->name) != NULL;
        bundle_clean(source, bundle, file);
    }
    entry_find(source, bundle); /* names Java's files for their classes */
    return true;
}

static bool add_jury_files(const struct source *source, struct bundle *bundle, struct error *err)
{
    const struct unit_tests *tests = source->unit_tests;
    size_t provided = source->drivers ? source->drivers->provide_count : 0;
    for (size_t i = 0; i < provided + tests->file_count; i++) {
        const struct added_file *added =
            i < provided ? &source->drivers->provides[i] : &tests->files[i - provided];
        if (!bundle_add(bundle, added->path, added->name, NULL, err))
            return false;
        struct bundle_file *file = bundle_find(bundle, added->name);
        file->is_drivers = true;
        file->is_helper = is_code(bundle->language, file->name);
        bundle_clean(source, bundle, file);
    }
    return true;
}

/* A copy of one of the jury's sources may lie in any folder, and would define all twice. */
static bool is_copy(const struct bundle *bundle, const struct bundle_file *file)
{
    EACH_FILE (other, bundle) {
        if (other->is_drivers && !file->is_drivers &&
            text_is(path_name(other->name), path_name(file->name)))
            return true;
    }
    return false;
}

static bool is_named_by(const char *const *names, const struct bundle_file *file)
{
    EACH (name, names) {
        if (text_is(path_name(*name), path_name(file->name)))
            return true;
    }
    return false;
}

/* Scripts are only checked, so those that the tests do not import may be as they are. */
static void choose_sources(struct bundle *bundle)
{
    const struct language *language = bundle->language;
    SCOPED(list_free) struct list wanted = {0};
    unit_files_wanted(bundle, &wanted);
    EACH_FILE (file, bundle) {
        bool fits = language_extension(language, file->name) && !is_copy(bundle, file);
        if (language->syntax.follows_includes)
            file->is_source = (fits || (is_c(file->name) && !is_copy(bundle, file))) &&
                              !file->found_in && !is_named_by(wanted.items, file);
        else if (language->syntax.names_files_for_classes)
            file->is_source = fits;
        else
            file->is_source = fits && !file->is_drivers && is_named_by(wanted.items, file);
        file->found_in = NULL;
    }
}

static bool declares_c_linkage(const struct bundle *bundle)
{
    EACH_FILE (file, bundle) {
        if (language_is_code(file->name) && strstr(file->bytes, "extern \"C\""))
            return true;
    }
    return false;
}

/* What a course's Makefile would say: where the headers are, and which files are C. */
static void add_build_flags(struct bundle *bundle)
{
    SCOPED(list_free) struct list flags = {0};
    bool has_c_linkage = declares_c_linkage(bundle);
    EACH_FILE (file, bundle) {
        for (const char *end = file->name;
             language_is_code(file->name) && (end = strchr(end + 1, '/'));) {
            SCOPED(drop_text) char *flag = xformat("-I./%.*s", (int)(end - file->name), file->name);
            list_add_once(&flags, flag);
        }
        if (!file->is_source || !is_c(file->name) || !has_c_linkage)
            continue;
        SCOPED(drop_text) char *operand = xformat("./%s", file->name);
        list_extend(&flags, LIST("-x", "c", operand, "-x", "none"));
        file->is_source = false;
    }
    struct driver *driver = arena_alloc(&bundle->arena, sizeof *driver);
    driver->flags = arena_list(&bundle->arena, flags.items);
    bundle->driver = driver;
}

bool unit_join(const struct source *source, struct bundle *bundle, struct error *err)
{
    const struct unit_tests *tests = source->unit_tests;
    const struct framework *framework = NULL;
    if (!framework_find(tests->framework, &framework, err))
        return false;
    const char *language = language_for(framework, source->language);
    if (!(source->own_files ? gather_own(source, language, bundle, err)
                            : gather_given(*source, language, bundle, err)))
        return false;
    SCOPED(bundle_free) struct bundle jury = {.language = bundle->language};
    leave_out_some(framework, bundle);
    if (!add_jury_files(source, &jury, err))
        return false;
    if (!bundle->complaint)
        unit_files_place(framework, tests->submission, &jury, bundle);
    bundle->main = bundle->main_class = NULL;
    bundle->top = "";
    if (bundle->complaint)
        return true;
    if (!add_jury_files(source, bundle, err))
        return false;
    choose_sources(bundle);
    if (bundle->language->syntax.follows_includes)
        add_build_flags(bundle);
    bundle->main = tests->functions[0].file;
    bundle->main_class =
        bundle->language->syntax.names_files_for_classes ? tests->functions[0].suite : NULL;
    return true;
}
