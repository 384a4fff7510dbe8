"""Time Whisper's two engines on a CPU, on the same Common Voice clips, and give each one's CER.

They take turns at each clip, so that a drift in the machine's speed cancels out. Loading is not timed.
"""

import argparse
import time
from itertools import islice
from pathlib import Path

from sn_wer import score
from sn_wer.harness.data import COMMON_VOICE, open_source
from sn_wer.harness.data.clips import read_samples
from sn_wer.harness.models import open_recognizer
from sn_wer.harness.options import CHOICES, DataOptions, DecodingOptions, EngineOptions
from sn_wer.languages.registry import find_language


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="an unpacked Common Voice download")
    parser.add_argument("--model", default="openai/whisper-small")
    parser.add_argument("--language", default="hi")
    parser.add_argument("--clips", type=int, default=20)
    arguments = parser.parse_args()
    language = find_language(arguments.language)
    source = open_source(COMMON_VOICE, language, DataOptions(data_dir=[arguments.folder]))
    clips = list(islice(source.clips(), arguments.clips))
    engines = [open_recognizer(arguments.model, EngineOptions(engine=name, device="cpu")) for name in CHOICES["engine"]]
    seconds, texts = dict.fromkeys(engines, 0.0), {engine: list[str]() for engine in engines}
    for clip in clips:
        for engine in engines:
            engine.prepare(decoding := engine.decoding(language, DecodingOptions()))
            samples, started = read_samples(clip, engine.sampling_rate), time.process_time()
            texts[engine] += [heard.text for heard in engine.transcribe([samples], decoding)]
            seconds[engine] += time.process_time() - started
    for engine in engines:
        result = score(predictions=texts[engine], references=[clip.reference for clip in clips], language=language.code)
        print(
            f"{engine.name}: {seconds[engine] / len(clips):.1f} s of CPU a clip, "
            f"ratio {seconds[engine] / seconds[engines[0]]:.2f}, CER {result.cer:.1%}"
        )


if __name__ == "__main__":
    main()
