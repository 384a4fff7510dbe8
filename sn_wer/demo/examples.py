"""The worked examples. They were written for this project, by a model."""

from typing import NamedTuple


class Example(NamedTuple):
    title: str
    language: str
    references: str
    predictions: str


EXAMPLES = (
    Example("Romanized Hindi", "hi", "कल सुबह मुझे दिल्ली की ट्रेन पकड़नी है", "kal shaam mujhe dilli ki train pakadni hai"),
    Example("Romanized Tamil", "ta", "நாளை காலை நான் சென்னைக்கு போகிறேன்", "naalai kaalai naan chennaikku pogiren"),
    Example(
        "Hinglish",
        "hi",
        "हॉस्पिटल का बिल ऑनलाइन भर दो\nपैसे यूपीआई से भेज दिए",
        "hospital का bill online भर दो\nपैसे UPI से भेज दिए",
    ),
    Example("Hindi in Urdu script", "hi", "आज बाज़ार में बहुत भीड़ थी", "آج بازار میں بہت بھیڑ تھی"),
    Example("Roman Urdu", "ur", "مجھے یہ کتاب بہت پسند ہے", "mujhe yeh kahani bohat pasand hai"),
    Example("Arabizi", "ar", "صباح الخير يا حبيبي عندي سؤال", "saba7 el5eir ya 7abibi 3andi so2al"),
    Example("A real error stays one", "hi", "वह घर गया था", "vah ghar gayi thi"),
)
