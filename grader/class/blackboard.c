/*
 * Blackboard's download: ASSIGNMENT_USER_attempt_DATE_FILE for each file, and a receipt
 * ASSIGNMENT_USER_attempt_DATE.txt. The word "attempt" and the receipt's labels are translated.
 */
#include "class/layouts.h"

#include "base/clean_text.h"
#include "base/path.h"
#include "base/text.h"

#include <fnmatch.h>

#define TWO "[0-9][0-9]"
#define DATE "_" TWO TWO "-" TWO "-" TWO "-" TWO "-" TWO "-" TWO
enum { DATE_LENGTH = sizeof "_2026-01-02-03-04-05" - 1 };

/* The parts of an entry's name. */
struct stem {
    struct delivery *delivery;
    const char *head;   /* ASSIGNMENT_USER */
    const char *date;   /* and what follows it */
    struct list fields; /* the values in its receipt, in order */
};

static void read_receipt(const char *path, struct list *fields)
{
    SCOPED(buffer_free) struct buffer text = {0};
    clean_text_read(path, MIB, &text, IGNORE_ERROR); /* the names tell enough */
    SCOPED(list_free) struct list lines = list_of_pieces(buffer_text(&text), "\n");
    EACH (line, lines.items) {
        const char *colon = strchr(*line, ':');
        SCOPED(drop_text) char *value = xstrdup(colon ? colon + 1 : "");
        list_add(fields, text_trim(value));
    }
}

static bool take_apart(struct arena *arena, struct delivery *delivery, struct stem *stem)
{
    const char *entry = delivery->entry;
    const char *date = strchr(entry, '_');
    while (date && fnmatch(DATE "_?*", date, 0) != 0 &&
           fnmatch(DATE ".txt", date, FNM_CASEFOLD) != 0)
        date = strchr(date + 1, '_');
    const char *word = date ? memrchr(entry, '_', (size_t)(date - entry)) : NULL;
    if (delivery->owner || !word || !memchr(entry, '_', (size_t)(word - entry)))
        return false;
    /* An entry may have been decoded, so the receipt is sought by what the folder holds. */
    const char *after =
        strstr(path_name(delivery->path), arena_format(arena, "%.*s", DATE_LENGTH, date));
    size_t length = after ? (size_t)(after - delivery->path) + DATE_LENGTH : 0;
    const char *receipt = arena_format(arena, "%.*s.txt", (int)length, delivery->path);
    *stem = (struct stem){delivery, arena_format(arena, "%.*s", (int)(word - entry), entry),
                          .date = date};
    read_receipt(receipt, &stem->fields);
    bool has_receipt = stem->fields.count && text_ends(stem->fields.items[0], ")");
    if (text_starts(word, "_attempt_") || has_receipt)
        return true;
    list_free(&stem->fields);
    return false;
}

/* Either name may hold underscores. All heads start with the assignment's, if there is only one. */
static size_t shared_length(const struct stem *stems, size_t count)
{
    const char *first = stems[0].head;
    size_t length = strlen(first);
    for (size_t i = 0; i < count; i++) {
        while (length && (first[length - 1] != '_' || strncmp(first, stems[i].head, length) != 0))
            length--;
    }
    return length;
}

/* A receipt starts with "Name: Full Name (user)". */
static struct contestant name_sender(struct arena *arena, const struct stem *stem, size_t shared)
{
    struct contestant who = {.platform = PLATFORM_BLACKBOARD};
    const char *line = stem->fields.count ? stem->fields.items[0] : "";
    const char *open = text_ends(line, ")") ? strrchr(line, '(') : NULL;
    const char *user = open ? arena_format(arena, "_%.*s", (int)strlen(open) - 2, open + 1) : NULL;
    if (user && user[1] && text_ends(stem->head, user)) {
        who.id = user + 1;
        who.name = text_trim(arena_format(arena, "%.*s", (int)(open - line), line));
    } else {
        who.id = shared ? stem->head + shared : strchr(stem->head, '_') + 1;
    }
    who.key = who.id;
    who.name = who.name && *who.name ? who.name : who.id;
    return who;
}

/* A receipt gives each file's own name, and then its name in the download, which may be mangled. */
static const char *original_name(struct arena *arena, const struct stem *stem)
{
    const char *name = stem->date + DATE_LENGTH + 1;
    for (size_t i = 1; i < stem->fields.count; i++) {
        const char *original = path_name(stem->fields.items[i - 1]);
        if (text_is(stem->fields.items[i], stem->delivery->entry) && *original &&
            !path_is_junk(original))
            name = original;
    }
    return arena_text(arena, name);
}

bool blackboard_read(struct download *download, struct error *err)
{
    (void)err;
    struct arena *arena = &download->arena;
    SCOPED(drop_memory) struct stem *stems = xcalloc(download->count + 1, sizeof *stems);
    size_t count = 0;
    for (size_t i = 0; i < download->count; i++)
        count += take_apart(arena, &download->deliveries[i], &stems[count]);
    size_t shared = count ? shared_length(stems, count) : 0;
    EACH_IN (stem, stems, count) {
        struct delivery *delivery = stem->delivery;
        const char *date = stem->date + 1;
        delivery->contestant = name_sender(arena, stem, shared);
        delivery->owner = delivery->contestant.key;
        delivery->name = original_name(arena, stem);
        delivery->is_receipt = stem->date[DATE_LENGTH] == '.';
        delivery->attempt =
            arena_format(arena, "%.10s %.2s.%.2s.%.2s", date, date + 11, date + 14, date + 17);
        download->from_platform = true;
        list_free(&stem->fields);
    }
    return true;
}
