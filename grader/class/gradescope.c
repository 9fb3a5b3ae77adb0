/* Gradescope's export: a folder for each submission, and a YAML file that says whose each is. */
#include "class/layouts.h"

#include "base/clean_text.h"
#include "base/text.h"
#include "syntax/yaml_tree.h"

#include <strings.h>

#define LARGEST_METADATA (256 * MIB)

/* Ruby writes its symbols with a colon before them. */
static const cJSON *member(const cJSON *map, const char *symbol)
{
    const cJSON *found = yaml_member(map, symbol);
    return found ? found : yaml_member(map, symbol + 1);
}

static const char *text_of(struct arena *arena, const cJSON *map, const char *symbol)
{
    const char *text = cJSON_GetStringValue(member(map, symbol));
    return text && *text ? arena_text(arena, text) : NULL;
}

static bool read_submitter(struct arena *arena, const cJSON *submitter, struct contestant *who)
{
    const char *email = text_of(arena, submitter, ":email");
    const char *number = text_of(arena, submitter, ":sid");
    *who = (struct contestant){.platform = PLATFORM_GRADESCOPE,
                               .name = text_of(arena, submitter, ":name"),
                               .id = number ? number : email};
    who->key = who->name && who->id ? arena_format(arena, "%s_%s", who->name, who->id) : who->id;
    return who->key != NULL;
}

/* Each member of a group is a contestant, with the same work. */
static bool read_submission(struct download *download, size_t index, const cJSON *submission,
                            struct error *err)
{
    struct arena *arena = &download->arena;
    struct delivery delivery = download->deliveries[index];
    const cJSON *submitters = member(submission, ":submitters");
    const char *date = text_of(arena, submission, ":created_at");
    if (!cJSON_IsArray(submitters) || !submitters->child)
        return fail(err, 0, "%s has no list of :submitters", delivery.entry);
    SCOPED(drop_text) char *label = text_replace(date ? date : delivery.entry, ":", ".");
    delivery.attempt =
        arena_format(arena, "%.*s", date ? (int)strlen("2026-01-02 03.04.05") : 99, label);
    delivery.undated = !date;
    delivery.name = delivery.is_folder ? "" : delivery.entry;
    EACH_ITEM (submitter, submitters) {
        if (!read_submitter(arena, submitter, &delivery.contestant))
            return fail(err, 0, "a submitter of %s has no :sid and no :email", delivery.entry);
        delivery.owner = delivery.contestant.key;
        if (submitter == submitters->child)
            download->deliveries[index] = delivery;
        else
            *ARENA_PUSH(arena, download->deliveries, download->count) = delivery;
    }
    return true;
}

static bool read_metadata(struct download *download, const char *path, struct error *err)
{
    SCOPED(buffer_free) struct buffer text = {0};
    SCOPED(drop_json) cJSON *root = NULL;
    SCOPED(list_free) struct list repeated = {0};
    /* What is left out is most of the file, and tells of Gradescope's own grading. */
    if (!clean_text_read(path, LARGEST_METADATA, &text, err) ||
        !yaml_parse_without(buffer_text(&text), LIST(":results", ":history"), &root, &repeated,
                            err))
        return false;
    if (repeated.count)
        return fail(err, 0, "the key %s is given twice", repeated.items[0]);
    for (size_t i = 0, count = download->count; i < count; i++) {
        const char *entry = download->deliveries[i].entry;
        const cJSON *submission = yaml_member(root, entry);
        if (!submission && download->deliveries[i].is_folder && text_starts(entry, "submission_"))
            return fail(err, 0, "it does not say whose %s is", entry);
        if (submission && !read_submission(download, i, submission, err))
            return false;
    }
    return true;
}

bool gradescope_read(struct download *download, struct error *err)
{
    for (size_t i = 0; i < download->count; i++) {
        struct delivery *metadata = &download->deliveries[i];
        const char *name = metadata->entry;
        if (strcasecmp(name, "submission_metadata.yml") != 0)
            continue;
        download->from_platform = metadata->is_receipt = true;
        if (read_metadata(download, metadata->path, err))
            return true;
        SCOPED(drop_text) char *reason = xstrdup(err->text);
        return fail(err, 0, "%s: %s; export the submissions from Gradescope again", name, reason);
    }
    return true;
}
