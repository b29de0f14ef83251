"""What the words of a label or a cell stand for, in English and the commoner other languages.

Labels are compared by their words, in lower case and without accents. Words that are joined
here, as in `responseid`, may be apart in a label.
"""

import re
from collections.abc import Collection
from functools import lru_cache

from arrangements._tables.formats import numerals
from arrangements._tables.schema.table import words_of


def _words(text: str) -> tuple[str, ...]:
    return tuple("".join(words_of(word)) for word in text.split())


ROLES = {
    "person": _words(
        """person participant respondent subject taster judge user rater voter worker annotator
        assessor panelist panellist consumer observer evaluator reviewer listener labeler customer
        student individual child patient expert subj sbj pp ppt pid
        sid prolificpid prolificid respid responseid
        teilnehmer teilnehmerin proband vp vpn versuchsperson befragter prüfer sujet répondant
        personne juge dégustateur utilisateur participante sujeto encuestado persona usuario juez
        catador soggetto partecipante pessoa deelnemer proefpersoon deltagare uczestnik osoba
        участник респондент испытуемый 被试 参与者 受访者 用户 参加者 回答者 被験者"""
    ),
    "session": _words(  # which may stand for a person
        """session sessionid id uid caseid runid name email emailaddress username token visitor
        nom nombre nome naam имя 姓名"""
    ),
    "winner": _words(
        """winner winning won chosen chose preferred selected picked better best victor gewinner
        most mostliked mostpreferred morepreferred
        sieger gewählt bevorzugt gagnant vainqueur choisi préféré ganador elegido preferido
        vincitore vencedor winnaar vinnare zwycięzca победитель 胜者 勝者"""
    ),
    "loser": _words(
        """loser looser losing lost rejected unchosen notchosen nonchosen notselected unselected
        notpreferred dispreferred lesspreferred worse worst defeated verlierer abgelehnt perdant
        least leastliked leastpreferred nonpreferred disliked eliminated
        rejeté perdedor rechazado perdente verliezer förlorare przegrany проигравший 败者 敗者"""
    ),
    "choice": _words(
        """choice answer response resp preference pref selection pick vote decision result outcome
        verdict judgment judgement comparison side button buttonpressed keypress favorite favourite
        win wahl auswahl antwort ergebnis präferenz choix réponse résultat elección respuesta
        resultado preferencia scelta risposta escolha resposta keuze antwoord выбор ответ 选择
        選択 回答"""
    ),
    "count": _words(
        """count counts freq frequency n weight weights wt times wins votes voters anzahl siege
        häufigkeit gewicht stimmen effectif fréquence poids victoires frecuencia peso votos
        victorias conteggio frequenza aantal количество частота 次数"""
    ),
    "tie": _words(
        """tie ties tied draw draws equal same both neither indifferent undecided nopreference
        nodifference drawn unentschieden gleich egal keinepräferenz égalité nul indifférent
        aucunepréférence empate igual sinpreferencia pareggio gelijk ничья 平局"""
    ),
    "valid": _words("valid gültig valide válido"),
    "item": _words(
        """item stimulus stim option alternative alt player team model product sample object image
        img picture candidate brand system movie film song produkt probe spieler objekt produit
        échantillon joueur producto muestra opción jugador prodotto opzione produto объект"""
    ),
    "rating": _words(
        """rating ratings rate rated score scores liking like value stars grade points bewertung
        wert note punkte évaluation puntuación calificación valoración nota voto punteggio оценка
        评分 評価"""
    ),
    "rank": _words(
        """rank ranks ranking ranked order position place rang rangfolge rangplatz reihenfolge
        platz classement classez ordre rango puesto orden ordene posición classifica ранг место
        排名 順位"""
    ),
    "trial": _words("trial task set choiceset question round screen contest race chid str obs"),
}
_ROLE = {word: role for role, words in reversed(ROLES.items()) for word in words}
_FILLERS = {
    *_words(
        """id ids no nr num number code name text label key keys uuid idx index of the is de du del
        input answer item option overall your hash nummer numéro n"""
    )
}
_PLACES = _words("choice preference pick wahl choix")  # "choice 2" holds an item, as does "user B"
FIRST = {
    *_words("1 first left a l p home white top links erste gauche izquierda sinistra esquerda")
}
SECOND = {
    *_words("2 second right b r q away black bottom rechts zweite droite derecha destra direita")
}
ORDINALS = _words("first second third fourth fifth sixth seventh eighth ninth tenth")
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th|er|e|[ºª°])(?: \D+)?|(?:rank|#) ?(\d+)", re.IGNORECASE)
_ANCHORED = re.compile(r"([-+]?\d+)(?:\s*[-–=:.(]\s*|\s+)[^\W\d_]{3}\D*|\D{3,}\(([-+]?\d+)\)")
_POLES = {"like": 1, "agree": 1, "satisfied": 1, "dislike": -1, "disagree": -1, "dissatisfied": -1}
_DEGREES = {"slightly": 1, "somewhat": 1, "": 2, "moderately": 2, "very": 3, "very much": 3}
_DEGREES |= {"strongly": 3, "extremely": 4, "completely": 4}
_DEGREES |= {"a little": 1, "a moderate amount": 2, "a lot": 3, "a great deal": 4}
_VALENCES = _POLES | dict.fromkeys(_words("best most top favorite favourite excellent good"), 1)
_VALENCES |= dict.fromkeys(_words("worst least less worse poor bad not disliked"), -1)
_LEGEND = re.compile(r"(?<![\w.])(-?\d{1,3})\s*(?:[=(]|(?:is|being|for|means)\s)((?:[^\W\d]| )+)")
_RISING = re.compile(r"\b(?:worst|least)\b.{0,30}\bto (?:the )?(?:best|most)\b", re.IGNORECASE)
YES = {*_words("1 true t yes y x wahr ja vrai oui verdadero sí vero sim да")}
NO = {*_words("0 false f no n falsch nein faux non falso não nee нет")}
_ABOUT_THE_PERSON = {
    *_words(
        """age alter edad âge gender sex geschlecht sexe sexo income education year weight height
        date time timestamp zeitstempel horodateur duration seconds rt progress finished status
        latitude longitude ip id zip postcode consent group condition block wave version page
        lastpage seed language channel comment comments total sum mean average"""
    )
}


@lru_cache(maxsize=2**14)
def role_of(label: str) -> str | None:
    """One of ROLES. A side or a number does not change it: `player2` and `B` are items."""
    words = words_of(label)
    plain = [word for word in words if word not in _FILLERS]
    bare = [word for word in plain if word not in FIRST | SECOND and not word.isdigit()]
    if not bare and side_of(label) is not None and "n" in words:
        return "count"
    for joined in map("".join, (words, plain, bare)):
        for ending in "", "id", "name", "nummer", "nr", "a", "b":
            stem = joined.removesuffix(ending)
            if role := _ROLE.get(stem) if len(stem) > 2 or not ending else None:
                is_place = role in ("person", "session") or stem in _PLACES
                return "item" if is_place and len(bare) < len(plain) else role
    rest = "".join(word for word in plain if _ROLE.get(word) != "item")
    if _ROLE.get(rest) in ("winner", "loser"):  # as in "losing team"
        return _ROLE[rest]
    is_side = any(not word.isdigit() for word in plain) or {"item", "option", "id"} & set(words)
    is_question = "q" in words and len(words) > 1
    return "item" if is_side and not bare and not is_question else None


def side_of(label: str) -> int | None:
    """0 if the label speaks of the first of two, and 1 if of the second."""
    words = set(words_of(label))
    sides = [side for side, own in enumerate((FIRST, SECOND)) if words & own]
    return sides[0] if len(sides) == 1 else None


def speaks_of(role: str, label: str) -> bool:
    """Whether any word of a question has this role."""
    return any(_ROLE.get(word) == role for word in words_of(label))


def is_tie(cell: str) -> bool:
    words = words_of(cell)
    return cell == "=" or any(_ROLE.get(x) == "tie" for x in ("".join(words), *words))


def is_background(label: str) -> bool:
    """Whether it is what surveys record beside the answers, such as an age or a time."""
    words = words_of(label)
    return 0 < len(words) <= 4 and bool({words[0], words[-1]} & _ABOUT_THE_PERSON)


def number_in(cell: str) -> str:
    """The 7 of `7 - good` or of `Like moderately`, and the 2 of `2nd` or `Second choice`."""
    if numerals.is_number(cell):
        return cell
    if match := _ORDINAL.fullmatch(cell) or _ANCHORED.fullmatch(cell):
        return match[1] or match[2]
    words = words_of(cell)
    poles = [_POLES[word] for word in words if word in _POLES]
    degree = " ".join(word for word in words if word not in _POLES)
    if len(poles) == 1 and degree in _DEGREES:  # on the nine points of the hedonic scale
        return str(5 + poles[0] * _DEGREES[degree])
    if degree == "neutral" or (degree == "neither nor" and poles):
        return "5"
    is_place = 0 < len(words) < 3 and words[0] in ORDINALS
    return str(ORDINALS.index(words[0]) + 1) if is_place else cell


def valence_of(words: Collection[str]) -> int:
    """+1 if they speak of liking, -1 if of disliking, as `most disliked` does, and else 0."""
    found = [_VALENCES[word] for word in words if word in _VALENCES and "neither" not in words]
    return min(found, default=0)


def is_lowest_best(titles: Collection[str], cells: Collection[str]) -> bool | None:
    """By a legend such as `1 = best`, or by cells such as `5 - dislike`. None if neither tells."""
    anchors = [found for title in titles for found in _LEGEND.findall(title[:1000])]
    anchors += [(m[1] or m[2], m[0]) for m in map(_ANCHORED.fullmatch, cells) if m]
    good, bad = (
        [float(number) for number, text in anchors if valence_of(words_of(text)[:4]) == valence]
        for valence in (1, -1)
    )
    if good:
        return min(good) < min(bad) if bad else min(good) == 1
    return False if 1 in bad or any(map(_RISING.search, titles)) else None


def is_ordinal(cell: str) -> bool:
    """Whether it names a place, and so is a rank."""
    words = words_of(cell)
    return bool(_ORDINAL.fullmatch(cell)) or (0 < len(words) < 3 and words[0] in ORDINALS)
