/*
 * Unpacking an untrusted archive. Each name and stated size is checked before its entry is written,
 * and links are made last, so that nothing is ever written through one.
 */
#include "package/archive.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "package/archive_library.h"

#include <fcntl.h>
#include <limits.h>
#include <strings.h>
#include <sys/stat.h>

enum { MOST_ENTRIES = 250000, DEEPEST = 40, GREATEST_RATIO = 200, CHUNK = 256 * 1024 };
#define FOLDER_BYTES (4 * KIB)
#define ALWAYS_ALLOWED_BYTES (256 * MIB)
#define MOST_BYTES (16 * GIB)

static const char *const zip_endings[] = {".zip", ".kpp", NULL};
static const char *const other_endings[] = {".tar",     ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz",
                                            ".tar.zst", ".rar", ".7z",     NULL};

/* libarchive could read these, but its many parsers would then run outside any sandbox. */
static const struct {
    const char *signature, *name;
} refused_kinds[] = {{"Rar!\x1a\x07", "RAR"}, {"7z\xbc\xaf\x27\x1c", "7z"}};

struct extraction {
    struct open_archive archive;
    int fd;
    struct unpacking *unpacking;
    char *folder;
    struct list links; /* pairs of a name and its target */
    struct buffer chunk;
    struct error *err;
};

static void drop_extraction(struct extraction *extraction)
{
    open_archive_end(&extraction->archive);
    drop_fd(&extraction->fd);
    if (extraction->folder)
        folder_remove(extraction->folder);
    free(extraction->folder);
    list_free(&extraction->links);
    buffer_free(&extraction->chunk);
}

static size_t length_of_ending(const char *path, const char *const *endings)
{
    const char *name = path_name(path);
    size_t length = strlen(name);
    EACH (ending, endings) {
        if (length > strlen(*ending) && strcasecmp(name + length - strlen(*ending), *ending) == 0)
            return strlen(*ending);
    }
    return 0;
}

static size_t length_of_any_ending(const char *path)
{
    return length_of_ending(path, zip_endings) + length_of_ending(path, other_endings);
}

bool archive_is_one(const char *path)
{
    return length_of_any_ending(path) && path_is_file(path);
}

char *archive_stem(const char *path)
{
    return xstrndup(path_name(path), strlen(path_name(path)) - length_of_any_ending(path));
}

/* The stored name as UTF-8, with slashes between its folders. */
static char *decode_name(struct unpacking *unpacking, const char *stored)
{
    size_t length = strlen(stored);
    if (utf8_span(stored, length) == length)
        return text_replace(stored, "\\", "/");
    unpacking->garbled_names = true;
    /* The zip format's own default, in which every byte is a character. */
    SCOPED(buffer_free) struct buffer name = {0};
    buffer_add_text(&name, stored);
    encoding_to_utf8("CP437", &name);
    /* In Big5, GBK and Shift-JIS the byte of a backslash may be half a character. */
    return text_replace(buffer_text(&name), "\\", strchr(stored, '/') ? "\xef\xbc\xbc" : "/");
}

/* Leaves *name NULL for an entry that is not worth unpacking. */
static bool clean_name(struct extraction *extraction, const char *stored, char **name)
{
    SCOPED(drop_text) char *decoded = decode_name(extraction->unpacking, stored);
    SCOPED(list_free) struct list kept = {0};
    SCOPED(list_free) struct list pieces = list_of_pieces(decoded, "/");
    if (*decoded == '/' || list_has(pieces.items, ".."))
        return fail(extraction->err, 0,
                    "%s leads outside the archive; pack it again from its folder", decoded);
    if (pieces.count > DEEPEST)
        return fail(extraction->err, 0, "folders nest more than %d deep in %s", DEEPEST, decoded);
    EACH (piece, pieces.items) {
        if (!text_is(*piece, "."))
            list_add(&kept, *piece);
    }
    if (kept.count && !list_has(kept.items, "__MACOSX") && !list_has(kept.items, ".git"))
        *name = list_join(kept.items, "/");
    return true;
}

static bool has_room(struct extraction *extraction, int64_t bytes)
{
    struct unpacking *unpacking = extraction->unpacking;
    int64_t allowed =
        LESSER(MOST_BYTES, GREATER(ALWAYS_ALLOWED_BYTES, unpacking->packed_bytes * GREATEST_RATIO));
    unpacking->over_limit = true;
    if (unpacking->entries > MOST_ENTRIES)
        return fail(extraction->err, 0, "it has more than %d entries; unpack it yourself",
                    MOST_ENTRIES);
    if (bytes < 0 || bytes > allowed - unpacking->bytes)
        return fail(extraction->err, 0,
                    "it unpacks to more than %lld MiB, the limit for an archive of its size and "
                    "those inside it; if you trust it, unpack it yourself",
                    (long long)(allowed / MIB));
    unpacking->over_limit = false;
    return true;
}

static bool take_room(struct extraction *extraction, int64_t bytes)
{
    if (!has_room(extraction, bytes))
        return false;
    extraction->unpacking->bytes += bytes;
    return true;
}

static bool damaged(struct extraction *extraction, const char *name)
{
    SCOPED(drop_text) char *fault = xstrdup(open_archive_fault(&extraction->archive));
    return fail(extraction->err, 0, "%s is damaged (%s); fetch or pack it again", name,
                text_trim(fault));
}

static bool write_file(struct extraction *extraction, const char *name, const char *path,
                       mode_t mode)
{
    SCOPED(drop_fd) int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0 && errno == EEXIST)
        return fail(extraction->err, 0, "it holds %s twice; pack it again", name);
    if (fd < 0)
        return fail(extraction->err, errno, "cannot unpack %s", name);
    char *bytes = buffer_reserve(&extraction->chunk, CHUNK);
    for (ssize_t got; (got = libarchive.read_data(extraction->archive.handle, bytes, CHUNK));) {
        if (got < 0)
            return damaged(extraction, name);
        if (!take_room(extraction, got))
            return false;
        if (!fd_write(fd, bytes, (size_t)got))
            return fail(extraction->err, errno, "cannot unpack %s", name);
    }
    return true;
}

static bool make_hard_link(struct extraction *extraction, const char *name, const char *path,
                           const char *stored_target)
{
    SCOPED(drop_text) char *target = NULL;
    if (!clean_name(extraction, stored_target, &target))
        return false;
    SCOPED(drop_text) char *original = path_join(extraction->folder, target ? target : "");
    return link(original, path) == 0 || fail(extraction->err, errno, "cannot unpack %s", name);
}

/* A folder that only a name implies takes as much room as one with an entry of its own. */
static bool make_folders(struct extraction *extraction, const char *path, bool has_entry)
{
    if (path_is_folder(path))
        return true;
    SCOPED(drop_text) char *parent = path_parent(path);
    if (!make_folders(extraction, parent, false))
        return false;
    extraction->unpacking->entries += !has_entry;
    return take_room(extraction, FOLDER_BYTES) && folder_make(path, extraction->err);
}

/* Links wait in memory until the end. */
static bool note_link(struct extraction *extraction, const char *name, const char *target)
{
    if (strlen(target) >= PATH_MAX)
        return fail(extraction->err, ENAMETOOLONG, "cannot unpack the link %s", name);
    list_extend(&extraction->links, LIST(name, target));
    return take_room(extraction, (int64_t)(strlen(name) + strlen(target)));
}

static bool make_entry(struct extraction *extraction, struct archive_entry *entry,
                       const char *stored)
{
    SCOPED(drop_text) char *name = NULL;
    int64_t size = libarchive.entry_size(entry);
    extraction->unpacking->entries++;
    if (!has_room(extraction, size) || !clean_name(extraction, stored, &name))
        return false;
    mode_t type = libarchive.entry_filetype(entry);
    const char *same_as = libarchive.entry_hardlink(entry);
    if (!name) {
        /* Passing over an entry of a compressed tar is as much work as reading it. */
        extraction->unpacking->bytes += size;
        return true;
    }
    if (libarchive.entry_is_encrypted(entry))
        return fail(extraction->err, 0, "%s needs a password; unpack it yourself", name);
    bool is_folder = type == AE_IFDIR || (!size && text_ends(stored, "\\"));
    SCOPED(drop_text) char *path = path_join(extraction->folder, name);
    SCOPED(drop_text) char *parent = path_parent(path);
    if (!make_folders(extraction, is_folder ? path : parent, is_folder))
        return false;
    if (is_folder)
        return true;
    if (same_as)
        return make_hard_link(extraction, name, path, same_as);
    if (type == AE_IFLNK) {
        const char *target = libarchive.entry_symlink(entry);
        return note_link(extraction, name, target ? target : "");
    }
    if (type != AE_IFREG)
        return fail(extraction->err, 0, "%s is not a regular file; pack it again without", name);
    return write_file(extraction, name, path, libarchive.entry_perm(entry) & S_IXUSR ? 0755 : 0644);
}

static bool make_entries(struct extraction *extraction)
{
    const char *encoding = extraction->unpacking->encoding;
    for (;;) {
        struct archive_entry *entry = NULL;
        int status = libarchive.read_next_header(extraction->archive.handle, &entry);
        if (status == ARCHIVE_EOF)
            return true;
        const char *stored = status >= ARCHIVE_WARN ? libarchive.entry_pathname(entry) : NULL;
        if (status == ARCHIVE_WARN && !stored)
            return fail(extraction->err, 0,
                        "a name in it is not valid %s; give the right --encoding, or unpack it "
                        "yourself",
                        encoding ? encoding : "UTF-8");
        if (status != ARCHIVE_OK || !stored)
            return damaged(extraction, stored ? stored : "it");
        if (!make_entry(extraction, entry, stored))
            return false;
    }
}

/* With ".." only at its start, a link stays inside whatever other links it passes through. */
static bool stays_inside(const char *name, const char *target)
{
    SCOPED(list_free) struct list pieces = list_of_pieces(target, "/");
    int depth = 0;
    for (const char *at = name; *at; at++)
        depth += *at == '/';
    bool descended = false;
    EACH (piece, pieces.items) {
        if (!text_is(*piece, ".."))
            descended |= !text_is(*piece, ".");
        else if (descended || --depth < 0)
            return false;
    }
    return *target && *target != '/';
}

static bool make_links(struct extraction *extraction)
{
    for (size_t i = 0; i < extraction->links.count; i += 2) {
        const char *name = extraction->links.items[i], *target = extraction->links.items[i + 1];
        if (!stays_inside(name, target))
            return fail(extraction->err, 0,
                        "the link %s leads outside the archive; pack the file in its place", name);
        SCOPED(drop_text) char *path = path_join(extraction->folder, name);
        if (symlink(target, path) < 0)
            return fail(extraction->err, errno, "cannot unpack the link %s", name);
    }
    return true;
}

static bool make_destination(struct extraction *extraction)
{
    SCOPED(drop_text) char *scratch = NULL;
    if (!place_scratch(&scratch, extraction->err))
        return false;
    /* One level down, so that the folder above an unpacked package holds nothing else. */
    SCOPED(drop_text) char *real = path_real(scratch);
    extraction->folder = path_join(real ? real : scratch, "unpacked");
    return folder_make(extraction->folder, extraction->err);
}

/* Leaves the choice of formats, and read_open_fd(), to the caller. */
static bool begin(struct extraction *extraction, const char *path)
{
    struct unpacking *unpacking = extraction->unpacking;
    unpacking->over_limit = false;
    if (!file_open(path, &extraction->fd, extraction->err))
        return false;
    if (!open_archive_begin(&extraction->archive, false, extraction->err))
        return fail_in(extraction->err, "%s", path);
    if (!unpacking->packed_bytes)
        unpacking->packed_bytes = fd_size(extraction->fd);
    struct archive *handle = extraction->archive.handle;
    libarchive.read_support_filter_gzip(handle);
    libarchive.read_support_filter_bzip2(handle);
    libarchive.read_support_filter_xz(handle);
    libarchive.read_support_filter_zstd(handle);
    return true;
}

static bool open_zip_or_tar(struct extraction *extraction, const char *path, bool *empty)
{
    struct archive *handle = extraction->archive.handle;
    const char *encoding = extraction->unpacking->encoding;
    SCOPED(buffer_free) struct buffer start = {0};
    fd_read(extraction->fd, 0, 8, &start);
    for (size_t i = 0; i < COUNT_OF(refused_kinds); i++) {
        if (text_starts(buffer_text(&start), refused_kinds[i].signature))
            return fail(extraction->err, 0,
                        "%s is a %s archive, which is not read; unpack it, or pack it as a zip",
                        path, refused_kinds[i].name);
    }
    /* libarchive does not know a zip that is nothing but its closing record. */
    *empty = text_is(buffer_text(&start), "PK\5\6");
    if (*empty)
        return true;
    libarchive.read_support_format_zip_seekable(handle);
    libarchive.read_support_format_tar(handle);
    if (encoding &&
        libarchive.read_set_format_option(handle, NULL, "hdrcharset", encoding) != ARCHIVE_OK)
        return fail(extraction->err, 0, "%s: --encoding %s: %s", path, encoding,
                    open_archive_fault(&extraction->archive));
    return libarchive.read_open_fd(handle, extraction->fd, CHUNK) == ARCHIVE_OK ||
           fail(extraction->err, 0, "%s is not a whole %s archive; fetch or pack it again", path,
                length_of_ending(path, zip_endings) ? "zip" : "tar");
}

bool archive_extract(const char *path, struct unpacking *unpacking, char **folder,
                     struct error *err)
{
    SCOPED(drop_extraction)
    struct extraction extraction = {.fd = -1, .unpacking = unpacking, .err = err};
    int64_t bytes_before = unpacking->bytes, entries_before = unpacking->entries;
    bool empty = false;
    if (!begin(&extraction, path) || !open_zip_or_tar(&extraction, path, &empty))
        return false;
    if (!make_destination(&extraction) || (!empty && !make_entries(&extraction)) ||
        !make_links(&extraction)) {
        unpacking->bytes = bytes_before;
        unpacking->entries = entries_before;
        return fail_in(err, "%s", path);
    }
    *folder = take_text(&extraction.folder);
    return true;
}

bool archive_decompress(const char *path, struct unpacking *unpacking, const char *to,
                        struct error *err)
{
    SCOPED(drop_extraction)
    struct extraction extraction = {.fd = -1, .unpacking = unpacking, .err = err};
    if (!begin(&extraction, path))
        return false;
    struct archive *handle = extraction.archive.handle;
    struct archive_entry *entry = NULL;
    libarchive.read_support_format_raw(handle);
    libarchive.read_support_format_empty(handle);
    if (libarchive.read_open_fd(handle, extraction.fd, CHUNK) != ARCHIVE_OK)
        return damaged(&extraction, path);
    /* The file itself counts as a filter. */
    if (libarchive.filter_count(handle) < 2)
        return fail(err, 0, "%s is not compressed; take the ending off its name", path);
    int status = libarchive.read_next_header(handle, &entry);
    if (status == ARCHIVE_EOF)
        return file_write(to, "", 0, err);
    if (status != ARCHIVE_OK)
        return damaged(&extraction, path);
    return write_file(&extraction, "it", to, 0644) || fail_in(err, "%s", path);
}
