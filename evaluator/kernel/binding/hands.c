// One hand, or one showdown, in each call. `score` and `winners` take the arguments
//
//     (a dict of tables by the game's name, the cards or the hands, the board, the game's name)
//
// and return None to leave the call to Python, if anything about it is unusual or wrong.
#include "cards.h"

enum { RATINGS = 1 << 16 };

// What it takes to score a hand of one game. Python holds it in a capsule.
typedef struct {
    Rules rules;
    uint64_t sizes;            // bit 6 * own + board is set if so many cards make a hand
    PyObject *make_score;      // takes a signed rating
    PyObject *scores[RATINGS]; // by unsigned rating; null until a hand has had that rating
} GameTable;

static void free_table(PyObject *capsule) {
    GameTable *table = PyCapsule_GetPointer(capsule, NULL);
    for (int rating = 0; rating < RATINGS; rating++)
        Py_XDECREF(table->scores[rating]);
    Py_DECREF(table->make_score);
    PyMem_Free(table);
}

FUNCTION(make_game_table) {
    Setup setup;
    unsigned long long sizes;
    PyObject *make_score;
    if (!PyArg_ParseTuple(args, "O&KO", as_setup, &setup, &sizes, &make_score))
        return NULL;
    GameTable *table = PyMem_Calloc(1, sizeof *table);
    if (!table)
        return PyErr_NoMemory();
    table->rules = setup.rules;
    table->sizes = sizes;
    PyObject *capsule = PyCapsule_New(table, NULL, free_table);
    if (!capsule)
        PyMem_Free(table);
    else
        table->make_score = Py_NewRef(make_score);
    return capsule;
}

// Python never removes a table from the dict, so the result stays good for the whole call.
INLINE GameTable *find_table(PyObject *tables, PyObject *name) {
    PyObject *capsule = PyDict_GetItemWithError(tables, name);
    return capsule ? PyCapsule_GetPointer(capsule, NULL) : NULL;
}

INLINE bool is_legal(const GameTable *table, const CardId *cards, int own, int board) {
    uint64_t taken = ((uint64_t)1 << table->rules.first_card) - 1; // not in the deck
    uint64_t clashes = 0;
    for (int i = 0; i < own + board; i++) {
        uint64_t card = (uint64_t)1 << cards[i];
        clashes |= taken & card;
        taken |= card;
    }
    bool is_legal_size = table->sizes >> ((MAX_BOARD + 1) * own + board) & 1;
    return is_legal_size && !clashes;
}

typedef struct {
    CardId cards[MAX_BOARD];
    int count;
} BoardIds;

// The unsigned rating of a player's cards with the board, or DECLINED.
INLINE int rating_of(const GameTable *table, PyObject *hand, const BoardIds *board) {
    CardId cards[MAX_OWN + MAX_BOARD];
    int own = ids_of(hand, cards, MAX_OWN);
    if (own == DECLINED)
        return DECLINED;
    memcpy(cards + own, board->cards, MAX_BOARD);
    if (!is_legal(table, cards, own, board->count))
        return DECLINED;
    return rate_hand(&table->rules, own, board->count, cards);
}

INLINE bool read_board(PyObject *given, BoardIds *board) {
    *board = (BoardIds){0};
    board->count = ids_of(given, board->cards, MAX_BOARD);
    return board->count != DECLINED;
}

NOINLINE bool add_score(GameTable *table, int rating) {
    PyObject *made = PyObject_CallFunction(table->make_score, "i", rating + INT16_MIN);
    if (!made)
        return false;
    if (table->scores[rating]) // another thread has added it meanwhile
        Py_DECREF(made);
    else
        table->scores[rating] = made;
    return true;
}

// The hand's Score, from the game's table.
FAST_FUNCTION(score) {
    if (count != 4)
        return PyErr_Format(PyExc_TypeError, "the kernel needs four arguments");
    GameTable *table = find_table(args[0], args[3]);
    BoardIds board;
    if (!table || !read_board(args[2], &board))
        return decline();
    int rating = rating_of(table, args[1], &board);
    if (rating == DECLINED)
        return decline();
    if (RARELY(!table->scores[rating]) && !add_score(table, rating))
        return NULL;
    return Py_NewRef(table->scores[rating]);
}

// A list of the players whose rating is the best.
static PyObject *list_winners(const int *ratings, int players) {
    int best = 0;
    for (int player = 0; player < players; player++)
        if (ratings[player] > best)
            best = ratings[player];
    int64_t winners[MAX_PLAYERS];
    int count = 0;
    for (int player = 0; player < players; player++)
        if (ratings[player] == best)
            winners[count++] = player;
    return row_of(winners, count, false);
}

// The players who take or share the pot.
FAST_FUNCTION(winners) {
    if (count != 4)
        return PyErr_Format(PyExc_TypeError, "the kernel needs four arguments");
    PyObject *hands = args[1];
    const GameTable *table = find_table(args[0], args[3]);
    BoardIds board;
    if (!table || !is_list_or_tuple(hands) || !read_board(args[2], &board))
        return decline();
    Py_ssize_t players = Py_SIZE(hands);
    if (players == 0 || players > MAX_PLAYERS)
        return decline();

    int ratings[MAX_PLAYERS];
    for (int player = 0; player < players; player++) {
        PyObject *hand = Py_XNewRef(item_at(hands, player));
        ratings[player] = hand ? rating_of(table, hand, &board) : DECLINED;
        Py_XDECREF(hand);
        if (ratings[player] == DECLINED)
            return decline();
    }
    return list_winners(ratings, players);
}

PyMethodDef hand_methods[] = {
    METHOD(make_game_table), FAST_METHOD(score), FAST_METHOD(winners), {0}};
