/* From Competitive Companion's JSON to a folder with a problem.json and samples. */
#include "commands/receive/companion.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/output_folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "commands/operands.h"
#include "package/package.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <wchar.h>
#include <wctype.h>

enum { MOST_SAMPLES = 1000, MOST_NAME_BYTES = 60, MOST_NAMESAKES = 1000, SMALL_MEMORY_MIB = 16 };

/* A parser that finds no limit on the page sends null or 0. */
static bool read_limit(const cJSON *json, const char *key, double most, int64_t unit,
                       int64_t *limit, struct companion_task *task, struct error *err)
{
    double amount = 0;
    if (!json_number(json, key, 0, most, &amount, err))
        return false;
    if (amount >= 1)
        *limit = llround(amount) * unit;
    else
        list_take(&task->notes, xformat("it came with no %s, so it has the default", key));
    return true;
}

static bool read_stream(const cJSON *json, const char *key, const char **file,
                        struct companion_task *task, struct error *err)
{
    const cJSON *stream = json_member(json, key);
    const char *type = "";
    if (!json_text(stream, "type", &task->arena, &type, err) ||
        (text_is(type, "file") && !json_text(stream, "fileName", &task->arena, file, err)))
        return fail_in(err, "\"%s\"", key);
    return true;
}

/* Such a judge gives its inputs as downloads, and a solution reads whichever is piped in. */
static void drop_named_downloads(const cJSON *json, struct companion_task *task)
{
    const char *type = cJSON_GetStringValue(json_member(json_member(json, "input"), "type"));
    if (!type || !text_is(type, "regex"))
        return;
    task->output_file = NULL;
    list_add(&task->notes, "its input file has no fixed name, so it uses the standard streams");
}

static bool has_decimals(const char *text)
{
    for (const char *dot = text; (dot = strchr(dot, '.')); dot++) {
        if (dot > text && is_digit(dot[-1]) && is_digit(dot[1]))
            return true;
    }
    return false;
}

static const char *part_of(const cJSON *sample, const char *key)
{
    return cJSON_GetStringValue(json_member(sample, key));
}

static bool read_samples(const cJSON *json, struct companion_task *task, struct error *err)
{
    bool decimals = false;
    task->samples = json_member(json, "tests");
    if (!cJSON_IsArray(task->samples))
        return fail(err, 0, "it has no list of \"tests\"");
    EACH_ITEM (sample, task->samples) {
        if (++task->sample_count > MOST_SAMPLES)
            return fail(err, 0, "it has more than %d tests", MOST_SAMPLES);
        if (!part_of(sample, "input") || !part_of(sample, "output"))
            return fail(err, 0, "test %zu needs an \"input\" and an \"output\" as text",
                        task->sample_count);
        decimals = decimals || has_decimals(part_of(sample, "output"));
    }
    if (decimals)
        list_add(&task->notes, "its answers have decimals; if the statement allows an error, judge "
                               "with --float-tolerance");
    return true;
}

bool companion_read(const cJSON *json, struct companion_task *task, struct error *err)
{
    const double most_ms = 3600e3, most_mib = 1024 * 1024, most_problems = 1e6;
    const cJSON *batch = json_member(json, "batch");
    double batch_size = 1;
    task->limits = package_default_limits();
    if (!json_text(json, "name", &task->arena, &task->name, err))
        return false;
    if (!task->name)
        return fail(err, 0, "it has no \"name\"");
    if (!read_samples(json, task, err) || !json_text(json, "url", &task->arena, &task->url, err) ||
        !json_bool(json, "interactive", &task->interactive, err) ||
        !read_limit(json, "timeLimit", most_ms, MS_US, &task->limits.time_us, task, err) ||
        !read_limit(json, "memoryLimit", most_mib, MIB, &task->limits.memory_bytes, task, err) ||
        !read_stream(json, "input", &task->input_file, task, err) ||
        !read_stream(json, "output", &task->output_file, task, err) ||
        !json_text(batch, "id", &task->arena, &task->batch_id, err) ||
        !json_number(batch, "size", 1, most_problems, &batch_size, err))
        return fail_in(err, "\"%.100s\"", task->name);
    task->batch_size = (size_t)batch_size;
    drop_named_downloads(json, task);
    if (task->limits.memory_bytes < SMALL_MEMORY_MIB * MIB) {
        list_take(&task->notes,
                  xformat("its memory limit of %g MiB is raised to %d, because the few MiB that "
                          "any program takes to start count here",
                          (double)task->limits.memory_bytes / MIB, SMALL_MEMORY_MIB));
        task->limits.memory_bytes = SMALL_MEMORY_MIB * MIB;
    }
    return true;
}

void companion_free(struct companion_task *task)
{
    list_free(&task->notes);
    arena_free(&task->arena);
}

/* "A. Theatre Square" becomes "a-theatre-square". Letters and digits of any script stay. */
static char *folder_name(const char *title)
{
    SCOPED(buffer_free) struct buffer name = {0};
    locale_t previous = uselocale(text_utf8_locale());
    bool apart = false;
    for (size_t left = strlen(title), length = 0; left && name.length < MOST_NAME_BYTES;
         left -= length, title += length) {
        wchar_t letter = 0;
        char bytes[MB_LEN_MAX];
        length = GREATER(utf8_length(title, left), 1);
        if (mbrtowc(&letter, title, length, &(mbstate_t){0}) != length ||
            !(iswalnum((wint_t)letter) || iswctype((wint_t)letter, wctype("combining")))) {
            apart = apart || *title != '\'';
            continue;
        }
        if (apart && name.length)
            buffer_add_text(&name, "-");
        apart = false;
        buffer_add(&name, bytes,
                   wcrtomb(bytes, (wchar_t)towlower((wint_t)letter), &(mbstate_t){0}));
    }
    uselocale(previous);
    return name.length ? buffer_take(&name) : xstrdup("problem");
}

static char *manifest_of(const struct companion_task *task)
{
    SCOPED(drop_json) cJSON *json = cJSON_CreateObject();
    SCOPED(drop_text) char *title = text_printable(task->name, strlen(task->name));
    cJSON_AddNumberToObject(json, "format", 1);
    cJSON_AddStringToObject(json, "name", text_trim(title));
    SCOPED(drop_text) char *url = task->url ? text_printable(task->url, strlen(task->url)) : NULL;
    if (url && *url)
        cJSON_AddStringToObject(json, "url", url);
    cJSON_AddNumberToObject(json, "time_limit", (double)task->limits.time_us / (double)SECOND_US);
    cJSON_AddNumberToObject(json, "memory_limit", (double)task->limits.memory_bytes / (double)MIB);
    if (task->input_file)
        cJSON_AddStringToObject(json, "input_file", task->input_file);
    if (task->output_file)
        cJSON_AddStringToObject(json, "output_file", task->output_file);
    SCOPED(drop_text) char *text = json_to_text(json, true);
    return xformat("%s\n", text);
}

/* Pairs of a name and a content. */
static void list_files(const struct companion_task *task, struct list *files)
{
    list_add(files, "problem.json");
    list_take(files, manifest_of(task));
    size_t number = 1;
    for (const cJSON *sample = task->samples->child; sample; sample = sample->next, number++) {
        list_take(files, xformat("sample/%zu.in", number));
        list_add(files, part_of(sample, "input"));
        list_take(files, xformat("sample/%zu.ans", number));
        list_add(files, part_of(sample, "output"));
    }
}

static bool holds_files(const char *folder, const char *const *files)
{
    for (; *files; files += 2) {
        SCOPED(drop_text) char *path = path_join(folder, files[0]);
        SCOPED(buffer_free) struct buffer content = {0};
        if (!file_read(path, strlen(files[1]), &content, IGNORE_ERROR) ||
            !text_is(buffer_text(&content), files[1]))
            return false;
    }
    return true;
}

/* Loading it is the one check of what the payload put in the manifest, such as file names. */
static bool write_folder(const char *folder, const char *const *files, struct error *err)
{
    SCOPED(drop_folder) char *draft = NULL;
    SCOPED(problem_free) struct problem problem = {0};
    if (!place_scratch(&draft, err))
        return false;
    for (; *files; files += 2) {
        SCOPED(drop_text) char *path = path_join(draft, files[0]);
        SCOPED(drop_text) char *parent = path_parent(path);
        if (!folder_make(parent, err) || !file_write(path, files[1], strlen(files[1]), err))
            return false;
    }
    if (package_load(draft, &problem, err))
        return output_folder_create(draft, folder, err);
    SCOPED(drop_text) char *reason = text_replace(err->text, draft, folder);
    return fail(err, 0, "%s", reason);
}

bool companion_save(const struct companion_task *task, const char *parent, char **folder,
                    bool *is_new, struct error *err)
{
    if (task->interactive)
        return fail(err, 0,
                    "it is interactive, and the page has no interactor; talk to your program "
                    "yourself with `grader run`");
    if (!task->sample_count)
        return fail(err, 0, "the page has no samples; try your own input with `grader run`");
    SCOPED(list_free) struct list files = {0};
    SCOPED(drop_text) char *name = folder_name(task->name);
    SCOPED(drop_text) char *first = path_join(parent, name);
    list_files(task, &files);
    for (int copy = 1; copy <= MOST_NAMESAKES; copy++) {
        free(*folder);
        *folder = copy > 1 ? xformat("%s-%d", first, copy) : xstrdup(first);
        struct stat status;
        *is_new = lstat(*folder, &status) < 0;
        if (*is_new)
            return write_folder(*folder, files.items, err);
        if (holds_files(*folder, files.items))
            return true;
    }
    return fail(err, 0, "%s and %d more of that name exist; move some away", first, MOST_NAMESAKES);
}

/* The length of the "A" in "A. Watermelon", "A - Welcome" or "A2: Sum"; 0 if there is none. */
static size_t label_length(const char *title)
{
    size_t length = 0;
    while (isalnum((unsigned char)title[length]))
        length++;
    EACH (mark, LIST(". ", " - ", ": ", ") ")) {
        if (text_starts(title + length, *mark))
            return length;
    }
    return 0;
}

bool companion_start_source(const struct companion_task *task, const char *folder,
                            const char *template, char **source, struct error *err)
{
    const char *ending = path_extension(template);
    size_t label = LESSER(label_length(task->name), strlen(path_name(folder)));
    SCOPED(drop_text)
    char *brief = xformat("%.*s%s", (int)(path_name(folder) + label - folder), folder, ending);
    SCOPED(list_free) struct list namesakes = {0};
    operands_list_namesakes(brief, &namesakes);
    /* The short name must not stand for an earlier contest's problem too. */
    *source = label && namesakes.count == 1 ? take_text(&brief) : xformat("%s%s", folder, ending);
    struct stat status;
    return lstat(*source, &status) == 0 || file_copy(template, *source, 0666, err);
}
