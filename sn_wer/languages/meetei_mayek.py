"""Meetei Mayek in the alphabet that the Brahmic scripts share. Unicode does not lay it out as it does the others."""

import re

_VIRAMA = "्"
LETTERS = {
    **dict(zip("ꯀꯁꯂꯃꯄꯅꯆꯇꯈꯉꯊꯋꯌꯍꯎꯏꯐꯑꯒꯓꯔꯕꯖꯗꯘꯙꯚ", "कसलमपनचतखङथवयहउइफअगझरबजदघधभ", strict=True)),
    **dict(zip("ꯣꯤꯥꯦꯧꯨꯩꯪ꯭ꯡꯢ", "ोिाेौुैं्ंइ", strict=True)),
    # Each of these closes a syllable, and so has no vowel.
    **{final: letter + _VIRAMA for final, letter in zip("ꯛꯜꯝꯞꯟꯠ", "कलमपनत", strict=True)},
    "꯬": "",  # a mark of tone
}
# Any vowel can be written as a sign on the letter ꯑ.
_VOWELS = dict(zip(("ꯑꯥ", "ꯑꯦ", "ꯑꯩ", "ꯑꯣ", "ꯑꯧ", "ꯑꯤ", "ꯑꯨ"), "आएऐओऔइउ", strict=True))
_FINALS = {"ꯀ꯭": "ꯛ", "ꯂ꯭": "ꯜ", "ꯃ꯭": "ꯝ", "ꯄ꯭": "ꯞ", "ꯅ꯭": "ꯟ", "ꯇ꯭": "ꯠ", "ꯉ꯭": "ꯡ", "ꯪ": "ꯡ", "ꯏ": "ꯢ"}

STAND_INS = {
    **dict(zip("टठडढणञशषछीूईऊ\u095c\u095d", "तथदधननससचिुइउरर", strict=True)),
    **{vowel: "अ" + LETTERS[written[1]] for written, vowel in _VOWELS.items()},
    "ः": "",
}
"""What it writes for the letters that it lacks."""

_TWO_FOR_ONE = re.compile("ꯑ[ꯣ-ꯩ]|(?<=[ꯛ-ꯡ])꯭")
_CLOSES_A_SYLLABLE = re.compile("(?<=[^ ꯭])[ꯀꯂꯃꯄꯅꯇꯉ]꯭(?![ꯔꯂꯌꯋ꯭])|(?<=[ꯎꯏꯣ-ꯩ])ꯪ|(?<=[ꯣꯥꯨ])ꯏ")


def letter_by_letter(text: str) -> str:
    """Prepare text for LETTERS, where two characters are one letter."""
    return _TWO_FOR_ONE.sub(lambda match: _VOWELS.get(match[0], ""), text)


def with_final_letters(text: str) -> str:
    return _CLOSES_A_SYLLABLE.sub(lambda match: _FINALS[match[0]], text)
