/*
 * Finished builds. An entry is a folder with the build's `files/` and a `record`: a line with the
 * outcome and a digest of everything else, then the compiler's message. A damaged program would
 * crash and be blamed for it, so the digest is checked at every use.
 */
#include "lang/build_cache.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

static char *entry_path(const struct program *program)
{
    const char *cache = NULL;
    struct error ignored;
    return place_cache(&cache, &ignored) ? xformat("%s/builds/%s", cache, program->key.hex) : NULL;
}

static char *make_record(const char *files, bool compiled, const char *message)
{
    struct hash hash;
    hash_start(&hash);
    hash_text(&hash, message);
    struct error ignored; /* what cannot be read makes the digest differ */
    hash_folder(&hash, files, &ignored);
    return xformat("%s %s\n%s", compiled ? "built" : "failed", hash_finish(&hash).hex, message);
}

bool build_cache_find(struct program *program)
{
    SCOPED(drop_text) char *entry = entry_path(program);
    if (!entry || utimensat(AT_FDCWD, entry, NULL, 0) < 0)
        return false;
    SCOPED(drop_text) char *files = path_join(entry, "files");
    SCOPED(drop_text) char *record_path = path_join(entry, "record");
    SCOPED(buffer_free) struct buffer record = {0};
    struct error ignored;
    file_read(record_path, MIB, &record, &ignored);
    const char *line_end = strchr(buffer_text(&record), '\n');
    bool compiled = text_starts(buffer_text(&record), "built");
    SCOPED(drop_text) char *expected = make_record(files, compiled, line_end ? line_end + 1 : "");
    if (!line_end || !text_is(record.bytes, expected)) {
        folder_remove(entry);
        return false;
    }
    program->folder = arena_text(&program->arena, files);
    program->compiled = compiled;
    program->reused = true;
    program->message = arena_text(&program->arena, line_end + 1);
    return true;
}

void build_cache_keep(struct program *program)
{
    SCOPED(drop_text) char *entry = entry_path(program);
    SCOPED(drop_text) char *draft = NULL;
    struct error ignored;
    if (!entry || !place_scratch(&draft, &ignored))
        return;
    SCOPED(drop_text) char *builds = path_parent(entry);
    SCOPED(drop_text) char *files = path_join(draft, "files");
    SCOPED(drop_text) char *record_path = path_join(draft, "record");
    SCOPED(drop_text)
    char *record = make_record(program->folder, program->compiled, program->message);
    if (!file_write(record_path, record, strlen(record), &ignored) ||
        !folder_make(builds, &ignored) || rename(program->folder, files) < 0)
        return;
    cache_added(draft);
    program->temporary = rename(draft, entry) < 0; /* another builder may have been first */
    program->folder = arena_format(&program->arena, "%s/files", program->temporary ? draft : entry);
}
