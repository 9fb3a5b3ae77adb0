/* BAPCtools' generators.yaml. Tests get the names and seeds that BAPCtools gives them. */
#include "package/kattis/plan.h"

#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "package/recipes.h"
#include "package/yaml_keys.h"
#include "syntax/yaml_text.h"

#include <inttypes.h>
#include <nettle/sha2.h>
#include <nettle/version.h>

#define ORIGIN "generators/generators.yaml"
#define STEM "testcase" /* of the files that a generator may write */

enum { MOST_COUNT = 100, MOST_RETRIES = 100000 };

/* The files of a test, by their extensions. */
static const char *const parts[] = {
    "in",           "ans",           "out",         "yaml",         "interaction",
    "in.statement", "ans.statement", "in.download", "ans.download", NULL};
enum { PART_INPUT, PART_ANSWER, PART_COUNT = COUNT_OF(parts) - 1 };

/* What a folder hands down. */
struct inherited {
    const char *folder; /* its path from data/ */
    const char *solver, *salt;
    double tries;
};

struct test_case {
    const char *name; /* without its folder */
    const char *files[PART_COUNT];
    struct recipe recipe;
};

/* What `include` can name: a run of the cases. */
struct known_key {
    const char *key;
    size_t first, end;
};

struct generators {
    struct reader *reader;
    struct plan *plan;
    const cJSON *programs;
    const char *folder; /* generators/ */
    bool without_answers;
    size_t numbered, next_number;
    struct test_case *cases;
    size_t case_count;
    struct known_key *keys;
    size_t key_count;
};

static bool is_case(const cJSON *node)
{
    bool is = !cJSON_IsObject(node);
    for (const cJSON *item = is ? NULL : node->child; item; item = item->next)
        is |= list_has(parts, item->string) ||
              list_has(LIST("copy", "generate", "count"), item->string);
    return is;
}

struct counts {
    int64_t values[MOST_COUNT];
    size_t count;
    int width; /* of the number that ends each name */
};

static bool read_counts(const cJSON *node, struct counts *counts, struct error *err)
{
    const cJSON *given = yaml_member(node, "count");
    int64_t first = 1, last = 1;
    bool valid = !given || cJSON_IsArray(given);
    *counts = (struct counts){0};
    const char *text = cJSON_GetStringValue(given);
    if (text) {
        const char *dots = strstr(text, "..=");
        SCOPED(drop_text) char *start = dots ? xstrndup(text, (size_t)(dots - text)) : xstrdup("1");
        valid = text_to_integer(start, &first) && text_to_integer(dots ? dots + 3 : text, &last) &&
                first <= last && (double)last - (double)first < MOST_COUNT;
    }
    for (int64_t step = 0; valid && !cJSON_IsArray(given) && step <= last - first; step++)
        counts->values[counts->count++] = first + step;
    for (const cJSON *item = given ? given->child : NULL; item && valid; item = item->next)
        valid = counts->count < MOST_COUNT && cJSON_IsString(item) &&
                text_to_integer(item->valuestring, &counts->values[counts->count++]);
    if (!valid || !counts->count)
        return fail(err, 0,
                    "count must be a number, a list or a range such as 1..=5, for 1 to %d tests",
                    MOST_COUNT);
    int64_t least = INT64_MAX, most = INT64_MIN;
    for (size_t i = 0; i < counts->count; i++) {
        SCOPED(drop_text) char *digits = xformat("%" PRId64, counts->values[i]);
        counts->width = GREATER(counts->width, (int)strlen(digits));
        least = LESSER(least, counts->values[i]);
        most = GREATER(most, counts->values[i]);
    }
    if ((double)most - (double)least + 1 != (double)counts->count)
        counts->width = 0;
    return true;
}

/* The first of the maps that hold a folder's members: `data` itself, or each item of its list. */
static const cJSON *first_map(const cJSON *data)
{
    return cJSON_IsArray(data) ? data->child : data;
}

static const cJSON *next_map(const cJSON *data, const cJSON *map)
{
    return map == data ? NULL : map->next;
}

static size_t count_numbered(const cJSON *folder)
{
    const cJSON *data = yaml_member(folder, "data");
    size_t total = 0;
    for (const cJSON *map = first_map(data); map; map = next_map(data, map)) {
        EACH_ITEM (member, map) {
            struct counts counts;
            struct error later;
            if (!is_case(member))
                total += count_numbered(member);
            else if (map != data && read_counts(member, &counts, &later))
                total += counts.count;
        }
    }
    return total;
}

static bool find_in_generators(const struct generators *all, const char *relative,
                               const char **path)
{
    return reader_declared(all->reader,
                           arena_format(&all->reader->temporary, "generators/%s", relative), path);
}

static bool find_generator(const struct generators *all, const char *name)
{
    struct reader *reader = all->reader;
    const char *const *files = NULL;
    const char *path = NULL;
    if (recipes_generator(reader, name))
        return true;
    if (!yaml_words(reader, all->programs, name, &files) ||
        !find_in_generators(all, files && *files ? *files : name, &path))
        return false;
    struct source source = reader_source(reader, path, true);
    struct added_file *others = NULL;
    source.header_folders = arena_list(reader->arena, LIST(all->folder));
    for (size_t i = 1; files && i < list_length(files); i++) {
        struct added_file *other = ARENA_PUSH(reader->arena, others, source.extra_file_count);
        if (!find_in_generators(all, files[i], &other->path))
            return false;
        other->name = path_name(other->path);
        source.entry = path_name(path);
    }
    source.extra_files = others;
    recipes_add_generator(reader, name, source);
    return true;
}

static bool inherit(struct reader *reader, const cJSON *node, struct inherited *settings)
{
    const char *solver = NULL, *path = NULL;
    if (!yaml_text(reader, node, "solution", &solver) ||
        !yaml_text(reader, node, "random_salt", &settings->salt) ||
        !yaml_number(reader, node, "retries", 1, MOST_RETRIES, &settings->tries))
        return false;
    if (!solver || !*solver)
        return true;
    solver += *solver == '/';
    if (!reader_declared(reader, solver, &path))
        return fail_in(reader->err, "solution");
    struct source source = reader_source(reader, path, false);
    recipes_add_generator(reader, solver, source);
    settings->solver = solver;
    return true;
}

/* The SHA-512 of the text as a number, modulo 2^31. */
static int64_t seed_of(const char *text)
{
    struct sha512_ctx state;
    uint8_t digest[SHA512_DIGEST_SIZE];
    sha512_init(&state);
    sha512_update(&state, strlen(text), (const uint8_t *)text);
#if NETTLE_VERSION_MAJOR >= 4
    sha512_digest(&state, digest);
#else
    sha512_digest(&state, sizeof digest, digest);
#endif
    int64_t seed = 0;
    for (size_t i = sizeof digest - 4; i < sizeof digest; i++)
        seed = seed << 8 | digest[i];
    return seed & INT32_MAX;
}

/* With {seed:3} as {seed}: the number only makes one command differ from another. */
static char *plain_argument(const char *word)
{
    const char *mark = strstr(word, "{seed:");
    const char *end = mark ? mark + strlen("{seed:") + strspn(mark + strlen("{seed:"), DIGITS) : "";
    SCOPED(drop_text)
    char *plain = *end == '}' ? xformat("%.*s" RECIPE_SEED "%s", (int)(mark - word), word, end + 1)
                              : xstrdup(word);
    return text_replace(plain, "{name}", STEM);
}

static bool read_command(const struct generators *all, const char *text, int64_t count,
                         const struct inherited *settings, struct recipe *recipe)
{
    struct reader *reader = all->reader;
    SCOPED(drop_text) char *number = xformat("%" PRId64, count);
    SCOPED(drop_text) char *filled = text_replace(text, "{count}", number);
    const char *line = text_trim(filled);
    SCOPED(drop_text) char *which = count == 1 ? xstrdup("") : xformat(":%" PRId64, count - 1);
    SCOPED(drop_text) char *seeded = xformat("%s%s%s", settings->salt, which, line);
    SCOPED(drop_text) char *seed = xformat("%" PRId64, recipe->seed = seed_of(seeded));
    SCOPED(list_free) struct list words = {0};
    SCOPED(list_free) struct list varied = {0};
    SCOPED(list_free) struct list command = {0};
    if (!shell_words(line, &words, reader->err))
        return false;
    if (!words.count)
        return fail(reader->err, 0, "it names no generator; give one");
    EACH (word, words.items) {
        list_take(&varied, plain_argument(*word));
        list_take(&command, text_replace(varied.items[varied.count - 1], RECIPE_SEED, seed));
    }
    recipe->command = arena_list(reader->arena, command.items);
    if (!list_equal(command.items, varied.items)) {
        recipe->varied = arena_list(reader->arena, varied.items);
        recipe->retries = (int)settings->tries - 1;
    }
    recipe->input_file = STEM ".in";
    recipe->answer_file = STEM ".ans";
    recipe->may_print = true;
    return find_generator(all, recipe->command[0]);
}

/* Puts text, or a map of settings, into a file. */
static bool write_out(struct reader *reader, const cJSON *node, const char **path)
{
    if (!cJSON_IsString(node) && !cJSON_IsObject(node))
        return fail(reader->err, 0, "%s must be text", node->string);
    SCOPED(drop_text)
    char *text = cJSON_IsString(node) ? xstrdup(node->valuestring) : yaml_print(node);
    SCOPED(drop_text)
    char *whole = xformat("%s%s", text, *text && !text_ends(text, "\n") ? "\n" : "");
    return reader_scratch_file(reader, NULL, whole, path);
}

static bool read_files(const struct generators *all, const cJSON *node, struct test_case *one)
{
    struct reader *reader = all->reader;
    const char *copy = NULL;
    bool copied = false;
    if (!yaml_text(reader, node, "copy", &copy))
        return false;
    if (cJSON_IsString(node) && text_ends(node->valuestring, ".in")) /* the older way to say it */
        copy = arena_format(&reader->temporary, "%.*s",
                            (int)(strlen(node->valuestring) - strlen(".in")), node->valuestring);
    for (size_t i = 0; i < PART_COUNT; i++) {
        const cJSON *given = yaml_member(node, parts[i]);
        SCOPED(drop_text) char *name = copy ? xformat("%s.%s", copy, parts[i]) : NULL;
        if (name && !reader_find(reader, all->folder, name, &one->files[i]))
            return false;
        copied = copied || one->files[i];
        if (given && !yaml_member(given, "link") && !write_out(reader, given, &one->files[i]))
            return false;
    }
    for (size_t i = 0; i < PART_COUNT; i++) {
        const char *link = cJSON_GetStringValue(yaml_member(yaml_member(node, parts[i]), "link"));
        size_t target = 0;
        if (link && !list_choose(parts, link, &target, reader->err))
            return fail_in(reader->err, "link");
        one->files[i] = link ? one->files[target] : one->files[i];
    }
    return !copy || copied || fail(reader->err, 0, "there is no generators/%s.in to copy", copy);
}

static void add_file(struct generators *all, struct planned_file file)
{
    *ARENA_PUSH(&all->reader->temporary, all->plan->files, all->plan->count) = file;
}

/* Only submissions' tests have recipes; the cases that try the validators are mere copies. */
static bool place_case(struct generators *all, const char *folder, struct test_case one)
{
    struct reader *reader = all->reader;
    const char *name = reader_join(reader, folder, one.name);
    bool is_test = path_matches(LIST("sample", "secret"), name);
    if (!recipes_check_name(reader, name))
        return false;
    if (all->case_count == MOST_RECIPE_TESTS)
        return fail(reader->err, 0, "it may name %d tests; name fewer", MOST_RECIPE_TESTS);
    *ARENA_PUSH(&reader->temporary, all->cases, all->case_count) = one;
    if (one.files[PART_INPUT])
        one.recipe = (struct recipe){.solver = one.recipe.solver};
    if (!is_test && one.recipe.command) {
        reader_warn(reader, reader_join(reader, all->folder, "generators.yaml"),
                    "%s is left out: only samples and secret tests are generated", name);
        return true;
    }
    is_test = is_test && (one.recipe.command || one.files[PART_INPUT]);
    for (size_t i = is_test ? PART_ANSWER + 1 : 0; i < PART_COUNT; i++) {
        if (one.files[i])
            add_file(all, (struct planned_file){
                              .name = arena_format(reader->arena, "%s.%s", name, parts[i]),
                              .source = one.files[i]});
    }
    if (!is_test)
        return true;
    struct recipe *recipe = reader_recipe(reader, one.recipe);
    recipe->origin = ORIGIN;
    recipe->yields = true;
    recipe->given_input = one.files[PART_INPUT];
    recipe->given_answer = one.files[PART_ANSWER];
    recipe->input_place = arena_format(reader->arena, "%s/data/%s.in", reader->top.path, name);
    recipe->answer_place = arena_format(reader->arena, "%s/data/%s.ans", reader->top.path, name);
    add_file(all, (struct planned_file){.name = arena_format(reader->arena, "%s.in", name),
                                        .recipe = recipe});
    return recipe->given_answer || !all->without_answers ||
           reader_empty_file(reader, &recipe->given_answer);
}

static const char *numbered_name(struct reader *reader, const char *key, size_t number,
                                 size_t total)
{
    int width = (int)strlen(arena_format(&reader->temporary, "%zu", total));
    return arena_format(reader->arena, "%0*zu%s%s", width, number, *key ? "-" : "", key);
}

static bool read_case(struct generators *all, const cJSON *node, bool numbered,
                      struct inherited settings)
{
    struct reader *reader = all->reader;
    const char *command =
        cJSON_IsString(node) && !text_ends(node->valuestring, ".in") ? node->valuestring : NULL;
    struct test_case one = {0};
    struct counts counts;
    if (!inherit(reader, node, &settings) || !yaml_text(reader, node, "generate", &command) ||
        !read_counts(node, &counts, reader->err) || !read_files(all, node, &one))
        return false;
    one.recipe.solver = settings.solver;
    for (size_t i = 0; i < counts.count; i++) {
        one.name = numbered ? numbered_name(reader, node->string, ++all->next_number, all->numbered)
                            : arena_text(reader->arena, node->string);
        if (yaml_member(node, "count"))
            one.name = arena_format(reader->arena, "%s-%0*" PRId64, one.name, counts.width,
                                    counts.values[i]);
        if ((command && !read_command(all, command, counts.values[i], &settings, &one.recipe)) ||
            !place_case(all, settings.folder, one))
            return false;
    }
    return true;
}

static bool include(struct generators *all, const char *key, const char *folder, size_t first_own)
{
    const struct known_key *found = NULL;
    EACH_IN (known, all->keys, all->key_count) {
        if (text_is(known->key, key) && found)
            return fail(all->reader->err, 0, "include: several things are named %s; rename one",
                        key);
        found = text_is(known->key, key) ? known : found;
    }
    if (!found)
        return fail(all->reader->err, 0, "include: no earlier test or group is named %s", key);
    for (size_t i = found->first; i < found->end; i++) {
        bool there = false;
        for (size_t at = first_own; at < all->case_count && !there; at++)
            there = text_is(all->cases[at].name, all->cases[i].name);
        if (!there && !place_case(all, folder, all->cases[i]))
            return false;
    }
    return true;
}

static bool read_folder(struct generators *all, const cJSON *node, struct inherited settings);

/* The folders of data/ have an order of their own, which decides what can be included. */
static size_t rank_of(const char *name)
{
    static const char *const order[] = {"sample",         "secret",        "invalid_output",
                                        "invalid_answer", "invalid_input", "valid_output"};
    size_t rank = 0;
    while (rank < COUNT_OF(order) && !text_is(order[rank], name))
        rank++;
    return rank;
}

static int compare_members(const void *left, const void *right)
{
    const char *a = (*(const cJSON *const *)left)->string;
    const char *b = (*(const cJSON *const *)right)->string;
    return rank_of(a) != rank_of(b) ? (rank_of(a) < rank_of(b) ? -1 : 1) : strcmp(a, b);
}

static bool read_members(struct generators *all, const cJSON *data, struct inherited settings)
{
    struct reader *reader = all->reader;
    SCOPED(drop_memory) const cJSON **members = NULL;
    size_t count = 0, folders = 0, folder_number = 0;
    bool numbered = cJSON_IsArray(data);
    for (const cJSON *map = first_map(data); map; map = next_map(data, map)) {
        if (!cJSON_IsObject(map))
            return fail(reader->err, 0,
                        "data must be a map of names to tests, or a list of such maps");
        EACH_ITEM (member, map) {
            *PUSH(members, count) = member;
            folders += !is_case(member);
        }
    }
    if (count && !numbered)
        SORT(members, count, compare_members);
    for (size_t i = 0; i < count; i++) {
        const char *key = members[i]->string;
        struct inherited inner = settings;
        size_t first = all->case_count;
        if (!is_case(members[i]))
            inner.folder =
                reader_join(reader, settings.folder,
                            numbered ? numbered_name(reader, key, ++folder_number, folders) : key);
        if (!(is_case(members[i]) ? read_case(all, members[i], numbered, settings)
                                  : recipes_check_name(reader, inner.folder) &&
                                        read_folder(all, members[i], inner)))
            return fail_in(reader->err, "%s", *key ? key : "\"\"");
        *ARENA_PUSH(&reader->temporary, all->keys, all->key_count) =
            (struct known_key){key, first, all->case_count};
    }
    return true;
}

static bool read_folder(struct generators *all, const cJSON *node, struct inherited settings)
{
    struct reader *reader = all->reader;
    const char *const *included = NULL;
    size_t first = all->case_count;
    if (!inherit(reader, node, &settings) || !yaml_words(reader, node, "include", &included))
        return false;
    EACH (name, LIST("test_group.yaml", "testdata.yaml")) {
        struct planned_file file = {.name = reader_join(reader, settings.folder, *name)};
        if (yaml_member(node, *name) && !write_out(reader, yaml_member(node, *name), &file.source))
            return false;
        if (file.source)
            add_file(all, file);
    }
    EACH (key, included) {
        if (!include(all, *key, settings.folder, first))
            return false;
    }
    return read_members(all, yaml_member(node, "data"), settings);
}

bool plan_read_generators(struct reader *reader, const char *path, bool without_answers,
                          struct plan *plan)
{
    SCOPED(drop_json) cJSON *yaml = NULL;
    if (!yaml_load(reader, path, &yaml))
        return false;
    struct generators all = {.reader = reader,
                             .plan = plan,
                             .folder = reader_join(reader, reader->top.path, "generators"),
                             .without_answers = without_answers,
                             .numbered = count_numbered(yaml)};
    return (yaml_map(reader, yaml, "generators", &all.programs) &&
            read_folder(&all, yaml, (struct inherited){.folder = "", .salt = "", .tries = 1})) ||
           fail_in(reader->err, "%s", path);
}
