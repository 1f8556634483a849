"""English, whose signs and letters also go with the words of every other language."""

from bot.engine.card_words.table import CardWords

WORDS = CardWords(
    suits={
        0: "♣ c club clubs", 1: "♦ d diamond diamonds", 2: "♥ h heart hearts",
        3: "♠ s spade spades",
    },
    ranks={
        1: "a ace", 2: "2 two deuce", 3: "3 three", 4: "4 four", 5: "5 five", 6: "6 six",
        7: "7 seven", 8: "8 eight", 9: "9 nine", 10: "10 t ten", 11: "j jack", 12: "q queen",
        13: "k king", 14: "jk joker 🃏",
    },
    plurals={
        1: "aces", 2: "twos deuces", 3: "threes", 4: "fours", 5: "fives", 6: "sixes", 7: "sevens",
        8: "eights", 9: "nines", 10: "tens", 11: "jacks", 12: "queens", 13: "kings", 14: "jokers",
    },
    numbers={1: "one", 2: "two", 3: "three", 4: "four"},
    times="× x",
    keywords={"best": "best", "done": "done"},
)  # fmt: skip
