// LANES boards side by side, and how holdings fare on them.
#pragma once

#include "../hand/grade.h"

enum { BLOCKED = 0 }; // the grade of a holding that needs a card of the board

// Only a suit that is on the board three times can make a flush. So two cards matter only by
// their ranks and by which of them are in that suit, and 1,326 holdings share 364 grades.
typedef struct {
    Counts counts;
    Words flush_ranks, flush_size; // of the board's cards in that suit
    Flags is_flush_suit[4], on_board[4][13];
    uint16_t known[13];         // [rank], a bit for each other rank that it is graded with
    Words grades[13][13][2][2]; // [rank][rank][suited][suited]
} Memo;

typedef struct {
    Words cards[MAX_BOARD];
    Words weights; // zero past the last board
    bool has_memo;
    Memo memo;
} Boards;

INLINE void load_boards(Boards *boards, const Board *from, size_t left) {
    Bytes columns[16];
    uint8_t spare[ROWS_SIZE(sizeof(Board))];
    const uint8_t *end = (const uint8_t *)(from + left);
    transpose(padded((const uint8_t *)from, end, sizeof spare, spare), sizeof(Board), columns);
    UNROLL for (int i = 0; i < MAX_BOARD; i++) boards->cards[i] = half_of(&columns[i], 0);
    const Bytes *weight = columns + offsetof(Board, weight);
    boards->weights = half_of(weight, 0) | half_of(weight + 1, 0) << 8;
    boards->has_memo = false;
}

static void start_memo(Memo *memo, const Words *board) {
    memset(memo->known, 0, sizeof memo->known);
    memo->counts = (Counts){0};
    memo->flush_ranks = memo->flush_size = splat(0);
    for (int i = 0; i < MAX_BOARD; i++)
        memo->counts = counting(memo->counts, rank_bit(board[i]));
    for (int suit = 0; suit < 4; suit++) {
        Words ranks = {0}, size = {0};
        for (int i = 0; i < MAX_BOARD; i++) {
            Flags suited = equal(board[i] & 3, splat(suit));
            ranks |= rank_bit(board[i]) & suited;
            size -= suited;
        }
        Flags flushing = memo->is_flush_suit[suit] = above(size, splat(2));
        memo->flush_ranks |= flushing & ranks;
        memo->flush_size |= flushing & size;
        for (int rank = 0; rank < 13; rank++)
            memo->on_board[suit][rank] = nonzero(ranks & splat(1 << rank));
    }
}

static void grade_ranks(const Rules *rules, Memo *restrict memo, int a, int b) {
    Counts counts = counting(counting(memo->counts, splat(1 << a)), splat(1 << b));
    UNROLL for (int suits = 0; suits < 4; suits++) {
        int a_suited = suits >> 1, b_suited = suits & 1;
        Words size = memo->flush_size + splat(a_suited + b_suited);
        Words flush = memo->flush_ranks | splat(a_suited << a | b_suited << b);
        flush &= above(size, splat(4));
        Words best_flush = top_five(flush, above(size, splat(5)), above(size, splat(6)));
        memo->grades[a][b][a_suited][b_suited] = memo->grades[b][a][b_suited][a_suited] =
            grade_of(rules, strength_of(rules, counts, flush, best_flush, 2));
    }
    memo->known[a] |= 1 << b;
    memo->known[b] |= 1 << a;
}

INLINE Words recall_grade(const Rules *rules, Memo *memo, Mask holding) {
    unsigned first = lowest_bit(holding), second = lowest_bit(holding & (holding - 1));
    int a = first % 16, b = second % 16;
    if (!(memo->known[a] >> b & 1))
        grade_ranks(rules, memo, a, b);
    Words(*grades)[2] = memo->grades[a][b];
    Flags a_suited = memo->is_flush_suit[first / 16], b_suited = memo->is_flush_suit[second / 16];
    Flags blocked = memo->on_board[first / 16][a] | memo->on_board[second / 16][b];
    return ~blocked & choose(a_suited, choose(b_suited, grades[1][1], grades[1][0]),
                             choose(b_suited, grades[0][1], grades[0][0]));
}

INLINE Words grade_holding(const Spot *spot, const Boards *boards, Mask holding) {
    Shape shape = spot->rules.shape;
    Words own[MAX_OWN];
    Flags blocked = {0};
    for (int i = 0; i < shape.own; i++, holding &= holding - 1) {
        own[i] = splat(lowest_card(holding));
        // A known card is on no real board, though a merged board may borrow it.
        if (holding & -holding & spot->deck)
            for (int j = 0; j < shape.board; j++)
                blocked |= equal(own[i], boards->cards[j]);
    }
    return grade_of(&spot->rules, any_strength(&spot->rules, shape, own, boards->cards)) & ~blocked;
}

static void grade_holdings(const Spot *spot, Boards *boards, const Mask *holdings, size_t count,
                           Words *restrict grades) {
    if (count < 4 || !is_holdem(spot->rules.shape)) {
        for (size_t h = 0; h < count; h++)
            grades[h] = grade_holding(spot, boards, holdings[h]);
        return;
    }
    if (!boards->has_memo)
        start_memo(&boards->memo, boards->cards);
    boards->has_memo = true;
    for (size_t h = 0; h < count; h++)
        grades[h] = recall_grade(&spot->rules, &boards->memo, holdings[h]);
}
