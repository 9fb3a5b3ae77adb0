/* From classes and what they inherit to a list of tests. */
#include "source/unit/outline.h"

#include "base/text.h"

enum { MOST_ANCESTORS = 64 };

struct outline_class *outline_add_class(struct test_outline *outline, const char *file,
                                        const char *name)
{
    struct outline_class *class = arena_alloc(&outline->arena, sizeof *class);
    *class = (struct outline_class){.file = file, .name = name};
    *ARENA_PUSH(&outline->arena, outline->classes, outline->class_count) = class;
    return class;
}

void outline_add_function(struct test_outline *outline, struct outline_class *class,
                          struct outline_function function)
{
    size_t at = 0;
    while (at < class->function_count && !text_is(class->functions[at].name, function.name))
        at++;
    if (at == class->function_count)
        (void)ARENA_PUSH(&outline->arena, class->functions, class->function_count);
    class->functions[at] = function;
}

const char *outline_text(struct test_outline *outline, const struct token *token)
{
    return arena_format(&outline->arena, "%.*s", (int)token->length, token->text);
}

static const char *last_name(const char *name)
{
    const char *last = name;
    for (const char *at = name; *at; at++)
        last = *at == '.' || *at == '$' ? at + 1 : last;
    return last;
}

/* A class, and those that it derives from, the nearest first. */
struct ancestry {
    const struct outline_class *classes[MOST_ANCESTORS];
    size_t count;
    bool is_test_case;
};

static bool is_among(const struct ancestry *ancestry, const struct outline_class *class)
{
    for (size_t i = 0; i < ancestry->count; i++) {
        if (ancestry->classes[i] == class)
            return true;
    }
    return false;
}

static const struct outline_class *find_base(const struct test_outline *outline,
                                             const struct outline_class *heir, const char *name)
{
    const struct outline_class *found = NULL;
    for (size_t i = 0; i < outline->class_count; i++) {
        const struct outline_class *class = outline->classes[i];
        if (class != heir && text_is(last_name(class->name), name) &&
            (!found || text_is(class->file, heir->file)))
            found = class;
    }
    return found;
}

static struct ancestry ancestry_of(const struct test_outline *outline,
                                   const struct outline_class *class)
{
    struct ancestry ancestry = {.classes = {class}, .count = 1};
    for (size_t i = 0; i < ancestry.count; i++) {
        EACH (name, ancestry.classes[i]->bases.items) {
            const struct outline_class *base = find_base(outline, ancestry.classes[i], *name);
            ancestry.is_test_case |= !base && text_ends(*name, "TestCase");
            if (base && !is_among(&ancestry, base) && ancestry.count < MOST_ANCESTORS)
                ancestry.classes[ancestry.count++] = base;
        }
    }
    return ancestry;
}

static bool serves_test_case(const struct test_outline *outline, const struct outline_class *class)
{
    for (size_t i = 0; i < outline->class_count; i++) {
        struct ancestry ancestry = ancestry_of(outline, outline->classes[i]);
        if (ancestry.is_test_case && is_among(&ancestry, class))
            return true;
    }
    return false;
}

bool outline_has_functions(const struct test_outline *outline)
{
    for (size_t i = 0; i < outline->class_count; i++) {
        if (outline->classes[i]->function_count)
            return true;
    }
    return false;
}

bool outline_has_plain_tests(const struct test_outline *outline)
{
    for (size_t i = 0; i < outline->class_count; i++) {
        const struct outline_class *class = outline->classes[i];
        if (class->is_plain && !class->is_abstract && class->function_count &&
            !serves_test_case(outline, class))
            return true;
    }
    return false;
}

static void list_class(const struct test_outline *outline, const struct ancestry *ancestry,
                       struct arena *arena, struct unit_tests *tests)
{
    const struct outline_class *class = ancestry->classes[0];
    SCOPED(list_free) struct list taken = {0};
    for (size_t a = 0; a < ancestry->count; a++) {
        const struct outline_class *owner = ancestry->classes[a];
        for (size_t i = 0; i < owner->function_count; i++) {
            const struct outline_function *function = &owner->functions[i];
            if (list_has(taken.items, function->name) ||
                (function->needs_test_case && !ancestry->is_test_case))
                continue;
            list_add(&taken, function->name);
            *ARENA_PUSH(arena, tests->functions, tests->function_count) =
                (struct unit_test){.file = arena_text(arena, class->file),
                                   .suite = arena_text(arena, class->name),
                                   .function = arena_text(arena, function->name),
                                   .disabled = class->disabled || function->disabled,
                                   .points = outline->has_weights ? function->weight : 1,
                                   .is_public = outline->has_weights && !function->hidden};
        }
    }
}

enum name_length { NAME_FUNCTION, NAME_CLASS, NAME_WHOLE };

static const char *name_of(const struct unit_test *test, enum name_length length,
                           struct arena *arena)
{
    const char *dot = *test->suite ? "." : "";
    if (length == NAME_WHOLE)
        return arena_format(arena, "%s::%s%s%s", test->file, test->suite, dot, test->function);
    return length == NAME_CLASS
               ? arena_format(arena, "%s%s%s", last_name(test->suite), dot, test->function)
               : test->function;
}

static void give_names(struct unit_tests *tests, enum name_length shortest, struct arena *arena)
{
    size_t count = tests->function_count;
    for (size_t i = 0; i < count; i++) {
        struct unit_test *test = &tests->functions[i];
        enum name_length length = shortest;
        EACH_IN (other, tests->functions, count) {
            if (other != test && text_is(other->function, test->function))
                length = text_is(last_name(other->suite), last_name(test->suite))
                             ? NAME_WHOLE
                             : GREATER(length, NAME_CLASS);
        }
        test->name = name_of(test, length, arena);
    }
}

void outline_list(const struct test_outline *outline, bool with_plain, bool names_suites,
                  struct arena *arena, struct unit_tests *tests)
{
    for (size_t i = 0; i < outline->class_count; i++) {
        const struct outline_class *class = outline->classes[i];
        struct ancestry ancestry = ancestry_of(outline, class);
        if (!class->is_abstract && (ancestry.is_test_case || (with_plain && class->is_plain)))
            list_class(outline, &ancestry, arena, tests);
    }
    give_names(tests, names_suites ? NAME_CLASS : NAME_FUNCTION, arena);
}

void test_outline_free(struct test_outline *outline)
{
    for (size_t i = 0; i < outline->class_count; i++)
        list_free(&outline->classes[i]->bases);
    arena_free(&outline->arena);
    *outline = (struct test_outline){0};
}
