/* The reader of each format. It starts with reader->top listed and the default limits set. */
#pragma once

#include "package/reader.h"

bool native_read(struct reader *reader);
bool plain_read(struct reader *reader);
bool polygon_read(struct reader *reader);
bool kattis_matches(struct reader *reader);
bool kattis_read(struct reader *reader);
bool tps_matches(struct reader *reader);
bool tps_read(struct reader *reader);
bool cms_matches(struct reader *reader);
bool cms_read(struct reader *reader);
bool hydro_matches(struct reader *reader);
bool hydro_read(struct reader *reader);
bool dmoj_read(struct reader *reader);
bool sinol_matches(struct reader *reader);
bool sinol_read(struct reader *reader);
bool classroom_matches(struct reader *reader);
bool classroom_read(struct reader *reader);
bool vpl_read(struct reader *reader);
bool autograder_matches(struct reader *reader);
bool autograder_read(struct reader *reader);
bool lemon_matches(struct reader *reader);
bool lemon_read(struct reader *reader);
bool lemon_parts(struct reader *reader, struct list *names);
bool unknown_config_matches(struct reader *reader);
bool unknown_config_refuse(struct reader *reader);
bool foreign_matches(struct reader *reader);
bool foreign_refuse(struct reader *reader);
/* Whether a file, named in place of a folder, is of a format that is refused; the error says so. */
bool foreign_refuses_file(struct reader *reader, const char *path);

bool atcoder_matches(struct reader *reader);
bool atcoder_read(struct reader *reader);
