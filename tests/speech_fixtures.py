"""Tiny models and data sets in the layouts of the real ones."""

import io
import json
import re
import shutil
import sys
from itertools import product

import datasets
import huggingface_hub
import numpy as np
import pyarrow
import pyarrow.parquet
import safetensors.torch
import soundfile
import torch
import transformers
from scipy.signal import iirpeak, lfilter

ALPHABETS = {"hin": "कमलनरघा", "tam": "கடலமன்", "urd-script_arabic": "کتابمر", "urd-script_latin": "abcdef"}
SENTENCES = ['"कमल घर', "NA", "राम का नाम", 'घर" कल']

WITHOUT_TORCH = [
    sys.executable,
    "-c",
    "import sys; sys.modules.update(torch=None, transformers=None, accelerate=None); import sn_wer.__main__",
]
"""The command, as in an install that lacks these."""


def noise(seed, seconds=0.6, rate=16_000, channels=1):
    return np.random.default_rng(seed).uniform(-0.3, 0.3, (round(seconds * rate), channels)).astype(np.float32)


def vowels(seconds):
    """Something like spoken vowels: a voice at 120 Hz through two resonances."""
    voice = np.resize(np.eye(133)[0], 6000) * np.hanning(6000)
    sounds = [
        lfilter([1], np.convolve(*(iirpeak(hertz, hertz / 90, fs=16_000)[1] for hertz in formants)), voice)
        for formants in ((750, 1200), (450, 800), (500, 1900))
    ]
    hum = np.concatenate([sound / np.abs(sound).max() for sound in sounds])
    return np.resize(hum, round(seconds * 16_000)).astype(np.float32)


def vocabulary(letters):
    return {token: index for index, token in enumerate(["<pad>", "<s>", "</s>", "<unk>", "|", *letters])}


def ctc_model(size, **options):
    torch.manual_seed(0)
    config = transformers.Wav2Vec2Config(
        vocab_size=size, hidden_size=16, num_hidden_layers=1, num_attention_heads=2, intermediate_size=16,
        conv_dim=(8, 8), conv_stride=(20, 16), conv_kernel=(20, 16), num_conv_pos_embeddings=4,
        num_conv_pos_embedding_groups=2, do_stable_layer_norm=True, feat_extract_norm="layer", mask_time_prob=0,
        initializer_range=0.5, **options,
    )  # fmt: skip
    return transformers.Wav2Vec2ForCTC(config)


def ctc_processor(folder, vocabularies, **options):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "vocab.json").write_text(json.dumps(vocabularies), encoding="utf-8")
    tokenizer = transformers.Wav2Vec2CTCTokenizer(str(folder / "vocab.json"), **options)
    return transformers.Wav2Vec2Processor(transformers.Wav2Vec2FeatureExtractor(return_attention_mask=True), tokenizer)


def save_ctc(folder):
    ctc_processor(folder, vocabulary(ALPHABETS["hin"])).save_pretrained(folder)
    ctc_model(len(vocabulary(ALPHABETS["hin"]))).save_pretrained(folder)
    return folder


ECHO_TOKENS = vocabulary(ALPHABETS["hin"])
_FRAME = 320


def speak(path, text):
    """Write audio that an echo model hears as `text`: a frame for each letter, space or <token>."""
    ids = [ECHO_TOKENS[token] for token in re.findall("<.*?>|.", text.replace(" ", "|"))]
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, np.eye(_FRAME)[[*ids, *[0] * 5]].ravel() / 2, 16_000)
    return path


def heard(samples):
    """The text that `speak` was given."""
    tokens = [list(ECHO_TOKENS)[index] for index in samples.reshape(-1, _FRAME).argmax(axis=1) if index]
    return " ".join("".join(tokens).replace("|", " ").split())


def echo_model(swapped="", **options):
    """A real wav2vec 2.0 whose weights make it hear just what `speak` wrote, but for two `swapped` letters."""
    config = transformers.Wav2Vec2Config(
        vocab_size=len(ECHO_TOKENS), hidden_size=16, num_attention_heads=2, conv_dim=(16,),
        conv_stride=(_FRAME,), conv_kernel=(_FRAME,), num_conv_pos_embeddings=4, num_conv_pos_embedding_groups=2,
        do_stable_layer_norm=True, feat_extract_norm="layer", mask_time_prob=0,
        **{"num_hidden_layers": 1, "intermediate_size": 16} | options,
    )  # fmt: skip
    model = transformers.Wav2Vec2ForCTC(config).requires_grad_(False)
    for name, weights in model.named_parameters():
        weights.fill_(name.endswith(("norm.weight", "original1", "weight_v")))
    order = list(range(len(ECHO_TOKENS)))
    for letter, other in zip(swapped, reversed(swapped), strict=True):
        order[ECHO_TOKENS[letter]] = ECHO_TOKENS[other]
    model.wav2vec2.feature_extractor.conv_layers[0].conv.weight.copy_(torch.eye(16, _FRAME)[:, None])
    model.wav2vec2.feature_projection.projection.weight.copy_(torch.eye(16))
    model.lm_head.weight.copy_(torch.eye(16)[order])
    return model


def save_echo(folder, swapped="", **options):
    ctc_processor(folder, ECHO_TOKENS).save_pretrained(folder)
    echo_model(swapped, **options).save_pretrained(folder)
    return folder


def save_manifest(folder, texts, references=None):
    lines = ["audio,text"]
    for index, (text, reference) in enumerate(zip(texts, references or texts, strict=True)):
        lines.append(f"{speak(folder / f'{index}.wav', text).name},{reference}")
    (folder / "clips.csv").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return folder / "clips.csv"


_STORED_WORDS = ["कमल", "घर", "नल", "राम", "कल"], ["का", "नाम", "घर", "कम", "लाल", "मन"]
STORED_SENTENCES = list(map(" ".join, product(*_STORED_WORDS)))


def save_stored_inputs(folder):
    """The model and the clips that the stored runs of the echo model in tests/data were made from."""
    spoken = [f"<s>{text}</s>" for text in STORED_SENTENCES]
    return save_echo(folder / "echo"), save_manifest(folder / "audio", spoken, STORED_SENTENCES)


def read_rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def save_mms(folder):
    vocabularies = {code: vocabulary(letters) for code, letters in ({"eng": "abc"} | ALPHABETS).items()}
    ctc_processor(folder, vocabularies, target_lang="eng").save_pretrained(folder)
    for code, tokens in reversed(vocabularies.items()):
        model = ctc_model(len(tokens), adapter_attn_dim=4)
        safetensors.torch.save_file(dict(model._get_adapters()), folder / f"adapter.{code}.safetensors")
    model.save_pretrained(folder)
    return folder


def copy_whisper(folder):
    files = huggingface_hub.snapshot_download(
        "openai/whisper-tiny", allow_patterns=["*.json", "*.txt", "model.safetensors"]
    )
    return shutil.copytree(files, folder)


def save_stuck_whisper(folder, positions=24):
    """A Whisper that hears nothing: " the" is always its likeliest token, and a few others are close behind."""
    config = transformers.WhisperConfig.from_pretrained(copy_whisper(folder))
    sizes = {"d_model": 6, "encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 4, "decoder_ffn_dim": 4}
    config.update(sizes | {"max_target_positions": positions})
    model = transformers.WhisperForConditionalGeneration(config).requires_grad_(False)
    model.generation_config = transformers.GenerationConfig.from_pretrained(folder, max_length=positions)
    model.model.decoder.layer_norm.weight.zero_()
    model.model.decoder.layer_norm.bias.copy_(torch.eye(6)[0])
    model.proj_out.weight.zero_()
    words = transformers.AutoTokenizer.from_pretrained(folder).encode(" the cat sat on", add_special_tokens=False)
    model.proj_out.weight[[*words, config.eos_token_id], 0] = torch.tensor([30, 29.9, 29.9, 29.9, 29.9])
    model.save_pretrained(folder)
    return folder


def save_common_voice(corpus, locale, sentences=SENTENCES):
    (corpus / locale / "clips").mkdir(parents=True)
    lines = ["client_id\tpath\tsentence_id\tsentence\tlocale"]
    for index, sentence in enumerate(sentences):
        soundfile.write(corpus / locale / f"clips/clip{index}.mp3", noise(index, 0.5 + index % 4 / 5, 48_000), 48_000)
        lines.append(f"speaker{index % 2}\tclip{index}.mp3\ts{index}\t{sentence}\t{locale}")
    (corpus / locale / "test.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return corpus


def save_parquet(path, text_column="transcription", genders=None):
    def audio(index):
        soundfile.write(content := io.BytesIO(), noise(index), 16_000, format="WAV")
        return {"bytes": content.getvalue(), "path": f"test/{index}00.wav"}

    path.parent.mkdir(parents=True)
    columns = {
        "id": [7, 7, 8],
        "audio": list(map(audio, range(3))),
        text_column: ["घर", "घर", "कमल"],
        "gender": [0, 1, 0],
    }
    table = pyarrow.table(columns)
    if genders:
        features = {**datasets.Features.from_arrow_schema(table.schema), "gender": datasets.ClassLabel(names=genders)}
        table = table.cast(datasets.Features(features).arrow_schema)
    pyarrow.parquet.write_table(table, path)
