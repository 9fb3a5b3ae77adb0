/* SHA-256 for cache keys, from Nettle. */
#include "base/hash.h"

#include "base/file.h"
#include "base/list.h"

#include <nettle/version.h>
#include <string.h>

static struct sha256_ctx *state_of(struct hash *hash)
{
    if (!hash->started)
        sha256_init(&hash->state);
    hash->started = true;
    return &hash->state;
}

void hash_number(struct hash *hash, double number)
{
    sha256_update(state_of(hash), sizeof number, (const uint8_t *)&number);
}

void hash_bytes(struct hash *hash, const void *bytes, size_t length)
{
    hash_number(hash, (double)length);
    if (length)
        sha256_update(state_of(hash), length, bytes);
}

void hash_text(struct hash *hash, const char *text)
{
    hash_bytes(hash, text, text ? strlen(text) + 1 : 0);
}

void hash_list(struct hash *hash, const char *const *list)
{
    hash_number(hash, (double)list_length(list));
    EACH (item, list)
        hash_text(hash, *item);
}

bool hash_file(struct hash *hash, const char *path, struct error *err)
{
    SCOPED(drop_fd) int fd = -1;
    if (!file_open(path, &fd, err))
        return false;
    hash_number(hash, (double)fd_size(fd));
    uint8_t chunk[64 * 1024];
    for (ssize_t got; (got = read(fd, chunk, sizeof chunk));) {
        if (got < 0)
            return fail(err, errno, "cannot read %s", path);
        sha256_update(state_of(hash), (size_t)got, chunk);
    }
    return true;
}

void hash_stamp(struct hash *hash, const struct stat *status, bool with_change_time)
{
    hash_number(hash, (double)status->st_size);
    hash_bytes(hash, &status->st_mtim, sizeof status->st_mtim);
    hash_bytes(hash, &status->st_ctim, with_change_time ? sizeof status->st_ctim : 0);
}

struct digest hash_finish(struct hash *hash)
{
    struct digest digest = {0};
    uint8_t bytes[SHA256_DIGEST_SIZE];
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(state_of(hash), bytes);
#else
    sha256_digest(state_of(hash), sizeof bytes, bytes);
#endif
    for (size_t i = 0; i < sizeof digest.hex / 2; i++) {
        digest.hex[2 * i] = "0123456789abcdef"[bytes[i] >> 4];
        digest.hex[2 * i + 1] = "0123456789abcdef"[bytes[i] & 15];
    }
    return digest;
}

struct digest hash_of(const void *bytes, size_t length)
{
    struct hash hash = {0};
    hash_bytes(&hash, bytes, length);
    return hash_finish(&hash);
}

struct digest hash_of_list(const char *const *list)
{
    struct hash hash = {0};
    hash_list(&hash, list);
    return hash_finish(&hash);
}

bool hash_of_file(const char *path, struct digest *digest, struct error *err)
{
    struct hash hash = {0};
    if (!hash_file(&hash, path, err))
        return false;
    *digest = hash_finish(&hash);
    return true;
}
