/*
 * Unpacking an untrusted .zip or .kpp. All names and stated sizes are checked before a byte is
 * written, and links are made last, so that nothing is ever written through one.
 */
#include "package/archive.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <strings.h>
#include <sys/stat.h>
#include <zip.h>

enum { MOST_ENTRIES = 250000, DEEPEST = 40, GREATEST_RATIO = 200, CHUNK = 256 * 1024 };
#define ALWAYS_ALLOWED_BYTES (256 * MIB)
#define MOST_BYTES (16 * GIB)

#define ZIP_FUNCTIONS(X)                                                                           \
    X(zip_fdopen)                                                                                  \
    X(zip_discard)                                                                                 \
    X(zip_get_num_entries)                                                                         \
    X(zip_stat_index)                                                                              \
    X(zip_file_get_external_attributes)                                                            \
    X(zip_fopen_index)                                                                             \
    X(zip_fread)                                                                                   \
    X(zip_fclose)                                                                                  \
    X(zip_strerror)

#define DECLARE(name) __typeof__(name) *(name);
static struct {
    ZIP_FUNCTIONS(DECLARE)
    bool loaded;
} libzip;

static void load_libzip(void)
{
    void *library = dlopen(LIBZIP_SONAME, RTLD_NOW | RTLD_LOCAL);
    libzip.loaded = library != NULL;
#define LOOK_UP(name) libzip.loaded = libzip.loaded && (libzip.name = dlsym(library, #name));
    ZIP_FUNCTIONS(LOOK_UP)
}

struct item {
    zip_uint64_t index;
    char *name;
    uint64_t size;
    int depth; /* the number of folders that it lies in */
    enum { ITEM_FILE, ITEM_FOLDER, ITEM_LINK } kind;
    bool executable;
};

struct unpacking {
    zip_t *zip;
    struct item *items;
    size_t count;
    char *folder;
    struct error *err;
};

static void drop_unpacking(struct unpacking *unpacking)
{
    for (size_t i = 0; i < unpacking->count; i++)
        free(unpacking->items[i].name);
    free(unpacking->items);
    free(unpacking->folder);
    if (unpacking->zip)
        libzip.zip_discard(unpacking->zip);
}

bool archive_is_one(const char *path)
{
    const char *ending = path_extension(path);
    return (strcasecmp(ending, ".zip") == 0 || strcasecmp(ending, ".kpp") == 0) &&
           path_is_file(path);
}

/* Leaves item->name NULL for an entry that is not worth unpacking. */
static bool name_item(const char *stored, struct item *item, struct error *err)
{
    SCOPED(list_free) struct list pieces = {0};
    SCOPED(list_free) struct list kept = {0};
    list_split(&pieces, stored, "/\\");
    if (*stored == '/' || *stored == '\\' || list_has(pieces.items, ".."))
        return fail(err, 0, "%s leads outside the archive; pack it again from its folder", stored);
    if (pieces.count > DEEPEST)
        return fail(err, 0, "folders nest more than %d deep in %s", DEEPEST, stored);
    EACH (piece, pieces.items) {
        if (!text_is(*piece, "."))
            list_add(&kept, *piece);
    }
    if (kept.count && !list_has(kept.items, "__MACOSX") && !list_has(kept.items, ".git"))
        item->name = list_join(kept.items, "/");
    item->depth = (int)kept.count - 1;
    if (text_ends(stored, "/") || text_ends(stored, "\\"))
        item->kind = ITEM_FOLDER;
    return true;
}

static bool survey(struct unpacking *unpacking, int64_t archive_bytes)
{
    struct error *err = unpacking->err;
    zip_int64_t count = libzip.zip_get_num_entries(unpacking->zip, 0);
    if (count > MOST_ENTRIES)
        return fail(err, 0, "it has more than %d entries; unpack it yourself", MOST_ENTRIES);
    int64_t allowed =
        LESSER(MOST_BYTES, GREATER(ALWAYS_ALLOWED_BYTES, archive_bytes * GREATEST_RATIO));
    uint64_t room = (uint64_t)allowed;
    for (zip_int64_t i = 0; i < count; i++) {
        struct item item = {.index = (zip_uint64_t)i};
        zip_stat_t status;
        zip_uint8_t system = 0;
        zip_uint32_t attributes = 0;
        if (libzip.zip_stat_index(unpacking->zip, item.index, 0, &status) < 0 ||
            libzip.zip_file_get_external_attributes(unpacking->zip, item.index, 0, &system,
                                                    &attributes) < 0)
            return fail(err, 0, "%s", libzip.zip_strerror(unpacking->zip));
        if (status.size > room)
            return fail(err, 0,
                        "it unpacks to more than %lld MiB, the limit for an archive of its size; "
                        "if you trust it, unpack it yourself",
                        (long long)(allowed / MIB));
        room -= item.size = status.size;
        mode_t mode = system == ZIP_OPSYS_UNIX ? attributes >> 16 : 0;
        item.kind = S_ISLNK(mode) ? ITEM_LINK : S_ISDIR(mode) ? ITEM_FOLDER : ITEM_FILE;
        item.executable = mode & S_IXUSR;
        if (!name_item(status.name, &item, err))
            return false;
        if (item.name)
            *PUSH(unpacking->items, unpacking->count) = item;
    }
    return true;
}

/* Writes an entry to `fd`, or if that is -1 leaves it in `content`. */
static bool inflate_item(struct unpacking *unpacking, const struct item *item, int fd,
                         struct buffer *content)
{
    zip_file_t *file = libzip.zip_fopen_index(unpacking->zip, item->index, 0);
    if (!file)
        return fail(unpacking->err, 0, "%s: %s; unpack it yourself", item->name,
                    libzip.zip_strerror(unpacking->zip));
    uint64_t total = 0;
    zip_int64_t got = 0;
    int cause = 0;
    while (!cause && total <= item->size) {
        char *bytes = buffer_reserve(content, CHUNK);
        got = libzip.zip_fread(file, bytes, CHUNK);
        if (got <= 0)
            break;
        total += (uint64_t)got;
        if (fd < 0)
            buffer_resize(content, content->length + (size_t)got);
        else if (!fd_write(fd, bytes, (size_t)got))
            cause = errno;
    }
    libzip.zip_fclose(file);
    if (cause)
        return fail(unpacking->err, cause, "cannot unpack %s", item->name);
    if (got < 0 || total != item->size)
        return fail(unpacking->err, 0, "%s is damaged; fetch or pack the archive again",
                    item->name);
    return true;
}

static bool make_files(struct unpacking *unpacking)
{
    SCOPED(buffer_free) struct buffer chunk = {0};
    for (size_t i = 0; i < unpacking->count; i++) {
        const struct item *item = &unpacking->items[i];
        SCOPED(drop_text) char *path = path_join(unpacking->folder, item->name);
        SCOPED(drop_text) char *parent = path_parent(path);
        if (!folder_make(item->kind == ITEM_FOLDER ? path : parent, unpacking->err))
            return false;
        if (item->kind != ITEM_FILE)
            continue;
        SCOPED(drop_fd)
        int fd =
            open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, item->executable ? 0755 : 0644);
        if (fd < 0 && errno == EEXIST)
            return fail(unpacking->err, 0, "it holds %s twice; pack it again", item->name);
        if (fd < 0)
            return fail(unpacking->err, errno, "cannot unpack %s", item->name);
        if (!inflate_item(unpacking, item, fd, &chunk))
            return false;
    }
    return true;
}

/* With ".." only at its start, a link stays inside whatever other links it passes through. */
static bool stays_inside(const char *target, int depth)
{
    SCOPED(list_free) struct list pieces = {0};
    list_split(&pieces, target, "/");
    bool descended = false;
    EACH (piece, pieces.items) {
        if (!text_is(*piece, ".."))
            descended |= !text_is(*piece, ".");
        else if (descended || --depth < 0)
            return false;
    }
    return *target && *target != '/';
}

static bool make_links(struct unpacking *unpacking)
{
    for (size_t i = 0; i < unpacking->count; i++) {
        const struct item *item = &unpacking->items[i];
        SCOPED(buffer_free) struct buffer target = {0};
        if (item->kind != ITEM_LINK)
            continue;
        if (item->size < PATH_MAX && !inflate_item(unpacking, item, -1, &target))
            return false;
        if (!stays_inside(buffer_text(&target), item->depth))
            return fail(unpacking->err, 0,
                        "the link %s leads outside the archive; pack the file in its place",
                        item->name);
        SCOPED(drop_text) char *path = path_join(unpacking->folder, item->name);
        if (symlink(buffer_text(&target), path) < 0)
            return fail(unpacking->err, errno, "cannot unpack the link %s", item->name);
    }
    return true;
}

static bool make_destination(struct unpacking *unpacking)
{
    SCOPED(drop_text) char *scratch = NULL;
    if (!place_scratch(&scratch, unpacking->err))
        return false;
    /* One level down, so that the folder above an unpacked package holds nothing else. */
    SCOPED(drop_text) char *real = path_real(scratch);
    unpacking->folder = path_join(real ? real : scratch, "unpacked");
    return folder_make(unpacking->folder, unpacking->err);
}

bool archive_extract(const char *path, char **folder, struct error *err)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_libzip);
    if (!libzip.loaded)
        return fail(err, 0, "%s: cannot load %s; install libzip, or unpack the archive yourself",
                    path, LIBZIP_SONAME);
    SCOPED(drop_fd) int fd = -1;
    if (!file_open(path, &fd, err))
        return false;
    int64_t archive_bytes = fd_size(fd);
    SCOPED(drop_unpacking)
    struct unpacking unpacking = {.zip = libzip.zip_fdopen(fd, 0, NULL), .err = err};
    if (!unpacking.zip)
        return fail(err, 0, "%s is not a whole zip archive; fetch or pack it again", path);
    take_fd(&fd);
    if (!survey(&unpacking, archive_bytes) || !make_destination(&unpacking) ||
        !make_files(&unpacking) || !make_links(&unpacking))
        return fail_in(err, "%s", path);
    *folder = take_text(&unpacking.folder);
    return true;
}
