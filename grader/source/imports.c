/* Import statements, read loosely: naming a file too many does no harm, as none is compiled
 * unasked. */
#include "source/imports.h"

#include "base/path.h"
#include "base/text.h"

#include <ctype.h>
#include <regex.h>

/* Adds what the last group of `pattern` holds, for each match. */
static void find_all(const char *pattern, int flags, const char *code, struct list *found)
{
    enum { MOST_GROUPS = 4 };
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_NEWLINE | flags) != 0)
        out_of_memory();
    regoff_t length = (regoff_t)strlen(code);
    regmatch_t groups[MOST_GROUPS] = {{0, length}};
    while (regexec(&regex, code, MOST_GROUPS, groups, REG_STARTEND) == 0) {
        regmatch_t last = groups[regex.re_nsub];
        list_take(found, xstrndup(code + last.rm_so, (size_t)(last.rm_eo - last.rm_so)));
        groups[0] = (regmatch_t){groups[0].rm_eo, length};
    }
    regfree(&regex);
}

static void add_each_ending(const char *folder, const char *stem, const char *const *endings,
                            struct list *files)
{
    EACH (ending, endings)
        list_take(files, xformat("%s/%s%s", folder, stem, *ending));
}

/* In a folder of solutions, queue.py is likelier to be the solution to "Queue" than a module. */
static bool is_standard_python(const char *module)
{
    static const char names[] =
        " abc array ast base64 bisect calendar cmath code collections copy csv ctypes dataclasses "
        "datetime decimal difflib enum fileinput fractions functools gc graphlib hashlib heapq io "
        "itertools json keyword locale math numbers numpy operator os pathlib pickle platform "
        "pprint queue random re resource secrets select signal statistics string struct sys "
        "textwrap threading time token traceback types typing zlib ";
    SCOPED(drop_text) char *word = xformat(" %.*s ", (int)strcspn(module, "."), module);
    return strstr(names, word) != NULL;
}

/* Importing a.b runs a as well. Each dot at the start is a step up from the importing file. */
static void add_python_module(const char *importer, const char *module, struct list *files)
{
    size_t dots = strspn(module, ".");
    if (!dots && is_standard_python(module))
        return;
    char *folder = xstrdup(dots ? importer : ".");
    for (size_t i = 0; i < dots; i++) {
        SCOPED(drop_text) char *inner = folder;
        folder = path_parent(inner);
    }
    SCOPED(list_free) struct list steps = {0};
    list_split(&steps, module, ".");
    EACH (step, steps.items) {
        add_each_ending(folder, *step, LIST(".py", "/__init__.py"), files);
        SCOPED(drop_text) char *outer = folder;
        folder = path_join(outer, *step);
    }
    free(folder);
}

/* `names` is "a, b as c": each is imported from `package`, which may be "". */
static void add_python_modules(const char *importer, const char *package, const char *names,
                               struct list *files)
{
    SCOPED(list_free) struct list items = {0};
    list_split(&items, names, ",()");
    EACH (item, items.items) {
        const char *name = *item + strspn(*item, BLANKS);
        SCOPED(drop_text)
        char *module = xformat("%s%s%.*s", package, *package && !text_ends(package, ".") ? "." : "",
                               (int)strcspn(name, BLANKS), name);
        add_python_module(importer, module, files);
    }
}

static void list_python(const char *importer, const char *code, struct list *files)
{
    SCOPED(list_free) struct list plain = {0};
    SCOPED(list_free) struct list froms = {0};
    find_all("(^|[:;])[ \t]*import[ \t]+([^#;]*)", 0, code, &plain);
    EACH (names, plain.items)
        add_python_modules(importer, "", *names, files);
    find_all("(^|[:;])[ \t]*from[ \t]+([^ \t#;]+[ \t]+import[ \t]*[(][[:alnum:][:space:]_,]*|"
             "[^ \t#;]+[ \t]+import[^#;]*)",
             0, code, &froms);
    EACH (statement, froms.items) {
        size_t length = strcspn(*statement, BLANKS);
        SCOPED(drop_text) char *package = xstrndup(*statement, length);
        add_python_modules(importer, package,
                           strstr(*statement + length, "import") + strlen("import"), files);
    }
}

/* A class of the same package needs no import, so any name may be one. */
static void list_java(const char *importer, const char *code, struct list *files)
{
    SCOPED(drop_text) char *folder = path_parent(importer);
    SCOPED(list_free) struct list declared = {0};
    SCOPED(list_free) struct list names = {0};
    find_all("\\<(class|interface|enum|record)[[:space:]]+(\\w+)", 0, code, &declared);
    find_all("\\<([A-Z]\\w*)", 0, code, &names);
    list_sort(&names, strcmp);
    EACH (name, names.items) {
        if ((!name[1] || !text_is(*name, name[1])) && !list_has(declared.items, *name))
            add_each_ending(folder, *name, LIST(".java"), files);
    }
}

static void list_rust(const char *importer, const char *code, struct list *files)
{
    SCOPED(drop_text) char *folder = path_parent(importer);
    SCOPED(drop_text) char *stem = path_stem(importer);
    SCOPED(drop_text) char *own_folder = path_join(folder, stem);
    SCOPED(list_free) struct list names = {0};
    find_all("\\<mod[ \t]+(\\w+)[ \t]*;", 0, code, &names);
    EACH (name, names.items) {
        add_each_ending(folder, *name, LIST(".rs", "/mod.rs"), files);
        add_each_ending(own_folder, *name, LIST(".rs", "/mod.rs"), files);
    }
}

static void list_pascal(const char *importer, const char *code, struct list *files)
{
    (void)importer;
    SCOPED(list_free) struct list clauses = {0};
    SCOPED(list_free) struct list names = {0};
    find_all("\\<uses[[:space:]]+([[:alnum:][:space:]_,]+);", REG_ICASE, code, &clauses);
    EACH (clause, clauses.items)
        list_split(&names, *clause, "," BLANKS);
    EACH (name, names.items) {
        SCOPED(drop_text) char *lower = xstrdup(*name);
        for (char *at = lower; *at; at++)
            *at = (char)tolower((unsigned char)*at);
        add_each_ending(".", *name, LIST(".pas", ".pp"), files);
        add_each_ending(".", lower, LIST(".pas", ".pp"), files);
    }
}

static void list_haskell(const char *importer, const char *code, struct list *files)
{
    (void)importer;
    SCOPED(list_free) struct list names = {0};
    find_all("^import[ \t]+(qualified[ \t]+)?([A-Z][[:alnum:]_.]*)", 0, code, &names);
    EACH (name, names.items) {
        SCOPED(drop_text) char *stem = text_replace(*name, ".", "/");
        add_each_ending(".", stem, LIST(".hs"), files);
    }
}

/* The pattern's last group is a path from the importing file. */
static void list_paths(const char *pattern, const char *const *endings, const char *importer,
                       const char *code, struct list *files)
{
    SCOPED(drop_text) char *folder = path_parent(importer);
    SCOPED(list_free) struct list names = {0};
    find_all(pattern, 0, code, &names);
    EACH (name, names.items)
        add_each_ending(folder, *name, endings, files);
}

static void list_javascript(const char *importer, const char *code, struct list *files)
{
    list_paths("\\<(require|import|from)[ \t(]*[\"'](\\.\\.?/[^\"']+)[\"']",
               LIST("", ".js", "/index.js"), importer, code, files);
}

static void list_ruby(const char *importer, const char *code, struct list *files)
{
    list_paths("\\<require_relative[ \t(]*[\"']([^\"']+)[\"']", LIST("", ".rb"), importer, code,
               files);
}

static void list_php(const char *importer, const char *code, struct list *files)
{
    list_paths("\\<(include|require)[^;\"']*[\"']([^\"']+)[\"']", LIST(""), importer, code, files);
}

const struct import_syntax *import_syntax_find(const char *name)
{
    static const struct import_syntax syntaxes[] = {
        {"python", list_python}, {"java", list_java},
        {"rust", list_rust},     {"javascript", list_javascript},
        {"pascal", list_pascal}, {"haskell", list_haskell},
        {"ruby", list_ruby},     {"php", list_php},
    };
    for (size_t i = 0; name && i < COUNT_OF(syntaxes); i++) {
        if (text_is(syntaxes[i].name, name))
            return &syntaxes[i];
    }
    return NULL;
}
