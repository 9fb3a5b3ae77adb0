/* Commands that only install something. There is no network, so the thing has to be here. */
#include "package/course/course.h"

#include "base/path.h"
#include "base/text.h"

#include <ctype.h>
#include <glob.h>

enum { DEEPEST_LIST = 8 };

static bool any_file(const char *pattern)
{
    glob_t found = {0};
    bool any = glob(pattern, GLOB_BRACE | GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    return any;
}

/* A package's name as a pattern that minds neither letter case nor the kind of dash. */
static bool has_python_package(const char *name)
{
    SCOPED(buffer_free) struct buffer pattern = {0};
    buffer_add_text(&pattern, "/usr/{,local/}lib{,64}/python3*/{dist,site}-packages/");
    for (; *name; name++) {
        unsigned char letter = (unsigned char)*name;
        if (isalnum(letter))
            buffer_format(&pattern, "[%c%c]", tolower(letter), toupper(letter));
        else
            buffer_add_text(&pattern, "[-_.]");
    }
    buffer_add_text(&pattern, "{-[0-9]*,.egg}-info");
    return any_file(pattern.bytes);
}

static bool need_python_package(struct reader *reader, const char *requirement)
{
    /* Those that install, and those whose work the grader does itself. */
    static const char *const needless[] = {
        "pip",          "setuptools", "wheel", "virtualenv", "gradescope-utils", "gradescope_utils",
        "subprocess32", NULL};
    SCOPED(drop_text) char *name = xstrndup(requirement, strcspn(requirement, BLANKS "<>=!~[;@"));
    if (list_has_in_any_case(needless, name) || list_has(LIST("", ".", "./"), name) ||
        has_python_package(name))
        return true;
    return fail(reader->err, 0,
                "it installs the Python package %s, which this machine lacks; install it for "
                "/usr/bin/python3 (Debian may have python3-%s), or remove it if no test needs it",
                name, name);
}

static bool check_pip_words(struct reader *reader, const char *const *words, int depth);

/* A list that the teacher lacks is the students' own, or is asked for only if it is there. */
static bool check_requirements(struct reader *reader, const char *name, int depth)
{
    const char *path = course_find(reader, name);
    struct lines lines;
    if (!path || depth > DEEPEST_LIST)
        return true;
    if (!reader_lines(reader, path, &lines))
        return false;
    for (char *line; (line = lines_next(&lines));) {
        const char *const *words = reader_words(reader, strsep(&line, "#"));
        if (words && !(**words == '-' ? check_pip_words(reader, words, depth + 1)
                                      : need_python_package(reader, *words)))
            return fail_in(reader->err, "%s", lines_place(reader->arena, &lines));
    }
    return true;
}

static bool check_pip_words(struct reader *reader, const char *const *words, int depth)
{
    EACH (word, words) {
        if (list_has(LIST("-r", "--requirement"), *word) && word[1]) {
            if (!check_requirements(reader, *++word, depth))
                return false;
        } else if (list_has(LIST("-i", "--index-url", "--extra-index-url", "-t", "--target", "-c"),
                            *word) &&
                   word[1]) {
            word++;
        } else if (**word != '-' && !need_python_package(reader, *word)) {
            return false;
        }
    }
    return true;
}

static bool need_system_package(struct reader *reader, const char *package)
{
    /* What counts as the package: the first row that its name starts with. "" asks for nothing. */
    static const char *const programs[][2] = {{"python3-pip", ""},    {"python3-venv", ""},
                                              {"python3-dev", ""},    {"python-is-", ""},
                                              {"python-pip", ""},     {"maven", ""},
                                              {"gradle", ""},         {"openjdk-", "javac"},
                                              {"default-j", "javac"}, {"build-essential", "g++"}};
    SCOPED(drop_text) char *name = xstrndup(package, strcspn(package, "=:/*?[{\\"));
    const char *program = name;
    for (size_t i = 0; i < COUNT_OF(programs) && program == name; i++)
        program = text_starts(name, programs[i][0]) ? programs[i][1] : name;
    SCOPED(drop_text)
    char *pattern = xformat("{/usr/bin/%s,/var/lib/dpkg/info/%s{,:*}.list}", program, name);
    return any_file(pattern) ||
           fail(reader->err, 0, "it installs %s, which this machine lacks; install it", name);
}

static bool check_apt_words(struct reader *reader, const char *const *words)
{
    bool installs = false;
    EACH (word, words) {
        if (installs && **word != '-' && !need_system_package(reader, *word))
            return false;
        installs |= text_is(*word, "install");
    }
    return true;
}

static bool check_npm(struct reader *reader, const char *const *words)
{
    SCOPED(drop_json) cJSON *manifest = NULL;
    const char *path = NULL, *name = NULL;
    if (!reader_json(reader, "package.json", &path, &manifest))
        return false;
    EACH (word, words)
        name = name || **word == '-' ? name : *word;
    EACH (key, LIST("dependencies", "devDependencies")) {
        EACH_ITEM (item, json_member(manifest, *key))
            name = name ? name : item->string;
    }
    return !name || fail(reader->err, 0,
                         "it installs the npm package %s, and tests have no network; npm's "
                         "packages are not supported",
                         name);
}

bool installs_check(struct reader *reader, const struct shell_part *part, bool *installs)
{
    const char *const *words = course_module_words(part);
    const char *program = *words ? path_name(*words) : "",
               *verb = *words && words[1] ? words[1] : "";
    *installs = true;
    SCOPED(drop_text) char *unversioned = xstrndup(program, strcspn(program, DIGITS));
    if (text_is(unversioned, "pip"))
        return !list_has(words, "install") ||
               check_pip_words(reader, words + 1 + text_is(verb, "install"), 0);
    if (list_has(LIST("apt", "apt-get"), program))
        return check_apt_words(reader, words + 1);
    if (text_is(program, "npm") && list_has(LIST("install", "i", "ci"), verb))
        return check_npm(reader, words + 2);
    /* The packages are the system's, so an environment for them is not needed. */
    *installs = list_has(LIST("venv", "virtualenv", "ensurepip"), program) ||
                (list_has(LIST("source", "."), program) && text_ends(verb, "bin/activate"));
    return true;
}
