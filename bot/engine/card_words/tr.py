"""Turkish: `kupa 7`, `maça ası`, `sinek papaz`, `iki tane üçlü`."""

from bot.engine.card_words.table import CardWords

WORDS = CardWords(
    suits={0: "♣ sinek trefl si s", 1: "♦ karo ka", 2: "♥ kupa kör ku", 3: "♠ maça pik ma m"},
    ranks={
        1: "as ası birli birlisi", 2: "ikili ikilisi 2li 2lisi", 3: "üçlü üçlüsü 3lü 3lüsü",
        4: "dörtlü dörtlüsü 4lü 4lüsü", 5: "beşli beşlisi 5li 5lisi",
        6: "altılı altılısı 6lı 6lısı", 7: "yedili yedilisi 7li 7lisi",
        8: "sekizli sekizlisi 8li 8lisi", 9: "dokuzlu dokuzlusu 9lu 9lusu",
        10: "onlu onlusu 10lu 10lusu", 11: "vale valesi bacak bacağı oğlan oğlanı jilet",
        12: "kız kızı dam damı", 13: "papaz papazı rua ruası",
    },
    plurals={
        1: "aslar", 2: "ikililer", 3: "üçlüler", 4: "dörtlüler", 5: "beşliler", 6: "altılılar",
        7: "yedililer", 8: "sekizliler", 9: "dokuzlular", 10: "onlular", 11: "valeler bacaklar",
        12: "kızlar damlar", 13: "papazlar rualar", 14: "jokerler",
    },
    letters={11: "v", 12: "k d", 13: "p r"},
    numbers={
        1: "bir", 2: "iki", 3: "üç", 4: "dört", 5: "beş", 6: "altı", 7: "yedi", 8: "sekiz",
        9: "dokuz", 10: "on",
    },
    times="tane adet",
    keywords={"best": "eniyi", "done": "bitti tamam hazır hazırım"},
)  # fmt: skip
