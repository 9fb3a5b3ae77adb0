/* What the parts of the Polygon reader share. */
#pragma once

#include "package/reader.h"
#include "syntax/xml_tree.h"

/* polygon.c */

/* The language of a source's type, such as cpp.g++17; NULL if it has none. */
const char *polygon_language(struct reader *reader, const char *type);

/* resources.c */

/* Makes drivers of the <resources> that are built with every solution. */
bool polygon_read_drivers(struct reader *reader, const struct xml *resources);
/* Gives a tool those that it needs. `role` is an asset's name, such as "checker". */
void polygon_add_resources(struct reader *reader, const struct xml *resources, const char *role,
                           struct source *tool);

/* tests.c */

/* Reads the limits, tests and groups of a <testset>, once the programs are known. */
bool polygon_read_tests(struct reader *reader, const struct xml *testset);
/* Reads the cases in the <testset> of a <checker> or <validator>. */
bool polygon_read_own_tests(struct reader *reader, const struct xml *tool);
