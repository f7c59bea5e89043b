// Every loop, for the engine whose primitives were defined before this file was included.
#pragma once

#include "equity/enumerate.h"
#include "equity/sample.h"
#include "equity/sweep.h"
#include "file/reader.h"
#include "file/scorer.h"
#include "hand/arrays.h"
#include "hand/census.h"

#define ENGINE(name)                                                                               \
    {name, read_lines, score_rounds, narrow_ids, rate_rows, count_hands, enumerate, sweep, sample}
