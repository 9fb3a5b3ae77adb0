/* What a Maven or Gradle project needs. Its sources tell, as build files list more than is used. */
#include "package/course/course.h"

#include "base/text.h"
#include "source/lexer.h"

/* The first two steps of the dotted name at `index`, as "org.junit". */
static char *owner_at(const struct tokens *code, size_t index)
{
    SCOPED(drop_text) char *first = token_copy(token_at(code, index));
    SCOPED(drop_text) char *second = token_copy(token_at(code, index + 2));
    return xformat("%s.%s", first, second);
}

static void add_names(const char *path, const char *word, struct list *owners)
{
    SCOPED(tokens_free) struct tokens code = {0};
    tokens_load(path, &code);
    for (size_t i = 0; i < code.count; i++) {
        if (tokens_match(&code, i, word))
            list_take(owners, owner_at(&code, i + 1 + tokens_match(&code, i + 1, "static")));
    }
}

static bool is_library(const char *owner)
{
    EACH (own,
          LIST("org.junit", "org.hamcrest", "org.opentest4j", "org.w3c", "org.xml", "com.sun")) {
        if (text_is(owner, *own))
            return false;
    }
    EACH (start, LIST("org.", "com.", "net.", "io.", "lombok.", "javafx.", "jakarta.")) {
        if (text_starts(owner, *start))
            return true;
    }
    return false;
}

bool java_project_check(struct reader *reader, const char *folder)
{
    SCOPED(list_free) struct list declared = {0};
    struct driver all = {0}; /* as a list of files */
    if (!reader_driver_folder(reader, course_find(reader, *folder ? folder : "."), &all))
        return false;
    for (size_t i = 0; i < all.file_count; i++) {
        if (text_ends(all.files[i].name, ".java"))
            add_names(all.files[i].path, "package", &declared);
    }
    for (size_t i = 0; i < all.file_count; i++) {
        SCOPED(list_free) struct list imported = {0};
        if (text_ends(all.files[i].name, ".java") && strstr(all.files[i].name, "src/"))
            add_names(all.files[i].path, "import", &imported);
        EACH (owner, imported.items) {
            if (is_library(*owner) && !list_has(declared.items, *owner))
                return fail(reader->err, 0,
                            "%s imports %s, but there is no network to fetch libraries; only "
                            "projects that need JUnit alone are supported",
                            all.files[i].name, *owner);
        }
    }
    return true;
}
