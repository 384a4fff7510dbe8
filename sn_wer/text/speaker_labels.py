"""The numbered labels that diarization writes before a turn, with their times. "The speaker 1 year ago" is speech."""

import re

_CLOCK = r"\d\d?(?::\d\d){1,2}(?:[.,]\d{1,3})?"
_TO = r"[ ]?(?:-{1,2}>?|–|to)[ ]?"
_TIMES = rf"{_CLOCK}(?:{_TO}{_CLOCK})?"
_SECONDS = r"\d{1,5}\.\d{1,3}s?"
# Nobody says these, as they may say 10:30.
_STAMP = rf"""(?: [(\[] (?:{_TIMES}|{_SECONDS}(?:{_TO}{_SECONDS})?) [)\]]
                | (?=\d\d?:\d\d[:.]\d|0?0:) {_TIMES} )"""
_GAP = r"[ \t*]{0,12}"
_NUMBER = r"[ _\#-]?\d{1,3}(?![\w'])"
_SPEAKER = r"(?:[Ss]peaker|SPEAKER)"
_OWN_NAMES = "वक्ता|स्पीकर|বক্তা|ਬੁਲਾਰਾ|વક્તા|ବକ୍ତା|பேச்சாளர்|స్పీకర్|ಸ್ಪೀಕರ್|സ്പീക്കർ|اسپیکر|المتحدث"
_ROLES = "person|participant|guest|caller|interviewer"
_NAME = rf"(?:{_SPEAKER}|(?i:spkr?)|{_OWN_NAMES})"
_NAME_AT_LINE_START = rf"(?:S|(?i:{_ROLES}))"
_LABEL = rf"(?:{_NAME}{_NUMBER}|{_SPEAKER}[ _][A-Z]\b)"
_COLON = rf"{_GAP}(?:-[ ])?(?:(?:{_STAMP}|{_TIMES}){_GAP})?:(?!\d)(?:\s{{0,3}}{_STAMP})?"

_SPEAKER_LABEL = rf"""(?xm)
    (?<!\w) (?:(?:^{_TIMES}|{_STAMP})[\s*|-]{{0,12}})?
    (?: (?:{_LABEL}|^{_NAME_AT_LINE_START}{_NUMBER}) {_COLON}            # Speaker 1 (0:03):
      | [(\[] {_SPEAKER}(?:{_NUMBER}|[ ][A-Z?]) [)\]] (?:{_COLON})?       # (speaker 0)
      | {_LABEL} {_GAP} {_STAMP}                                          # Speaker 1 00:00:03
      | (?:{_SPEAKER}|spk)_\d{{1,3}}\b                                    # SPEAKER_00
    )
    | ^(?:{_TIMES}\s{{1,12}})? {_SPEAKER}{_NUMBER}
      (?: \s{{1,12}}{_TIMES}(?=[ \t\r]{{0,12}}$|\t|[ ][ ]) | [ ][-–](?=[ ]) | (?=[ \t\r]{{0,12}}\n\s{{0,12}}\S) )
"""
_HAS_A_NAME = re.compile(rf"speaker|spk|(?:s(?<!\ws)|{_OWN_NAMES}|{_ROLES})[ _#-]?\d").search
_COLON_OF_A_LABEL = re.compile(r":(?<![^\s\d)\]*]:)")


def may_hold_speaker_label(text: str) -> bool:
    """Quick, and true of some token of every label."""
    if "peaker" in text or "PEAKER" in text or "spk_" in text:
        return True
    return ":" in text and _COLON_OF_A_LABEL.search(text) is not None


def without_speaker_labels(text: str) -> tuple[str, int]:
    """The pattern is slow both to compile and to search, so it is left until a text may need it."""
    is_likely = may_hold_speaker_label(text) and _HAS_A_NAME(text.lower())
    return re.subn(_SPEAKER_LABEL, " ", text) if is_likely else (text, 0)
