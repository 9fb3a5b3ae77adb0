/* Reading the recipe of a native problem. */
#include "package/native/jury.h"

#include "base/near_miss.h"
#include "base/path.h"
#include "base/shell_words.h"
#include "base/text.h"
#include "package/native/manifest.h"
#include "package/recipes.h"
#include "package/test_names.h"

#include <inttypes.h>
#include <strings.h>

#define NUMBER_MARK "{i}"

enum { MOST_DIGITS = 15, MOST_ARGUMENT_MIB = 64 };

struct recipe_file {
    struct reader *reader;
    struct listing programs; /* the problem's files and generators/, by their paths from the top */
    const char *origin;      /* the line at hand */
    struct pairs *planned;
    int64_t argument_bytes;
};

/* A name with {FIRST..LAST} in it, cut there. A name without one is all `before`. */
struct range {
    const char *before, *after;
    int64_t first, last;
    int width;
    bool given;
};

static bool refuse_generator(const struct recipe_file *file, const char *name)
{
    SCOPED(list_free) struct list stems = {0};
    EACH_ENTRY (entry, &file->programs) {
        if (native_may_be_program(file->reader, entry->name))
            list_take(&stems, path_stem(entry->name));
    }
    const char *near = near_miss(name, stems.items);
    if (near)
        return fail(file->reader->err, 0, "there is no generator \"%s\"; did you mean %s?", name,
                    near);
    return fail(file->reader->err, 0,
                "there is no generator \"%s\"; name the source of one, without its extension, and "
                "put it in the problem's folder or in generators/",
                name);
}

static bool find_generator(const struct recipe_file *file, const char *name)
{
    struct reader *reader = file->reader;
    const char *path = NULL;
    if (!native_find_program(reader, &file->programs, name, &path))
        return false;
    if (!path)
        return refuse_generator(file, name);
    struct source generator = reader_source(reader, path, true);
    generator.header_folders = arena_list(reader->arena, LIST(reader->problem->folder));
    recipes_add_generator(reader, name, generator);
    return true;
}

static bool read_range(struct reader *reader, const char *name, struct range *range)
{
    const char *open = strpbrk(name, "{}");
    *range = (struct range){.before = name, .after = ""};
    if (!open)
        return true;
    const char *first = open + 1, *dots = first + strspn(first, DIGITS);
    const char *last = text_starts(dots, "..") ? dots + 2 : dots;
    const char *close = last + strspn(last, DIGITS);
    if (*open != '{' || dots == first || close == last || *close != '}' ||
        strpbrk(close + 1, "{}") || dots - first > MOST_DIGITS || close - last > MOST_DIGITS)
        return fail(reader->err, 0, "a name may hold one range of numbers, written as {1..5}");
    *range =
        (struct range){.before = arena_format(&reader->temporary, "%.*s", (int)(open - name), name),
                       .after = close + 1,
                       .first = strtoll(first, NULL, 10),
                       .last = strtoll(last, NULL, 10),
                       .width = *first == '0' ? (int)(dots - first) : 0,
                       .given = true};
    return range->first <= range->last ||
           fail(reader->err, 0, "the range is empty; put the smaller number first");
}

/* In the problem's arena. The first word names the generator, and stays as it is. */
static const char *const *with_number(struct reader *reader, const char *const *command,
                                      const char *number)
{
    SCOPED(list_free) struct list words = {0};
    list_add(&words, command[0]);
    EACH (word, command + 1)
        list_take(&words, text_replace(*word, NUMBER_MARK, number));
    return arena_list(reader->arena, words.items);
}

/* Finding tests on the disk must lead back to the same name. */
static bool add_test(const struct recipe_file *file, char *name, struct recipe recipe)
{
    struct reader *reader = file->reader;
    if (text_ends(name, ".in"))
        name[strlen(name) - strlen(".in")] = '\0';
    if (!recipes_check_name(reader, name))
        return false;
    SCOPED(list_free) struct list parts = list_of_pieces(name, "/");
    struct pair pair = {.name = name};
    for (size_t i = 0; i + 1 < parts.count; i++) {
        pair.sample |= test_name_is_sample(parts.items[i]);
        if (test_name_of_folder(parts.items[i]))
            return fail(reader->err, 0,
                        "a folder named %s would hold only inputs or only answers; "
                        "choose another name",
                        parts.items[i]);
    }
    pair.recipe = reader_recipe(reader, recipe);
    *ARENA_PUSH(&reader->temporary, file->planned->items, file->planned->count) = pair;
    return true;
}

static bool read_line(struct recipe_file *file, const char *line)
{
    struct reader *reader = file->reader;
    SCOPED(list_free) struct list words = {0};
    struct range range;
    if (!shell_words(line, &words, reader->err))
        return false;
    if (!words.count)
        return true;
    if (words.count == 1)
        return fail(reader->err, 0, "after the test's name, give a generator and its arguments");
    const char *const *command = words.items + 1;
    if (!recipes_generator(reader, command[0]) && !find_generator(file, command[0]))
        return false;
    if (!read_range(reader, words.items[0], &range))
        return false;
    const char *const *varied = with_number(reader, command, RECIPE_SEED);
    bool numbered = !list_equal(varied, command);
    if (numbered && !range.given)
        return fail(reader->err, 0, NUMBER_MARK " needs a range in the name, such as rand-{1..5}");
    int64_t count = range.last - range.first + 1;
    if (count > MOST_RECIPE_TESTS - (int64_t)file->planned->count)
        return fail(reader->err, 0, "a recipe may name %d tests; name fewer", MOST_RECIPE_TESTS);
    file->argument_bytes += count * (int64_t)(strlen(line) + words.count * sizeof(max_align_t));
    if (file->argument_bytes > MOST_ARGUMENT_MIB * MIB)
        return fail(reader->err, 0, "the arguments of all tests may take %d MiB; shorten them",
                    MOST_ARGUMENT_MIB);
    for (int64_t number = range.first; number <= range.last; number++) {
        SCOPED(drop_text) char *plain = xformat("%" PRId64, number);
        SCOPED(drop_text) char *padded = xformat("%0*" PRId64, range.width, number);
        if (!add_test(file,
                      arena_format(reader->arena, "%s%s%s", range.before, range.given ? padded : "",
                                   range.after),
                      (struct recipe){.origin = file->origin,
                                      .command = with_number(reader, command, plain),
                                      .varied = numbered ? varied : NULL,
                                      .seed = number}))
            return false;
    }
    return true;
}

static int compare_names(const void *left, const void *right)
{
    const struct pair *a = left, *b = right;
    int order = strcasecmp(a->name, b->name);
    return order ? order : text_natural_order(a->recipe->origin, b->recipe->origin);
}

/* Some file systems ignore letter case. */
static bool refuse_repeats(struct reader *reader, struct pairs *planned)
{
    SORT(planned->items, planned->count, compare_names);
    for (size_t i = 1; i < planned->count; i++) {
        const struct pair *earlier = &planned->items[i - 1], *later = &planned->items[i];
        if (strcasecmp(earlier->name, later->name) == 0)
            return fail(reader->err, 0, "%s: %s names the test %s too; give each its own name",
                        later->recipe->origin, earlier->recipe->origin, later->name);
    }
    return true;
}

bool native_read_recipe(struct reader *reader, const char *path, struct pairs *planned)
{
    struct recipe_file file = {
        .reader = reader, .programs.path = reader->top.path, .planned = planned};
    const struct entry *generators = listing_find(&reader->top, "generators");
    struct listing inner = {0}, *programs = &file.programs;
    struct lines lines;
    if (!reader_lines(reader, path, &lines) ||
        (generators && !reader_list_inner(reader, reader->top.path, generators->name, &inner)))
        return false;
    EACH_ENTRY (entry, &reader->top) {
        if (!entry->is_folder)
            *ARENA_PUSH(&reader->temporary, programs->entries, programs->count) = *entry;
    }
    EACH_ENTRY (entry, &inner) {
        struct entry *added = ARENA_PUSH(&reader->temporary, programs->entries, programs->count);
        *added = *entry;
        added->name = reader_join(reader, path_name(inner.path), entry->name);
    }
    for (const char *line; (line = lines_next(&lines));) {
        file.origin = lines_place(reader->arena, &lines);
        if (!read_line(&file, line))
            return fail_in(reader->err, "%s", file.origin);
    }
    return refuse_repeats(reader, planned);
}
