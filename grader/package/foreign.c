/* Formats that are not supported. Read as plain folders, they would lose checkers and limits. */
#include "package/formats.h"

#include "base/path.h"
#include "base/text.h"
#include "package/yaml_keys.h"

#include <strings.h>

/* Luogu's config.yml has a key for each test file. */
static bool is_luogus(struct reader *reader, const char *path)
{
    SCOPED(drop_json) cJSON *yaml = yaml_peek(reader, path);
    EACH_ITEM (item, yaml) {
        if (list_has(LIST(".in", ".out", ".ans"), path_extension(item->string)))
            return true;
    }
    return false;
}

static bool is_fps(struct reader *reader, const char *path)
{
    SCOPED(buffer_free) struct buffer start = {0};
    if (reader_admit(reader, path))
        read_start_of(path, 4 * KIB, &start);
    return strstr(buffer_text(&start), "<fps ") || strstr(buffer_text(&start), "<fps>");
}

static const struct foreign_format {
    const char *ending; /* of a file's name; the whole name unless it starts with a dot */
    const char *owner;
    bool (*confirms)(struct reader *reader, const char *path); /* NULL if the name is enough */
} foreign_formats[] = {
    {"task.toml", "task-maker's TOML", NULL}, {"problem.conf", "UOJ", NULL},
    {"info.toml", "Library Checker", NULL},   {"config.yml", "Luogu", is_luogus},
    {"interactive_lib.cpp", "Luogu", NULL},   {".xml", "FPS", is_fps},
};

/* Sets the error if the file marks one of them. */
static bool refuses_file(struct reader *reader, const char *folder, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(foreign_formats); i++) {
        const struct foreign_format *format = &foreign_formats[i];
        if (strcasecmp(*format->ending == '.' ? path_extension(name) : name, format->ending) != 0)
            continue;
        SCOPED(drop_text) char *path = path_join(folder, name);
        if (!path_is_file(path) || (format->confirms && !format->confirms(reader, path)))
            continue;
        error_set(
            reader->err, 0,
            "%s: %s packages are not supported; describe the problem in a problem.json beside it",
            path, format->owner);
        return true;
    }
    return false;
}

bool foreign_matches(struct reader *reader)
{
    for (size_t i = 0; i < reader->top.count; i++) {
        if (refuses_file(reader, reader->top.path, reader->top.entries[i].name))
            return true;
    }
    return false;
}

bool foreign_refuse(struct reader *reader)
{
    return !foreign_matches(reader);
}

bool foreign_refuses_file(struct reader *reader, const char *path)
{
    SCOPED(drop_text) char *folder = path_parent(path);
    reader->problem->folder = reader->problem->allowed_root = arena_text(reader->arena, folder);
    return refuses_file(reader, folder, path_name(path));
}

/* The settings of some judge, which no reader has claimed. */
bool unknown_config_matches(struct reader *reader)
{
    const char *const *keys = LIST("time_limit", "memory_limit");
    return yaml_file_has_key(reader, "config.yml", keys) ||
           yaml_file_has_key(reader, "config.yaml", keys);
}

bool unknown_config_refuse(struct reader *reader)
{
    return fail(reader->err, 0,
                "%s: its config file has limits, but is not Hydro's, and not Sinol's without in/ "
                "or prog/; such packages are not supported, so describe the problem in a "
                "problem.json beside it",
                reader->top.path);
}
