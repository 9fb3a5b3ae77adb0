/* Writing a tree as YAML. */
#pragma once

#include "base/json.h"

/* A map, with a key on each line. A scalar from yaml_load() keeps its type. Heap. */
NEVER_NULL char *yaml_print(const cJSON *map);
