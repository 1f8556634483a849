"""Finnish: `hertta 3`, `herttakolmonen`, `pata-ässä`, `kaksi kolmosta`."""

from bot.engine.card_words.table import CardWords

WORDS = CardWords(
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
