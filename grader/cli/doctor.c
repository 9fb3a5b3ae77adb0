/* `grader doctor`. */
#include "cli/doctor.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/places.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/console.h"
#include "compile/self_test.h"
#include "compile/unit_build.h"
#include "judge/unit/self_test.h"
#include "judge/workers.h"
#include "report/json/fields.h"
#include "sandbox/host_limits.h"
#include "sandbox/isolation.h"

#include <sys/statvfs.h>

enum health { WORKS, MISSING, BROKEN };

struct checkup {
    const char *name;
    enum health health;
    char *detail, *remedy; /* the remedy may be NULL */
};

struct checkups {
    struct checkup *items;
    size_t count;
};

static void drop_checkups(struct checkups *checkups)
{
    for (size_t i = 0; i < checkups->count; i++) {
        free(checkups->items[i].detail);
        free(checkups->items[i].remedy);
    }
    free(checkups->items);
}

static void note(struct checkups *checkups, const char *name, bool works, char *detail,
                 const char *remedy)
{
    *PUSH(checkups->items, checkups->count) =
        (struct checkup){name, works ? WORKS : MISSING, detail, works ? NULL : xstrdup(remedy)};
}

static void check_host(const struct isolation *isolation, struct checkups *host)
{
    note(host, "seccomp", isolation->names_calls,
         xstrdup(isolation->names_calls ? "an allow-list; a forbidden call is named"
                                        : "the allow-list holds, but cannot name a forbidden call"),
         "the host holds the only seccomp listener; on WSL2, turn off mirrored networking");
    host->items[0].health = WORKS;
    note(host, "landlock", isolation->landlock_abi > 0,
         isolation->landlock_abi ? xformat("ABI %d", isolation->landlock_abi)
                                 : xstrdup("the kernel does not offer it"),
         "use Linux 5.13 or later, with landlock in the lsm= boot parameter");
    note(host, "namespaces", isolation->namespaces,
         xstrdup(isolation->namespaces ? "user, mount, pid, net, ipc, uts"
                                       : isolation->no_namespaces.text),
         "on Ubuntu 24.04, give the grader an AppArmor profile with `userns,`; in Docker, allow "
         "user namespaces; elsewhere, raise user.max_user_namespaces (see docs/sandbox.md)");
}

static void check_limits(struct checkups *host)
{
    /* As generous as problems get, so that a pass here holds for all of them. */
    struct run_limits limits =
        invoke_solution_limits((struct limits){60 * SECOND_US, 2 * GIB, GIB});
    struct error why;
    bool stack = host_limit_suffices(HOST_STACK, &limits, &why);
    note(host, "stack", stack,
         xstrdup(stack ? "may grow to the memory limit" : "a crash may be a judge error"),
         why.text);
    size_t before = host->count;
    for (enum host_resource resource = 0; resource < HOST_RESOURCE_COUNT; resource++) {
        if (resource != HOST_STACK && !host_limit_suffices(resource, &limits, &why))
            note(host, "ulimit", false,
                 xformat("the %s is limited, so a crash may be a judge error",
                         host_limit_name(resource)),
                 why.text);
    }
    if (host->count == before)
        note(host, "ulimit", true, xstrdup("no limit is too low for a program"), NULL);
}

static void check_cache(struct checkups *host)
{
    const char *cache = place_cache();
    struct statvfs place;
    if (cache && statvfs(cache, &place) == 0 && place.f_flag & ST_NOEXEC)
        note(host, "cache", false,
             xformat("%s is mounted noexec, so no compiled program runs", cache),
             "set XDG_CACHE_HOME to a folder on another file system");
    else
        note(host, "cache", place_cache_lasts(),
             xstrdup(place_cache_lasts() ? cache : "nothing is kept"),
             "set XDG_CACHE_HOME to a folder that you own");
}

static bool check_language(void *context, struct sandbox_pool *pool, size_t index,
                           struct error *err)
{
    (void)pool;
    struct checkup *checkup = &((struct checkups *)context)->items[index];
    const struct language *language = language_at(index);
    const struct toolchain *toolchain = NULL;
    checkup->name = language->id;
    if (!toolchain_find(language, &toolchain, err)) {
        checkup->health = MISSING;
        checkup->detail = xstrdup("not installed");
    } else {
        checkup->health = self_test_passes(language, err) ? WORKS : BROKEN;
        SCOPED(drop_text) char *version = toolchain_version(toolchain);
        const char *outcome = checkup->health == WORKS ? "self-test passed" : "self-test failed";
        checkup->detail =
            xformat("%s; %s", version, language->tools.self_test ? outcome : "no self-test");
    }
    checkup->remedy = checkup->health == WORKS ? NULL : xstrdup(err->text);
    return true;
}

static bool check_framework(void *context, struct sandbox_pool *pool, size_t index,
                            struct error *err)
{
    (void)pool;
    struct checkup *checkup = &((struct checkups *)context)->items[index];
    const struct framework *framework = framework_at(index);
    static const char *const details[] = {"its sample test passed", "not installed",
                                          "its sample test failed"};
    checkup->name = framework->id;
    checkup->health = !unit_build_is_installed(framework, err)    ? MISSING
                      : unit_self_test_passes(framework->id, err) ? WORKS
                                                                  : BROKEN;
    checkup->detail = xstrdup(details[checkup->health]);
    checkup->remedy = checkup->health == WORKS ? NULL : xstrdup(err->text);
    return true;
}

static const char *const health_names[] = {"ok", "missing", "broken"};

static void print_section(const char *title, const struct checkups *checkups)
{
    static const char *const colours[] = {"\033[32m", "\033[33m", "\033[31m"};
    bool colour = console_style().colour;
    printf("\n%s\n", title);
    for (size_t at = 0; at < checkups->count; at++) {
        const struct checkup *item = &checkups->items[at];
        SCOPED(drop_text)
        char *text = xformat("%-11s %s%s%s", item->name, item->detail,
                             item->remedy ? "\n                      -> " : "",
                             item->remedy ? item->remedy : "");
        SCOPED(drop_text) char *shown = text_printable(text, strlen(text));
        printf("  %s%-7s%s %s\n", colour ? colours[item->health] : "", health_names[item->health],
               colour ? "\033[0m" : "", shown);
    }
}

static void add_section(cJSON *root, const char *key, const struct checkups *checkups)
{
    cJSON *array = cJSON_AddArrayToObject(root, key);
    for (size_t i = 0; i < checkups->count; i++) {
        cJSON *object = cJSON_CreateObject();
        json_put(object, "id", json_from_text(checkups->items[i].name));
        json_put(object, "status", json_from_text(health_names[checkups->items[i].health]));
        json_put(object, "detail", json_from_text(checkups->items[i].detail));
        json_put(object, "remedy", json_from_text(checkups->items[i].remedy));
        cJSON_AddItemToArray(array, object);
    }
}

/* A results document without results, and with three more lists. */
static void print_json(const char *const *layers, const struct checkups *host,
                       const struct checkups *languages, const struct checkups *frameworks)
{
    SCOPED(drop_json) cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "schema", RESULTS_SCHEMA);
    cJSON *grader = cJSON_AddObjectToObject(root, "grader");
    cJSON_AddStringToObject(grader, "version", GRADER_VERSION);
    json_put(grader, "isolation", json_from_list(layers));
    cJSON_AddArrayToObject(root, "results");
    add_section(root, "host", host);
    add_section(root, "languages", languages);
    add_section(root, "frameworks", frameworks);
    SCOPED(drop_text) char *text = json_to_text(root, true);
    puts(text);
}

enum status doctor_run(const struct arguments *arguments)
{
    SCOPED(drop_checkups) struct checkups host = {0};
    SCOPED(drop_checkups) struct checkups languages = {0};
    SCOPED(drop_checkups) struct checkups frameworks = {0};
    struct isolation isolation;
    struct error refusal, err;
    bool usable = isolation_find(&isolation, &refusal);
    check_host(&isolation, &host);
    check_limits(&host);
    check_cache(&host);
    if (usable) {
        languages =
            (struct checkups){xcalloc(language_count(), sizeof *languages.items), language_count()};
        frameworks = (struct checkups){xcalloc(framework_count(), sizeof *frameworks.items),
                                       framework_count()};
        if (console_is_live())
            console_progress("trying each language", 0, 0);
        if (!workers_each(arguments->request.judging.jobs, languages.count, check_language,
                          &languages, &err) ||
            !workers_each(arguments->request.judging.jobs, frameworks.count, check_framework,
                          &frameworks, &err))
            return STATUS_JUDGE_ERROR;
        console_end_progress();
    }

    const char *const *layers = usable ? isolation_layers(&isolation) : LIST(NULL);
    SCOPED(drop_text) char *joined = list_join(layers, ", ");
    if (arguments->json) {
        print_json(layers, &host, &languages, &frameworks);
    } else {
        printf("grader %s; isolation in force: %s\n", GRADER_VERSION, usable ? joined : "none");
        print_section("This machine", &host);
        if (usable) {
            print_section("Languages", &languages);
            print_section("Frameworks for unit tests", &frameworks);
        }
    }
    if (!usable)
        console_complain("%s", refusal.text);
    bool broken = !usable;
    for (size_t i = 0; i < languages.count; i++)
        broken = broken || languages.items[i].health == BROKEN;
    for (size_t i = 0; i < frameworks.count; i++)
        broken = broken || frameworks.items[i].health == BROKEN;
    return broken ? STATUS_NOT_GOOD : STATUS_GOOD;
}
