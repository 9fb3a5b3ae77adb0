/* What a file that a contestant sent is, by its name. */
#include "source/file_kind.h"

#include "base/path.h"
#include "source/language.h"

#include <fnmatch.h>

/* In any letter case. The first row that fits decides. */
static const struct {
    enum file_kind kind;
    const char *const *patterns;
} kinds[] = {
    {FILE_HEADER, LIST("*.h", "*.hh", "*.hpp", "*.hxx", "*.inc", "*.inl", "*.tpp")},
    {FILE_BOILERPLATE,
     LIST("readme*", "licen[cs]e*", "*makefile", "*.mk", "cmakelists.txt", "cmakecache.txt",
          "*.cmake", "*.ninja", "dockerfile", "requirements.txt", "*.toml", "*.lock", "go.mod",
          "go.sum", "package*.json", "pom.xml", "*.gradle*", "gradlew*", "*.iml", "*.sln", "*.cbp",
          "*.*proj", "*.vcxproj.*", "*.depend", "*.layout", "*.dev", "*.lpi", "*.lps", "*.y*ml",
          "*.properties", "*.ini", "*.cfg", "*.bat", "build.sh", "run.sh")},
    {FILE_PRODUCT, LIST("a.out", "*.exe", "*.o", "*.obj", "*.a", "*.so", "*.dll", "*.gch",
                        "*.class", "*.jar", "*.pyc", "*.pdb", "*.ilk", "*.ppu", "*.log", "core")},
    {FILE_TEST_DATA, LIST("*.in", "*.out", "*.ans", "input*.txt", "output*.txt")},
    {FILE_DOCUMENT,
     LIST("*.md", "*.txt", "*.pdf", "*.doc", "*.docx", "*.odt", "*.rtf", "*.tex", "*.html", "*.png",
          "*.jpg", "*.jpeg", "*.gif", "*.svg", "*.csv", "*.json", "*.xml", "*.dat")},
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
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (fits(kinds[i].patterns, path_name(name), FNM_CASEFOLD))
            return kinds[i].kind;
    }
    return *path_extension(name) ? FILE_UNKNOWN : FILE_PRODUCT;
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
