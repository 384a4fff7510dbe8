"""When two spans are the same words with other spaces. A link gives its errors, and None is no link."""

import re
import unicodedata
from functools import cache
from itertools import combinations, product

from rapidfuzz.distance import LCSseq, Levenshtein

from sn_wer.languages.brahmic import VIRAMA, alphabet_of, from_common, to_common
from sn_wer.languages.english_joins import sound_different
from sn_wer.languages.registry import LANGUAGES, tables_language
from sn_wer.languages.rewrite_rules import JOIN, read_rewrites
from sn_wer.languages.rough_sounds import rough_sounds
from sn_wer.text.writing_systems import BRAHMIC_BLOCKS, script_of, script_runs
from tests.definition.names import are_one_word, are_other_letters, is_letter, may_be_cut
from tests.definition.words import LONGEST_WORD, tables

SIGN_OF = dict(zip("अआइईउऊऋऎएऐऒओऔ", ["", *"ािीुूृॆेैॊोौ"], strict=True))


@cache
def errors_between(reference, prediction, language):
    return {source(reference, prediction, language) for source in (spaced_otherwise, spelled_out)} - {None}


def spaced_otherwise(reference, prediction, language):
    if len(reference) == len(prediction) == 2:
        return 0 if part_elsewhere(reference, prediction, language) else None
    shorter, parts = sorted((reference, prediction), key=len)
    if not (len(shorter[0]) <= LONGEST_WORD and joined(parts, language)):
        return None
    if shorter[0] in parts:
        return None
    if sound_different(shorter[0], parts, language):  # as "not able" and "notable" do
        return 1 if len(reference) == 1 else None
    if is_split(shorter[0], parts, language):
        return 0
    if len(parts) > 4 or parts[0] == parts[1] or any(are_one_word(shorter[0], part, language) for part in parts):
        return None
    do_link = [are_one_word(shorter[0], form, language) for form in with_one_less(shorter[0], parts)]
    left_over = [] if any(do_link[:2]) else list(odd_pieces(shorter[0], parts, language))
    if not any(do_link) and any(piece and are_one_word(piece, part, language) for piece, part in left_over):
        return int(not may_be_cut(shorter[0], "".join(parts), language))
    # As the reference writes it, a split word is one word, however much of it is wrong.
    return 1 if left_over or (len(reference) == 1 and is_near_miss(shorter[0], parts)) else None


@cache
def joined(parts, language):
    """The first two dozen ways to write the parts as one word: end to end, or with the language's sandhi."""
    if re.search(rf"\d[.,:/-]?{JOIN}[.,:/-]?\d", JOIN.join(parts)) or len("".join(parts)) > LONGEST_WORD:
        return []
    if len(parts) == 1:
        return list(parts)
    script, heads = script_of[script_runs(parts[-1])[0]], joined(parts[:-1], language)
    in_latin = [] if language.is_basic else [language, LANGUAGES["en"]]
    owners = dict.fromkeys(in_latin if script == "Latin" else [tables_language(script, language)])
    rewrites = [
        rewrite
        for owner in filter(None, owners)
        for name in tables(f"joins/{owner.code}")
        for rewrite in read_rewrites(name, owner.script)
    ]
    met = [rewrite(head + JOIN + parts[-1]).replace(JOIN, "") for rewrite in (str, *rewrites) for head in heads]
    forms = [head + parts[-1] for head in heads] + [with_vowel_signs(text, script) for text in met]
    return [unicodedata.normalize("NFC", form) for form in dict.fromkeys(forms)][:24]


def with_one_less(whole, parts):
    """Joined without the first part or the last, or without an inner one if they then sound more like the word."""
    first, *inner, last = map("".join, combinations(parts, len(parts) - 1))
    edits = {form: Levenshtein.distance(*rough_sounds([whole, form])) for form in ("".join(parts), *inner)}
    return [first, last, *(form for form in inner if edits[form] < edits["".join(parts)])]


def with_vowel_signs(text, script):
    """A bare consonant and a vowel make one syllable."""
    own = alphabet_of(script) if script in BRAHMIC_BLOCKS else {}
    for vowel in own.keys() & SIGN_OF.keys():
        text = text.replace(own[VIRAMA] + own[vowel], own.get(SIGN_OF[vowel], ""))
    return text


def cuts(word):
    """Each place at which it can be two words, with those. A vowel sign becomes the second word's first letter."""
    vowels = {sign: vowel for vowel, sign in SIGN_OF.items()}
    for place, letter in list(enumerate(word))[1:]:
        if unicodedata.category(letter)[0] != "M":
            yield place, word[:place], word[place:]
        elif vowel := vowels.get(to_common(letter)):
            script = script_of[letter]
            yield place, word[:place] + from_common(VIRAMA, script), from_common(vowel, script) + word[place + 1 :]


def is_split(whole, parts, language):
    """The parts, joined, are the word. Or else they are its two halves in another script, each read by itself."""
    forms = joined(parts, language)
    if whole in forms:
        return True
    scripts, digits = zip(*((script_of[word], bool(re.search(r"\d", word))) for word in (whole, forms[0])), strict=True)
    if len({*digits}) > 1 and "Arabic" not in scripts:  # the form of a number, unless it is Arabizi
        return False
    if are_other_letters(forms[0], whole, language):
        return False
    with_a_letter = [form for form in forms if script_of[form] == "Mixed" and [*map(len, parts[1:])] == [1]]
    if any(are_one_word(whole, form, language) for form in with_a_letter):  # office-এ
        return True
    middle = round(len(whole) * len(parts[0]) / len("".join(parts)))
    has_halves = len(parts) == 2 and script_of[whole] not in ("", "Mixed", *(script_of[part] for part in parts))
    is_cut = any(
        are_one_word(tail, parts[1], language) and are_one_word(head, parts[0], language)
        for place, head, tail in (cuts(whole) if has_halves and may_be_cut(whole, forms[0], language) else ())
        if abs(place - middle) <= 2
    )
    if is_cut and len(parts[1]) == 1 and parts[1].isascii() and not forms[0].endswith("aa"):  # "office e"
        return True
    is_linked = is_cut or any(are_one_word(whole, form, language) for form in forms)
    # The tables forgive a letter here and there, which must not swallow a word.
    shortened = {*with_one_less(whole, parts), *parts} - {*forms}
    return is_linked and not any(are_one_word(whole, form, language) for form in shortened)


def part_elsewhere(one, other, language):
    """Both pairs join to one word. Unless they are the very same letters, a consonant must change sides."""
    first, second = (len(consonants(own)) - len(consonants(faced)) for own, faced in zip(one, other, strict=True))
    forms, other_forms = joined(one, language), joined(other, language)
    needs_all = not any(are_one_word(*pair, language) for pair in [*product(one, other_forms), *product(forms, other)])
    return not any(are_one_word(*pair, language) for pair in zip(one, other, strict=True)) and any(
        own == faced or (first * second < 0 and needs_all and are_one_word(own, faced, language))
        for own, faced in product(forms, other_forms)
    )


@cache
def sounds(word):
    """Its rough consonants, with i for front vowels and u for back ones."""
    return re.sub(r"([a-z])\1+", r"\1", rough_sounds([word])[0].translate(str.maketrans("meyov", "niiuu", "a'’")))


@cache
def consonants(word):
    return re.sub(r"([a-z])\1+", r"\1", re.sub("[iu]", "", sounds(word)))


def is_near_miss(whole, parts):
    """At most one sound in three differs, and the first part and the last both help."""
    edits, *shortened = (
        Levenshtein.distance(sounds(whole), "".join(map(sounds, run))) for run in (parts, parts[1:], parts[:-1])
    )
    return max(edits, 1) <= len(sounds(whole)) // 3 and edits < min(shortened)


def are_heard_in(whole, parts):
    tests = [str.startswith, *[str.__contains__] * (len(parts) - 2), str.endswith]
    keys = [consonants if len(consonants(part)) > 1 else sounds for part in parts]
    return [key(part) and test(key(whole), key(part)) for part, key, test in zip(parts, keys, tests, strict=True)]


def odd_pieces(whole, parts, language):
    """Each piece that is left for one part, with that part, where those before and after it start and end the word."""
    heard = are_heard_in(whole, parts)

    def is_piece(piece, right):
        return consonants(piece) == consonants("".join(right))

    def links(piece, right):
        return any(are_one_word(piece, form, language) for form in joined(right, language))

    for wrong in (place for place in range(len(parts)) if all(heard[:place] + heard[place + 1 :])):
        before, after = parts[:wrong], parts[wrong + 1 :]
        rests = [
            rest
            for _, head, rest in (cuts(whole) if before else ())
            if is_piece(head, before)
            if links(head, before) or any(whole in joined((form, rest), language) for form in joined(before, language))
        ]
        for rest in rests if before else [whole]:
            middles = [own for _, own, tail in cuts(rest) if after and is_piece(tail, after) and links(tail, after)]
            is_lost = before and after and is_piece(rest, after) and links(rest, after)
            pieces = middles + [""] * bool(is_lost) if after else [rest]
            yield from ((own, parts[wrong]) for own in pieces if may_stand_for(own, parts[wrong], before + after))


def may_stand_for(piece, wrong, right):
    """Many words start or end like a short one by chance, so then the rest must be somewhat like the wrong part."""
    own, other = sounds(piece), sounds(wrong)
    is_as_long = len(other) <= 2 * len(own) <= 4 * len(other) + 2
    is_like = is_as_long and 2 * LCSseq.similarity(own, other) >= min(len(own), len(other))
    return (own and is_like) or ((own or not piece) and len("".join(map(sounds, right))) >= 3)


def spelled_out(reference, prediction, language):
    """An acronym and the names of its letters, of which most are right, or half if both have as many."""
    shorter, run = sorted((reference, prediction), key=len)
    if len(shorter) > 1 or not re.fullmatch("[a-z]{2,8}", shorter[0]):
        return None
    if not all(any(is_letter(word, letter, language) for letter in "abcdefghijklmnopqrstuvwxyz") for word in run):
        return None

    @cache
    def cheapest(letters, names):
        """The errors, and minus the letters that are right."""
        if not (letters and names):
            return len(letters) + len(names), 0
        is_right = is_letter(names[0], letters[0], language)
        ways = (letters[1:], names[1:], is_right), (letters[1:], names, False), (letters, names[1:], False)
        return min((cheapest(*rest)[0] + (not right), cheapest(*rest)[1] - right) for *rest, right in ways)

    errors, minus_right = cheapest(shorter[0], run)
    if -2 * minus_right + (len(shorter[0]) == len(run)) > max(len(shorter[0]), len(run)):
        return min(errors, len(reference))
    return None
