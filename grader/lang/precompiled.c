/*
 * The precompiled header of a language.
 *
 * It is used only where the include is the first thing in the one source file. A macro or pragma
 * before it could change what the header means, and the compiler does not notice every such case.
 */
#include "lang/precompiled.h"

#include "base/cache.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "lang/includes.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>

enum { BUILD_SECONDS = 120 };

/* From the header alone: no submission has a part in what other submissions read. */
static void make_header(const struct compilation *user, const char *folder)
{
    const char *header = user->toolchain->language->precompiled_header;
    SCOPED(drop_text) char *code = xformat("#include <%s>\n", header);
    SCOPED(drop_text) char *product = xformat("%s.gch", header);
    SCOPED(drop_text) char *name = xformat("%s.hpp", header);
    struct bundle_file file = {.name = name, .bytes = code, .length = strlen(code)};
    SCOPED(drop_text) char *draft = NULL;
    struct error ignored; /* compiling works without it, and reports what is really wrong */
    if (!place_scratch(&draft, &ignored))
        return;
    struct compilation compilation = {
        .toolchain = user->toolchain,
        .bundle = &(struct bundle){.files = &file, .file_count = 1},
        .command = LIST(user->command[0], "{flags}", "-x", "c++-header", name, "-o", product),
        .flags = user->flags,
        .seconds = BUILD_SECONDS,
        .products = draft};
    struct compiled compiled = {0};
    /* If the compiler cannot make one, an empty folder saves trying again. */
    if (compile_run(&compilation, &compiled, &ignored) && !compiled.hit_limit)
        rename(draft, folder);
    cache_added(folder);
    free(compiled.message);
}

static bool applies(const struct compilation *compilation)
{
    const char *header = compilation->toolchain->language->precompiled_header;
    const struct bundle *bundle = compilation->bundle;
    return header && bundle->file_count == 1 && includes_start_with(bundle->files[0].bytes, header);
}

char *precompiled_find(const struct compilation *compilation)
{
    const char *cache = NULL;
    struct error ignored;
    if (!applies(compilation) || !place_cache_lasts() || !place_cache(&cache, &ignored))
        return NULL;
    struct hash hash;
    hash_start(&hash);
    hash_text(&hash, compilation->toolchain->identity.hex);
    hash_text(&hash, compilation->toolchain->language->precompiled_header);
    hash_list(&hash, compilation->flags);
    SCOPED(drop_text) char *parent = path_join(cache, "headers");
    SCOPED(drop_text) char *folder = path_join(parent, hash_finish(&hash).hex);

    /* While one builder makes it, the others compile without. */
    SCOPED(drop_fd) int lock = -1;
    if (!path_is_folder(folder) && folder_make(parent, &ignored) &&
        folder_open(parent, &lock, &ignored) && flock(lock, LOCK_EX | LOCK_NB) == 0 &&
        !path_is_folder(folder))
        make_header(compilation, folder);
    return utimensat(AT_FDCWD, folder, NULL, 0) == 0 ? take_text(&folder) : NULL;
}
