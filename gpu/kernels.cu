// Many deals at once: shuffling, observing, moving and settling. Every argument is 64 bits wide.

enum {
  SHARP = CLOSING | MARRIAGE_LEADS_KING | EXCHANGE_NEEDS_TRICK | MARRIAGE_NEEDS_TRICK,
  VU = LATE_CLOSE | LATE_EXCHANGE | MARRIAGE_LEADS_KING | MARRIAGE_WAITS,
};

// A counter, scrambled as in SplitMix64.
PART int random_below(u64& seed, int bound) {
  u64 mixed = seed += 0x9e3779b97f4a7c15ull;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9ull;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebull;
  return ((mixed ^ mixed >> 31) >> 32) * bound >> 32;
}

PART int take_card(u64& seed, int& cards) {
  int rest = cards;
  for (int skipped = random_below(seed, COUNT(cards)); skipped; skipped--) rest &= rest - 1;
  cards ^= rest & -rest;
  return LOWEST(rest);
}

// By a `lot` below 18: another preset, or the standard with each switch turned one time in four.
PART int other_rules(u64& seed, int lot) {
  if (lot < 3) return STANDARD | CLOSER_POINTS;
  if (lot < 5) return SHARP;
  if (lot < 8) return VU;
  int rules = STANDARD;
  for (int n = 0; n < SWITCHES; n++) rules ^= (random_below(seed, 4) == 0) << n;
  return rules;
}

// One of eleven hex digits. Small needs change the play most, so they come more often.
PART int random_need(u64& seed) { return 0x76543322111ll >> 4 * random_below(seed, 11) & 7; }

// Of 100 deals, `mixed` get other rules than the standard, `forgetting` hide the history, and `matches` get a score.
// A `score` such as 12 goes for every deal: the seat of the deal's parity needs 1, and the other 2.
KERNEL shuffle(i64 rows, Deal* deals, i64 start, i64 mixed, i64 forgetting, i64 matches, i64 score) {
  EACH_ROW(row, rows) {
    u64 seed = ((u64)start << 24 | row) * 0xd1342543de82ef95ull;
    int face_up = random_below(seed, 5), rest = PACK ^ 1 << face_up, lot = random_below(seed, 18);
    Deal deal = {};
    deal.led = NO_CARD;
    deal.forgets = random_below(seed, 100) < forgetting;
    deal.stock = EMPTY_STOCK << 5 | face_up;
    for (int n = 0; n < 9; n++) deal.stock = deal.stock << 5 | take_card(seed, rest);
    for (int n = 0; n < 5; n++) deal.hand |= 1 << take_card(seed, rest);
    deal.other = rest;
    deal.rules = random_below(seed, 100) < mixed ? other_rules(seed, lot) : STANDARD;
    if (random_below(seed, 100) < matches) {
      for (int seat = 0; seat < 2; seat++) deal.needs[seat] = random_need(seed);
    }
    if (score) {
      deal.needs[row & 1] = score / 10;
      deal.needs[1 - (row & 1)] = score % 10;
    }
    deals[row] = deal;
  }
}

// The views of the deals numbered in `which`. The `facts` of each are its legal outputs as bits, its stack and its mover.
// In a `duel` the learner has the seat of the deal's parity.
KERNEL observe(i64 rows, const Deal* deals, const i64* which, unsigned* words, short* inputs, i64* facts, i64 duel) {
  EACH_ROW(row, rows) {
    Deal deal = deals[which[row]];
    View view = view_of(deal);
    write_rows(deal, view, inputs + INPUTS * row);
    write_bits(deal, view, duel ? 1 << (deal.turn ^ (which[row] & 1)) : 0, words + WORDS * row);
    i64 legal = renamed(playable(deal), view.order);
    facts[3 * row] = may_close(deal) ? legal | legal << 20 : legal;
    facts[3 * row + 1] = view.stack;
    facts[3 * row + 2] = deal.turn;
  }
}

// Plays the chosen outputs, and any forced moves after them. `live` says whether a blind decision remains.
KERNEL advance(i64 rows, Deal* deals, const i64* which, const i64* outputs, bool* live) {
  EACH_ROW(row, rows) {
    Deal deal = deals[which[row]];
    int output = outputs[row];
    play(deal, 5 * suit_at(output % 20 / 5, suit_order(deal)) + output % 5, output >= 20);
    while (!deal.result && deal.stock != EMPTY_STOCK && COUNT(playable(deal)) == 1) {
      play(deal, LOWEST(playable(deal)), false);
    }
    deals[which[row]] = deal;
    live[row] = !deal.result && deal.stock != EMPTY_STOCK;
  }
}

// Seat 0's game points in deals that are over, or whose stock has just been exhausted.
KERNEL settle(i64 rows, const Deal* deals, float* results) {
  EACH_ROW(row, rows) {
    Deal deal = deals[row];
    Side leader = {deal.hand, deal.points, deal.pending}, follower = {deal.other, deal.other_points, deal.other_pending};
    int value = deal.result ? deal.result : ending<5>(leader, follower, deal.rules, -3, 3);
    results[row] = deal.turn ? -value : value;
  }
}

// Each byte becomes eight zeros and ones in float16, where a one is 0x3c00.
KERNEL unpack(i64 rows, const unsigned char* bytes, u64* halves) {
  EACH_ROW(row, rows) {
    for (int half = 0; half < 2; half++) {
      u64 bits = bytes[row] >> 4 * half;
      halves[2 * row + half] = ((bits & 1) | (bits & 2) << 15 | (bits & 4) << 30 | (bits & 8) << 45) * 0x3c00;
    }
  }
}
