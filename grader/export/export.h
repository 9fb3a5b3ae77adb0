/* The formats that a problem can be written in. */
#pragma once

#include "export/writer.h"

/* Fills the writer's folder, and names each thing that the format cannot express; or refuses. */
typedef bool package_writer(struct writer *writer);

package_writer cms_write, kattis_write, domjudge_write;

/* The error lists the formats that can be written. */
bool export_find_writer(const char *format, package_writer **write, struct error *err);
/* A set of losses, from their names. Each text may hold several, with commas between them. */
bool export_find_losses(const char *const *names, unsigned *losses, struct error *err);
/* Refuses a package that would change a verdict or a score, except by the `allowed` losses. */
bool export_write(struct writer *writer, package_writer *write, unsigned allowed);
