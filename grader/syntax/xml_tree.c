/* XML files as trees of elements, built from expat's events. */
#include "syntax/xml_tree.h"

#include "base/clean_text.h"
#include "base/encoding.h"
#include "base/library.h"
#include "base/text.h"

#include <expat.h>

enum { DEEPEST = 64, LARGEST_FILE = 16 * 1024 * 1024 };

#define FUNCTIONS(X)                                                                               \
    X(ErrorString)                                                                                 \
    X(GetCurrentLineNumber)                                                                        \
    X(GetErrorCode)                                                                                \
    X(Parse)                                                                                       \
    X(ParserCreate)                                                                                \
    X(ParserFree)                                                                                  \
    X(SetCharacterDataHandler)                                                                     \
    X(SetElementHandler)                                                                           \
    X(SetStartDoctypeDeclHandler)                                                                  \
    X(SetUserData)                                                                                 \
    X(StopParser)

#define POINTER(name) __typeof__(XML_##name) *(name);
#define ROW(name) {"XML_" #name, (void *)&expat.name},

static struct {
    FUNCTIONS(POINTER)
} expat;
static const struct library_function functions[] = {FUNCTIONS(ROW)};
static struct library library = {LIBEXPAT_SONAME, functions, COUNT_OF(functions), false};

struct parsing {
    struct arena *arena;
    XML_Parser parser;
    struct xml *open;
    int depth;
    struct buffer text;
    const char *refusal;
};

static void drop_parsing(struct parsing *parsing)
{
    expat.ParserFree(parsing->parser);
    buffer_free(&parsing->text);
}

static void refuse(struct parsing *parsing, const char *reason)
{
    parsing->refusal = reason;
    expat.StopParser(parsing->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    struct parsing *parsing = context;
    struct xml *parent = parsing->open;
    struct xml *element = arena_alloc(parsing->arena, sizeof *element);
    element->name = arena_text(parsing->arena, name);
    element->attributes = *attributes ? arena_list(parsing->arena, attributes) : NULL;
    element->parent = parent;
    *(parent->last ? &parent->last->next : &parent->first) = element;
    parsing->open = parent->last = element;
    parsing->text.length = 0;
    if (++parsing->depth > DEEPEST)
        refuse(parsing, "nested more than 64 deep");
}

static void on_end(void *context, const char *name)
{
    (void)name;
    struct parsing *parsing = context;
    struct buffer *text = &parsing->text;
    parsing->open->text = text->length ? arena_text(parsing->arena, text_trim(text->bytes)) : "";
    text->length = 0;
    parsing->open = parsing->open->parent;
    parsing->depth--;
}

static void on_text(void *context, const char *text, int length)
{
    buffer_add(&((struct parsing *)context)->text, text, (size_t)length);
}

static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_declarations)
{
    (void)name, (void)system, (void)public;
    if (has_declarations)
        refuse(context, "entity declarations are not read; remove the DOCTYPE");
}

bool xml_load(const char *path, struct arena *arena, const struct xml **root, struct error *err)
{
    SCOPED(buffer_free) struct buffer content = {0};
    if (!clean_text_read(path, LARGEST_FILE, &content, err))
        return false;
    if (!library_load(&library, err))
        return false;
    size_t blanks = strspn(buffer_text(&content), BLANKS);
    const char *bytes = buffer_text(&content) + blanks;
    size_t length = content.length - blanks;
    struct xml *document = arena_alloc(arena, sizeof *document);
    /* Editors change a file's encoding and leave its declaration as it was. */
    SCOPED(drop_parsing)
    struct parsing parsing = {
        .arena = arena,
        .parser = expat.ParserCreate(utf8_span(bytes, length) == length ? "UTF-8" : "ISO-8859-1"),
        .open = document};
    if (!parsing.parser)
        out_of_memory();
    expat.SetUserData(parsing.parser, &parsing);
    expat.SetElementHandler(parsing.parser, on_start, on_end);
    expat.SetCharacterDataHandler(parsing.parser, on_text);
    expat.SetStartDoctypeDeclHandler(parsing.parser, on_doctype);
    if (expat.Parse(parsing.parser, bytes, (int)length, XML_TRUE) != XML_STATUS_OK)
        return fail(err, 0, "%s: line %lu: %s%s", path,
                    (unsigned long)expat.GetCurrentLineNumber(parsing.parser),
                    parsing.refusal ? "" : "not valid XML: ",
                    parsing.refusal ? parsing.refusal
                                    : expat.ErrorString(expat.GetErrorCode(parsing.parser)));
    *root = document->first;
    return true;
}

static const struct xml *first_named(const struct xml *element, const char *name)
{
    while (element && !text_is(element->name, name))
        element = element->next;
    return element;
}

const struct xml *xml_child(const struct xml *element, const char *name)
{
    return element ? first_named(element->first, name) : NULL;
}

const struct xml *xml_next(const struct xml *element)
{
    return element ? first_named(element->next, element->name) : NULL;
}

const char *xml_attribute(const struct xml *element, const char *name)
{
    for (const char *const *at = element ? element->attributes : NULL; at && *at; at += 2) {
        if (text_is(*at, name))
            return at[1];
    }
    return NULL;
}

const char *xml_child_text(const struct xml *element, const char *name)
{
    const struct xml *child = xml_child(element, name);
    return child ? child->text : NULL;
}
