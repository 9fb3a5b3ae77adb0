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

#define SECTION "headers"
#define READY_MARK "ready"

enum { BUILD_SECONDS = 120, LEAST_CACHE_MIB = 256, MISSES_THAT_PAY = 4, BLOCK = 4096 };

bool shared_build_can_be_kept(void)
{
    int64_t bound = 0;
    struct error ignored;
    return place_cache_lasts() && cache_bound(&bound, &ignored) && bound >= LEAST_CACHE_MIB * MIB;
}

struct digest shared_build_key(const struct compilation *compilation, const char *content)
{
    struct hash hash;
    hash_start(&hash);
    hash_text(&hash, compilation->toolchain->identity.hex);
    language_hash(&hash, compilation->toolchain->language);
    hash_list(&hash, compilation->flags);
    hash_text(&hash, content);
    return hash_finish(&hash);
}

enum shared_build_state shared_build_borrow(struct digest key, struct shared_build *shared_build)
{
    struct digest state;
    bool sound = cache_borrow(SECTION, key.hex, &shared_build->folder) &&
                 dependencies_load(shared_build->folder, &shared_build->dependencies, &state);
    SCOPED(drop_text) char *mark = sound ? path_join(shared_build->folder, READY_MARK) : NULL;
    if (mark && path_is_file(mark))
        return SHARED_BUILD_READY;
    shared_build_free(shared_build);
    return sound ? SHARED_BUILD_FAILED : SHARED_BUILD_MISSING;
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
    maker.seconds = GREATER(BUILD_SECONDS, maker.toolchain->language->build.compile_seconds);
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
        cache_keep(SECTION, key.hex, draft);
    folder_remove(draft);
}

/* The section's folder, made if need be; or NULL. */
static char *make_section(void)
{
    const char *cache = NULL;
    struct error ignored;
    SCOPED(drop_text)
    char *section = place_cache(&cache, &ignored) ? path_join(cache, SECTION) : NULL;
    return section && folder_make(section, &ignored) ? take_text(&section) : NULL;
}

enum shared_build_state shared_build_make(struct digest key, struct compilation maker,
                                          struct shared_build *shared_build)
{
    SCOPED(drop_text) char *section = make_section();
    SCOPED(drop_fd) int lock = -1;
    struct error ignored;
    if (!section || !folder_open(section, &lock, &ignored) || flock(lock, LOCK_EX | LOCK_NB) < 0)
        return SHARED_BUILD_MISSING;
    enum shared_build_state state = shared_build_borrow(key, shared_build);
    if (state != SHARED_BUILD_MISSING)
        return state;
    make(key, maker);
    return shared_build_borrow(key, shared_build);
}

void shared_build_free(struct shared_build *shared_build)
{
    if (shared_build->folder)
        folder_remove(shared_build->folder);
    free(shared_build->folder);
    list_free(&shared_build->dependencies);
    *shared_build = (struct shared_build){0};
}

/* The misses are a file beside the entry, with the digest of an author for each. */
static char *misses_path(struct digest key)
{
    const char *cache = NULL;
    struct error ignored;
    return place_cache(&cache, &ignored) ? xformat("%s/" SECTION "/%s.missed", cache, key.hex)
                                         : NULL;
}

static struct digest digest_of(const char *author)
{
    SCOPED(drop_text) char *real = path_real(author);
    struct hash hash;
    hash_start(&hash);
    hash_text(&hash, real ? real : author);
    return hash_finish(&hash);
}

void shared_build_note_missed(struct digest key, const char *author)
{
    SCOPED(drop_text) char *section = make_section();
    SCOPED(drop_text) char *path = section ? misses_path(key) : NULL;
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
bool shared_build_would_pay(struct digest key, const char *author)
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
