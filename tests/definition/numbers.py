"""When a span with digits or signs and another span say the same, or the same but for some errors.

A word has meanings, each a few parts such as 5 and 100. Parts group into fields, such as 500 or "rupee". A written
span has further readings, from the table of forms. Two readings are then compared field by field, or digit by digit.
"""

import re
from collections import Counter, namedtuple
from fractions import Fraction
from functools import cache
from itertools import combinations, product, repeat

from rapidfuzz.distance import LCSseq, Levenshtein

from sn_wer.languages.brahmic import VIRAMA, to_common
from sn_wer.languages.number_forms import filled_in, number_forms
from sn_wer.languages.number_names import Part, everyday_words, names_in, names_starting, number_names, stem_of
from sn_wer.languages.rough_sounds import CONSONANTS_ONLY, reduced, rough_sounds
from sn_wer.text.writing_systems import script_of
from tests.definition.names import COUNTING, amount_of, are_one_word, is_letter, nearest
from tests.definition.spacing import are_heard_in, joined, spaced_otherwise
from tests.definition.words import LONGEST_WORD

Field = namedtuple("Field", "kind name text words parts")

KINDS = {"sign": "unit", "short": "word", "short-month": "month", "digit-ending": "ending"}
DECIMAL = re.compile(r"-?(?:0?\d|[1-9]\d*)?(?:\.\d+)?").fullmatch
NUMERAL = r"((?:^-)?(?:^\.|(?<=^-)\.)?\d+(?:[.,:/]\d+)*|[¼½¾])"
STRAY = (Part("text", name=" "),)
ONE_THING = (
    "(with )?(prefix )?(unit )?((number|numeral|scaled|unit|oclock) )(unit |oclock )?(ending )?"
    "|(plus )?(numeral )+(ending )?"
    "|unit numeral (numeral|scaled) |month numeral (ending )?|numeral (ending )?(of )?month "
)

# What a word may mean


def counts(meaning):
    return meaning[0].role in COUNTING and not is_written(meaning[:1])


def is_written(meaning):
    """The k of 10k is a scale with the name "short"."""
    return any(part.role in ("numeral", "sign", "short", "short-month") or part.name == "short" for part in meaning)


@cache
def meanings(text, language):
    """A sign means only itself. A name is also any word that links to it, unless that is another name."""
    signs = {own for name, own in names_in(language) if name == text and is_written(own)}
    names = [(name, own) for name, own in names_in(language) if not is_written(own)]
    is_name = any(name == text for name, _ in names)
    found = signs | {
        own
        for name, own in names
        if (is_letter if own[0].role in ("letter", "times") else are_one_word)(text, name, language)
        if name == text or not (is_name and (counts(own) or own[0].role == "unit"))
        if not (amount_of(own) and is_chance(text, name, language))
    }
    for find in (fused, misspelled):
        found |= set() if any(map(counts, found)) else find(text, language)
    return found


def is_chance(word, name, language):
    """A native word is no number by a Latin name, unless that is English and the word is no everyday one."""
    return name.isascii() and not word.isascii() and (word in everyday_words(language) or name not in english_names())


english_names = cache(lambda: dict(number_names("en")))


@cache
def fusing(language):
    """The language's own names that may be part of a longer word, each with the sounds that it may have there."""
    roles, found = COUNTING | {"ending", "prefix", "with", "the", "unit"}, []
    for name, own in names_in(language):
        is_hour = own == (Part("word", name="oclock"),)
        is_too_short = own[0].role == "unit" and len(reduced(rough_sounds([name]), CONSONANTS_ONLY)[0]) < 2
        may_fuse = (own[0].role in roles or is_hour) and not is_too_short
        if script_of[name] == language.script and not is_written(own) and may_fuse:
            key, last = sounds(name, language), to_common(name[-1])
            found.append((name, own, {key, key[:-1] if last in ("ु", "ि") else key + "u" * (last == VIRAMA)} - {""}))
    return found


def sounds(word, language):
    return rough_sounds([word], voiced="voicing-unwritten" not in language.traits)[0].replace("a", "").replace("m", "n")


def fused(word, language):
    """Up to seven names whose sounds follow each other in the word, and whose join it is."""
    key = sounds(word, language)

    def ways(place, way):
        if place == len(key):
            yield way
        # Two names may share a sound, or have a glide between them.
        starts = {place, place - 1, place + (key[place : place + 1] in ("y", "v"))} if way else {0}
        before = way[-1][1][-1].role if way else None
        for name, own, keys in fusing(language) if place < len(key) and len(way) < 7 and before != "ending" else ():
            are_digits = before == "number" and own[0].role in ("number", "tens", "before")
            if not (are_digits or (before in ("unit", "word") and own[0].role != "ending")):
                for end in {start + len(one) for start in starts for one in keys if key.startswith(one, start)}:
                    yield from ways(end, (*way, (name, own))) if end > place else ()

    found = set()
    for way in (way for way in ways(0, ()) if len(way) > 1):
        meaning = tuple(part for _, own in way for part in own)
        if [part.role for part in meaning if part.role != "the"] == ["with", "after"] or is_one_thing(
            fields([(part, 0) for part in meaning])
        ):
            stems = [{name, stem_of(name)} - {""} for name, _ in way]
            forms = (form for parts in product(*stems[:-1], [way[-1][0]]) for form in joined(parts, language))
            found |= {(form, meaning) for form in forms if are_one_word(word, form, language)}
    best = nearest(word, [(form, amount_of(meaning)) for form, meaning in found], language)
    return {meaning for _, meaning in found if amount_of(meaning) in best}


def misspelled(word, language):
    """One long name from 11 to 99 has its consonants, its first and last letters, its ending, and most of the rest."""

    def kept(text):
        (own,) = rough_sounds([text], voiced="voicing-unwritten" not in language.traits)
        return text[0], text[-1], reduced([own], CONSONANTS_ONLY), own[-3:]

    near = {
        own
        for name, own, _ in fusing(language)
        if min(len(name), len(word)) >= 5 and len(own) == 1 and 10 < own[0].value < 100
        if Levenshtein.distance(word, name) <= max(len(word), len(name)) // 4 and kept(name) == kept(word)
    }
    return near if len(near) == 1 and word not in everyday_words(language) else set()


def likeliest_first(found):
    def unlikeliness(own):
        return own[0].role != "letter", own[0].name == "short", not counts(own), len(own), own

    return sorted(found, key=unlikeliness)


@cache
def slots(word, language):
    """The meanings of each piece of a word. Letters that are glued to digits may be spelled out, or be any word."""
    is_arabizi = "digits-are-letters" in language.traits and re.fullmatch("(?=.*[aeiou])([2-9]?[a-z]){3,}[2-9]?", word)
    pieces = [word] if is_arabizi else re.split(NUMERAL, word)
    if len(word) > LONGEST_WORD or len(pieces) > 7:
        return []
    if len(pieces) == 1:
        return [likeliest_first(meanings(word, language))] if meanings(word, language) else []
    found = []
    for text in filter(None, pieces):
        if re.search(r"[\d¼½¾]", text):
            found.append([(Part("numeral", name={"¼": "1/4", "½": "1/2", "¾": "3/4"}.get(text, text)),)])
            continue
        own = {one for one in meanings(text, language) if one[0].role == "scale" or not counts(one)}
        own = set() if re.fullmatch("[a-z]", text) and not found else own  # S24 has no seconds
        own |= {tuple(Part("letter", name=letter) for letter in text)} if re.fullmatch("[a-z]{1,8}", text) else set()
        found.append([*likeliest_first(own), (Part("text", name=text),)])
    return found


def is_name_of(word, sign, language):
    return sign and len(slots(word, language)) == 1 and (Part("word", name=sign),) in slots(word, language)[0]


# Fields


def amounts(parts):
    """The number of parts and the value of each amount that the parts start with, from the shortest up."""
    terms, place = [], 0  # each term is a value, and the room below it that later words may fill

    def add(value, room=0, least_room=0):
        fits = not terms or (0 < value < terms[-1][1] and terms[-1][1] >= least_room)
        terms.append((value, room))
        return fits

    while place < len(parts):
        (role, value, name), ahead = parts[place], [part.role for part in parts[place + 1 : place + 3]]
        taken = 1
        if role in ("after", "point") and terms and terms[-1][1] < 0:  # a fraction closes its term
            return
        if role == "number" and value < 10 and ahead == ["with", "tens"]:  # Arabic's "three and twenty"
            taken, fits = 3, add(value + parts[place + 2].value)
        elif role == "number" and value < 10 and ahead[:1] == ["teen"]:
            taken, fits = 2, add(value + 10)
        elif role == "number" and value < 10 and terms and terms[-1][1] == 1000 and ahead[:1] in (["number"], ["tens"]):
            fits = add(100 * value, 100) if 10 <= parts[place + 1].value < 100 else add(value)  # "three fifty"
        elif role in ("number", "tens"):
            fits = add(value, 10 * (role == "tens"))
        elif role == "numeral":
            fits = DECIMAL(name) and add(Fraction(name), least_room=100)
        elif role == "scale":
            factors = []
            if name and not terms:
                return
            while terms and terms[-1][1] < value:
                factors.append(terms.pop()[0])
            fits = add((sum(factors) if factors else 1) * value, value)
        elif role == "before" and ahead and digits_of(parts[place + 1]).isdigit():  # साढ़े तीन
            taken, fits = 2, add(value + int(digits_of(parts[place + 1])))
        elif role == "before":  # सवा लाख
            fits = ahead[:1] == ["scale"] and add(1 + value)
        elif role == "after" and terms:  # "and a half", of the last scale
            terms.append((value * (terms[-1][1] if terms[-1][1] > 10 else 1), -1))
            fits = True
        elif role == "point":
            digits = ""
            for before, part in zip(parts[place:], parts[place + 1 :], strict=False):
                if not (own := digits_of(part)).isdigit():
                    break
                taken, digits = (
                    taken + 1,
                    (digits[:-1] if before.role == "tens" and own in [*"123456789"] else digits) + own,
                )
            terms.append((Fraction(f"0.{digits}0"), -1))
            fits = digits
        elif role == "a":
            follows_a_whole = terms and terms[-1][0] >= 1 and terms[-1][1] < 100  # "five a m" is not five million
            fits = ahead[:1] == ["after"] or (ahead[:1] == ["scale"] and not follows_a_whole)
        else:
            fits = role in ("and", "with") and terms and (terms[-1][1] >= 100 or "after" in ahead)
        if not fits:
            return
        place += taken
        if role not in ("a", "and", "with"):
            yield place, Fraction(sum(term for term, _ in terms))


def digits_of(part):
    return part.name if part.role == "numeral" else str(part.value) * (part.role in ("number", "tens"))


def in_digits(value):
    whole, rest = divmod(abs(value) * 10**120, 10**120)
    return f"{'-' * (value < 0)}{whole}.{int(rest):0120}".rstrip("0").rstrip(".")


def field(text, word, parts=()):
    if text[0].isalpha():
        kind, _, name = text.partition(":")
        return Field(name if kind == "word" else kind, name.lstrip("0"), text, (word,), parts)
    name = text if re.fullmatch(r"\d{3,}", text) else re.sub(r"(?<!\d)0+(?=\d)", "", text)
    return Field("number", in_digits(Fraction(text)) if "." in text and DECIMAL(text) else name, text, (word,), parts)


def fields(placed):
    """Each part comes with the place of its word. A number takes as many as it can."""
    own, found = [], []
    for part, word in placed:
        last = own[-1][0] if own else Part(None)
        if part.role == "second-half" and last == part._replace(role="first-half"):
            own.pop()
        elif last.role == "times" and part.role in ("number", "numeral", "letter"):  # "double nine"
            own[-1:] = [(part, word)] * last.value
        elif part.role == "digit-ending" and own and last.name not in [*"12346"]:
            own.append((part._replace(name=f"not-{part.name}"), word))
        elif part.role != "the":
            own.append((part, word))
    while own:
        parts, words = zip(*own, strict=True)
        role, sign = parts[0].role, "-" * (parts[0].role == "minus")
        *_, (size, value) = (0, 0), *((size + len(sign), value) for size, value in amounts(parts[len(sign) :]))
        if size > (role == "numeral"):
            roles = {part.role for part in parts[:size]}
            is_decimal = value.denominator == 1 or "point" in roles or ("numeral" in roles and "before" not in roles)
            name = sign + (in_digits(value) if is_decimal else f"{value // 1}+{value % 1}")
            found.append(Field("number", name, name, words[:size], parts[:size]))
        elif role in ("before", "after", "teen", "times", "scale", "first-half", "second-half"):
            return ()
        else:
            text = parts[0].name if role == "numeral" else f"{KINDS.get(role, role)}:{parts[0].name}".rstrip(":")
            found.append(field(text, words[0], parts[:1]))
        own = own[size or 1 :]
    return tuple(found)


def is_numeral(one):
    return [part.role for part in one.parts] == ["numeral"]


def is_one_thing(reading):
    kinds = [
        "numeral" if is_numeral(one) else "scaled" if one.parts[0].role == "numeral" else one.kind for one in reading
    ]
    return re.fullmatch(ONE_THING, " ".join([*kinds, ""]))


def readings(words):
    """Each slot has its likeliest meaning, but for two at most."""
    own = [(slot, word) for word, its_slots in enumerate(words) for slot in its_slots]
    rarer = [(place, meaning) for place, (slot, _) in enumerate(own) for meaning in slot[1:]]
    choices = [dict(chosen) for count in range(3) for chosen in combinations(rarer, count)]
    found = (
        fields([(part, word) for place, (slot, word) in enumerate(own) for part in chosen.get(place, slot[0])])
        for chosen in choices
    )
    return list(dict.fromkeys(filter(None, found)))


def ways_to_say(written):
    """Each line of the table in turn adds to the readings so far."""
    found = {tuple(one.text for one in written): written}
    for form in number_forms():
        for reading in list(found.values()):
            for start in range(len(reading) - len(form.written) + 1):
                own = reading[start : start + len(form.written)]
                matches = [pattern.fullmatch(one.text) for pattern, one in zip(form.patterns, own, strict=True)]
                for items in form.readings if all(matches) else ():
                    values = {name: text for match in matches for name, text in match.groupdict().items()}
                    word = next((one for one in own if one.kind == "number"), own[0]).words[0]
                    kept = dict(zip(form.written, own, strict=True))
                    said = [kept.get(item) or field(filled_in(item, values), word) for item in items]
                    new = (*reading[:start], *said, *reading[start + len(own) :])
                    found.setdefault(tuple(one.text for one in new), new)
    return found.values()


def one_by_one(reading):
    """With a field for each digit, if each number is a numeral or is under a hundred."""
    found = []
    for one in reading:
        digits = one.text if is_numeral(one) else one.name
        if one.kind != "number":
            found.append(one._replace(kind="symbol", name=one.text) if one.kind in ("letter", "text") else one)
        elif one.parts and digits.isdigit() and (is_numeral(one) or len(digits) < 3):
            found += [Field("symbol", d, d, (one.words[-1 if at else 0],), one.parts) for at, d in enumerate(digits)]
        else:
            return ()
    return tuple(found)


def may_be_one_by_one(written, said):
    """Two three days is not 23 days, and 12 34 is not 1 234."""
    digits, others = ([one for one in side if one.name.isdigit()] for side in (written, said))
    if not (digits and others) or STRAY in (said[0].parts, said[-1].parts):
        return False
    if any(one.kind == "plus" or (one.kind == "symbol" and not one.name.isdigit()) for one in written):
        return True
    words, other_words = (len({one.words for one in side}) for side in (digits, others))
    if words > 1 or (other_words < len(others) and all(map(is_numeral, others))):
        return len(digits) >= 8
    return (other_words > 1 or len(others) >= 3) and (len(digits) >= 3 or digits[0].name == "0")


# Comparing


def sizes_to_try(one, other, language):
    """One of the two spans is written: up to five words that all mean something, and not only as words."""

    sizes, other_sizes = (range(1, len(words) + 1) for words in (one, other))
    written = [size for size in sizes if may_be_written(one[:size], language)]
    other_written = [size for size in other_sizes if may_be_written(other[:size], language)]
    return {*product(written, other_sizes), *product(sizes, other_written)}


def may_be_written(words, language):
    if len(words) > 5 or language.is_basic:
        return False
    has_signs = any(re.search(r"[\d¼½¾]", word) or word in signs(language) for word in words)
    return has_signs and all(slots(word, language) for word in words)


@cache
def said_otherwise(reference, prediction, language):
    """The fewest errors over all readings, if they are fewer than the longer span's words."""
    phrases = reference, prediction
    views = [*views_of(reference, prediction, language)]
    views += [(said, written, digits) for written, said, digits in views_of(prediction, reference, language)]

    def match(one, other):
        """Words do not match other words for the same thing: सत्रह is not seventeen."""
        if one[:2] != other[:2]:
            return False
        spoken = COUNTING | {"point", "unit", "word", "month"}
        if not all(spoken & {part.role for part in own.parts if not is_written([part])} for own in (one, other)):
            return True
        words, others = (
            [re.sub(NUMERAL, "", phrase[word]) or phrase[word] for word in own.words]
            for phrase, own in zip(phrases, (one, other), strict=True)
        )
        if "numeral" not in (one.parts[0].role, other.parts[0].role):
            return len(words) == len(others) and all(map(are_one_word, words, others, repeat(language)))
        shared = [  # as lakh is in 5 lakh
            one.words.count(one.words[p]) + other.words.count(other.words[q]) > 2
            or (p == len(words) - 1) != (q == len(others) - 1)
            or are_one_word(words[p], others[q], language)
            for p, q in product(range(len(words)), range(len(others)))
            if one.parts[p] == other.parts[q] and one.parts[p].role in COUNTING
        ]
        return shared and all(shared)

    if any(len(one) == len(other) and all(map(match, one, other)) for one, other, _ in views):
        return 0
    found = [
        errors(by_word(one), other, digits, match) for one, other, digits in views if is_one_stretch(one, other, digits)
    ]
    return min((own for own in found if own < max(map(len, phrases))), default=None)


def is_joined(written, said, language):
    """Digits and a word, against a number whose last names are one word with that: 3 দিন and তিনদিন."""
    match, (*before, whole) = re.fullmatch(r"(\d[\d.:]*) ?([^\d\s.:]+)", " ".join(written)), said
    return any(
        are_heard_in(whole, (*names, match[2]))[-1]
        and spaced_otherwise((whole,), (*names, match[2]), language) == 0
        and said_otherwise((match[1],), (*before, *names), language) == 0
        for names in (names_starting(whole, language) if match and not language.is_basic else ())
    )


def views_of(written, said, language):
    """Each reading of a written span with each of the other, and whether they are digit by digit."""

    def without_letters(word):
        own = slots(word, language)
        own = own if len(own) > 1 else [[one for one in slot if one[0].role != "letter"] for slot in own]
        return own if all(own) else []

    length = len("".join(written))
    if not may_be_written(written, language) or (len(written) > 1 and length > 19) or len(said) > 2 * length + 4:
        return
    own = list(map(without_letters, written))
    glued = [one for word in own for slot in word for one in slot if one[0].role == "text"]
    others = [slots(word, language) if glued else without_letters(word) for word in said] if all(own) else []
    if not others or others.count([]) > 2:
        return
    for place, word in enumerate(said):
        if len(others[place]) < 2:
            its_own = [*sum(others[place], []), *(one for one in glued if are_one_word(one[0].name, word, language))]  # noqa: RUF017
            for (text,), first in product(glued, (place - 1, place)):  # or as two words
                if 0 <= first < len(said) - 1 and are_one_word(text.name, said[first] + said[first + 1], language):
                    halves = [text._replace(role="first-half")], [text._replace(role="second-half"), text]
                    its_own.append(tuple(halves[place - first]))
            is_number = any(counts([part]) or part.role == "numeral" for one in its_own for part in one)
            others[place] = [its_own + [STRAY] * (not is_number)]
    things = [reading for reading in readings(own) if any(is_written(one.parts) for one in reading)]
    things = [reading for reading in things if len(written) == 1 or is_one_thing(reading)]
    for one, other in product([way for thing in things for way in ways_to_say(thing)], things and readings(others)):
        yield one, other, False
        if one_by_one(one) and one_by_one(other) and may_be_one_by_one(one_by_one(one), one_by_one(other)):
            yield one_by_one(one), one_by_one(other), True


@cache
def signs(language):
    return {name for name, own in names_in(language) if is_written(own)}


def by_word(reading):
    groups = []
    for one in reading:
        is_new = not groups or groups[-1][-1].words[-1] != one.words[0]
        groups = [*groups, (one,)] if is_new else [*groups[:-1], (*groups[-1], one)]
    return tuple(groups)


def is_one_stretch(one, other, are_digits):
    """Both hold a number, and neither starts or ends with a kind of word that the other lacks. Letters are alike."""
    for own, faced in ((one, other), (other, one)):
        edges = by_word(own)[0], by_word(own)[-1]
        if not all({field.kind for field in group} & {field.kind for field in faced} for group in edges):
            return False
        for group, across in zip(edges, (faced[0], faced[-1]), strict=True):  # glued text keeps its side
            if all(field.text.startswith("text") for field in group) and not across.text.startswith("text"):
                return False
        if not any(field.kind == "number" or field.name.isdigit() for field in own):
            return False
    shared = LCSseq.similarity([field[:2] for field in one], [field[:2] for field in other])
    is_alike = 2 * shared >= max(len(one), len(other))
    if any(field.parts == STRAY for field in one + other):
        return are_digits and shared >= 3 and is_alike
    return is_alike or not any(field.text.startswith(("letter", "text")) for field in one + other)


def errors(groups, said, are_digits, match):
    """A word of the reference is right or wrong as a whole, and a wrong one stands for as many fields of its kind."""

    @cache
    def fewest(groups, said):
        if not (groups or said):
            return 0
        ways = [1 + fewest(groups, said[1:])] if said and len({*said[0].words}) == 1 else []
        group = groups[0] if groups else ()
        faced, words = said[: len(group)], {word for one in group for word in one.words}
        if group and len(faced) == len(group) and all(map(match, group, faced)):
            ways.append(fewest(groups[1:], said[len(group) :]))
        elif len(words) > 1 and faced:
            wrong = (errors(by_word(own), terms, False, match) for own, terms in in_terms(group, faced))
            ways += [own + fewest(groups[1:], said[len(faced) :]) for own in wrong if 0 < own < len(group[0].parts) + 2]
        if len(words) == 1:
            kinds = Counter(one.kind for one in group) + Counter(symbol=2 * (are_digits and is_numeral(group[0])))
            for taken in range(len(said) + 1):
                if Counter(one.kind for one in said[:taken]) <= kinds:
                    ways.append(1 + fewest(groups[1:], said[taken:]))
        return min(ways, default=1000)

    return fewest(groups, said)


def scale_apart(one):
    """34 lakh as two numbers, if the scale is a word of its own."""
    if one.kind == "number" and len({*one.words[-2:]}) > 1 and one.parts[-1].role == "scale":
        head, name = fields([*zip(one.parts, one.words, strict=True)][:-1]), str(one.parts[-1].value)
        return head and (*head, Field("number", name, name, one.words[-1:], one.parts[-1:]))
    return None


def in_terms(group, faced):
    """An amount in words as the values of those words, and a numeral as the values that could be said for it."""
    (number, *after), (numeral, *other_after) = group, faced
    if all(apart := [scale_apart(number), scale_apart(numeral)]):
        yield (*apart[0], *after), (*apart[1], *other_after)
    is_in_digits = number.parts and all(is_written([part]) for part in numeral.parts)
    amount = re.fullmatch(r"(-?)(\d+)(\.\d+)?(?:\+(\d/\d))?", numeral.name)
    if not (number.kind == numeral.kind == "number" and is_in_digits and amount):
        return
    names = {"teen": "10", "point": "point", "minus": "-", "and": "", "with": "", "a": ""}
    own = [
        Field("number", name, name, (word,), ())
        for (role, value, text), word in zip(number.parts, number.words, strict=True)
        if (name := names.get(role, text or str(value)))
    ]
    roles, (sign, whole, decimals, fraction) = {part.role for part in number.parts}, amount.groups("")

    def terms(value, scales):
        for scale in scales:
            if scale <= value:
                return [*terms(value // scale, scales), scale, *(terms(value % scale, scales) if value % scale else [])]
        if value > 10 and value % 10 and roles & {"with", "teen"}:
            return [value % 10, value - value % 10]
        return [value - value % 10, value % 10] if value > 20 and value % 10 and "tens" in roles else [value]

    indian, point = (10**7, 10**5, 1000, 100), ["point", *decimals[1:]] if decimals else []
    ways = [terms(int(whole), own) for own in (indian, (10**12, 10**9, 10**6, 1000, 100), (100,)) if not fraction]
    ways = [way + point for way in ways + [way[1:] for way in ways if way[0] == 1 and way[1:]]]
    for scale in ([], *([10**power] for power in (2, 3, 5, 6, 7, 9, 12) if "scale" in roles)):
        units, rest = divmod((Fraction(whole + decimals) + Fraction(fraction or 0)) / max([1, *scale]), 1)
        if rest and "point" in roles and (1000 * rest).denominator == 1:
            ways += [[*terms(units, indian), "point", *f"{int(1000 * rest):03}".rstrip("0"), *scale]]
        if rest.denominator in (2, 4) and any(part.value % 1 for part in number.parts):
            before = [rest - 1, *terms(units + 1, indian)] if rest > 0.5 else [rest, *terms(units, indian)]
            ways += [
                [units + rest, *scale],
                [*(before if "before" in roles else [*terms(units, indian), rest]), *scale],
            ]
    for way in ways:
        said = [*sign, *map(str, way)]
        yield (*own, *after), (*(Field("number", name, name, numeral.words, ()) for name in said), *other_after)
