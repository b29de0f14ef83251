"""The words of a text, in any script.

Python's \\w leaves out the combining marks, with which the scripts of India and South-East Asia
write their vowels.
"""

import itertools
import re
import unicodedata
from functools import cache
from typing import NamedTuple

_BY_CHARACTER = r"\u3040-\u30ff\u3400-\u9fff"  # Japanese and Chinese, where a character is a word
_BY_PAIRS = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese, Khmer: no spaces
# Marks that a writer may leave out: accents, the points of Hebrew, Arabic and Syriac, and variation
# selectors. Any other mark is part of the spelling.
_OPTIONAL_MARK = re.compile(
    r"[\u0300-\u074f\u0890-\u08ff\u180b-\u180f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff"
    r"\ufb1e-\ufe2f\U000e0100-\U000e01ef]"
)
_ZERO_WIDTH_SPACE, _TATWEEL = "\u200b", "\u0640"  # one parts words, the other stretches Arabic
_PLANES_WITH_MARKS = (range(0x20000), range(0xE0000, 0xE1000))


class _Patterns(NamedTuple):
    ignored: dict[int, None]
    word: re.Pattern[str]
    letter: re.Pattern[str]  # with its marks


@cache
def _patterns() -> _Patterns:
    kinds = {c: unicodedata.category(c) for c in map(chr, itertools.chain(*_PLANES_WITH_MARKS))}
    marks = [c for c, kind in kinds.items() if kind[0] == "M"]
    invisible = [c for c, kind in kinds.items() if kind == "Cf" and c != _ZERO_WIDTH_SPACE]
    ignored = [*filter(_OPTIONAL_MARK.match, marks), *invisible, _TATWEEL]
    # The first test spares plain letters and spaces the long list.
    mark = rf"(?:(?=[^\0-\u02ff])[{''.join(marks)}])"
    spaced = rf"[^\W{_BY_CHARACTER}{_BY_PAIRS}]"
    word = (
        rf"({spaced}(?:{spaced}|{mark})+|(?=\w)[{_BY_CHARACTER}]{mark}*)"
        rf"|((?:(?=\w)[{_BY_PAIRS}]{mark}*)+)"
    )
    return _Patterns(dict.fromkeys(map(ord, ignored)), re.compile(word), re.compile(f".{mark}*"))


def plain(text: str) -> str:
    """Without case, accents and joiners, however the letters were composed."""
    return unicodedata.normalize("NFKD", text).casefold().translate(_patterns().ignored)


def split(text: str) -> list[str]:
    """The words of a `plain` text. Where no spaces part them, each two letters stand for one."""
    patterns, words = _patterns(), []
    for word, run in patterns.word.findall(text):
        if word:
            words.append(word)
        else:
            letters = patterns.letter.findall(run)
            words += [first + second for first, second in itertools.pairwise(letters)] or letters
    return words
