// Reading, scoring and dealing rounds.
#include "binding.h"

static int as_layout(PyObject *tuple, Layout *layout) {
    Text order, fields, ignored;
    if (!PyArg_ParseTuple(tuple, "y#Kbby#y#", &order.start, &order.length, &layout->edges,
                          &layout->field_count, &layout->delimiter, &fields.start, &fields.length,
                          &ignored.start, &ignored.length))
        return false;
    for (int i = 0; i < order.length && i < DECK_SIZE; i++)
        layout->order[i] = order.start[i] % DECK_SIZE;
    memcpy(layout->fields, fields.start, fields.length < DECK_SIZE ? fields.length : DECK_SIZE);
    for (int i = 0; i < ignored.length; i++)
        layout->ignored[ignored.start[i] >> 3 & 15] |= 1 << (ignored.start[i] & 7);
    return true;
}

static int as_permits(PyObject *tuple, Reader *r) {
    return PyArg_ParseTuple(tuple, "pppppy#y#", &r->takes_rounds, &r->counts_skipped,
                            &r->counts_bad, &r->counts_shared, &r->strict, &r->header.start,
                            &r->header.length, &r->telltales.start, &r->telltales.length);
}

static PyObject *from_totals(const Totals *totals, const Rules *rules) {
    int players = rules->shape.players, broken_down = totals->breakdown ? players : 0;
    return Py_BuildValue(
        "NN", table_of(totals->outcomes, players, outcome_count(rules), MAX_OUTCOMES, false),
        table_of(totals->places, broken_down, CATEGORIES, CATEGORIES, false));
}

// Reads a block, or if that is empty, a stretch. With no room for line numbers, scores that too.
FUNCTION(read_rounds) {
    Setup setup;
    Reader reader = {0};
    Totals totals = {0};
    Stretch stretch;
    BUFFER block = {0}, cards = {0}, numbers = {0};
    if (!PyArg_ParseTuple(args, "O&y*(LLL)w*w*LO&O&p", as_setup, &setup, &block, &stretch.file,
                          &stretch.start, &stretch.stop, &cards, &numbers, &reader.line, as_layout,
                          &reader.layout, as_permits, &reader, &totals.breakdown))
        return NULL;
    reader.rules = setup.rules;
    reader.rounds = (Rounds){cards.buf, cards.len / cards_in_round(setup.rules.shape), 0};
    reader.numbers = numbers.len ? numbers.buf : NULL;
    if (!require(!numbers.len || numbers.len / sizeof(int64_t) >= reader.rounds.stride, "room"))
        return NULL;
    const uint8_t *text = block.buf;
    long long taken;
    WITHOUT_GIL(taken = block.len ? setup.engine->read(&reader, text, text + block.len) - text
                                  : read_stretch(setup.engine, &reader, stretch,
                                                 numbers.len ? NULL : &totals));
    PyObject *scored = totals.rounds ? from_totals(&totals, &setup.rules) : Py_NewRef(Py_None);
    return Py_BuildValue("LLLLLLLN", taken, (long long)(reader.rounds.count + totals.rounds),
                         reader.line, reader.skipped, reader.bad, reader.shared, reader.even_lines,
                         scored);
}

FUNCTION(score_rounds) {
    Setup setup;
    Totals totals = {0};
    BUFFER cards = {0}, columns = {0};
    Py_ssize_t count;
    if (!PyArg_ParseTuple(args, "O&y*npw*", as_setup, &setup, &cards, &count, &totals.breakdown,
                          &columns))
        return NULL;
    Rounds rounds = {cards.buf, cards.len / cards_in_round(setup.rules.shape), count};
    int players = setup.rules.shape.players;
    int16_t *wanted = columns.len ? columns.buf : NULL;
    if (!require(rounds.count <= rounds.stride && (!wanted || columns.len == 6 * players * count),
                 "room"))
        return NULL;
    WITHOUT_GIL(setup.engine->score(&setup.rules, rounds, &totals, wanted));
    return from_totals(&totals, &setup.rules);
}

FUNCTION(deal) {
    Setup setup;
    BUFFER text = {0};
    unsigned long long seed, first;
    if (!PyArg_ParseTuple(args, "O&KKw*", as_setup, &setup, &seed, &first, &text))
        return NULL;
    size_t rounds = text.len / (3 * cards_in_round(setup.rules.shape));
    WITHOUT_GIL(deal_rounds(&setup.rules, seed, first, rounds, text.buf));
    return Py_NewRef(Py_None);
}

PyMethodDef file_methods[] = {METHOD(read_rounds), METHOD(score_rounds), METHOD(deal), {0}};
