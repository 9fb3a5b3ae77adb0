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
    return place_cache_lasts() && cache_bound(&bound, IGNORE_ERROR) &&
           bound >= LEAST_CACHE_MIB * MIB;
}

struct digest shared_build_key(const struct compilation *compilation, const char *content)
{
    struct hash hash = {0};
    hash_text(&hash, compilation->toolchain->identity.hex);
    language_hash(&hash, compilation->toolchain->language);
    hash_list(&hash, compilation->shared_flags ? compilation->shared_flags : compilation->flags);
    hash_text(&hash, content);
    return hash_finish(&hash);
}

enum shared_build_state shared_build_borrow(struct digest key, struct shared_build *build)
{
    struct digest state;
    bool sound = cache_borrow(SECTION, key.hex, &build->folder) &&
                 dependencies_load(build->folder, &build->dependencies, &state);
    SCOPED(drop_text) char *mark = sound ? path_join(build->folder, READY_MARK) : NULL;
    if (mark && path_is_file(mark))
        return SHARED_BUILD_READY;
    shared_build_free(build);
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
    if (!place_scratch(&draft, IGNORE_ERROR))
        return;
    maker.seconds = GREATER(BUILD_SECONDS, maker.toolchain->language->build.compile_seconds);
    maker.products = draft;
    SCOPED(drop_text) char *mark = path_join(draft, READY_MARK);
    int64_t started = content_now_us();
    struct digest state;
    bool made = compile_run(&maker, &compiled, IGNORE_ERROR);
    SCOPED(drop_text) char *home = path_join(draft, COMPILER_HOME);
    flatten(home, home);
    /* A header's warnings would be shown to nobody. An entry without it saves trying again. */
    if (made && compiled.succeeded && (maker.keeps_home || !*compiled.message))
        made = file_write(mark, "", 0, IGNORE_ERROR);
    if (made && dependencies_save(draft, compiled.dependencies.items, started, &state))
        cache_keep(SECTION, key.hex, draft);
    folder_remove(draft);
}

enum shared_build_state shared_build_make(struct digest key, struct compilation maker,
                                          struct shared_build *build)
{
    SCOPED(drop_text) char *section = cache_make_section(SECTION);
    SCOPED(drop_fd) int lock = -1;
    if (!section || !folder_open(section, &lock, IGNORE_ERROR) ||
        flock(lock, LOCK_EX | LOCK_NB) < 0)
        return SHARED_BUILD_MISSING;
    enum shared_build_state state = shared_build_borrow(key, build);
    if (state != SHARED_BUILD_MISSING)
        return state;
    make(key, maker);
    return shared_build_borrow(key, build);
}

void shared_build_free(struct shared_build *build)
{
    drop_folder(&build->folder);
    list_free(&build->dependencies);
    *build = (struct shared_build){0};
}

/* The misses are a file beside the entry, with the digest of an author for each. */
static char *misses_path(struct digest key)
{
    SCOPED(drop_text) char *section = cache_make_section(SECTION);
    return section ? xformat("%s/%s.missed", section, key.hex) : NULL;
}

static struct digest digest_of(const char *author)
{
    SCOPED(drop_text) char *real = path_real(author);
    return hash_of_list(LIST(real ? real : author));
}

void shared_build_note_missed(struct digest key, const char *author)
{
    SCOPED(drop_text) char *path = misses_path(key);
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
    if (!path || !file_read(path, MIB, &misses, IGNORE_ERROR))
        return false;
    struct digest name = digest_of(author);
    return misses.length >= MISSES_THAT_PAY * strlen(name.hex) ||
           strstr(buffer_text(&misses), name.hex);
}
