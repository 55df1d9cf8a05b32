"""Cards and contracts as the integers that kernels use.

A set of cards is a bit mask, one byte a suit, so a higher bit of a byte is a higher card:

    bit   24 | 23 ... 16 | 15 ...  8 | 7 ...  0
          7D | AC ... 7C | AH ... 7H | AS ... 7S

A contract's code is its number plus the flags below. A 5 and a Kieker always carry DURCH.
"""

PACK = 0x01FFFFFF
SEVENS = 0x01010101
ACES = 0x808080
COURTS = 0x707070
DIAMONDS = 3
LONG_SUITS, ONLY_DIAMONDS, ANY_SUIT = 0b0111, 0b1000, 0b1111  # sets of suits, a bit each

NUMBER, HAND, RUTEN, DURCH, KIEKER = 7, 8, 16, 32, 64
OPTIONS = HAND | RUTEN | DURCH
FIPS = 128  # in place of a contract's code: a Siebener Fips
FIPS_SCORE = 30

# The columns of a dealt pack: seats 1 to 4, then these.
SKAT, SPARE = 4, 5
