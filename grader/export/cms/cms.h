/* What the files of the writer of CMS's Italian format share. */
#pragma once

#include "export/writer.h"

/* tests.c: writes input/ and output/, and adds the keys that score them to task.yaml. */
bool cms_write_tests(struct writer *writer, struct buffer *yaml);

/* tools.c: writes check/. */
bool cms_write_tools(struct writer *writer);

/* Text in double quotes, as YAML reads it. In the writer's arena. */
const char *cms_quoted(struct writer *writer, const char *text);
