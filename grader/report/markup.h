/* Keeping text as text inside HTML and XML. */
#pragma once

#include <stdio.h>

/* For content or a quoted attribute. NULL is empty. */
void markup_text(const char *text, FILE *out);

/*
 * Streams that escape what passes through them into `out`; close them before writing to `out`
 * again. The first is for printable text, the second for JSON inside a script element.
 */
FILE *markup_text_stream(FILE *out);
FILE *markup_json_stream(FILE *out);
