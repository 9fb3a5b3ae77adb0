/* XML files as trees of elements. */
#pragma once

#include "base/arena.h"

struct xml {
    const char *name;
    const char *const *attributes; /* name, value, name, value, ... */
    const char *text;              /* after its last child, trimmed */
    struct xml *parent, *first, *last, *next;
};

/* Refuses entity declarations and nesting past 64. Errors name the file. */
bool xml_load(const char *path, struct arena *arena, const struct xml **root, struct error *err);

/* These take NULL for an element, and give NULL for what is absent. */
const struct xml *xml_child(const struct xml *element, const char *name);
/* The next sibling with the same name. */
const struct xml *xml_next(const struct xml *element);
const char *xml_attribute(const struct xml *element, const char *name);
const char *xml_child_text(const struct xml *element, const char *name);

/* Declares `child` as each element called `name` in `element` in turn. */
#define EACH_CHILD(child, element, name)                                                           \
    for (const struct xml *(child) = xml_child((element), (name)); (child);                        \
         (child) = xml_next(child))
