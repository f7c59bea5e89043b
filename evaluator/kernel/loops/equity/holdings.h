// LANES boards side by side, and how holdings fare on them.
#pragma once

#include "../hand/rules.h"
#include "runouts.h"

enum { COMBOS = 52 * 51 / 2 };
enum { BLOCKED = 0 }; // the grade of a holding that needs a card of the board

// Only a suit that is on the board three times can make a flush. So two cards matter only by
// their ranks and by which of them are in that suit, and 1,326 holdings share under 200 grades.
// A holding has the greater of what its ranks make, and what its cards of that suit make.
typedef struct {
    Words ranks, suited;
} Pairing;

typedef struct {
    Counts counts;
    Words flush_ranks, flush_size; // of the board's cards in that suit
    Flags is_flush_suit[4], on_board[4][13];
    Words none_suited, one_suited[13];
    uint16_t known[13]; // [rank], a bit for each rank that it has been paired with
    Pairing pairings[13][13];
} Memo;

typedef struct {
    Runouts runouts;
    bool has_memo;
    Memo memo;
} Boards;

INLINE int next_boards(Boards *boards) {
    boards->has_memo = false;
    return next_runouts(&boards->runouts);
}

// What `count` more cards of the flush suit make, or zero.
INLINE Words flush_grade(const Rules *rules, const Memo *memo, uint16_t ranks, int count) {
    Words size = memo->flush_size + splat(count), flush = memo->flush_ranks | ranks;
    Words best = top_five(flush, above(size, splat(5)), above(size, splat(6)));
    Words top = straight_top(rules, flush, 2);
    Words grade =
        choose(nonzero(top),
               unsigned_rating(rules, (Strength){rules->category_bits[STRAIGHT_FLUSH] | top, {0}}),
               best + (uint16_t)(rules->category_bits[FLUSH] + (1 << CATEGORY_SHIFT)));
    return grade & above(size, splat(4));
}

static void start_memo(const Rules *rules, Memo *restrict memo, const Words *board) {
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
    memo->none_suited = flush_grade(rules, memo, 0, 0);
    for (int rank = 0; rank < 13; rank++)
        memo->one_suited[rank] = flush_grade(rules, memo, 1 << rank, 1);
}

INLINE Memo *memo_of(const Rules *rules, Boards *boards) {
    if (!boards->has_memo)
        start_memo(rules, &boards->memo, boards->runouts.cards);
    boards->has_memo = true;
    return &boards->memo;
}

// For ranks a >= b.
INLINE Pairing pairing_of(const Rules *rules, Memo *memo, int a, int b) {
    if (!(memo->known[a] >> b & 1)) {
        Counts counts = counting(counting(memo->counts, splat(1 << a)), splat(1 << b));
        memo->pairings[a][b] =
            (Pairing){unsigned_rating(rules, strength_of(rules, counts, splat(0), splat(0), 2)),
                      flush_grade(rules, memo, 1 << a | 1 << b, 2)};
        memo->known[a] |= 1 << b;
    }
    return memo->pairings[a][b];
}

INLINE Words recall_grade(const Rules *rules, Memo *memo, Mask holding) {
    unsigned first = lowest_bit(holding), second = lowest_bit(holding & (holding - 1));
    int a = first % 16, b = second % 16;
    Pairing pairing = pairing_of(rules, memo, a > b ? a : b, a > b ? b : a);
    Flags a_suited = memo->is_flush_suit[first / 16], b_suited = memo->is_flush_suit[second / 16];
    Flags blocked = memo->on_board[first / 16][a] | memo->on_board[second / 16][b];
    Words flush = choose(a_suited, choose(b_suited, pairing.suited, memo->one_suited[a]),
                         choose(b_suited, memo->one_suited[b], memo->none_suited));
    return ~blocked & greater(pairing.ranks, flush);
}

// How many holdings are dealt, and how many of those are level with a grade, and over it.
typedef struct {
    Words dealt, level, over;
} Standing;

INLINE void stand(Standing *standing, Words count, Words grade, Words rival) {
    standing->dealt += count;
    standing->level += count & equal(grade, rival);
    standing->over += count & above(grade, rival);
}

// Every two cards of the pool against a grade, counted by their ranks and not one by one.
NOINLINE Standing any_two_against(const Rules *shared_rules, Boards *boards, Mask pool,
                                  Words rival) {
    const Rules rules = *shared_rules;
    Memo *memo = memo_of(&rules, boards);
    Words suited[13], others[13]; // how many cards of each rank are left
    Standing standing = {0};
    for (int a = 0; a < 13; a++) {
        suited[a] = others[a] = splat(0);
        UNROLL for (int suit = 0; suit < 4; suit++) {
            Words left = ~memo->on_board[suit][a] & splat(pool >> (16 * suit + a) & 1);
            suited[a] += left & memo->is_flush_suit[suit];
            others[a] += left & ~memo->is_flush_suit[suit];
        }
        for (int b = 0; b <= a; b++) {
            Pairing pairing = pairing_of(&rules, memo, a, b);
            Words plain = a == b ? others[a] * (others[a] - 1) / 2 : others[a] * others[b];
            stand(&standing, plain, greater(pairing.ranks, memo->none_suited), rival);
            stand(&standing, suited[a] * others[b], greater(pairing.ranks, memo->one_suited[a]),
                  rival);
            if (a == b)
                continue;
            stand(&standing, others[a] * suited[b], greater(pairing.ranks, memo->one_suited[b]),
                  rival);
            stand(&standing, suited[a] & suited[b], greater(pairing.ranks, pairing.suited), rival);
        }
    }
    return standing;
}

INLINE Words grade_holding(const Spot *spot, const Boards *boards, Mask holding, Words *low) {
    Shape shape = spot->rules.shape;
    Words own[MAX_OWN];
    Flags blocked = {0};
    for (int i = 0; i < shape.own; i++, holding &= holding - 1) {
        own[i] = splat(lowest_card(holding));
        // A known card is on no real board, though a merged board may borrow it.
        if (holding & -holding & spot->deck)
            for (int j = 0; j < shape.board; j++)
                blocked |= equal(own[i], boards->runouts.cards[j]);
    }
    if (spot->rules.qualifying)
        *low = low_half(&spot->rules, shape, own, boards->runouts.cards) & ~blocked;
    return any_unsigned_rating(&spot->rules,
                               any_strength(&spot->rules, shape, own, boards->runouts.cards)) &
           ~blocked;
}

// Where the pot is split, the grades of the lows follow the others.
NOINLINE void grade_holdings(const Spot *spot, Boards *boards, const Mask *holdings, size_t count,
                             Words *restrict grades) {
    if (count < 4 || !is_holdem(spot->rules.shape)) {
        for (size_t h = 0; h < count; h++)
            grades[h] = grade_holding(spot, boards, holdings[h], grades + count + h);
        return;
    }
    const Rules rules = spot->rules;
    Memo *memo = memo_of(&rules, boards);
    for (size_t h = 0; h < count; h++)
        grades[h] = recall_grade(&rules, memo, holdings[h]);
}
