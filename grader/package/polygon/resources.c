/* A Polygon package's resource files, which join the solutions or the jury's tools. */
#include "package/polygon/polygon.h"

#include "base/path.h"
#include "base/text.h"
#include "source/language.h"

static bool is_for(const struct xml *file, const char *asset)
{
    EACH_CHILD (element, xml_child(file, "assets"), "asset") {
        const char *name = xml_attribute(element, "name");
        if (name && text_is(name, asset))
            return true;
    }
    return false;
}

static struct driver *driver_for(struct reader *reader, const char *language)
{
    struct drivers *drivers = &reader->problem->drivers;
    for (size_t i = 0; i < drivers->count; i++) {
        const char *own = drivers->items[i].language;
        if (own && language ? text_is(own, language) : own == language)
            return &drivers->items[i];
    }
    reader_add_driver(reader, (struct driver){.language = language});
    return &drivers->items[drivers->count - 1];
}

static void add_to_driver(struct reader *reader, struct driver *driver, const char *path)
{
    for (size_t i = 0; i < driver->file_count; i++) {
        if (text_is(driver->files[i].path, path))
            return;
    }
    *ARENA_PUSH(reader->arena, driver->files, driver->file_count) =
        (struct added_file){.path = path, .name = path_name(path)};
}

/* A pattern of types, such as cpp.* or java*, stands for a language in all its versions. */
static const char *language_of_pattern(struct reader *reader, const char *pattern)
{
    if (*pattern == '*')
        return NULL;
    if (text_starts(pattern, "cpp"))
        return "cpp";
    if (text_starts(pattern, "pas") || text_starts(pattern, "delphi"))
        return "pascal";
    if (text_starts(pattern, "py") && !strchr(pattern, '2'))
        return "python3";
    return polygon_language(reader, pattern);
}

static bool read_driver_file(struct reader *reader, const struct xml *file)
{
    const char *relative = xml_attribute(file, "path"), *path = NULL;
    const char *types = xml_attribute(file, "for-types");
    if (!relative)
        return fail(reader->err, 0,
                    "resources for solutions (graders) are not supported without a path; give "
                    "their <file> one");
    if (!reader_declared(reader, relative, &path))
        return fail_in(reader->err, "a resource for solutions");
    SCOPED(list_free) struct list patterns = {0};
    list_split(&patterns, types ? types : "", BLANKS ";,");
    if (!patterns.count)
        add_to_driver(reader, driver_for(reader, driver_language_of(path)), path);
    EACH (pattern, patterns.items)
        add_to_driver(reader, driver_for(reader, language_of_pattern(reader, *pattern)), path);
    return true;
}

bool polygon_read_drivers(struct reader *reader, const struct xml *resources)
{
    EACH_CHILD (file, resources, "file") {
        if (is_for(file, "solution") && !read_driver_file(reader, file))
            return false;
    }
    struct drivers *drivers = &reader->problem->drivers;
    struct driver any = {0};
    for (size_t i = 0; i < drivers->count; i++) {
        if (!drivers->items[i].language)
            any = drivers->items[i];
    }
    EACH_IN (driver, drivers->items, drivers->count) {
        for (size_t i = 0; driver->language && i < any.file_count; i++)
            add_to_driver(reader, driver, any.files[i].path);
        if (driver->language)
            reader_study_driver(reader, driver);
    }
    return true;
}

/*
 * Polygon puts every resource beside every tool. Here a tool gets the data files, and finds the
 * headers and modules that it imports, so that one which it does not use cannot break its build.
 */
static bool is_data(const char *resource)
{
    return !language_is_code(resource) &&
           !list_has(LIST(".sty", ".tex", ".ftl", ".exe", ".jar", ".dll"),
                     path_extension(resource));
}

void polygon_add_resources(struct reader *reader, const struct xml *resources, const char *role,
                           struct source *tool)
{
    enum { MOST_RESOURCES = 200 };
    struct driver found = {0};
    EACH_CHILD (file, resources, "file") {
        const char *relative = xml_attribute(file, "path"), *path = NULL;
        bool assigned = xml_child(xml_child(file, "assets"), "asset");
        /* One that is missing is missed by the tool that needs it. */
        if (relative && found.file_count < MOST_RESOURCES &&
            !text_is(path_name(relative), path_name(tool->path)) &&
            (assigned ? is_for(file, role) : is_data(relative)) &&
            reader_declared(reader, relative, &path) && path_is_file(path))
            add_to_driver(reader, &found, path);
    }
    tool->extra_files = found.files;
    tool->extra_file_count = found.file_count;
    if (found.file_count)
        tool->entry = path_name(tool->path);
}
