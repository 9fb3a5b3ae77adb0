/* What a file is, by its name. */
#include "source/file_kind.h"

#include "base/path.h"
#include "source/language.h"

#include <fnmatch.h>
#include <strings.h>

/* In any letter case. The first row that fits decides. */
static const struct {
    enum file_kind kind;
    const char *const *patterns;
} kinds[] = {
    {FILE_BOILERPLATE,
     LIST("readme*", "licen[cs]e*", "*makefile", "*.mk", "cmakelists.txt", "cmakecache.txt",
          "*.cmake", "*.ninja", "dockerfile", "requirements.txt", "*.toml", "*.lock", "go.mod",
          "go.sum", "package*.json", "pom.xml", "*.gradle*", "gradlew*", "*.iml", "*.sln", "*.cbp",
          "*.*proj", "*.vcxproj.*", "*.depend", "*.layout", "*.dev", "*.lpi", "*.lps", "*.y*ml",
          "*.properties", "*.ini", "*.cfg", "*.bat", "build.sh", "run.sh")},
    {FILE_PRODUCT, LIST("a.out", "*.exe", "*.o", "*.obj", "*.a", "*.so", "*.dll", "*.gch",
                        "*.class", "*.jar", "*.pyc", "*.pdb", "*.ilk", "*.ppu", "*.log", "core")},
    {FILE_TEST_DATA, LIST("*.in", "*.out", "*.ans", "input*.txt", "output*.txt")},
    {FILE_DATA, LIST("*.txt", "*.csv", "*.json", "*.xml", "*.dat")},
    {FILE_DOCUMENT, LIST("*.md", "*.pdf", "*.doc", "*.docx", "*.odt", "*.rtf", "*.tex", "*.html",
                         "*.ppt", "*.pptx", "*.xls", "*.xlsx", "*.png", "*.jpg", "*.jpeg", "*.gif",
                         "*.svg", "*.mp4", "*.mov")},
};

static bool fits(const char *const *patterns, const char *name, int flags)
{
    EACH (pattern, patterns) {
        if (fnmatch(*pattern, name, flags) == 0)
            return true;
    }
    return false;
}

enum file_kind file_kind(const char *name)
{
    if (language_of_file(name))
        return FILE_SOURCE;
    if (language_of_header(name))
        return FILE_HEADER;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (fits(kinds[i].patterns, path_name(name), FNM_CASEFOLD))
            return kinds[i].kind;
    }
    return *path_extension(name) ? FILE_UNKNOWN : FILE_PRODUCT;
}

bool file_may_be_program(const char *name)
{
    enum file_kind kind = file_kind(name);
    return !*path_extension(name) || kind == FILE_SOURCE || kind == FILE_UNKNOWN ||
           strcasecmp(path_extension(name), ".sh") == 0;
}

bool folder_is_generated(const char *name)
{
    return fits(LIST("CMakeFiles", "cmake-build-*", "*.dSYM", "node_modules", "venv",
                     "site-packages", "nbproject"),
                name, 0);
}

bool file_is_scaffolding(const char *path)
{
    SCOPED(drop_text) char *rooted = xformat("/%s", path);
    return fits(LIST("*/[Tt]est/*", "*/[Tt]ests/*"), rooted, 0) ||
           fits(LIST("[Tt]est.*", "[Tt]ests.*", "test[_-]*", "Test[A-Z]*", "*[_.-]test.*",
                     "*[_-]tests.*", "*Test.*", "*Tests.*", "conftest.py", "setup.py",
                     "__init__.py", "build.rs"),
                path_name(path), 0);
}
