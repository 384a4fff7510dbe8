"""The worked examples. They were written for this project, by a model. Each one's language is detected."""

from pathlib import Path
from typing import NamedTuple

SYSTEMS_TITLE = "Compare systems"
SYSTEMS_FILE = Path(__file__).parents[2] / "examples/three-systems.tsv"


class Example(NamedTuple):
    title: str
    references: str
    predictions: str


EXAMPLES = (
    Example("Romanized Hindi", "कल सुबह मुझे दिल्ली की ट्रेन पकड़नी है", "kal shaam mujhe dilli ki train pakadni hai"),
    Example("Romanized Tamil", "நாளை காலை நான் சென்னைக்கு போகிறேன்", "naalai kaalai naan chennaikku pogiren"),
    Example(
        "Hinglish",
        "हॉस्पिटल का बिल ऑनलाइन भर दो\nपैसे यूपीआई से भेज दिए",
        "hospital का bill online भर दो\nपैसे UPI से भेज दिए",
    ),
    Example("Hindi in Urdu script", "आज बाज़ार में बहुत भीड़ थी", "آج بازار میں بہت بھیڑ تھی"),
    Example("Roman Urdu", "مجھے یہ کتاب بہت پسند ہے", "mujhe yeh kahani bohat pasand hai"),
    Example("Arabizi", "صباح الخير يا حبيبي عندي سؤال", "saba7 el5eir ya 7abibi 3andi so2al"),
    Example("Spelling", "मैं ज़रूर आऊँगा पर वे चले गए", "मैं जरूर आऊंगा पर वे चले गये"),
    Example("Spacing", "रेल गाड़ी दिल्ली से देर से आई", "railgadi dilli se der se aayi"),
    Example("Numbers", "टिकट पाँच सौ रुपये का है और खाना साठ का", "टिकट 500 रुपये का है और खाना 70 का"),
    Example("A real error stays one", "वह घर गया था", "vah ghar gayi thi"),
)
