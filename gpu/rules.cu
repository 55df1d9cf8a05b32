// The rules of Schnapsen under every switch, as engine/bits.py and engine/state.py have them.
// device.py joins rules.cu, inputs.cu and kernels.cu, in that order. The text compiles for a GPU, and also as plain
// C++, where each kernel becomes a loop.
//
// Trumps are suit 0, a card is 5 * suit + rank (J Q K T A), and a set of cards is a mask of 20 bits.
// A stock has five bits a card: the top card lowest, the face-up card last, and a 1 above them all.

#ifdef __CUDACC_RTC__
#define PART __device__ __forceinline__
#define KERNEL extern "C" __global__ void
#define EACH_ROW(row, rows) \
  long long row = blockIdx.x * (long long)blockDim.x + threadIdx.x; \
  if (row < rows)
#define COUNT __popc
#define LOWEST(bits) (__ffs(bits) - 1)
#define HIGHEST(bits) (63 - __clzll(bits))
#else
#include <algorithm>
using std::max;
using std::min;
#define PART static inline
#define KERNEL extern "C" void
#define EACH_ROW(row, rows) for (long long row = 0; row < rows; row++)
#define COUNT __builtin_popcount
#define LOWEST __builtin_ctz
#define HIGHEST(bits) (63 - __builtin_clzll(bits))
#endif

typedef long long i64;
typedef unsigned long long u64;

enum {
  CLOSING = 1,
  LATE_CLOSE = 2,
  LATE_EXCHANGE = 4,
  MARRIAGE_LEADS_KING = 8,
  MARRIAGE_WAITS = 16,
  EXCHANGE_NEEDS_TRICK = 32,
  MARRIAGE_NEEDS_TRICK = 64,
  CLOSER_POINTS = 128,
  COUNT_AFTER_CLOSE = 256,
  CLOSE_NEEDS_TRICK = 512,
  SWITCHES = 10,
  STANDARD = CLOSING | LATE_CLOSE | LATE_EXCHANGE,
};
enum { JACKS = 0x8421, QUEENS = JACKS << 1, KINGS = JACKS << 2, TENS = JACKS << 3, ACES = JACKS << 4 };
enum { TRUMPS = 31, TRUMP_JACK = 1, PACK = (1 << 20) - 1, EMPTY_STOCK = 1, NO_CARD = -1, GOAL = 66, SCHNEIDER = 33 };

// A deal with all its cards, in 32 words, from the side of the seat `turn`, who is to move. Pairs are by seat.
struct Deal {
  i64 stock;
  int hand, other, points, other_points, pending, other_pending, led;
  int gain, loss, closer;  // once closed: what this seat scores by winning and by losing, and +1 or -1 for who closed
  int rules, turn;
  int result;              // this seat's game points once the deal is over, else 0
  int shown, lacking[2];   // what the play has told both players
  int leads[2], replies[2], tricks[4];  // the history, the last trick first; only wide networks see it
  int forgets;             // 1 hides that history
  int spare[3];
  int needs[2];            // the game points that each still needs in a match, 1 to 7; else 0
};

PART int suit_of(int card) { return 31 << card / 5 * 5; }
PART int above(int card) { return suit_of(card) & -(2 << card); }
PART bool beats(int card, int led) { return above(led) >> card & 1 || (card < 5 && led >= 5); }
PART int points_of(int card) { return 0xba432 >> 4 * (card % 5) & 15; }  // a hex digit for each rank
PART int married(int hand) { return (hand & hand >> 1 & QUEENS) * 3; }
PART int best_marriage(int cards) { return cards & TRUMPS ? 40 : cards ? 20 : 0; }
PART int game_points_against(int points) { return points == 0 ? 3 : points < SCHNEIDER ? 2 : 1; }
PART int stock_size(i64 stock) { return HIGHEST(stock) / 5; }
PART int face_up_card(i64 stock) { return stock >> (HIGHEST(stock) - 5) & 31; }

PART int points_in(int cards) {
  int courts = 2 * COUNT(cards & JACKS) + 3 * COUNT(cards & QUEENS) + 4 * COUNT(cards & KINGS);
  return courts + 10 * COUNT(cards & TENS) + 11 * COUNT(cards & ACES);
}

PART int face_down_cards(i64 stock) {
  int cards = 0;
  for (; stock >> 10; stock >>= 5) cards |= 1 << (stock & 31);
  return cards;
}

// The cards that may answer `led` once nobody draws.
PART int strict_replies(int hand, int led) {
  if (hand & above(led)) return hand & above(led);
  if (hand & suit_of(led)) return hand & suit_of(led);
  return hand & TRUMPS ? hand & TRUMPS : hand;
}

// The cards that may be led with a marriage.
PART int marriage_leads(int hand, int points, int rules) {
  if (points == 0 && rules & MARRIAGE_NEEDS_TRICK) return 0;
  return rules & MARRIAGE_LEADS_KING ? married(hand) & KINGS : married(hand);
}

// Counts the marriage that `card` is led from, now or at the leader's next trick.
PART void announce(int card, int rules, int& points, int& pending) {
  if (points > 0 && !(rules & MARRIAGE_WAITS)) points += best_marriage(1 << card);
  else pending += best_marriage(1 << card);
}

PART bool is_drawing(const Deal& deal) { return deal.stock != EMPTY_STOCK && !deal.closer; }

// Whether the mover may exchange or close, given the two switches that govern it.
PART bool may_touch_stock(const Deal& deal, int needs_trick, int late) {
  bool has_right = deal.points > 0 || !(deal.rules & needs_trick);
  return deal.led == NO_CARD && !deal.closer && has_right && stock_size(deal.stock) > (deal.rules & late ? 0 : 2);
}

// The networks exchange whenever they may.
PART bool exchanges(const Deal& deal) {
  return deal.hand & TRUMP_JACK && may_touch_stock(deal, EXCHANGE_NEEDS_TRICK, LATE_EXCHANGE);
}

PART bool may_close(const Deal& deal) {
  return deal.rules & CLOSING && may_touch_stock(deal, CLOSE_NEEDS_TRICK, LATE_CLOSE);
}

PART int hand_after(const Deal& deal) {
  return exchanges(deal) ? (deal.hand ^ TRUMP_JACK) | 1 << face_up_card(deal.stock) : deal.hand;
}

PART int playable(const Deal& deal) {
  return deal.led == NO_CARD || is_drawing(deal) ? hand_after(deal) : strict_replies(deal.hand, deal.led);
}

PART void trade(int& one, int& other) {
  int kept = one;
  one = other;
  other = kept;
}

// The same deal from the other side.
PART void turn_round(Deal& deal) {
  trade(deal.hand, deal.other);
  trade(deal.points, deal.other_points);
  trade(deal.pending, deal.other_pending);
  trade(deal.gain, deal.loss);
  deal.gain = -deal.gain;
  deal.loss = -deal.loss;
  deal.closer = -deal.closer;
  deal.result = -deal.result;
  deal.turn ^= 1;
}

// Under COUNT_AFTER_CLOSE the closer's gain falls as the other scores.
PART void count_on(Deal& deal) {
  if (deal.closer < 0 && deal.rules & COUNT_AFTER_CLOSE) deal.loss = -game_points_against(deal.points);
}

PART int going_out(const Deal& deal) { return deal.gain ? deal.gain : game_points_against(deal.other_points); }

// A marriage is always shown.
PART void lead(Deal& deal, int card, bool closes) {
  if (exchanges(deal)) {
    int taken = face_up_card(deal.stock);
    deal.hand = hand_after(deal);
    deal.shown |= 1 << taken;
    deal.stock ^= (i64)taken << (HIGHEST(deal.stock) - 5);
  }
  if (marriage_leads(deal.hand, deal.points, deal.rules) >> card & 1) {
    deal.shown |= married(deal.hand) & suit_of(card);
    announce(card, deal.rules, deal.points, deal.pending);
  }
  count_on(deal);
  if (closes) {
    bool costs_three = deal.rules & CLOSER_POINTS ? deal.points < SCHNEIDER : deal.other_points == 0;
    deal.gain = game_points_against(deal.other_points);
    deal.loss = costs_three ? -3 : -2;
    deal.closer = 1;
  }
  if (deal.points >= GOAL) deal.result = going_out(deal);
  deal.hand ^= 1 << card;
  deal.led = card;
  deal.leads[deal.turn] |= 1 << card;
  turn_round(deal);
}

// The cards that a follower in strict play would have had to play rather than `card`.
PART int ruled_out_by(int led, int card) {
  if (above(led) >> card & 1) return 0;
  if (suit_of(led) >> card & 1) return above(led);
  return card < 5 ? suit_of(led) : suit_of(led) | TRUMPS;
}

PART void follow(Deal& deal, int card) {
  // 1. What the card tells. What was not held may be drawn.
  if (is_drawing(deal)) deal.lacking[0] = deal.lacking[1] = 0;
  else deal.lacking[deal.turn] |= ruled_out_by(deal.led, card);
  deal.hand ^= 1 << card;
  deal.replies[deal.turn] |= 1 << card;
  for (int age = 3; age > 0; age--) deal.tricks[age] = deal.tricks[age - 1];
  deal.tricks[0] = 1 << card | 1 << deal.led;

  // 2. The winner takes the trick, and goes out or draws.
  if (!beats(card, deal.led)) turn_round(deal);
  deal.points += deal.pending + points_of(deal.led) + points_of(card);
  deal.pending = 0;
  deal.led = NO_CARD;
  if (deal.points >= GOAL) {
    deal.result = going_out(deal);
  } else if (!deal.hand) {
    deal.result = !deal.closer ? 1 : deal.closer > 0 ? deal.loss : deal.gain;
  } else if (is_drawing(deal)) {
    deal.hand |= 1 << (deal.stock & 31);
    deal.other |= 1 << (deal.stock >> 5 & 31);
    deal.stock >>= 10;
  }
  count_on(deal);
}

PART void play(Deal& deal, int card, bool closes) {
  if (deal.led == NO_CARD) lead(deal, card, closes);
  else follow(deal, card);
}

struct Side {
  int hand, points, pending;
};

// The leader's game points with CARDS cards each and no stock, held within `low` and `high`, by alpha-beta.
// The template unrolls the recursion, which a GPU does badly.
template <int CARDS>
PART int ending(Side leader, Side follower, int rules, int low, int high) {
  for (int leads = leader.hand; leads && low < high;) {
    int led = HIGHEST(leads), value = high;
    leads ^= 1 << led;
    Side first = {leader.hand ^ 1 << led, leader.points, leader.pending};
    if (marriage_leads(leader.hand, leader.points, rules) >> led & 1) announce(led, rules, first.points, first.pending);
    if (first.points >= GOAL) return game_points_against(follower.points);

    for (int replies = strict_replies(follower.hand, led); replies && value > low; replies &= replies - 1) {
      int reply = LOWEST(replies);
      bool lost = beats(reply, led);
      Side second = {follower.hand ^ 1 << reply, follower.points, follower.pending};
      Side winner = lost ? second : first, loser = lost ? first : second;
      winner.points += winner.pending + points_of(led) + points_of(reply);
      winner.pending = 0;
      int won = winner.points >= GOAL ? game_points_against(loser.points) : 1;
      if constexpr (CARDS > 1) {
        if (winner.points < GOAL) won = ending<CARDS - 1>(winner, loser, rules, lost ? -value : low, lost ? -low : value);
      }
      value = min(value, lost ? -won : won);
    }
    low = max(low, value);
  }
  return low;
}
