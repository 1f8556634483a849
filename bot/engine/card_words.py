"""What cards are called in each language. Anybody may type the words of any language."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Rows = Mapping[int, str]
"""For each rank, suit or number, its spellings with spaces between. Accents and case are free."""


@dataclass(frozen=True, slots=True)
class CardWords:
    """One language's words for suits, ranks and counts."""

    suits: Rows
    ranks: Rows = field(default_factory=dict)
    """The names of one card of each rank."""
    counted: Rows = field(default_factory=dict)
    """The form that follows a number, where it is neither the singular nor the plural."""
    plurals: Rows = field(default_factory=dict)
    """The plurals, which with no number before them mean every held card of the rank."""
    letters: Rows = field(default_factory=dict)
    """Ranks only beside one of this table's suits or numbers. They may clash with English."""
    numbers: Rows = field(default_factory=dict)
    """Number words: a count before a rank, and otherwise the rank of that number."""
    times: str = ""
    """What may stand between a count and its rank."""
    keywords: Mapping[str, str] = field(default_factory=dict)
    """Words that are typed in place of cards. The first of each is the one suggested."""


# English, whose signs and letters also go with the words of every other language.
_ENGLISH = CardWords(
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

# Finnish: `hertta 3`, `herttakolmonen`, `pata-ässä`, `kaksi kolmosta`.
_FINNISH = CardWords(
    suits={0: "risti ri", 1: "ruutu ru", 2: "hertta he", 3: "pata pa"},
    ranks={
        1: "ässä ässän", 2: "kakkonen kakkosen", 3: "kolmonen kolmosen", 4: "nelonen nelosen",
        5: "vitonen viitonen vitosen viitosen", 6: "kutonen kuutonen kutosen kuutosen",
        7: "seiska seiskan seitsemäinen", 8: "kasi kasin kahdeksikko", 9: "ysi ysin yhdeksikkö",
        10: "kymppi kympin", 11: "jätkä sotilas jätkän sotilaan",
        12: "kuningatar rouva akka kuningattaren rouvan akan",
        13: "kuningas kunkku kurko kuninkaan kunkun kurkon", 14: "jokeri jokerin",
    },
    counted={
        1: "ässää", 2: "kakkosta", 3: "kolmosta", 4: "nelosta", 5: "vitosta viitosta",
        6: "kutosta kuutosta", 7: "seiskaa", 8: "kasia", 9: "ysiä", 10: "kymppiä",
        11: "jätkää sotilasta", 12: "kuningatarta rouvaa akkaa", 13: "kuningasta kunkkua kurkoa",
        14: "jokeria",
    },
    plurals={
        1: "ässät", 2: "kakkoset", 3: "kolmoset", 4: "neloset", 5: "vitoset viitoset",
        6: "kutoset kuutoset", 7: "seiskat", 8: "kasit", 9: "ysit", 10: "kympit",
        11: "jätkät sotilaat", 12: "kuningattaret rouvat akat", 13: "kuninkaat kunkut kurkot",
        14: "jokerit",
    },
    letters={1: "1 14", 11: "11", 12: "12", 13: "13"},
    numbers={
        1: "yksi", 2: "kaksi", 3: "kolme", 4: "neljä", 5: "viisi", 6: "kuusi", 7: "seitsemän",
        8: "kahdeksan", 9: "yhdeksän", 10: "kymmenen",
    },
    times="kpl",
    keywords={"best": "paras", "done": "valmis"},
)  # fmt: skip

# Russian: `туз пик`, `пиковая дама`, `Т♦`, `7ч`, `две тройки`.
_RUSSIAN = CardWords(
    suits={
        0: "♣ т к треф трефы трефа трефей крести крестей трефовый трефовая трефовую крестовый "
           "крестовая крестовую",
        1: "♦ б бубны бубна буби бубён бубей бубновый бубновая бубновую",
        2: "♥ ч червы черва черви червей червовый червовая червовую червонный червонная",
        3: "♠ п пик пики пика пикей вини виней пиковый пиковая пиковую",
    },
    ranks={
        1: "туз т", 2: "двойка двойку", 3: "тройка тройку", 4: "четвёрка четвёрку",
        5: "пятёрка пятёрку", 6: "шестёрка шестёрку", 7: "семёрка семёрку",
        8: "восьмёрка восьмёрку", 9: "девятка девятку", 10: "десятка десятку", 11: "валет в",
        12: "дама даму д", 13: "король к", 14: "джокер",
    },
    counted={1: "туза", 11: "валета вальта", 13: "короля", 14: "джокера"},
    plurals={
        1: "тузы тузов", 2: "двойки двоек", 3: "тройки троек", 4: "четвёрки четвёрок",
        5: "пятёрки пятёрок", 6: "шестёрки шестёрок", 7: "семёрки семёрок",
        8: "восьмёрки восьмёрок", 9: "девятки девяток", 10: "десятки десяток",
        11: "валеты вальты валетов вальтов", 12: "дамы дам", 13: "короли королей",
        14: "джокеры джокеров",
    },
    # Latin T and B look like Т and В, and З looks like 3.
    letters={1: "t", 3: "з", 11: "b"},
    numbers={
        1: "один одна одну одного", 2: "два две двух", 3: "три трёх", 4: "четыре четырёх",
        5: "пять", 6: "шесть", 7: "семь", 8: "восемь", 9: "девять", 10: "десять",
    },
    times="шт",
    keywords={"best": "авто лучший лучше", "done": "готово"},
)  # fmt: skip

# Turkish: `kupa 7`, `maça ası`, `sinek papaz`, `iki tane üçlü`.
_TURKISH = CardWords(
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

CARD_WORDS = {"en": _ENGLISH, "fi": _FINNISH, "ru": _RUSSIAN, "tr": _TURKISH}
