// Reading, scoring and dealing rounds. ../files.py describes the arguments.
#include "binding.h"

#include "../loops/file/ascii.h"

#define BYTES(text) &(text).start, &(text).length // the two arguments of "y#"

static uint64_t as_bits(Text numbers) {
    uint64_t bits = 0;
    for (int i = 0; i < numbers.length; i++)
        bits |= (uint64_t)1 << numbers.start[i] % 64;
    return bits;
}

static int as_layout(PyObject *tuple, Layout *layout) {
    Text order, boundaries, fields, ignored, labelled, labels, names, header;
    if (!PyArg_ParseTuple(tuple, "y#y#bby#y#y#ppy#y#y#y#", BYTES(order), BYTES(boundaries),
                          &layout->field_count, &layout->delimiter, BYTES(fields), BYTES(ignored),
                          BYTES(labelled), &layout->only_other_names, &layout->is_json,
                          BYTES(labels), BYTES(names), BYTES(layout->above), BYTES(header)) ||
        !require(order.length <= DECK_SIZE && fields.length <= DECK_SIZE, "at most a deck"))
        return false;
    for (int i = 0; i < DECK_SIZE && labels.length; i++)
        layout->labels[i] = take_line(&labels);
    while (names.length && layout->other_name_count < MOST_NAMES)
        layout->other_names[layout->other_name_count++] = take_line(&names);
    layout->labelled_cards = as_bits(labelled);
    layout->boundaries = as_bits(boundaries);
    layout->has_header = header.length > 0;
    layout->header_checksum = letter_checksum(header);
    for (int i = 0; i < order.length; i++)
        layout->order[i] = order.start[i] % DECK_SIZE;
    memcpy(layout->fields, fields.start, fields.length);
    for (int i = 0; i < ignored.length; i++) {
        int field = ignored.start[i] % 128;
        layout->ignored[field / 8] |= 1 << field % 8;
    }
    return true;
}

static int as_flags(PyObject *tuple, ReaderFlags *flags) {
    return PyArg_ParseTuple(tuple, "ppppy#", &flags->counts_bad, &flags->counts_shared,
                            &flags->strict, &flags->comments, BYTES(flags->is_letter));
}

static PyObject *from_totals(const Totals *totals, const Rules *rules) {
    int players = rules->shape.players;
    int category_rows = totals->breakdown ? players : 0;
    return Py_BuildValue(
        "NN", table_of(totals->outcomes, players, outcome_count(rules), MAX_OUTCOMES, false),
        table_of(totals->categories, category_rows, CATEGORIES, CATEGORIES, false));
}

// Reads a block in memory or, if that is empty, a byte range of a file.
FUNCTION(read_rounds) {
    Setup setup;
    Reader reader = {0};
    Totals totals = {0};
    ByteRange range;
    BUFFER block = {0}, cards = {0}, line_numbers = {0};
    if (!PyArg_ParseTuple(args, "O&y*(LLL)w*w*LO&O&p", as_setup, &setup, &block, &range.file,
                          &range.start, &range.stop, &cards, &line_numbers, &reader.line, as_layout,
                          &reader.layout, as_flags, &reader.flags, &totals.breakdown))
        return NULL;
    size_t capacity = cards.len / cards_in_round(setup.rules.shape);
    bool keeps_rounds = line_numbers.len > 0;
    if (keeps_rounds && !require(line_numbers.len / sizeof(int64_t) >= capacity, "room"))
        return NULL;
    reader.rules = setup.rules;
    reader.rounds = (Rounds){.cards = cards.buf, .stride = capacity};
    reader.line_numbers = keeps_rounds ? line_numbers.buf : NULL;
    reader.totals = keeps_rounds ? NULL : &totals;

    long long n_bytes;
    if (block.len) {
        WITHOUT_GIL(n_bytes = read_block(setup.engine, &reader, (Text){block.buf, block.len}));
    } else {
        WITHOUT_GIL(n_bytes = read_byte_range(setup.engine, &reader, range));
    }
    long long n_rounds = keeps_rounds ? (int64_t)reader.rounds.count : totals.rounds;
    PyObject *scored = keeps_rounds ? Py_NewRef(Py_None) : from_totals(&totals, &setup.rules);
    return Py_BuildValue("LLLLLLLN", n_bytes, n_rounds, reader.line, reader.bad, reader.shared,
                         reader.fixed_width_lines, reader.euler_lines, scored);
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
    Py_ssize_t column_bytes = 3 * setup.rules.shape.players * count * sizeof(int16_t);
    if (!require(rounds.count <= rounds.stride, "a card for each round") ||
        !require(!columns.len || columns.len == column_bytes, "room"))
        return NULL;
    int16_t *results = columns.len ? columns.buf : NULL;
    WITHOUT_GIL(setup.engine->score(&setup.rules, rounds, &totals, results));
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
