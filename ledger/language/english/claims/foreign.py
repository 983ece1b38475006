"""Tells a draft that the grammar cannot read, by its commonest words. It is a guess."""

import re

from ledger.language.english.claims.sentences import sentences
from ledger.language.english.text import word_set

_ENGLISH = word_set(
    """the and you your yours is are were been being have had would could should can cannot with from that
    this these those it its they them their there here our us not but or if when what which who how why
    where into out up off any each both some more now just yet does did please thank thanks sorry sure yes
    hello welcome done set sent know let need like get see help else new ll ve re don didn she his one only
    than about able unable"""
)
# English, and as common in some other language.
_SHARED = word_set("a an i in on at to of for by as so no do be am we me my he her was will has all also per")
# The commonest words of the nearest languages, and their words for "done". None is an everyday English word.
_FOREIGN = word_set(
    """ich wir sie ihr ihre ihren ihnen der das und ist sind nicht wurde wurden habe haben ein eine einen
    für zu auf von bitte gerne erledigt fertig el los las una que por para su sus tu ha han hemos fue sido
    está ya del listo hecho je nous vous votre vos le les une est été pas pour avec ai avons et du fait
    voilà não seu sua foi uma você já os feito pronto il è che di ho stato stata abbiamo fatto ik het een uw
    niet zijn heb klaar gedaan"""
)
_NOT_PROSE = re.compile(r'["“][^"“”]{1,300}+["”]|`[^`]{1,300}+`|(?<!\S)(?=\S*?(?:[\d_/@]|\w\.\w))[!-~]++')
_INSIDE_A_NAME = re.compile(r"(?<=\w )(?:(?:von|van|de[lr]?|d[aiu]|l[ae]s?|los|el) ){1,2}(?=[A-Z])")
_WORD = re.compile(r"[^\W\d_]+")
_INFLECTED = re.compile(r"[a-z]{2,}(?:ed|ing|ly)")
_LAST_LATIN = "\u024f"
_LEAST_SHARE = 0.15
_FEWEST_WORDS = 4  # with fewer, the lack of English words shows nothing


def seems_english(draft: str) -> bool:
    """One sentence that is plainly foreign is enough, since it may be the one with the claim."""
    prose: list[str] = []
    for sentence in sentences(draft):
        text = draft[sentence.start : sentence.end]
        words = _WORD.findall(_INSIDE_A_NAME.sub("", _NOT_PROSE.sub(" ", text[:2000])))
        plain = [word.lower() for n, word in enumerate(words) if not _is_name(word, first=not n)]
        english = sum(map(_is_english, plain))
        foreign = sum(word in _FOREIGN or max(word) > _LAST_LATIN for word in plain)
        shared = sum(word in _SHARED for word in plain)
        # A label or a row may hold anything, such as the name of a product.
        is_row = not text.rstrip("*_").endswith((".", "!", "?")) and (":" in text or "|" in text)
        if foreign > (english and english + shared // 2) and not (is_row and foreign < 2):
            return False
        prose += [] if is_row or sentence.lead_in else plain
    common = sum(word in _SHARED or _is_english(word) for word in prose)
    if len(prose) >= 2 * _FEWEST_WORDS and not any(map(_is_english, prose)):
        return False
    return len(prose) < _FEWEST_WORDS or common >= _LEAST_SHARE * len(prose)


def _is_name(word: str, *, first: bool) -> bool:
    """At the start of a sentence a capital shows nothing, except in a code such as LAS."""
    return word.isupper() and len(word) == 3 if first else word[0].isupper()


def _is_english(word: str) -> bool:
    return word in _ENGLISH or bool(_INFLECTED.fullmatch(word))
