// Reads one ASCII line by the grammar of batch/grammar.py. Declining a line is always safe.
#include "../../kernel.h"

// One more than the rank or suit that a character stands for; zero for neither.
// clang-format off
static const uint8_t RANK[256] = {
    ['2'] = 1, ['3'] = 2, ['4'] = 3, ['5'] = 4, ['6'] = 5, ['7'] = 6, ['8'] = 7, ['9'] = 8,
    ['T'] = 9, ['J'] = 10, ['Q'] = 11, ['K'] = 12, ['A'] = 13,
    ['t'] = 9, ['j'] = 10, ['q'] = 11, ['k'] = 12, ['a'] = 13,
};
static const uint8_t SUIT[256] = {
    ['C'] = 1, ['D'] = 2, ['H'] = 3, ['S'] = 4, ['c'] = 1, ['d'] = 2, ['h'] = 3, ['s'] = 4,
};

enum { SEPARATOR, WORD, BAR, END, FOREIGN };
static const uint8_t KIND[256] = {
    ['0' ... '9'] = WORD, ['A' ... 'Z'] = WORD, ['a' ... 'z'] = WORD, ['|'] = BAR,
    ['\n'] = END, ['\r'] = END, ['#'] = END, [128 ... 255] = FOREIGN,
};
// clang-format on

INLINE CardId card_id(int rank, int suit) { return 4 * (rank - 1) + (suit - 1); }

// The length of the card that starts at this word character, or zero.
INLINE int read_card(const uint8_t *text, CardId *card) {
    int rank = RANK[text[0]], length = 2;
    if (!rank) {
        if (text[0] == '1' && text[1] == '0')
            rank = RANK['T'];
        else if (text[0] == '0' && text[1] >= '2' && text[1] <= '9')
            rank = RANK[text[1]];
        else
            return 0;
        length = 3;
    }
    int suit = SUIT[text[length - 1]];
    *card = card_id(rank, suit);
    return suit ? length : 0;
}

// Bit n is set if n cards make whole hands, or whole hands and the board.
INLINE uint64_t hand_edges(Shape shape) {
    uint64_t edges = (uint64_t)1 << cards_in_round(shape);
    for (int player = 0; player <= shape.players; player++)
        edges |= (uint64_t)1 << player * shape.own;
    return edges;
}

// Whether a word of the cards from `first` up to `stop` stays in one hand, or is whole hands.
INLINE bool well_grouped(uint64_t edges, int first, int stop) {
    uint64_t inside = ((uint64_t)1 << stop) - ((uint64_t)2 << first);
    return !(edges & inside) || (edges >> first & edges >> stop & 1);
}

void read_line(Shape shape, const uint8_t *text, Line *restrict line) {
    const uint8_t *at = text;
    uint64_t edges = hand_edges(shape);
    int wanted = cards_in_round(shape), count = 0;
    uint64_t cuts = 0; // bit n is set if a bar follows n cards
    bool other_words = false, two_byte_cards = true;
    line->kind = DECLINED;

    while (KIND[*at] != END) {
        if (KIND[*at] != WORD) {
            if (KIND[*at] == FOREIGN)
                return;
            if (KIND[*at] == BAR && count > 0 && count < wanted)
                cuts |= (uint64_t)1 << count;
            at++;
            continue;
        }
        int first = count, length;
        CardId card;
        while (KIND[*at] == WORD && (length = read_card(at, &card))) {
            if (count == wanted)
                return;
            line->cards[count] = card;
            line->columns[count++] = at - text;
            two_byte_cards &= length == 2;
            at += length;
        }
        if (KIND[*at] == WORD) { // not wholly cards
            while (KIND[*at] == WORD)
                at++;
            count = first;
            other_words = true;
            if (!(edges >> count & 1))
                return;
        } else if (count > first + 1 && !well_grouped(edges, first, count)) {
            return;
        }
        at += *at == ' ';
    }

    while (*at != '\n' && *at != '\r')
        at++;
    // Many bars are only separators. A few, with one inside a hand, are for Python to judge.
    bool odd_bars = (cuts & ~edges) && count_ones(cuts) <= shape.players;
    if (at - text > LONGEST_LINE || odd_bars || at[*at == '\r'] != '\n')
        return;
    line->next = at + 1 + (*at == '\r');
    line->two_byte_cards = two_byte_cards;
    line->kind = count == wanted ? ROUND : count || other_words ? DECLINED : BLANK;
}

int read_cards(const uint8_t *text, size_t length, CardId *cards, int room) {
    int count = 0;
    for (size_t at = 0; at < length; at += 2, at += at < length && text[at] == ' ') {
        if (count == room || at + 1 == length || !RANK[text[at]] || !SUIT[text[at + 1]])
            return -1;
        cards[count++] = card_id(RANK[text[at]], SUIT[text[at + 1]]);
    }
    return count;
}
