"""When two words are one word: they are equal, listed, in two scripts, or in two spellings."""

import re
import unicodedata
from functools import cache
from itertools import product

from sn_wer.languages import brahmic, table_files
from sn_wer.languages.borrowed import listed_loans, listed_names
from sn_wer.languages.brahmic import BARE_CONSONANTS, CONSONANTS, UNASPIRATED, VIRAMA, VOWEL_LETTERS, VOWEL_SIGNS
from sn_wer.languages.cost_rules import read_cost_rules
from sn_wer.languages.english import (
    SOUNDS,
    is_english,
    is_everyday_word,
    is_surely_a_word,
    pronunciations,
    words_of_class,
)
from sn_wer.languages.letters import FLAGS, NEIGHBOURS
from sn_wer.languages.readings import MARKS, has_scheme_sign, readings_of, rival_readings
from sn_wer.languages.registry import USUAL_LANGUAGE, tables_language
from sn_wer.languages.rewrite_rules import read_rewrites
from sn_wer.languages.spines import comparison_keys, english_spines, english_words
from sn_wer.languages.verb_stems import are_verb_stems
from sn_wer.text.variants import URDU_LETTERS
from sn_wer.text.words import split_edges
from sn_wer.text.writing_systems import BRAHMIC_BLOCKS, script_of, script_runs

facts = cache(table_files.facts)

EQUAL, SCRIPT, SPELLING, SPACING, NUMBER, NO_LINK = range(6)
ALLOWANCE, LONGEST_WORD = 100, 100
TOO_MUCH = 10_000
FEWER_LETTERS = {"Gurmukhi": 1, "Meetei": 2, "Tamil": 3}
ENGLISH_SOUNDS = set(SOUNDS.values())
ARABIC_VOWELS = set("اآأإویيىےۓ")
VOWELS = VOWEL_SIGNS | VOWEL_LETTERS | ARABIC_VOWELS | {"_"}
ANY_CONSONANTS = CONSONANTS | set(BARE_CONSONANTS) | set(map(chr, range(0x621, 0x6D4))) - ARABIC_VOWELS


def are_one_word(one, other, language):
    return word_link(one, other, language) < NO_LINK


@cache
def word_link(one, other, language, in_a_scheme=False):
    """The lowest rung on which they link. `in_a_scheme` says whether their row follows one letter for letter."""
    if one == other:
        return EQUAL
    scripts = script_of[one], script_of[other]
    links = [NO_LINK]
    if other in listed_with(one, language) or one in listed_with(other, language):
        links.append(SPELLING if scripts[0] == scripts[1] != "Mixed" else SCRIPT)
    if max(len(one), len(other)) > LONGEST_WORD:
        return min(links)
    if "Mixed" in scripts:
        links += [word_link(*rest, language) for rest in (*unshared(one, other), *unshared(other, one))]
    elif scripts[0] == scripts[1]:
        is_alike = plain_spelling(one, language) == plain_spelling(other, language) or are_variants(
            one, other, language
        )
        links += [SPELLING] * (is_alike and not are_rivals(one, other, language))
    elif is_spelled_as(one, other, language, in_a_scheme):
        links.append(SCRIPT)
    else:
        plain, other_plain = plain_native(one, language), plain_native(other, language)
        links += [SPELLING for own in (other, other_plain) if is_spelled_as(plain, own, language, in_a_scheme)]
    return min(links)


# Lists and spellings


@cache
def tables(*names):
    return [name for name in names if table_files.has_table(name)]


@cache
def spelling_tables(script, language):
    if script == "Latin":
        return [] if language.is_basic else tables("spelling/en", f"spelling/romanized/{language.code}")
    owner = tables_language(script, language)
    return tables(f"spelling/{owner.code}") if owner else []


@cache
def listed_with(word, language):
    core, (before, after) = split_edges(word)
    owner, found = tables_language(script_of[core], language), []
    for first, *others in facts(f"languages/{owner.code}", "word") if owner else ():
        found += others if core == first else [first] if core in others else []
    for line in (line for name in spelling_tables(script_of[core], language) for line in facts(name, "word")):
        found += line if core in line else []
    return [before + other + after for other in (*found, *letters_named(core, language))]


@cache
def letters_named(word, language, most=8):
    """The Latin letters whose names, end to end, are the word. Digits may stand among them."""
    owner = most and tables_language(script_of[word], language)
    names = [item for line in (facts(f"languages/{owner.code}", "letter-names") if owner else ()) for item in line]
    digits, word = re.match("([0-9]{0,12})(.*)", word).groups()
    found = {
        digits + letter + way
        for letter, spellings in zip("abcdefghijklmnopqrstuvwxyz", names, strict=False)
        for rest in (word[len(name) :] for name in spellings.split("/") if word.startswith(name))
        for way in ([rest] if re.fullmatch("[0-9]{0,12}", rest) else letters_named(rest, language, most - 1))
    }
    return found if len(found) <= 32 else set()


def rewritten(word, names):
    text = word
    for rewrite in (rewrite for name in names for rewrite in read_rewrites(name, script_of[word])):
        text = rewrite(text)
    return text or word


@cache
def plain_spelling(word, language):
    return rewritten(word, spelling_tables(script_of[word], language))


@cache
def distinct_line(word, language):
    core = split_edges(word)[0]
    lines = [line for name in spelling_tables(script_of[core], language) for line in facts(name, "distinct")]
    return next((line for line in reversed(lines) if core in line), None)


def are_rivals(one, other, language):
    """Whether they are two words, however alike their spellings are: listed so, or English and not one name."""
    if distinct_line(one, language) or distinct_line(other, language):
        return distinct_line(one, language) == distinct_line(other, language)
    cores = [split_edges(word)[0] for word in (one, other)]
    if all(re.fullmatch("x*v?i*", core) for core in cores):  # XI and XII
        return True
    are_spelled_out = (re.fullmatch(r"(?![hm]+$)\d*([b-df-hj-np-tv-xz]+|[a-z]+\d[a-z\d]*)", core) for core in cores)
    if any(are_spelled_out) and "digits-are-letters" not in language.traits:  # BBC and BC, or V12 and W12
        return True
    english = [core for core in cores if is_english(core)]
    if any(not core.isascii() or rewritten(core, ["spelling/en"]) != core for core in cores):
        return False
    if len(english) < 2 and language.code != "en":
        return False
    sound_alike = len(english) < 2 or set(ways_to_say(cores[0])) & set(ways_to_say(cores[1]))
    return not sound_alike or any(len(word) < 5 or is_everyday_word(word) for word in english)


def ways_to_say(word):
    return pronunciations()[word].split(",")


def plain_native(word, language):
    """A word in another script may follow this spelling instead."""
    plain = plain_spelling(word, language)
    is_native = script_of[word] == script_of[plain] and script_of[word] in USUAL_LANGUAGE
    ends_with_english_o = re.search("[ॉऑૉઑ]([क-हક-હ][़઼]?[्્])*[क-हક-હ]$", split_edges(word)[0])  # फ़ॉर्म is no farm
    return plain if is_native and distinct_line(word, language) is None and not ends_with_english_o else word


def unshared(mixed, other):
    """What is left of a word such as courtात and of another, without a first or last part that they share."""
    runs = script_runs(mixed)
    edges = {2: [(runs[0], ""), ("", runs[-1])], 3: [(runs[0], runs[-1])]}.get(len(runs), [])

    def rests(word, start, end):
        rest = word[len(start) : len(word) - len(end)]
        if not (word.startswith(start) and word.endswith(end) and rest) or script_of[rest] == "Mixed":
            return []
        if not end or script_of[rest] not in BRAHMIC_BLOCKS:
            return [rest]
        lost_its_vowel = brahmic.to_common(end[0]) in VOWEL_SIGNS and unicodedata.category(rest[-1]) == "Lo"
        stem = rest if lost_its_vowel else rest[:-1] * (brahmic.to_common(rest[-1]) in ("ि", "े"))  # as in ಬ್ಯಾಂಕಿಗೆ
        return [rest, *([stem + brahmic.from_common(VIRAMA, script_of[rest])] if stem else [])]

    return [(own, rest) for pair in edges for own in rests(mixed, *pair) for rest in rests(other, *pair)]


# Variants within a script


def are_variants(one, other, language):
    """Whether one costs little to spell as the other. A borrowed word may cost more, and English has the last word."""
    owner = tables_language(script_of[one], language)
    if not (owner and tables(name := f"variants/{owner.code}")) or split_edges(one)[1] != split_edges(other)[1]:
        return False
    plain = [plain_spelling(word, language) for word in (one, other)]
    if len(set(comparison_keys(plain, name))) > 1:
        return False
    pairs = [[split_edges(word)[0] for word in pair] for pair in ((one, other), plain)]
    least = min(
        cost(situations(word, owner.script, False), with_vowels(spelled), (name,), (), 420)
        for pair in pairs
        for word, spelled in (pair, pair[::-1])
    )
    if least > 420 and not (min(map(len, pairs[0])) >= 8 and pairs[0][0][-2:] == pairs[0][1][-2:]):
        return False
    verdicts = (english_verdict(*stems, min(least, 420), owner) for stems in stems_of(*sorted(pairs[0]), owner.script))
    if (verdict := next((own for own in verdicts if own is not None), None)) is not None:
        return verdict
    marks = [brahmic.to_common(mark) for kind, *own in facts(name, "class") if kind == "FOREIGN" for mark in own]
    foreign = all(len(word) >= 5 and any(own in f"^{brahmic.to_common(word)}$" for own in marks) for word in pairs[0])
    return least <= (200 if foreign else ALLOWANCE)


def stems_of(one, other, script):
    """Both words, less an Arabic article and less an ending that they share; and whether there was an ending."""
    for size in range(min(12, len(one), len(other)) + 1):
        for article in ("", "ال", "وال", "بال", "فال", "لل"):
            if other.endswith(one[len(one) - size :]) and one.startswith(article) and other.startswith(article):
                stems = [word[len(article) : len(word) - size] for word in (one, other)]
                bare = [size and brahmic.to_common(stem[-1:]) in CONSONANTS for stem in stems]
                virama = brahmic.from_common(VIRAMA, script) if any(bare) else ""
                yield *(stem + virama * own for stem, own in zip(stems, bare, strict=True)), size > 0


def english_verdict(one, other, have_ending, apart, language):
    """False if each is its own English word, True if both are one that is long enough to be no accident, else None."""
    (spine,) = english_spines([one])
    words = [
        word for word in english_words(spine) if len(spine) >= (3 if have_ending else 2 - (word in listed_loans()))
    ]
    costs = {word: [loan_cost(own, word, language) for own in (one, other)] for word in words}
    fits = {word: 50 if word in words_of_class("COMMON") else 25 * is_surely_a_word(word) for word in costs}
    exact = [own for word, own in costs.items() if fits[word] and min(own) <= fits[word]]
    if any(second - first >= 30 for first, second in exact) and any(first - second >= 30 for first, second in exact):
        return False
    fewest = 6 + have_ending + (language.script in ("Arabic", "Tamil"))
    for word, own in costs.items():
        sounds = len(ways_to_say(word)[0] if is_english(word) else word)
        if word in listed_loans():
            spare, room = max(sounds + 1 - fewest, 0) if fewest == 6 else sounds + 1 - fewest, 115
        else:
            spare, room = sounds - (not is_everyday_word(word)) - fewest, 80
        if spare >= 0 and max(own) + apart // 4 <= min(room + 35 * spare, 215):
            return True
    return None


def loan_cost(native, english, language):
    """By the word's sounds, or for a listed name, as it is spelled too."""
    readings = [MARKS["LOAN"] + way for way in ways_to_say(english)] if is_english(english) else []
    letters = situations(native, language.script, False)
    return min(exact_cost(letters, own, language, 215) for own in readings + [english] * (english in listed_names()))


def exact_cost(letters, reading, language, limit=ALLOWANCE):
    table = f"languages/{language.code}", "english-exact"
    return cost(letters, reading, table, (language.script, language.code), limit)


# Script


@cache
def is_spelled_as(one, other, language, in_a_scheme=False):
    """Whether some table spells the letters of one as some reading of the other, within its allowance."""
    route = route_between(script_of[one], script_of[other], language)
    if route is None or split_edges(one)[1] != split_edges(other)[1]:
        return False
    script, common, read, names, partners = route
    native, spelled = (split_edges(word)[0] for word in ((one, other) if script_of[one] == script else (other, one)))
    letters = situations(native, script, native in common)
    if all(cost(letters, reading, table, partners) > ALLOWANCE for reading in read(spelled) for table in names):
        return False
    if script_of[spelled] != "Latin":
        return True
    owner = tables_language(script, language)
    own, rivals = ([exact_cost(letters, way, owner, 125) for way in ways] for ways in rival_readings(spelled))
    if any(rival <= ALLOWANCE and rival + 25 <= min(own) for rival in rivals):
        return False
    return in_a_scheme or not (spelled.isascii() and spelled.endswith("a") and are_verb_stems([native], owner)[0])


@cache
def follows_a_scheme(reference, prediction, language):
    """Whether more of a row's links show a silent vowel, or a sign such as ā, than leave a silent vowel out."""
    votes = 0
    for pair in product(reference, prediction):
        native, latin = (split_edges(word)[0] for word in sorted(pair, key=lambda word: script_of[word] == "Latin"))
        if script_of[native] in BRAHMIC_BLOCKS and script_of[latin] == "Latin" and word_link(*pair, language) == SCRIPT:
            is_silent = re.search("[^्ं][^यव]_$", with_vowels(native))
            votes += (1 if latin.endswith("a") else -1) if is_silent else has_scheme_sign(latin)
    return votes > 0


@cache
def route_between(one, other, language):
    """The native script, its common words, how the other word is read, the tables, and the scripts that they see."""
    natives = sorted({one, other} & set(BRAHMIC_BLOCKS), key=lambda own: (FEWER_LETTERS.get(own, 0), own))
    owner = tables_language(natives[0] if natives else "Arabic", language)
    if not owner:
        return None
    if len(natives) == 2:
        plain = str.maketrans({**BARE_CONSONANTS, VIRAMA: ""})
        return natives[0], (), lambda word: [with_vowels(word).translate(plain)], [("brahmic-scripts",)], (*natives,)
    if natives and "Arabic" in (one, other):
        names = [(name,) for name in tables(f"arabic-script/{language.code}") or ("urdu-script", "urdu-script-names")]
        return natives[0], common_words(owner), lambda word: [word.translate(URDU_LETTERS)], names, (natives[0],)
    if {one, other} != {owner.script, "Latin"}:
        return None
    schemes = [] if owner.script == "Arabic" else [("plain-schemes",), ("formal-schemes",)]
    names, common = [(*tables(f"languages/{owner.code}", f"fitted/{owner.code}"),), *schemes], common_words(owner)
    names += [(name,) for name in tables(f"schemes/{owner.code}")]
    read = cache(lambda word: readings_of(word, common, has_schemes=bool(schemes)))
    return owner.script, common, read, names, (owner.script,)


def common_words(language):
    return {word for name in tables(f"common-words/{language.code}") for line in facts(name, "word") for word in line}


def cost(letters, reading, table, partners, limit=ALLOWANCE):
    """The cheapest way to spell the letters one after another. `reached` has it for each start of the reading."""
    reached = {0: 0}
    for situation in letters:
        prices, before, reached = prices_of(situation, table, partners), reached, {}
        for place, so_far in before.items():
            silence = "SILENT" if (reading[place : place + 1] or reading[-1]) in ENGLISH_SOUNDS else ""
            for size in range(min(4, len(reading) - place) + 1):
                total = so_far + prices.get(reading[place : place + size] or silence, limit + 1)
                if total < reached.get(place + size, limit + 1):
                    reached[place + size] = total
        if not reached:
            break
    return reached.get(len(reading), TOO_MUCH)


@cache
def prices_of(situation, table, partners):
    """A later line's cost replaces an earlier one's. Adjustments add up, but never move a cost of 0."""
    letter, costs, adjustments = chr(situation & 0xFFFF), {}, {}
    for rule in (rule for name in table for rule in read_cost_rules(name) if letter in rule.letters):
        for mask, value, needed in rule.where:
            if situation & mask == value and needed <= {f"with:{script}" for script in partners}:
                costs |= rule.costs
                adjustments |= {text: adjustments.get(text, 0) + more for text, more in rule.adjustments.items()}
    return {text: own and max(own + adjustments.get(text, 0), 0) for text, own in costs.items()} | {letter: 0}


def with_vowels(word):
    """In the alphabet that the Brahmic scripts share, with _ for each vowel that is not written."""
    signs = "".join(VOWEL_SIGNS) + VIRAMA
    return re.sub(f"(?<=[{''.join(CONSONANTS)}])(?![{signs}])", "_", brahmic.to_common(word))


@cache
def situations(word, script, is_common):
    """Each letter with all that a table may ask about it, in one integer. ^ is the word's start."""
    is_arabic = script == "Arabic"
    letters = "^" + (re.sub(r"(?<=[^\W\d_اآىےۓں])(?!ھ)", "_", word) if is_arabic else with_vowels(word))
    unseen, found = "_" if is_arabic else VIRAMA, []
    for place, letter in enumerate(letters):
        ahead = letters[place + 1 :]
        before = letters[1:place].rstrip(unseen)[-1:]
        after = (ahead.lstrip(unseen) or ahead * (not is_arabic))[:1]
        flags = (places_in_arabic if is_arabic else places_in_brahmic)(letters, place) | {"common-word": is_common}
        flags["one-syllable"] = flags["first-syllable"] and flags["last-syllable"] and not flags["long-word"]
        for side, neighbour, first, second in (("after", before, before, letter), ("before", after, letter, after)):
            flags[f"{side}:vowel"], flags[f"{side}:consonant"] = neighbour in VOWELS, neighbour in ANY_CONSONANTS
            flags[f"{side}:same"] = letter in ANY_CONSONANTS and first in (second, UNASPIRATED.get(second))
        codes = ord(before or "\0") << NEIGHBOURS["after"] | ord(after or "\0") << NEIGHBOURS["before"]
        found.append(ord(letter) | codes | sum(FLAGS[name] for name, holds in flags.items() if holds))
    return found


def places_in_brahmic(letters, place):
    def syllables(text):
        return sum(letter in VOWELS for letter in text)

    said = letters.removesuffix("_")  # a last unwritten vowel is often silent
    total = syllables(said)
    return {
        "first-syllable": not syllables(said[:place]),
        "last-syllable": not syllables(said[place + 1 :]) or (not place and total < 2),
        "long-word": total >= 3,
        "longer-word": total >= 4,
        "very-long-word": total >= 5,
    }


def places_in_arabic(letters, place):
    word, so_far = letters[1:].replace("_", ""), len(letters[1 : place + 1].replace("_", ""))
    article = re.match("[وفبكع]?(?=ال..)", word)
    return {
        "first-syllable": so_far <= 1,
        "last-syllable": so_far >= len(word) - 1 if so_far else len(word) < 4,
        "long-word": len(word) >= 6,
        "longer-word": len(word) >= 7,
        "very-long-word": len(word) >= 9,
        "perso-arabic-word": any(letter in "ثحخذزژصضطظعغفق" for letter in word),
        "article": article and so_far - article.end() in (1, 2),
    }
