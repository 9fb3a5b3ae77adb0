/* From an operand to a problem: finding the package, telling its format and calling its reader. */
#include "package/package.h"

#include "base/clock.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "package/formats.h"
#include "package/pairs.h"

#include <sys/stat.h>

static bool has_problem_json(struct reader *reader)
{
    return listing_find(&reader->top, "problem.json");
}

/* The first that matches reads the package; a folder that none matches is plain. */
static const struct format {
    const char *name;
    bool (*matches)(struct reader *reader);
    bool (*read)(struct reader *reader);
} formats[] = {
    {"native", has_problem_json, native_read},
};

static const struct format *find_format(struct reader *reader)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].matches(reader))
            return &formats[i];
    }
    return NULL;
}

static void drop_reader(struct reader *reader)
{
    arena_free(&reader->temporary);
}

bool package_list_bundled(struct list *ids, struct error *err)
{
    if (!place_bundled())
        return fail(err, 0, "the bundled problems are not beside this program; name a folder");
    SCOPED(drop_text) char *folder = path_join(place_bundled(), "problems");
    SCOPED(list_free) struct list names = {0};
    if (!folder_list(folder, &names, err))
        return false;
    EACH (name, names.items) {
        SCOPED(drop_text) char *manifest = xformat("%s/%s/problem.json", folder, *name);
        if (path_is_file(manifest))
            list_add(ids, *name);
    }
    return true;
}

static char *find_bundled(const char *id)
{
    if (!place_bundled() || !*id || *id == '.' || strchr(id, '/'))
        return NULL;
    SCOPED(drop_text) char *path = xformat("%s/problems/%s", place_bundled(), id);
    return path_is_folder(path) ? path_real(path) : NULL;
}

static bool locate(const char *operand, char **path, struct error *err)
{
    *path = path_real(operand);
    int cause = errno;
    /* A program or a folder of attempts may well be named after the problem that it is for. */
    SCOPED(drop_text) char *bundled = find_bundled(operand);
    if (bundled && !(*path && package_is_problem(*path))) {
        free(*path);
        *path = take_text(&bundled);
    }
    if (*path)
        return true;
    if (cause != ENOENT)
        return fail(err, cause, "cannot read the problem %s", operand);
    SCOPED(list_free) struct list ids = {0};
    package_list_bundled(&ids, err);
    SCOPED(drop_text) char *known = list_join(ids.items, ", ");
    return fail(err, 0, "%s: no such problem; name a folder or an archive%s%s", operand,
                ids.count ? ", or one of " : "", known);
}

static bool open_package(struct reader *reader, const char *operand)
{
    struct problem *problem = reader->problem;
    SCOPED(drop_text) char *path = NULL;
    if (!locate(operand, &path, reader->err))
        return false;
    if (!path_is_folder(path))
        return fail(reader->err, 0,
                    "%s is not a problem; name a folder, a .zip or a .kpp, before the submission",
                    operand);
    problem->id = arena_text(reader->arena, path_name(path));
    problem->folder = arena_text(reader->arena, path);
    problem->reach = reach_of_folder(reader->arena, path);
    return reader_list(reader, problem->folder, &reader->top);
}

bool package_load(const char *operand, struct problem *problem, struct error *err)
{
    SCOPED(drop_reader)
    struct reader reader = {.problem = problem, .arena = &problem->arena, .err = err};
    if (!open_package(&reader, operand))
        return false;
    problem->limits = (struct limits){2 * SECOND_US, 256 * MIB, 64 * MIB};
    problem->timing = (struct timing_rule){2, 1.5, 100 * MS_US};
    problem->most_passes = 1;
    const struct format *format = find_format(&reader);
    problem->format = format ? format->name : "plain";
    if (!(format ? format->read : plain_read)(&reader))
        return false;
    if (!problem->title || !*problem->title)
        problem->title = problem->id;
    reader_mark_repeats(&reader);
    return true;
}

bool package_is_problem(const char *path)
{
    SCOPED(problem_free) struct problem problem = {0};
    struct error ignored;
    SCOPED(drop_reader)
    struct reader reader = {.problem = &problem, .arena = &problem.arena, .err = &ignored};
    SCOPED(drop_text) char *real = path_real(path);
    problem.folder = problem.reach = real;
    return real && reader_list(&reader, real, &reader.top) &&
           (find_format(&reader) || pairs_in_sight(&reader, &reader.top));
}
