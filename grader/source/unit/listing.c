/* Telling the framework of test files, and listing their tests. */
#include "source/unit/listing.h"

#include "base/text.h"

enum { MOST_FUNCTIONS = 5000 };

static bool has_language(const struct framework *framework, const char *name)
{
    const struct language *language = language_of_file(name);
    return language && text_is(language->id, framework->language);
}

/* Of two that can run it, the later row is the one that runs more. */
const struct framework *unit_file_framework(const char *path, const char *name)
{
    SCOPED(tokens_free) struct tokens tokens = {0};
    const struct framework *found = NULL;
    for (size_t i = 0; i < framework_count(); i++) {
        const struct framework *framework = framework_at(i);
        if (!has_language(framework, name))
            continue;
        if (!tokens.own_text)
            tokens_load(path, &tokens);
        SCOPED(test_outline_free) struct test_outline outline = {0};
        framework->outline(name, &tokens, &outline);
        bool needs_no_import = framework->module && outline_has_plain_tests(&outline);
        bool may_import_base = !found && !framework->takes_plain_tests; /* its TestCase */
        if (outline_has_functions(&outline) &&
            (framework_is_used(framework, &tokens) || needs_no_import || may_import_base))
            found = framework;
    }
    return found;
}

static bool tell_framework(const struct unit_tests *tests, const char *const *test_files,
                           const struct framework **framework, struct error *err)
{
    const char *shown_by = NULL;
    EACH_IN (file, tests->files, tests->file_count) {
        const struct framework *own =
            list_has(test_files, file->name) ? unit_file_framework(file->path, file->name) : NULL;
        if (own && *framework && !text_is(own->language, (*framework)->language))
            return fail(err, 0, "%s is for %s and %s for %s; make a problem of each", shown_by,
                        (*framework)->name, file->name, own->name);
        if (own && (!*framework || own > *framework)) {
            *framework = own;
            shown_by = file->name;
        }
    }
    return *framework || fail(err, 0,
                              "no file has tests for unittest, pytest, JUnit or GoogleTest; name "
                              "the files that hold the test functions");
}

static void read_file(const struct framework *framework, const struct added_file *file,
                      bool has_tests, struct test_outline *outline, struct unit_tests *tests)
{
    SCOPED(tokens_free) struct tokens tokens = {0};
    size_t first = outline->class_count;
    tokens_load(file->path, &tokens);
    framework->outline(file->name, &tokens, outline);
    for (size_t i = first; i < outline->class_count; i++)
        outline->classes[i]->is_abstract |= !has_tests;
    EACH (sign, framework->signs_of_processes)
        tests->starts_processes |= tokens_have(&tokens, *sign);
}

static bool check_size(const struct test_outline *outline, struct error *err)
{
    size_t count = 0;
    for (size_t i = 0; i < outline->class_count; i++)
        count += GREATER(outline->classes[i]->function_count, 1);
    return count <= MOST_FUNCTIONS ||
           fail(err, 0, "there are more than %d unit tests; split the problem", MOST_FUNCTIONS);
}

static bool check_functions(const struct unit_tests *tests, const struct framework *framework,
                            const char *const *test_files, struct error *err)
{
    size_t enabled = 0;
    for (size_t i = 0; i < tests->function_count; i++) {
        const struct unit_test *test = &tests->functions[i];
        enabled += !test->disabled;
        if (strpbrk(test->file, "\t\n"))
            return fail(err, 0, "%s has a tab or a line end in its name; rename it", test->file);
        if (test->points < 0)
            return fail(err, 0, "%s: cannot read the weight of %s; write it as a number from 0 up",
                        test->file, test->name);
    }
    SCOPED(drop_text) char *names = list_join(test_files, ", ");
    if (tests->function_count && !enabled)
        return fail(err, 0, "%s: every test is marked to be skipped; remove the marks", names);
    return enabled || fail(err, 0, "%s: there is no test that %s would run; check the framework",
                           *names ? names : "the files", framework->name);
}

bool unit_tests_list(struct unit_tests *tests, const char *const *test_files, struct arena *arena,
                     struct error *err)
{
    const struct framework *framework = NULL;
    if (!(tests->framework ? framework_find(tests->framework, &framework, err)
                           : tell_framework(tests, test_files, &framework, err)))
        return false;
    tests->framework = framework->id;
    SCOPED(test_outline_free) struct test_outline outline = {0};
    EACH_IN (file, tests->files, tests->file_count) {
        if (has_language(framework, file->name))
            read_file(framework, file, list_has(test_files, file->name), &outline, tests);
    }
    if (!check_size(&outline, err))
        return false;
    outline_list(&outline, framework->takes_plain_tests, framework->names_suites, arena, tests);
    return check_functions(tests, framework, test_files, err);
}
