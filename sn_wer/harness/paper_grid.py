"""The paper's grid, and its figures as reported (Pattnayak 2026, arXiv 2606.02548, CC BY 4.0)."""

PAPER_MODELS = ("facebook/mms-1b-all", "openai/whisper-large-v3", "openai/whisper-small")
PAPER_LANGUAGES = ("hi", "bn", "ta", "or", "gu")
EXTENSION_LANGUAGES = ("ar", "ur")
PAPER_DATA = (
    *(("fleurs", code) for code in (*PAPER_LANGUAGES, *EXTENSION_LANGUAGES)),
    *(("common-voice", code) for code in PAPER_LANGUAGES),
)

REPORTED = {
    ("fleurs", "facebook/mms-1b-all"): (0.32, 0.30, -0.054),
    ("fleurs", "openai/whisper-large-v3"): (0.70, 0.64, -0.080),
    ("fleurs", "openai/whisper-small"): (1.27, 1.21, -0.047),
    ("common-voice", "facebook/mms-1b-all"): (0.46, 0.36, -0.230),
    ("common-voice", "openai/whisper-large-v3"): (0.86, 0.82, -0.043),
    ("common-voice", "openai/whisper-small"): (1.46, 1.36, -0.069),
}
"""WER, SN-WER and the relative change, over the five languages."""

REPORTED_EXTENSION = "For Arabic and Urdu the paper reports SN-WER 4.9 to 9.0% below WER."
