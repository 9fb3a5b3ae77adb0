/* The table of layouts. docs/class.md shows each. */
#include "class/layouts.h"

#include "base/encoding.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "package/archive.h"
#include "source/file_kind.h"

#include <strings.h>

struct reading {
    struct download *download;
    const struct names *problems;
    const char *repository_prefix; /* "ASSIGNMENT-" if the folders are GitHub Classroom's */
};

static const char *copy_until(const struct reading *reading, const char *start, const char *end)
{
    return arena_format(&reading->download->arena, "%.*s", (int)(end - start), start);
}

static const char *skip_digits(const char *at)
{
    return at + strspn(at, DIGITS);
}

/*
 * NAME_ID_assignsubmission_PLUGIN: a folder, which before Moodle 4.1 ends in "_", or the start of
 * a file's name. A team's NAME is its group's, and the default group has no ID.
 */
static bool read_moodle(const struct reading *reading, struct delivery *delivery)
{
    const char *entry = delivery->entry;
    const char *end = strstr(entry, MOODLE_MARKER);
    if (!end || end == entry)
        return false;
    const char *id = end;
    while (id > entry && is_digit(id[-1]))
        id--;
    bool has_id = id < end && id > entry && id[-1] == '_';
    const char *file = strchrnul(end + strlen(MOODLE_MARKER), '_');
    if (!delivery->is_folder && (!*file || !file[1]))
        return false;
    delivery->owner = copy_until(reading, entry, end);
    delivery->name = delivery->is_folder ? "" : file + 1;
    delivery->contestant =
        (struct contestant){.key = delivery->is_folder ? entry : delivery->owner,
                            .platform = PLATFORM_MOODLE,
                            .name = has_id ? copy_until(reading, entry, id - 1) : delivery->owner,
                            .id = has_id ? copy_until(reading, id, end) : NULL};
    return true;
}

/* What follows the user's id: _UPLOAD_FILE, or the page for a text entry or a link. */
static bool read_canvas_upload(const char *rest, struct delivery *delivery)
{
    if (*rest++ != '_')
        return false;
    const char *end = skip_digits(rest);
    bool is_upload = end > rest && *end == '_' && end[1];
    if (!is_upload && !list_has(LIST("text.html", "link.html"), rest))
        return false;
    delivery->upload = is_upload ? strtoll(rest, NULL, 10) : 0;
    delivery->name = is_upload ? end + 1 : rest;
    return true;
}

/* [LATE_]anon_TOKEN_UPLOAD_FILE */
static bool read_canvas_anonymous(const struct reading *reading, struct delivery *delivery)
{
    bool late = text_starts(delivery->entry, "LATE_");
    const char *start = delivery->entry + (late ? strlen("LATE_") : 0);
    if (delivery->is_folder || !text_starts(start, "anon_"))
        return false;
    const char *end = strchrnul(start + strlen("anon_"), '_');
    if (!read_canvas_upload(end, delivery))
        return false;
    delivery->owner = copy_until(reading, start, end);
    delivery->contestant =
        (struct contestant){.key = delivery->owner, .platform = PLATFORM_CANVAS, .late = late};
    return true;
}

/* NAME_[LATE_]ID_UPLOAD_FILE. Canvas keeps digits between two underscores out of NAME. */
static bool read_canvas(const struct reading *reading, struct delivery *delivery)
{
    const char *entry = delivery->entry;
    for (const char *at = entry; !delivery->is_folder && (at = strchr(at, '_')); at++) {
        bool late = strncasecmp(at, "_LATE_", strlen("_LATE_")) == 0;
        const char *id = at + (late ? strlen("_LATE_") : 1);
        const char *end = skip_digits(id);
        if (end == id || !read_canvas_upload(end, delivery))
            continue;
        struct contestant *contestant = &delivery->contestant;
        *contestant =
            (struct contestant){.platform = PLATFORM_CANVAS,
                                .name = at > entry ? copy_until(reading, entry, at) : NULL,
                                .id = copy_until(reading, id, end),
                                .late = late};
        delivery->owner = contestant->key = arena_format(&reading->download->arena, "%.*s_%s",
                                                         (int)(at - entry), entry, contestant->id);
        return true;
    }
    return false;
}

/* CONTESTANT/ */
static bool read_folder(const struct reading *reading, struct delivery *delivery)
{
    (void)reading;
    if (!delivery->is_folder)
        return false;
    delivery->owner = delivery->contestant.key = delivery->entry;
    delivery->name = "";
    return true;
}

/* ASSIGNMENT-LOGIN/ */
static bool read_repository(const struct reading *reading, struct delivery *delivery)
{
    const char *prefix = reading->repository_prefix;
    if (!prefix || !text_starts(delivery->entry, prefix) || !delivery->entry[strlen(prefix)] ||
        !read_folder(reading, delivery))
        return false;
    delivery->contestant.platform = PLATFORM_GITHUB;
    delivery->contestant.name = delivery->contestant.id = delivery->entry + strlen(prefix);
    return true;
}

/* CONTESTANT_PROBLEM.EXT in either order, CONTESTANT.zip, or CONTESTANT.EXT for a lone problem. */
static bool read_named_file(const struct reading *reading, struct delivery *delivery)
{
    bool is_archive = archive_is_one(delivery->path);
    SCOPED(drop_text)
    char *stem = is_archive ? archive_stem(delivery->entry) : path_stem(delivery->entry);
    SCOPED(drop_text) char *original = name_before_copying(stem);
    SCOPED(drop_text) char *rest = NULL;
    size_t problem = 0;
    if (reading->download->from_platform ||
        (!is_archive && file_kind(delivery->entry) > FILE_HEADER) ||
        names_match(reading->problems, original, &problem) || name_is_customary(original))
        return false;
    if (names_match_words(reading->problems, original, &problem, &rest))
        delivery->problem = problem;
    else if (!is_archive && reading->problems->only == NO_PROBLEM)
        return false;
    delivery->owner = delivery->contestant.key =
        arena_text(&reading->download->arena, rest ? rest : original);
    delivery->name = delivery->entry;
    return true;
}

static bool (*const whole_layouts[])(struct download *download, struct error *err) = {
    gradescope_read, blackboard_read, brightspace_read};

/* After those, the first row that fits an entry says whose it is. Platforms come first. */
static const struct layout {
    bool (*read)(const struct reading *reading, struct delivery *delivery);
    bool is_platform; /* no one names a file so by hand, so other loose files are strays */
} layouts[] = {
    {read_moodle, true},      {read_canvas_anonymous, true}, {read_canvas, true},
    {read_repository, false}, {read_folder, false},          {read_named_file, false},
};

/* `gh classroom clone` makes ASSIGNMENT-submissions/. Elsewhere, the clones' names must agree. */
static const char *find_repository_prefix(const struct reading *reading, const char *folder)
{
    const struct download *download = reading->download;
    SCOPED(drop_text) char *real = path_real(folder);
    const char *name = path_name(real ? real : folder);
    if (text_ends(name, "-submissions"))
        return copy_until(reading, name, name + strlen(name) - strlen("submissions"));
    const char *first = NULL;
    size_t length = 0;
    size_t clones = 0;
    for (size_t i = 0; i < download->count; i++) {
        const char *entry = download->deliveries[i].entry;
        SCOPED(drop_text) char *git = path_join(download->deliveries[i].path, ".git");
        if (access(git, F_OK) != 0)
            continue;
        if (!clones++)
            length = strlen(first = entry);
        while (length && (first[length - 1] != '-' || strncmp(first, entry, length) != 0))
            length--;
    }
    return clones > 1 && length ? copy_until(reading, first, first + length) : NULL;
}

static int by_owner(const void *a, const void *b)
{
    const struct delivery *left = a;
    const struct delivery *right = b;
    int order = strcmp(left->owner ? left->owner : "", right->owner ? right->owner : "");
    if (!order && left->attempt && right->attempt)
        order = strcmp(right->attempt, left->attempt);
    return order ? order : strcmp(left->path, right->path);
}

static const char *decode_name(struct arena *arena, const char *name, const char *encoding)
{
    SCOPED(buffer_free) struct buffer text = {0};
    buffer_add_text(&text, name);
    if (encoding && utf8_span(name, text.length) < text.length)
        encoding_to_utf8(encoding, &text);
    return arena_text(arena, buffer_text(&text));
}

bool download_read(const char *folder, const struct names *problems, const char *encoding,
                   struct download *download, struct error *err)
{
    struct arena *arena = &download->arena;
    SCOPED(list_free) struct list names = {0};
    if (!folder_list(folder, &names, err))
        return false;
    EACH (name, names.items) {
        const char *path = arena_format(arena, "%s/%s", folder, *name);
        if (!path_is_junk(*name))
            *ARENA_PUSH(arena, download->deliveries, download->count) =
                (struct delivery){.path = path,
                                  .entry = decode_name(arena, *name, encoding),
                                  .is_folder = path_is_folder(path),
                                  .problem = NO_PROBLEM};
    }
    for (size_t i = 0; i < COUNT_OF(whole_layouts); i++) {
        if (!whole_layouts[i](download, err))
            return false;
    }
    struct reading reading = {download, problems, NULL};
    reading.repository_prefix = find_repository_prefix(&reading, folder);
    EACH_IN (layout, layouts, COUNT_OF(layouts)) {
        for (size_t i = 0; i < download->count; i++) {
            struct delivery *delivery = &download->deliveries[i];
            if (!delivery->owner && !delivery->is_receipt && layout->read(&reading, delivery))
                download->from_platform |= layout->is_platform;
        }
    }
    SORT(download->deliveries, download->count, by_owner);
    return true;
}

void download_free(struct download *download)
{
    arena_free(&download->arena);
}
