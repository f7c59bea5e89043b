// The types for reading, scoring and dealing the rounds of a file. files.py has the Python side.
#pragma once

#include "cards.h"

// Python reads any line that is longer, or has more fields.
enum { LONGEST_LINE = 1024, MAX_FIELDS = 126 };
enum { LONGEST_FIXED_WIDTH_LINE = 192, MOST_CARDS_IN_A_TITLE = 2 };
enum { MOST_NAMES = 4 * DECK_SIZE }; // a name for each card, in four cases of letter

typedef struct {
    const uint8_t *start;
    ptrdiff_t length;
} Text;

// Card c of round r is cards[c * stride + r], so a vector holds the same card of many rounds.
typedef struct {
    CardId *cards;
    size_t stride, count;
} Rounds;

// Which card of a line is whose. Fields count from 1.
typedef struct {
    uint8_t order[DECK_SIZE];     // for each card of a line, its position in the round
    uint64_t boundaries;          // bit n is set if a hand or a column may end after n cards
    uint8_t field_count;          // zero unless lines are cut into fields
    uint8_t delimiter;            // of fields, or else of hands; a space is any run of blanks
    uint8_t fields[DECK_SIZE];    // the field that each card must be in
    uint8_t ignored[16];          // a bit for each field that is not cards
    Text labels[DECK_SIZE];       // what the first round has before each card, if anything
    uint64_t labelled_cards;      // a bit for each card that must have its label
    int is_json;                  // then a label is the keys that lead to its card: "p1""cards"
    Text other_names[MOST_NAMES]; // those that the user gave, or the first round's unknown labels
    int other_name_count;
    int only_other_names; // the user gave the names, so ours do not count
    Text above;           // the titles and the header, which may come again
    bool has_header;
    uint32_t header_checksum; // its `letter_checksum`
} Layout;

// Which lines the kernel may deal with by itself. It returns the first bad or shared-card line to
// Python, which writes the note and sets the flag. Later ones are counted here.
typedef struct {
    int counts_bad, counts_shared;
    int strict;     // a shared card makes a line bad
    int comments;   // whether # starts a comment
    Text is_letter; // a byte for each code point; empty until a line has needed it
} ReaderFlags;

// What stands in for each byte of a character outside ASCII. Neither is part of any card.
enum { UNICODE_LETTER = 'x', UNICODE_MARK = 0x7F };

// A line that was read as a round. Any line is a round too if it differs only in its cards, and in
// the digits of JSON numbers or of the fields that are not cards.
typedef struct {
    int length;                      // with the line end; zero if there is no template yet
    uint8_t card_columns[DECK_SIZE]; // where each card of the round starts
    int digit_count;                 // the columns that may hold any digit
    uint8_t digit_columns[LONGEST_FIXED_WIDTH_LINE];
    int fixed_count; // all the other columns, and the bytes that they must hold
    uint8_t fixed_columns[LONGEST_FIXED_WIDTH_LINE], fixed_bytes[LONGEST_FIXED_WIDTH_LINE];
} Template;

// For each player, how many rounds had each outcome and each category.
typedef struct {
    int breakdown; // whether `categories` is wanted
    int64_t rounds;
    int64_t outcomes[MAX_PLAYERS][MAX_OUTCOMES];
    int64_t categories[MAX_PLAYERS][CATEGORIES]; // by the category's index in the game's order
} Totals;

// The lines with no round that have come since the last round. They are bad if another round
// follows. If none does before the kernel stops, it goes back and leaves them to Python.
typedef struct {
    const uint8_t *start;
    long long line_above, count;
} Footer;

// One call of the reader.
typedef struct {
    // What it is told.
    Rules rules;
    Layout layout;
    ReaderFlags flags;
    // What it finds.
    Rounds rounds;
    Totals *totals; // unless null, only a tally is wanted, and rounds may go straight into it
    int64_t *line_numbers; // unless null, gets each round's line number
    long long line;        // the number of the last line read
    long long bad, shared;
    long long fixed_width_lines, euler_lines; // how many took each of the faster paths
    Template template;
    Footer footer;
} Reader;

typedef struct {
    long long file, start, stop; // a file descriptor, and offsets in bytes
} ByteRange;

// A byte range that is mapped into memory. Its bytes may change at any time, so a reader must stay
// in bounds even if two looks at one byte disagree.
typedef struct {
    Text text;
    int slot;
} Window;

// Returns false if the range cannot be mapped, and has to be read.
bool map_window(ByteRange range, Window *window);
void unmap_window(Window window);

// What the tokenizer found in a line that the reader cannot take as a round.
typedef struct {
    Text text;
    const uint8_t *ascii; // the text as the tokenizer saw it
    int cards;
    bool is_comment;
    bool is_round; // it is a comment, but would be a round if its # were text
    bool is_wrong; // it is surely no round
} OtherLine;

typedef enum { PASSED_OVER, NO_ROUND, BAD_LINE, FOR_PYTHON } LineKind;
typedef enum { NO_NAME, NAME, NAME_OR_ROUND_NUMBER } NameKind;

LineKind classify_other_line(const Reader *reader, OtherLine line);
// Returns the line's # if only blanks come before it, and otherwise null.
const uint8_t *start_of_comment(Text line);
// Whether a name may start at this word.
NameKind name_at(const Reader *reader, const uint8_t *word, const uint8_t *end);
bool is_other_name_at(const Layout *layout, const uint8_t *word, const uint8_t *end);
// Whether a later line may be a header that changes the order of the cards.
bool may_be_header(const Reader *reader, Text line);
// Lines that have the same words, in any order, have the same checksum.
uint32_t letter_checksum(Text line);
// A row whose line breaks have been turned into spaces. It has none if it is left to Python.
typedef struct {
    int length, line_breaks;
} JoinedRow;

JoinedRow join_row(uint8_t delimiter, Text text, uint8_t copy[LONGEST_LINE]);
// Reads "As Ks", "AsKs" or "As, 10s". Returns the number of cards, or -1 for anything else.
int read_cards(const uint8_t *text, size_t length, CardId *cards, int room);
// Writes a seed's random rounds from round `first` on, as three bytes of text for each card.
void deal_rounds(const Rules *rules, uint64_t seed, uint64_t first, size_t rounds, uint8_t *text);
