// Reads a hand that is written plainly. rules/cards.py reads all other spellings.
#include "../../kernel.h"

// One more than what a character adds to a card's id; zero for any other character.
// clang-format off
static const uint8_t RANK[256] = {
    ['2'] = 1, ['3'] = 5, ['4'] = 9, ['5'] = 13, ['6'] = 17, ['7'] = 21, ['8'] = 25, ['9'] = 29,
    ['T'] = 33, ['J'] = 37, ['Q'] = 41, ['K'] = 45, ['A'] = 49,
    ['t'] = 33, ['j'] = 37, ['q'] = 41, ['k'] = 45, ['a'] = 49,
};
static const uint8_t SUIT[256] = {
    ['C'] = 1, ['D'] = 2, ['H'] = 3, ['S'] = 4, ['c'] = 1, ['d'] = 2, ['h'] = 3, ['s'] = 4,
};
// clang-format on

int read_cards(const uint8_t *text, size_t length, CardId *cards, int room) {
    int count = 0;
    for (const uint8_t *end = text + length; text < end;) {
        int rank = RANK[*text];
        if (RARELY(!rank)) {
            if (*text == ' ' || *text == ',') {
                text++;
                continue;
            }
            if (*text++ != '1' || text == end || *text != '0')
                return -1;
            rank = RANK['T'];
        }
        if (count == room || text + 1 == end || !SUIT[text[1]])
            return -1;
        cards[count++] = rank + SUIT[text[1]] - 2;
        text += 2;
        if (text < end && *text == ' ')
            text++;
    }
    return count;
}
