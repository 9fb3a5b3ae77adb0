/* Joining a submission with the problem's driver for its language. */
#include "source/driver.h"

#include "base/path.h"
#include "base/text.h"

#include <strings.h>

static const struct driver *driver_for(const struct drivers *drivers,
                                       const struct language *language)
{
    SCOPED(list_free) struct list names = {0};
    language_names(language, &names);
    EACH (name, names.items) {
        for (size_t i = 0; i < drivers->count; i++) {
            if (drivers->items[i].language && strcasecmp(drivers->items[i].language, *name) == 0)
                return &drivers->items[i];
        }
    }
    for (size_t i = 0; i < drivers->count; i++) {
        if (!drivers->items[i].language)
            return &drivers->items[i];
    }
    return NULL;
}

static void complain_of_language(const struct drivers *drivers, struct bundle *bundle)
{
    SCOPED(list_free) struct list ids = {0};
    for (size_t i = 0; i < drivers->count; i++)
        list_add(&ids, drivers->items[i].language);
    SCOPED(drop_text) char *known = list_join(ids.items, ", ");
    bundle->complaint =
        arena_format(&bundle->arena,
                     "this problem builds a submission with a driver, and has none for %s; the "
                     "languages that have one are: %s",
                     bundle->language->name, known);
}

static bool brings(const struct driver *driver, const char *name)
{
    for (size_t i = 0; i < driver->file_count; i++) {
        if (text_is(driver->files[i].name, name))
            return true;
    }
    return false;
}

/* The one source that was submitted, or NULL. A folder's copy of the driver does not count. */
static struct bundle_file *submitted_file(const struct driver *driver, struct bundle *bundle)
{
    struct bundle_file *only = NULL;
    for (size_t i = 0; i < bundle->file_count; i++) {
        struct bundle_file *file = &bundle->files[i];
        if (!file->is_source || (bundle->file_count > 1 && brings(driver, file->name)))
            continue;
        if (only)
            return driver->submission ? bundle_find(bundle, driver->submission) : NULL;
        only = file;
    }
    return only;
}

static void adapt_submission(const struct driver *driver, struct bundle *bundle)
{
    struct bundle_file *file = submitted_file(driver, bundle);
    if (!file)
        return;
    if (driver->submission && !brings(driver, driver->submission))
        file->name = driver->submission;
    else if (brings(driver, file->name))
        file->name = arena_format(&bundle->arena, "submitted%s", path_extension(file->name));
    file->prefix = driver->prefix;
}

bool driver_starts_processes(const struct drivers *drivers, const struct language *language)
{
    const struct driver *driver = driver_for(drivers, language);
    return driver && driver->starts_processes;
}

bool driver_provide(const struct drivers *drivers, struct bundle *bundle, struct error *err)
{
    for (size_t i = 0; i < drivers->provide_count; i++) {
        const struct added_file *added = &drivers->provides[i];
        if (added->yields && bundle_find(bundle, added->name))
            continue;
        if (!bundle_add(bundle, added->path, added->name, NULL, err))
            return false;
        struct bundle_file *file = bundle_find(bundle, added->name);
        file->is_drivers = true;
        file->is_source = bundle->language && language_extension(bundle->language, added->name);
    }
    return true;
}

bool drivers_may_start(const struct drivers *drivers)
{
    bool provides_code = false;
    for (size_t i = 0; i < drivers->provide_count; i++)
        provides_code |= language_of_file(drivers->provides[i].name) != NULL;
    return drivers->required || drivers->only_commands || provides_code;
}

bool driver_join(const struct source *source, struct bundle *bundle, struct error *err)
{
    const struct driver *driver = bundle->driver = driver_for(source->drivers, bundle->language);
    if (!driver && source->drivers->required)
        complain_of_language(source->drivers, bundle);
    if (!driver_provide(source->drivers, bundle, err))
        return false;
    if (!driver)
        return true;
    if (driver->refusal)
        return fail(err, 0, "%s", driver->refusal);
    adapt_submission(driver, bundle);
    for (size_t i = 0; i < driver->file_count; i++) {
        const struct added_file *added = &driver->files[i];
        if (!bundle_add(bundle, added->path, added->name, NULL, err))
            return false;
        struct bundle_file *file = bundle_find(bundle, added->name);
        file->is_drivers = true;
        file->is_source = !added->not_compiled && language_extension(bundle->language, added->name);
    }
    return true;
}

bool drivers_check_languages(const struct drivers *drivers, struct error *err)
{
    for (size_t i = 0; drivers->origin && i < drivers->count; i++) {
        const struct language *language = NULL;
        if (drivers->items[i].language &&
            !language_find(drivers->items[i].language, &language, err))
            return fail_in(err, "%s: \"drivers\"", drivers->origin);
    }
    return true;
}
