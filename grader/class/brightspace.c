/*
 * Brightspace's download: "USER-ASSIGNMENT - NAME - DATE" for each attempt's folder, or that and
 * " - FILE" for each file; and an index.html.
 */
#include "class/layouts.h"

#include "base/text.h"

#include <fnmatch.h>
#include <time.h>

#define DASH " - "

/* "1022 AM", "9_05 PM" or "22h10": a file's name has no colon. */
static bool read_time(const char *text, struct tm *time)
{
    int number = 0, digits = 0;
    for (; *text && digits <= 4; text++) {
        number = is_digit(*text) ? number * 10 + *text - '0' : number;
        digits += is_digit(*text);
        if (strchr("AaPp", *text) && digits)
            break;
    }
    time->tm_hour = number / 100;
    time->tm_min = number % 100;
    if (*text && strchr("AaPp", *text))
        time->tm_hour = time->tm_hour % 12 + (strchr("Pp", *text) ? 12 : 0);
    return (digits == 3 || digits == 4) && time->tm_hour < 24 && time->tm_min < 60;
}

/* Only the forms that cannot be read in two ways. */
static void read_date(struct arena *arena, const char *date, struct delivery *delivery)
{
    delivery->attempt = date;
    delivery->undated = true;
    EACH (form, LIST("%b %d, %Y", "%b %d %Y", "%d %b, %Y", "%d %b %Y", "%Y-%m-%d")) {
        struct tm time = {0};
        const char *rest = strptime(date, *form, &time);
        if (!rest || !read_time(rest, &time))
            continue;
        delivery->attempt = arena_format(arena, "%04d-%02d-%02d %02d.%02d", time.tm_year + 1900,
                                         time.tm_mon + 1, time.tm_mday, time.tm_hour, time.tm_min);
        delivery->undated = false;
    }
}

static bool read_entry(struct arena *arena, struct delivery *delivery)
{
    const char *entry = delivery->entry;
    size_t user = strspn(entry, DIGITS);
    size_t assignment = user && entry[user] == '-' ? strspn(entry + user + 1, DIGITS) : 0;
    if (delivery->owner || !assignment || !text_starts(entry + user + 1 + assignment, DASH))
        return false;
    const char *name = entry + user + 1 + assignment + strlen(DASH);
    /* A name may hold a dash too, so the date is the first part with a year. */
    for (const char *dash = name; (dash = strstr(dash, DASH)); dash++) {
        const char *start = dash + strlen(DASH);
        const char *end = strstr(start, DASH);
        const char *date =
            arena_format(arena, "%.*s", (int)(end ? (size_t)(end - start) : strlen(start)), start);
        if (fnmatch("*20[0-9][0-9]*", date, 0) != 0 || (!end && !delivery->is_folder))
            continue;
        struct contestant *who = &delivery->contestant;
        who->platform = PLATFORM_BRIGHTSPACE;
        who->id = arena_format(arena, "%.*s", (int)user, entry);
        who->name = arena_format(arena, "%.*s", (int)(dash - name), name);
        delivery->owner = who->key = arena_format(arena, "%s_%s", who->name, who->id);
        delivery->name = end ? end + strlen(DASH) : "";
        read_date(arena, date, delivery);
        return true;
    }
    return false;
}

bool brightspace_read(struct download *download, struct error *err)
{
    (void)err;
    bool any = false;
    for (size_t i = 0; i < download->count; i++)
        any |= read_entry(&download->arena, &download->deliveries[i]);
    for (size_t i = 0; any && i < download->count; i++)
        download->deliveries[i].is_receipt |= text_is(download->deliveries[i].entry, "index.html");
    download->from_platform |= any;
    return true;
}
