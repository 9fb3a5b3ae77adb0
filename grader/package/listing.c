/*
 * Looking at a package's files. A package is untrusted, so each link is followed to its end and
 * held against the allowed root before it is used. What lies in an admitted folder and is no link
 * needs no such check, which keeps large folders cheap.
 */
#include "package/reader.h"

#include "base/clean_text.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "source/language.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <strings.h>
#include <sys/stat.h>

/* Whether a folder holds unrelated things, and so cannot be one contest's. */
static bool is_common_folder(const char *folder)
{
    static const char *const patterns[] = {
        "/",           "/home",          "/home/*", "/root",  "/tmp",      "/var",
        "/var/tmp",    "/var/lib",       "/etc",    "/usr",   "/usr/*",    "/opt",
        "/srv",        "/run",           "/mnt",    "/mnt/?", "/media",    "/media/*",
        "/dev/*",      "/run/user/*",    "/dev",    "/proc",  "/var/home", "/Users/*",
        "/var/home/*", "/mnt/?/Users/*", NULL};
    EACH (pattern, patterns) {
        if (fnmatch(*pattern, folder, FNM_PATHNAME) == 0)
            return true;
    }
    if (list_has(LIST("Desktop", "Documents", "Downloads"), path_name(folder)))
        return true;
    const char *temporary = getenv("TMPDIR");
    SCOPED(drop_text) char *real_temporary = temporary ? path_real(temporary) : NULL;
    struct stat status;
    return (place_home() && path_within(place_home(), folder)) ||
           (real_temporary && text_is(real_temporary, folder)) || stat(folder, &status) < 0 ||
           (status.st_mode & S_ISVTX);
}

const char *allowed_root_of(struct arena *arena, const char *folder)
{
    SCOPED(drop_text) char *parent = path_parent(folder);
    SCOPED(drop_text) char *above = path_parent(parent);
    bool bundled = place_bundled() && text_is(above, place_bundled());
    if (text_is(path_name(parent), "problems") && (bundled || !is_common_folder(above)))
        return arena_text(arena, above);
    /* Seen from above, a package in a hidden folder could not reach its own files. */
    bool hidden = *path_name(folder) == '.';
    return arena_text(arena, hidden || is_common_folder(parent) ? folder : parent);
}

const char *work_tree_of(struct arena *arena, const char *start)
{
    const char *found = NULL;
    SCOPED(drop_text) char *folder = xstrdup(start);
    while (!is_common_folder(folder)) {
        SCOPED(drop_text) char *mark = path_join(folder, ".git");
        struct stat status;
        bool is_top = lstat(mark, &status) == 0;
        if (is_top)
            found = arena_text(arena, folder);
        /* A submodule has a file there, and lies in another work tree. */
        if (is_top && !S_ISREG(status.st_mode))
            break;
        SCOPED(drop_text) char *inner = take_text(&folder);
        folder = path_parent(inner);
    }
    return found;
}

static bool resolve(struct reader *reader, const char *path, char **real)
{
    struct stat status;
    *real = path_real(path);
    if (!*real || stat(*real, &status) < 0) {
        int cause = errno;
        if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode))
            return fail(reader->err, cause, "%s is a link that leads nowhere", path);
        return fail(reader->err, cause, "cannot read %s", path);
    }
    const struct problem *problem = reader->problem;
    /* With a name after it, a hidden folder counts as one that leads somewhere. */
    SCOPED(drop_text) char *inside = path_join(*real, S_ISDIR(status.st_mode) ? "x" : "");
    if (!problem_may_read(problem, inside))
        return fail(reader->err, 0,
                    "%s leads outside %s or into a hidden folder, where a package may not "
                    "reach; copy it into the package",
                    path, problem->work_tree ? problem->work_tree : problem->allowed_root);
    if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode))
        return fail(reader->err, 0, "%s is not a regular file", path);
    return true;
}

bool reader_admit(struct reader *reader, const char *path)
{
    SCOPED(drop_text) char *real = NULL;
    return resolve(reader, path, &real);
}

const char *reader_join(struct reader *reader, const char *folder, const char *name)
{
    return arena_take(reader->arena, path_join(folder, name));
}

bool reader_find(struct reader *reader, const char *folder, const char *name, const char **path)
{
    SCOPED(drop_text) char *joined = path_join(folder, name);
    struct stat status;
    *path = NULL;
    if (lstat(joined, &status) < 0 && (errno == ENOENT || errno == ENOTDIR))
        return true;
    *path = arena_text(reader->arena, joined);
    return reader_admit(reader, joined);
}

bool reader_declared(struct reader *reader, const char *relative, const char **path)
{
    if (!*relative || *relative == '/')
        return fail(reader->err, 0, "\"%s\" must be a path from the problem's folder", relative);
    if (!reader_find(reader, reader->problem->folder, relative, path))
        return false;
    if (!*path)
        return fail(reader->err, 0, "%s does not exist; add it or correct the path", relative);
    /* A linked file keeps its own name, which tells its language. */
    bool is_folder = path_is_folder(*path);
    SCOPED(drop_text) char *folder = is_folder ? xstrdup(*path) : path_parent(*path);
    SCOPED(drop_text) char *real = path_real(folder);
    if (real)
        *path = reader_join(reader, real, is_folder ? "" : path_name(*path));
    return true;
}

bool reader_manifest(struct reader *reader, const char *name, const char **path)
{
    const struct entry *entry = listing_find(&reader->top, name);
    *path = NULL;
    return !entry || reader_entry_path(reader, &reader->top, entry, path);
}

static struct entry describe(struct reader *reader, DIR *stream, const struct dirent *found)
{
    mode_t mode = DTTOIF(found->d_type);
    struct stat status;
    if (found->d_type == DT_UNKNOWN &&
        fstatat(dirfd(stream), found->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        mode = status.st_mode;
    bool is_link = S_ISLNK(mode);
    if (is_link && fstatat(dirfd(stream), found->d_name, &status, 0) == 0)
        mode = status.st_mode;
    return (struct entry){.name = arena_text(&reader->temporary, found->d_name),
                          .is_folder = S_ISDIR(mode),
                          .is_link = is_link,
                          .is_special = !S_ISDIR(mode) && !S_ISREG(mode)};
}

static void warn_of_name(struct reader *reader, const char *folder, const char *name)
{
    const struct problem *problem = reader->problem;
    enum { MOST_WARNINGS = 1000 };
    SCOPED(drop_text) char *path = path_join(folder, name);
    for (size_t i = 0; i < problem->warning_count; i++) {
        if (i == MOST_WARNINGS || text_is(problem->warnings[i].file, path))
            return;
    }
    const char *message = "the format ignores it for its name, which may hold only letters, digits "
                          "and _.- and may not start with -; rename it to have it used";
    if (text_ends(name, ".in"))
        reader_lacks_test(reader, path, DOUBT_NONE, message);
    else
        reader_warn(reader, path, "%s", message);
}

bool reader_check_depth(struct reader *reader, const char *path, int depth)
{
    return depth <= DEEPEST_FOLDER ||
           fail(reader->err, 0, "%s: folders nest more than %d deep; look for a loop of links",
                path, DEEPEST_FOLDER);
}

bool reader_list(struct reader *reader, const char *path, struct listing *listing)
{
    *listing = (struct listing){.path = path};
    if (!path)
        return true;
    if (++reader->folders_listed > MOST_FOLDERS)
        return fail(reader->err, 0, "%s has more than %d folders; is it one problem?",
                    reader->problem->folder, MOST_FOLDERS);
    SCOPED(drop_stream) DIR *stream = opendir(path);
    if (!stream)
        return fail(reader->err, errno, "cannot read the folder %s", path);
    for (const struct dirent *found; (found = readdir(stream));) {
        if (path_is_junk(found->d_name))
            continue;
        if (reader->portable_names && !path_is_portable(found->d_name))
            warn_of_name(reader, path, found->d_name);
        else
            *ARENA_PUSH(&reader->temporary, listing->entries, listing->count) =
                describe(reader, stream, found);
    }
    return true;
}

void reader_drop_claimed(const struct reader *reader, struct listing *listing)
{
    size_t kept = 0;
    if (!reader->claimed_count)
        return;
    EACH_ENTRY (entry, listing) {
        SCOPED(drop_text) char *path = path_join(listing->path, entry->name);
        SCOPED(drop_text) char *real = path_resolve(path);
        size_t at = 0;
        while (at < reader->claimed_count && !text_is(reader->claimed[at], real))
            at++;
        if (at == reader->claimed_count)
            listing->entries[kept++] = *entry;
    }
    listing->count = kept;
}

bool reader_list_inner(struct reader *reader, const char *folder, const char *name,
                       struct listing *listing)
{
    const char *path = NULL;
    if (!reader_find(reader, folder, name, &path) ||
        !reader_list(reader, path && path_is_folder(path) ? path : NULL, listing))
        return false;
    listing_sort(listing);
    return true;
}

bool reader_entry_path(struct reader *reader, const struct listing *listing,
                       const struct entry *entry, const char **path)
{
    *path = reader_join(reader, listing->path, entry->name);
    return (!entry->is_link && !entry->is_special) || reader_admit(reader, *path);
}

bool reader_data_path(struct reader *reader, const struct listing *listing,
                      const struct entry *entry, const char **path)
{
    *path = reader_join(reader, listing->path, entry->name);
    if (!entry->is_link && !entry->is_special)
        return true;
    SCOPED(drop_text) char *real = NULL;
    if (!resolve(reader, *path, &real))
        return false;
    *path = arena_text(reader->arena, real);
    return true;
}

bool reader_listed_file(struct reader *reader, const struct listing *listing, const char *name,
                        const char **path)
{
    const struct entry *entry = listing_search(listing, name);
    *path = NULL;
    return !entry || entry->is_folder || reader_data_path(reader, listing, entry, path);
}

enum program_form reader_program_form(struct reader *reader, const struct listing *listing,
                                      const struct entry *entry)
{
    static const char *const endings[] = {".md",  ".txt", ".yaml", ".yml",   ".json", ".pdf",
                                          ".tex", ".log", ".desc", ".class", ".o",    ".pyc",
                                          ".hi",  ".gch", ".in",   ".ans",   ".iml",  NULL};
    const char *name = entry->name, *path = NULL;
    if (strncasecmp(name, "readme", 6) == 0 || text_ends(name, ".dSYM") ||
        (!entry->is_folder &&
         (language_of_header(name) || list_has(endings, path_extension(name)) ||
          list_has(LIST("Makefile", "makefile", "LICENSE"), name))))
        return FORM_NO_PROGRAM;
    SCOPED(buffer_free) struct buffer start = {0};
    if (entry->is_folder || !reader_entry_path(reader, listing, entry, &path))
        return FORM_SOURCE;
    read_start_of(path, 64, &start);
    bool binary =
        strlen(buffer_text(&start)) < start.length && !is_utf16(start.bytes, start.length);
    return binary || list_has(LIST(".exe", ".bin", ".out"), path_extension(name)) ? FORM_BINARY
                                                                                  : FORM_SOURCE;
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const struct entry *)a)->name, ((const struct entry *)b)->name);
}

void listing_sort(struct listing *listing)
{
    SORT(listing->entries, listing->count, compare_entries);
}

const struct entry *listing_search(const struct listing *listing, const char *name)
{
    struct entry wanted = {.name = name};
    if (!listing->count)
        return NULL;
    return bsearch(&wanted, listing->entries, listing->count, sizeof wanted, compare_entries);
}

const struct entry *listing_find(const struct listing *listing, const char *name)
{
    return row_named(listing->entries, listing->count, sizeof *listing->entries, name);
}
