/*
 * The files that a generator finds around it. They are copied for each run, and a change in any
 * makes the tests anew. So solutions and large things are there only if a file in gen/ names them.
 */
#include "package/work_folder.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "package/programs.h"

enum { MOST_FILES = 10000, DEEPEST = 8, SMALL_FILES = 100 };
#define SMALL_BYTES MIB

struct walk {
    struct reader reader; /* a copy, whose errors do not count */
    struct error ignored;
    struct work_folder *folder;
    const char *const *unused;
    struct buffer code; /* the text of the programs and lists in gen/ */
    int64_t bytes_left;
    size_t most_files;
};

static void drop_walk(struct walk *walk)
{
    buffer_free(&walk->code);
}

static void read_code(struct walk *walk, const struct listing *gen)
{
    EACH_ENTRY (entry, gen) {
        const char *path = NULL;
        bool is_code = programs_is_source(entry->name) ||
                       list_has(LIST("", ".gen"), path_extension(entry->name));
        if (!entry->is_folder && is_code && reader_entry_path(&walk->reader, gen, entry, &path))
            read_start_of(path, 256 * KIB, &walk->code);
    }
}

/* Only as a part of a path does a word such as "input" name a folder. */
static bool is_named(const struct walk *walk, const struct entry *entry)
{
    EACH (ending, entry->is_folder ? LIST("/", "\"", "'") : LIST("")) {
        SCOPED(drop_text) char *text = xformat("%s%s", entry->name, *ending);
        if (memmem(buffer_text(&walk->code), walk->code.length, text, strlen(text)))
            return true;
    }
    return false;
}

/* False if it passes the walk's bounds. */
static bool add_entry(struct walk *walk, const struct listing *parent, const struct entry *entry,
                      const char *name, int depth)
{
    struct reader *reader = &walk->reader;
    struct work_folder *folder = walk->folder;
    struct listing inner;
    const char *path = NULL;
    if (!reader_entry_path(reader, parent, entry, &path))
        return true;
    if (!entry->is_folder) {
        *ARENA_PUSH(reader->arena, folder->files, folder->file_count) =
            (struct added_file){.path = path, .name = name};
        walk->bytes_left -= file_size(path);
        return walk->bytes_left >= 0 && folder->file_count <= walk->most_files;
    }
    if (depth == DEEPEST || !reader_list(reader, path, &inner))
        return true;
    listing_sort(&inner);
    EACH_ENTRY (child, &inner) {
        if (!add_entry(walk, &inner, child, reader_join(reader, name, child->name), depth + 1))
            return false;
    }
    return true;
}

/* `within` is the listing's name, or NULL for the problem's folder. */
static void add_listing(struct walk *walk, const struct listing *listing, const char *within)
{
    struct work_folder *folder = walk->folder;
    EACH_ENTRY (entry, listing) {
        bool named = is_named(walk, entry);
        bool is_attempt = !within && !entry->is_folder && programs_is_source(entry->name);
        size_t before = folder->file_count;
        if ((!within && text_is(entry->name, "gen")) ||
            (!named && (is_attempt || list_has(walk->unused, entry->name))))
            continue;
        walk->bytes_left = named ? GIB : SMALL_BYTES;
        walk->most_files = named ? MOST_FILES : LESSER(before + SMALL_FILES, MOST_FILES);
        const char *name = within ? reader_join(&walk->reader, within, entry->name)
                                  : arena_text(walk->reader.arena, entry->name);
        if (!add_entry(walk, listing, entry, name, 0))
            folder->file_count = before;
    }
}

struct work_folder *work_folder_read(struct reader *reader, const struct listing *gen,
                                     const char *const *unused)
{
    SCOPED(drop_walk) struct walk walk = {.reader = *reader, .unused = unused};
    struct listing top = {0};
    walk.reader.err = &walk.ignored;
    walk.reader.temporary = (struct arena){0};
    walk.folder = arena_alloc(reader->arena, sizeof *walk.folder);
    read_code(&walk, gen);
    add_listing(&walk, gen, "gen");
    if (reader_list(&walk.reader, reader->top.path, &top)) {
        listing_sort(&top);
        add_listing(&walk, &top, NULL);
    }
    drop_reader(&walk.reader);
    return walk.folder;
}
