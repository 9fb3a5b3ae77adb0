/*
 * Work that a compiler does once for many programs.
 *
 * It is made in a sandbox of its own, from nothing but what its key names, and compilations can
 * only read it. So no submission has a say in what another compiles to.
 */
#include "compile/shared_build.h"

#include "base/cache.h"
#include "base/content.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "compile/dependencies.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>

#define SHELF "headers"
#define READY_MARK "ready"

enum { BUILD_SECONDS = 120, LEAST_CACHE_MIB = 256, MISSES_THAT_PAY = 4, BLOCK = 4096 };

bool groundwork_can_be_kept(void)
{
    int64_t bound = 0;
    struct error ignored;
    return place_cache_lasts() && cache_bound(&bound, &ignored) && bound >= LEAST_CACHE_MIB * MIB;
}

struct digest groundwork_key(const struct compilation *compilation, const char *content)
{
    struct hash hash;
    hash_start(&hash);
    hash_text(&hash, compilation->toolchain->identity.hex);
    language_hash(&hash, compilation->toolchain->language);
    hash_list(&hash, compilation->flags);
    hash_text(&hash, content);
    return hash_finish(&hash);
}

enum groundwork_state groundwork_borrow(struct digest key, struct groundwork *groundwork)
{
    struct digest state;
    bool sound = cache_borrow(SHELF, key.hex, &groundwork->folder) &&
                 dependencies_load(groundwork->folder, &groundwork->dependencies, &state);
    SCOPED(drop_text) char *mark = sound ? path_join(groundwork->folder, READY_MARK) : NULL;
    if (mark && path_is_file(mark))
        return GROUNDWORK_READY;
    groundwork_free(groundwork);
    return sound ? GROUNDWORK_FAILED : GROUNDWORK_MISSING;
}

/* Every build borrows the entry, and Go's hundreds of folders would cost more than its files. */
static void flatten(const char *path, const char *flat_path)
{
    SCOPED(list_free) struct list names = {0};
    struct error ignored; /* the compiler makes again what is missing */
    if (!path_is_folder(path) || !folder_list(path, &names, &ignored)) {
        rename(path, flat_path);
        return;
    }
    EACH (name, names.items) {
        SCOPED(drop_text) char *inner = path_join(path, *name);
        SCOPED(drop_text) char *flat_inner = xformat("%s" FLAT_SLASH "%s", flat_path, *name);
        flatten(inner, flat_inner);
    }
    folder_remove(path);
}

/* Compiling works without it, and reports what is really wrong; so errors go unreported. */
static void make(struct digest key, struct compilation maker)
{
    SCOPED(drop_text) char *draft = NULL;
    SCOPED(compiled_free) struct compiled compiled = {0};
    struct error ignored;
    if (!place_scratch(&draft, &ignored))
        return;
    maker.seconds = BUILD_SECONDS;
    maker.products = draft;
    SCOPED(drop_text) char *mark = path_join(draft, READY_MARK);
    int64_t started = content_now_us();
    struct digest state;
    bool made = compile_run(&maker, &compiled, &ignored);
    SCOPED(drop_text) char *home = path_join(draft, COMPILER_HOME);
    flatten(home, home);
    /* A header's warnings would be shown to nobody. An entry without it saves trying again. */
    if (made && compiled.succeeded && (maker.keeps_home || !*compiled.message))
        made = file_write(mark, "", 0, &ignored);
    if (made && dependencies_save(draft, compiled.dependencies.items, started, &state))
        cache_keep(SHELF, key.hex, draft);
    folder_remove(draft);
}

/* The shelf's folder, made if need be; or NULL. */
static char *make_shelf(void)
{
    const char *cache = NULL;
    struct error ignored;
    SCOPED(drop_text) char *shelf = place_cache(&cache, &ignored) ? path_join(cache, SHELF) : NULL;
    return shelf && folder_make(shelf, &ignored) ? take_text(&shelf) : NULL;
}

enum groundwork_state groundwork_make(struct digest key, struct compilation maker,
                                      struct groundwork *groundwork)
{
    SCOPED(drop_text) char *shelf = make_shelf();
    SCOPED(drop_fd) int lock = -1;
    struct error ignored;
    if (!shelf || !folder_open(shelf, &lock, &ignored) || flock(lock, LOCK_EX | LOCK_NB) < 0)
        return GROUNDWORK_MISSING;
    enum groundwork_state state = groundwork_borrow(key, groundwork);
    if (state != GROUNDWORK_MISSING)
        return state;
    make(key, maker);
    return groundwork_borrow(key, groundwork);
}

void groundwork_free(struct groundwork *groundwork)
{
    if (groundwork->folder)
        folder_remove(groundwork->folder);
    free(groundwork->folder);
    list_free(&groundwork->dependencies);
    *groundwork = (struct groundwork){0};
}

/* The misses are a file beside the entry, with the digest of an author for each. */
static char *misses_path(struct digest key)
{
    const char *cache = NULL;
    struct error ignored;
    return place_cache(&cache, &ignored) ? xformat("%s/" SHELF "/%s.missed", cache, key.hex) : NULL;
}

static struct digest digest_of(const char *author)
{
    SCOPED(drop_text) char *real = path_real(author);
    struct hash hash;
    hash_start(&hash);
    hash_text(&hash, real ? real : author);
    return hash_finish(&hash);
}

void groundwork_note_missed(struct digest key, const char *author)
{
    SCOPED(drop_text) char *shelf = make_shelf();
    SCOPED(drop_text) char *path = shelf ? misses_path(key) : NULL;
    SCOPED(drop_fd)
    int fd = path ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600) : -1;
    struct digest name = digest_of(author);
    if (fd < 0 || fd_size(fd) > BLOCK / 2)
        return;
    if (!fd_size(fd))
        cache_grew(BLOCK);
    fd_write(fd, name.hex, strlen(name.hex));
}

/* A file that is compiled again is being edited, and will be compiled many times more. */
bool groundwork_would_pay(struct digest key, const char *author)
{
    SCOPED(drop_text) char *path = misses_path(key);
    SCOPED(buffer_free) struct buffer misses = {0};
    struct error ignored;
    if (!path || !file_read(path, MIB, &misses, &ignored))
        return false;
    struct digest name = digest_of(author);
    return misses.length >= MISSES_THAT_PAY * strlen(name.hex) ||
           strstr(buffer_text(&misses), name.hex);
}
