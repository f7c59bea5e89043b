// Every loop, for the engine whose primitives were defined before this file was included.
#pragma once

// clang-format off: each file builds on those above it.
#include "strength.h"
#include "rating.h"
#include "judge.h"
#include "duel.h"
#include "scan.h"
#include "rate.h"
#include "census.h"
#include "boards.h"
#include "enumerate.h"
#include "sweep.h"
#include "draws.h"
#include "sample.h"
// clang-format on

#define ENGINE(name)                                                                               \
    {name, scan_lines, narrow_ids, rate_rows, count_hands, enumerate, sweep, sample}
