/* The headers that a C or C++ program needs from outside its own files. */
#include "source/includes.h"

#include "base/buffer.h"
#include "base/code.h"
#include "base/path.h"
#include "base/text.h"

char *includes_name(const char *line, bool *quoted)
{
    line += strspn(line, " \t");
    if (*line++ != '#')
        return NULL;
    line += strspn(line, " \t");
    if (!text_starts(line, "include"))
        return NULL;
    line += strlen("include");
    line += strspn(line, " \t");
    *quoted = *line == '"';
    if (!*quoted && *line != '<')
        return NULL;
    size_t length = strcspn(++line, *quoted ? "\"\n" : ">\n");
    return xstrndup(line, length);
}

bool includes_start_with(const char *code, const char *header)
{
    for (code += strspn(code, BLANKS); *code == '/'; code += strspn(code, BLANKS)) {
        const char *end = code[1] == '/' ? strchr(code, '\n') : NULL;
        if (code[1] == '*' && (end = strstr(code + 2, "*/")))
            end += strlen("*/");
        if (!end || memchr(code, '\\', (size_t)(end - code))) /* it might join two lines */
            return false;
        code = end;
    }
    bool quoted = false;
    SCOPED(drop_text) char *name = includes_name(code, &quoted);
    return name && text_is(name, header);
}

char *includes_tidy(const char *relative)
{
    SCOPED(list_free) struct list steps = {0};
    list_split(&steps, relative, "/");
    SCOPED(drop_memory) const char **kept = xcalloc(steps.count + 1, sizeof *kept);
    size_t count = 0;
    EACH (step, steps.items) {
        if (text_is(*step, "..") && count && !text_is(kept[count - 1], ".."))
            kept[--count] = NULL;
        else if (!text_is(*step, "."))
            kept[count++] = *step;
    }
    return list_join(kept, "/");
}

static size_t steps_up(const char *name)
{
    size_t steps = 0;
    while (text_starts(name + 3 * steps, "../"))
        steps++;
    return steps;
}

struct search {
    const struct source *source;
    struct bundle *bundle;
    const char *home; /* the folder that the bundle's names are relative to */
};

static bool add_header(const struct search *search, const char *includer, const char *wanted,
                       struct error *err)
{
    const struct source *source = search->source;
    SCOPED(drop_text) char *folder = path_parent(includer);
    SCOPED(drop_text) char *joined = path_join(folder, wanted);
    SCOPED(drop_text) char *name = includes_tidy(joined);
    if (*wanted == '/' || !*name || bundle_find(search->bundle, name))
        return true;
    SCOPED(list_free) struct list candidates = {0};
    if (source->is_tool)
        list_take(&candidates, path_join(search->home, name));
    if (!strstr(wanted, "..")) {
        EACH (other, source->header_folders)
            list_take(&candidates, path_join(*other, wanted));
    }
    EACH (path, candidates.items) {
        if (path_is_file(*path))
            return bundle_add(search->bundle, *path, name, source->allowed_root, err);
    }
    return true; /* a system header, or one for the compiler to miss */
}

static bool follow_file(const struct search *search, size_t index, struct error *err)
{
    struct bundle_file file = search->bundle->files[index]; /* a copy, as the array grows */
    const char *line = file.bytes + (text_starts(file.bytes, UTF8_BOM) ? strlen(UTF8_BOM) : 0);
    for (; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        bool quoted = false;
        SCOPED(drop_text) char *wanted = includes_name(line, &quoted);
        /* People write <testlib.h>; <vector> must not find a file that happens to lie there. */
        if (wanted && (quoted || text_ends(wanted, ".h")) &&
            !add_header(search, quoted ? file.name : "", wanted, err))
            return false;
    }
    return true;
}

void includes_make_room(struct bundle *bundle, const char *home)
{
    size_t steps = 0;
    for (size_t i = 0; i < bundle->file_count; i++)
        steps = GREATER(steps, steps_up(bundle->files[i].name));
    if (!steps)
        return;
    SCOPED(list_free) struct list folders = {0};
    list_split(&folders, home, "/");
    SCOPED(buffer_free) struct buffer prefix = {0};
    for (size_t step = steps; step > 0; step--)
        buffer_format(&prefix, "%s/",
                      step <= folders.count ? folders.items[folders.count - step] : "root");
    for (size_t i = 0; i < bundle->file_count; i++) {
        SCOPED(drop_text) char *joined = xformat("%s%s", prefix.bytes, bundle->files[i].name);
        SCOPED(drop_text) char *name = includes_tidy(joined);
        bundle->files[i].name = arena_text(&bundle->arena, name);
    }
}

/* A source that another includes would define everything twice if it were compiled too. */
static void unmark_included(struct bundle *bundle, const struct bundle_file *includer)
{
    SCOPED(drop_text) char *code = code_without_comments(includer->name, includer->bytes, true);
    SCOPED(drop_text) char *folder = path_parent(includer->name);
    for (const char *line = code; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        bool quoted = false;
        SCOPED(drop_text) char *wanted = includes_name(line, &quoted);
        if (!wanted || !quoted)
            continue;
        SCOPED(drop_text) char *joined = path_join(folder, wanted);
        SCOPED(drop_text) char *name = includes_tidy(joined);
        struct bundle_file *file = bundle_find(bundle, name);
        if (file && file != includer)
            file->is_source = false;
    }
}

bool includes_follow(const struct source *source, struct bundle *bundle, struct error *err)
{
    for (size_t i = 0; source->entry && !bundle->driver && i < bundle->file_count; i++) {
        if (text_is(bundle->files[i].given_name, source->entry))
            unmark_included(bundle, &bundle->files[i]);
    }
    if (!source->is_tool && !source->header_folders)
        return true;
    SCOPED(drop_text)
    char *folder = path_is_folder(source->path) ? xstrdup(source->path) : path_parent(source->path);
    SCOPED(drop_text) char *home = path_real(folder);
    if (!home)
        return fail(err, errno, "cannot read %s", folder);
    struct search search = {source, bundle, home};
    for (size_t i = 0; i < bundle->file_count; i++) {
        if (!follow_file(&search, i, err))
            return false;
    }
    includes_make_room(bundle, home);
    return true;
}
