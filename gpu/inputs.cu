// What the networks see. The small one gets the input rows of policy/features.py, and wide ones get bits.

// The first row of each kind of input, as `features.FIRST`. NO_ROW is a row of zeros, which fills the unused inputs.
enum {
  SUIT = 0,
  MINE = 972,
  THEIRS = 2508,
  KNOWN = 4044,
  LED = 4172,
  MOMENT = 4292,
  MY_COUNT = 4442,
  OTHER_COUNT = 5246,
  LEVELS = 6050,
  CASH = 6266,
  TRUMP_CASH = 6842,
  THREAT = 7034,
  SWITCH = 7226,
  NEEDS = 7246,
  MY_NEED = 7393,
  OTHER_NEED = 7477,
  NO_ROW = 7568,
};
enum { INPUTS = 37, WORDS = 20, GAPS = 32, MOST_NEED = 7 };

// Those of `cards` that no rival of their suit beats.
PART int top_cards(int cards, int rivals) {
  rivals |= rivals >> 1 & JACKS * 15;
  rivals |= rivals >> 2 & JACKS * 7;
  return cards & ~(rivals | (rivals >> 4 & JACKS));
}

// How far from the goal a count stays when `winners` take the cheapest of `victims`, in steps of two points.
PART int gap_after(int points, int winners, int victims) {
  int tricks = COUNT(winners);
  int jacks = min(tricks, COUNT(victims & JACKS));
  int queens = min(tricks - jacks, COUNT(victims & QUEENS));
  int kings = min(tricks - jacks - queens, COUNT(victims & KINGS));
  points += points_in(winners) + 10 * tricks - 8 * jacks - 7 * queens - 6 * kings;
  return min(max((GOAL + 9 - points) >> 1, 0), GAPS - 1);
}

PART int level(int points) { return (points > 0) + (points >= SCHNEIDER); }

PART int base_three(int bits) {
  return (bits & 1) + 3 * (bits >> 1 & 1) + 9 * (bits >> 2 & 1) + 27 * (bits >> 3 & 1) + 81 * (bits >> 4 & 1);
}

PART int unseen_cards(const Deal& deal) { return deal.other | face_down_cards(deal.stock); }
PART int possible_cards(const Deal& deal) { return unseen_cards(deal) & ~deal.lacking[1 - deal.turn]; }
PART int in_suit(int cards, int suit) { return cards >> 5 * suit & 31; }

// The side suits sorted by what is seen of them, as two bits each, so that their names do not matter.
PART int suit_order(const Deal& deal) {
  int hand = hand_after(deal), possible = possible_cards(deal), led = deal.led == NO_CARD ? 0 : 1 << deal.led;
  int high = 0, low = 1 << 30;
  for (int suit = 1; suit < 4; suit++) {
    int key = (in_suit(led, suit) << 10 | in_suit(hand, suit) << 5 | in_suit(possible, suit)) << 2 | suit;
    high = max(high, key);
    low = min(low, key);
  }
  return (high & 3) << 2 | (6 - (high & 3) - (low & 3)) << 4 | (low & 3) << 6;
}

PART int suit_at(int place, int order) { return order >> 2 * place & 3; }

PART int renamed(int cards, int order) {
  int moved = 0;
  for (int place = 0; place < 4; place++) moved |= in_suit(cards, suit_at(place, order)) << 5 * place;
  return moved;
}

// What both kinds of input rest on, after any exchange. The cards keep their own suits.
struct View {
  int order, hand, possible, known, tops, face_up, reply;
  int closed;  // 0 for open, 1 for closed by me, 2 by the opponent
  int left;    // tricks until the stock is exhausted, or cards in a closed deal
  int phase, stack, own_count, other_count, cash, trump_cash, threat, need, other_need;
};

PART View view_of(const Deal& deal) {
  View view;
  view.order = suit_order(deal);
  view.hand = hand_after(deal);
  view.possible = possible_cards(deal);
  view.known = unseen_cards(deal) & deal.shown;
  view.tops = top_cards(view.hand, view.possible);
  view.face_up = exchanges(deal) ? 0 : face_up_card(deal.stock);
  view.reply = deal.led != NO_CARD;
  view.closed = !deal.closer ? 0 : deal.closer > 0 ? 1 : 2;
  view.left = view.closed ? COUNT(view.hand) : stock_size(deal.stock) / 2;
  view.phase = view.closed ? 3 + view.closed : max(0, 4 - view.left);
  view.stack = 2 * view.phase + view.reply;

  int on_table = view.reply ? points_of(deal.led) : 0;
  view.own_count = deal.points + deal.pending + on_table;
  view.other_count = deal.other_points + deal.other_pending + on_table;
  int with_marriages = view.own_count + 10 * COUNT(married(view.hand)) + 10 * (married(view.hand) & 2);
  int feared = view.other_count + best_marriage(married(view.possible)) / 2;
  view.cash = gap_after(with_marriages, view.tops, view.possible);
  view.trump_cash = gap_after(with_marriages, view.tops & TRUMPS, view.possible);
  view.threat = gap_after(feared, top_cards(view.possible, view.hand), view.hand);
  view.need = deal.needs[deal.turn];
  view.other_need = deal.needs[1 - deal.turn];
  return view;
}

// Writes INPUTS rows, in the order of `features.read_view`.
PART void write_rows(const Deal& deal, const View& view, short* rows) {
  int used = 0, stack = view.stack, phase = view.phase;
  for (int place = 0; place < 4; place++) {
    int suit = suit_at(place, view.order), mine = in_suit(view.hand, suit), theirs = in_suit(view.possible, suit);
    rows[used++] = SUIT + 243 * place + base_three(mine) + 2 * base_three(theirs);
    rows[used++] = MINE + 32 * (4 * stack + place) + mine;
    rows[used++] = THEIRS + 32 * (4 * stack + place) + theirs;
  }

  int detail = view.closed ? deal.gain - deal.loss - 3 : view.face_up;
  int levels = (3 * phase + level(deal.points)) * 3 + level(deal.other_points);
  int loose_trumps = min(max(COUNT(view.possible & TRUMPS) - COUNT(view.tops & TRUMPS), 0), 2);
  rows[used++] = MOMENT + ((5 * view.closed + view.left - 1) * 2 + view.reply) * 5 + detail;
  rows[used++] = MY_COUNT + (GOAL + 1) * stack + min(view.own_count, (int)GOAL);
  rows[used++] = OTHER_COUNT + (GOAL + 1) * stack + min(view.other_count, (int)GOAL);
  rows[used++] = LEVELS + 4 * levels + 2 * (deal.pending > 0) + (deal.other_pending > 0);
  rows[used++] = CASH + GAPS * (3 * phase + loose_trumps) + view.cash;
  rows[used++] = TRUMP_CASH + GAPS * phase + view.trump_cash;
  rows[used++] = THREAT + GAPS * phase + view.threat;

  if (view.reply) rows[used++] = LED + 20 * phase + LOWEST(renamed(1 << deal.led, view.order));
  for (int place = 0; place < 4; place++) {
    int cards = in_suit(view.known, suit_at(place, view.order));
    if (cards) rows[used++] = KNOWN + 32 * place + cards;
  }
  for (int switches = deal.rules ^ STANDARD; switches; switches &= switches - 1) {
    rows[used++] = SWITCH + SWITCHES * (view.closed > 0) + LOWEST(switches);
  }
  if (view.need) {
    rows[used++] = NEEDS + MOST_NEED * (MOST_NEED * view.closed + view.need - 1) + view.other_need - 1;
    rows[used++] = MY_NEED + MOST_NEED * stack + view.need - 1;
    rows[used++] = OTHER_NEED + MOST_NEED * stack + view.other_need - 1;
  }
  while (used < INPUTS) rows[used++] = NO_ROW;
}

struct BitWriter {
  unsigned* words;
  u64 held;
  int used;
};

PART void put(BitWriter& bits, unsigned value, int size) {
  bits.held |= (u64)value << bits.used;
  bits.used += size;
  if (bits.used >= 32) {
    *bits.words++ = (unsigned)bits.held;
    bits.held >>= 32;
    bits.used -= 32;
  }
}

// A number as that many ones, so that neighbours look alike.
PART void put_ones(BitWriter& bits, int number, int size) { put(bits, (1u << min(max(number, 0), size)) - 1, size); }

PART void put_count(BitWriter& bits, int points) {
  for (int part = 0; part < 3; part++) put_ones(bits, points - 22 * part, 22);
}

// Writes WORDS words: 576 bits of the mover's view, and 64 more for the critic alone. Those hold the opponent's hand
// and `role`, which in a duel says whether the mover is the learner.
PART void write_bits(const Deal& deal, const View& view, int role, unsigned* words) {
  BitWriter bits = {words, 0, 0};
  int me = deal.turn, past = deal.forgets ? 0 : -1, shown = view.hand & (deal.shown | (view.hand ^ deal.hand));

  // 1. Sets of cards.
  int sets[17] = {
      view.hand, view.possible, view.known, shown & past,
      view.closed ? 0 : 1 << view.face_up, view.reply ? 1 << deal.led : 0,
      deal.lacking[me] & past, view.tops, married(view.hand),
      deal.leads[me] & past, deal.replies[me] & past, deal.leads[1 - me] & past, deal.replies[1 - me] & past,
      deal.tricks[0] & past, deal.tricks[1] & past, deal.tricks[2] & past, unseen_cards(deal),
  };
  for (int n = 0; n < 17; n++) put(bits, renamed(sets[n], view.order), 20);

  // 2. The score and the counts.
  put_ones(bits, view.need ? MOST_NEED + 1 - view.need : 0, 10);
  put_ones(bits, view.need ? MOST_NEED + 1 - view.other_need : 0, 10);
  put_count(bits, deal.points + deal.pending);
  put_count(bits, deal.other_points + deal.other_pending);

  // 3. The stage, the stakes of a close, and the rules.
  put(bits, 1 << view.stack, 12);
  put(bits, 1 << (view.left - 1), 5);
  put(bits, 1 << stock_size(deal.stock) / 2 >> 1, 5);
  put(bits, 1 << deal.gain >> 1, 3);
  put(bits, 1 << -deal.loss >> 1, 3);
  put(bits, deal.rules ^ STANDARD, SWITCHES);

  // 4. How near each player is to a goal.
  put(bits, 1 << level(deal.points), 3);
  put(bits, 1 << level(deal.other_points), 3);
  put(bits, (deal.pending > 0) | (deal.other_pending > 0) << 1, 2);
  put_ones(bits, view.cash, 16);
  put_ones(bits, view.trump_cash / 2, 10);
  put_ones(bits, view.threat / 2, 10);
  put(bits, exchanges(deal) | deal.forgets << 1, 2);

  // 5. The critic's part.
  put(bits, renamed(deal.other, view.order), 20);
  put(bits, renamed(married(deal.other), view.order), 20);
  put(bits, renamed(top_cards(deal.other, view.hand), view.order), 20);
  put(bits, role, 4);
}
