/* The crates that the user's Cargo has downloaded, for a build that has no network. */
#pragma once

#include "compile/toolchain.h"

/* Shows them read-only, and nothing else of that folder, which may hold credentials. */
void cargo_home_show(struct toolchain *toolchain);
