/*
 * Finished builds. An entry is a folder with the build's `files/`, its `dependencies`, and a
 * `record`: a line with the outcome and a digest of everything else, then the compiler's message. A
 * damaged program would crash and be blamed for it, so the digest is checked at every use.
 */
#include "compile/build_cache.h"

#include "base/cache.h"
#include "base/content.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "base/version.h"
#include "compile/dependencies.h"

#include <sys/stat.h>

#define SECTION "builds"

void build_hash_bundle(struct hash *hash, const struct bundle *bundle)
{
    hash_text(hash, bundle->language->id);
    hash_text(hash, bundle->main);
    hash_text(hash, bundle->main_class);
    for (size_t i = 0; i < bundle->file_count; i++) {
        const struct bundle_file *file = &bundle->files[i];
        hash_text(hash, file->name);
        hash_bytes(hash, file->bytes, file->length);
        hash_number(hash, file->is_source);
    }
}

struct digest build_key(const struct compilation *compilation)
{
    struct hash hash = {0};
    hash_text(&hash, GRADER_VERSION);
    hash_text(&hash, compilation->toolchain->identity.hex);
    language_hash(&hash, compilation->toolchain->language);
    hash_list(&hash, compilation->command);
    hash_list(&hash, compilation->flags);
    hash_number(&hash, compilation->seconds);
    build_hash_bundle(&hash, compilation->bundle);
    return hash_finish(&hash);
}

/* Sets the program's digest, given the state of its dependencies. */
static char *make_record(struct program *program, struct digest dependencies)
{
    struct hash hash = {0};
    hash_list(&hash, LIST(program->key.hex, dependencies.hex, program->message));
    hash_number(&hash, program->compiled);
    struct error ignored; /* what cannot be read makes the digest differ */
    content_add(&hash, NULL, program->folder, &ignored);
    program->digest = hash_finish(&hash);
    return xformat("%s %s\n%s", program->compiled ? "built" : "failed", program->digest.hex,
                   program->message);
}

static bool read_entry(const char *entry, struct program *program)
{
    SCOPED(drop_text) char *path = path_join(entry, "record");
    SCOPED(buffer_free) struct buffer record = {0};
    SCOPED(list_free) struct list paths = {0};
    struct digest dependencies;
    file_read(path, MIB, &record, IGNORE_ERROR);
    const char *line_end = strchr(buffer_text(&record), '\n');
    if (!line_end || !dependencies_load(entry, &paths, &dependencies))
        return false;
    program->compiled = text_starts(record.bytes, "built");
    program->message = arena_text(&program->arena, line_end + 1);
    program->dependencies = arena_list(&program->arena, paths.items);
    SCOPED(drop_text) char *expected = make_record(program, dependencies);
    return text_is(record.bytes, expected);
}

/* Only the files are copied, as each folder costs a tenth of a millisecond to make and remove. */
bool build_cache_find(struct program *program)
{
    SCOPED(drop_text) char *entry = cache_find(SECTION, program->key.hex);
    SCOPED(drop_text) char *files = entry ? path_join(entry, "files") : NULL;
    SCOPED(drop_text) char *copy = NULL;
    if (!entry || !cache_copy(files, &copy))
        return false;
    program->entry = program->folder = arena_text(&program->arena, copy);
    program->reused = read_entry(entry, program);
    if (!program->reused) {
        folder_remove(copy);
        program->compiled = false;
        program->message = NULL;
    }
    return program->reused;
}

bool build_cache_begin(struct program *program, struct error *err)
{
    SCOPED(drop_text) char *entry = NULL;
    if (!place_scratch(&entry, err))
        return false;
    program->entry = arena_text(&program->arena, entry);
    program->folder = arena_format(&program->arena, "%s/files", entry);
    return (mkdir(program->folder, 0755) == 0 && chmod(program->folder, 0755) == 0) ||
           fail(err, errno, "cannot make the scratch folder %s", program->folder);
}

void build_cache_finish(struct program *program, const struct compiled *compiled, bool reusable,
                        int64_t started)
{
    program->compiled = compiled->succeeded;
    program->message = arena_text(&program->arena, compiled->message);
    program->dependencies = arena_list(&program->arena, compiled->dependencies.items);
    struct digest dependencies = {0};
    /* If a header changed meanwhile, the files that came out still tell this build from others. */
    reusable &= dependencies_save(program->entry, program->dependencies, started, &dependencies);
    SCOPED(drop_text) char *record = make_record(program, dependencies);
    SCOPED(drop_text) char *path = path_join(program->entry, "record");
    if (reusable && file_write(path, record, strlen(record), IGNORE_ERROR))
        cache_keep(SECTION, program->key.hex, program->entry);
    else
        cache_forget(SECTION, program->key.hex);
}
