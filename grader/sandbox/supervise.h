/* Watching one program from its start to its end. */
#pragma once

#include "sandbox/supervisor.h"

/* When this returns, no process of the run is left. It may close the request's streams. */
bool supervise(struct supervisor *supervisor, struct supervisor_request *request,
               struct run_facts *facts, struct error *err);
