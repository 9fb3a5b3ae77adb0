/* A source that was handed in under another name than the problem's commands use. */
#include "source/misnamed.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/text.h"

#include <strings.h>

static bool is_script(const char *name)
{
    return strcasecmp(path_name(name), "Makefile") == 0 || text_ends(name, ".sh");
}

/* The problem's commands and the scripts among the files, without comment lines. */
static void gather_commands(const struct drivers *drivers, const struct bundle *bundle,
                            struct buffer *commands)
{
    SCOPED(list_free) struct list lines = {0};
    list_extend(&lines, drivers->commands);
    list_add(&lines, drivers->setup ? drivers->setup : "");
    EACH_IN (file, bundle->files, bundle->file_count) {
        if (is_script(file->name))
            list_split(&lines, file->bytes, "\n");
    }
    EACH (line, lines.items)
        buffer_format(commands, "%s\n", **line == '#' ? "" : *line);
}

static void find_missing(const char *commands, const struct bundle *bundle, const char *extension,
                         struct list *missing)
{
    SCOPED(list_free) struct list words = {0};
    list_split(&words, commands, BLANKS ";&|<>()=:'\"`");
    EACH (word, words.items) {
        const char *name = *word + (text_starts(*word, "./") ? strlen("./") : 0);
        if (is_word_char(*name) && !strpbrk(name, "/$*?%{[") &&
            text_is(path_extension(name), extension) && !bundle_find(bundle, name))
            list_add_once(missing, name);
    }
}

/* Whether it is the student's one source of its kind, and nothing else asks for it. */
static bool is_lone(const struct bundle_file *file, const char *commands,
                    const struct bundle *bundle)
{
    SCOPED(drop_text) char *stem = path_stem(file->name);
    EACH_IN (other, bundle->files, bundle->file_count) {
        if (other == file || !language_of_file(other->name))
            continue;
        if (other->is_drivers ? text_has_word(other->bytes, stem)
                              : text_is(path_extension(other->name), path_extension(file->name)))
            return false;
    }
    return !text_has_word(commands, stem);
}

/* NULL if the file is well named, or might not be the one that is missing. */
static char *wanted_name(const struct bundle_file *file, const char *commands,
                         const struct bundle *bundle)
{
    const char *extension = path_extension(file->name);
    SCOPED(drop_text) char *wildcard = xformat("*%s", extension);
    SCOPED(list_free) struct list missing = {0};
    if (file->is_drivers || !language_of_file(file->name) || strstr(commands, wildcard))
        return NULL;
    find_missing(commands, bundle, extension, &missing);
    EACH (name, missing.items) {
        if (strcasecmp(*name, file->name) == 0)
            return xstrdup(*name);
    }
    return missing.count == 1 && is_lone(file, commands, bundle) ? xstrdup(*missing.items) : NULL;
}

void misnamed_supply(const struct drivers *drivers, struct bundle *bundle)
{
    SCOPED(buffer_free) struct buffer commands = {0};
    gather_commands(drivers, bundle, &commands);
    for (size_t i = 0, count = bundle->file_count; i < count; i++) {
        SCOPED(drop_text)
        char *name = wanted_name(&bundle->files[i], buffer_text(&commands), bundle);
        if (!name)
            continue;
        struct bundle_file *copy = bundle_entry(bundle, name);
        SCOPED(buffer_free) struct buffer bytes = {0};
        buffer_add(&bytes, bundle->files[i].bytes, bundle->files[i].length);
        copy->path = bundle->files[i].path;
        copy->length = bytes.length;
        copy->bytes = buffer_take(&bytes);
    }
}
